"""Judges whether two English sentences mean the same, by entailment in both directions."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mtprobe.models.encoders import embedding, padded_batches
from mtprobe.models.loading import LoadedModel, load
from mtprobe.models.reference import ModelRef
from mtprobe.models.worker import run_task
from mtprobe.pathological.difference import Difference, difference
from mtprobe.pathological.variants.lexicon import are_akin
from mtprobe.runs.journal import Journal
from mtprobe_validators.errors import InputError

_PAIRS_A_TASK = 24


class Judgement(NamedTuple):
    # The lower of the probabilities that either sentence entails the other.
    entailment: float
    # Whether they differ in one word, and that by a synonym or another form of it.
    akin: bool
    # The cosine between the model's embeddings of the words in which they differ; 0 for a removal.
    closeness: float


class Judge:
    """Remembers what it has judged. Without a model it judges nothing."""

    def __init__(self, model: ModelRef | None, journal: Journal, checkpoint: Callable[[], None]) -> None:
        self._model = model
        self._journal = journal
        self._checkpoint = checkpoint
        self._known = {(one, other): Judgement(*judged) for one, other, *judged in journal.rows(5)}

    def study(self, pairs: Iterable[tuple[str, str]]) -> None:
        if self._model is None:
            return
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._known]
        for at in range(0, len(new), _PAIRS_A_TASK):
            some = new[at : at + _PAIRS_A_TASK]
            judged = dict(zip(some, run_task(_judge, self._model, some), strict=True))
            self._known |= judged
            self._journal.add((*pair, *judgement) for pair, judgement in judged.items())
            self._checkpoint()

    def of(self, one: str, other: str) -> Judgement | None:
        """The judgement on a pair that it has studied."""
        return self._known.get((one, other))


def _judge(model: ModelRef, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    loaded = load(model, "classifier")
    labels = {str(name).lower(): index for index, name in loaded.model.config.id2label.items()}
    if "entailment" not in labels:
        raise InputError(f"{model.argument}: {model.name} has no label named entailment. Name an NLI model.")
    changes = [difference(*pair) for pair in pairs]
    return [
        Judgement(entailment, _akin(change), _closeness(loaded, change))
        for entailment, change in zip(_mutual(loaded, labels["entailment"], pairs), changes, strict=True)
    ]


def _mutual(loaded: LoadedModel, label: int, pairs: Sequence[tuple[str, str]]) -> list[float]:
    import torch

    ones, others = map(list, zip(*pairs, strict=True))
    probabilities = torch.empty(2 * len(pairs))
    with torch.inference_mode():
        for rows, batch in padded_batches(loaded, ones + others, others + ones):
            probabilities[rows] = loaded.model(**batch).logits.softmax(-1)[:, label].cpu()
    return [round(lower, 4) for lower in probabilities.view(2, -1).amin(0).tolist()]


def _akin(change: Difference) -> bool:
    words = [*change.first_words, *change.second_words]
    return len(change.first_words) == len(change.second_words) == 1 and are_akin(*words)


def _closeness(loaded: LoadedModel, change: Difference) -> float:
    import torch

    if not (change.first_words and change.second_words):
        return 0.0
    one, other = (embedding(loaded, " ".join(words)) for words in (change.first_words, change.second_words))
    return round(float(torch.cosine_similarity(one, other).nan_to_num()), 4)
