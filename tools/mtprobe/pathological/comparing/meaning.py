"""Judges whether two English sentences mean the same, by entailment in both directions."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mtprobe.models.encoders import embedding
from mtprobe.models.entailment import infer_both_ways
from mtprobe.models.loading import LoadedModel, load
from mtprobe.models.reference import ModelRef
from mtprobe.models.worker import run_task
from mtprobe.pathological.difference import Difference, difference
from mtprobe.pathological.variants.lexicon import are_akin
from mtprobe.runs.journal import Journal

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
    changes = [difference(*pair) for pair in pairs]
    return [
        Judgement(round(min(way.entailment for way in ways), 4), _akin(change), _closeness(loaded, change))
        for ways, change in zip(infer_both_ways(pairs, model), changes, strict=True)
    ]


def _akin(change: Difference) -> bool:
    words = [*change.first_words, *change.second_words]
    return len(change.first_words) == len(change.second_words) == 1 and are_akin(*words)


def _closeness(loaded: LoadedModel, change: Difference) -> float:
    import torch

    if not (change.first_words and change.second_words):
        return 0.0
    one, other = (embedding(loaded, " ".join(words)) for words in (change.first_words, change.second_words))
    return round(float(torch.cosine_similarity(one, other).nan_to_num()), 4)
