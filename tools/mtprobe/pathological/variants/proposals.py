"""Asks a masked language model which words could stand in a gap."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from mtprobe.models.encoders import embedding, padded_batches, token_ids
from mtprobe.models.loading import LoadedModel, load
from mtprobe.models.reference import ModelRef

T = TypeVar("T")

# On either side of the gap. More costs time, and proposes few more of the paper's published errors.
_CONTEXT_CHARACTERS = 55


class Gap(NamedTuple):
    before: str
    word: str
    after: str


class Proposal(NamedTuple):
    word: str
    probability: float
    # The cosine between its embedding and that of the word that it would replace.
    closeness: float


def propose(model: ModelRef, gaps: Sequence[Gap], top_k: int) -> list[list[Proposal]]:
    """For each gap, the whole words among the model's `top_k` tokens, most probable first."""
    return _fill(model, gaps, partial(_best, top_k=top_k))


def likelihoods(model: ModelRef, gaps: Sequence[Gap]) -> list[float]:
    """For each gap, the log probability that it begins with the first token of its own word."""
    return _fill(model, gaps, _likelihood)


def _fill(model: ModelRef, gaps: Sequence[Gap], answer: Callable[[LoadedModel, str, Any], T]) -> list[T]:
    import torch

    if not gaps:
        return []
    loaded = load(model, "masked")
    _speed_up(loaded)
    texts = [_masked(gap, loaded.tokenizer.mask_token) for gap in gaps]
    with torch.inference_mode():
        answers = {
            row: answer(loaded, gaps[row].word, distribution)
            for rows, batch in padded_batches(loaded, texts)
            for row, distribution in zip(rows, _distributions(loaded, batch), strict=True)
        }
    return [answers[row] for row in range(len(gaps))]


def _speed_up(loaded: LoadedModel) -> None:
    from mtprobe.models.products import Products

    if "products" not in loaded.derived:
        loaded.derived["products"] = Products(loaded.model).layers(loaded.model)
        for layer, forward in loaded.derived["products"].items():
            vars(layer)["forward"] = forward


def _masked(gap: Gap, mask: str) -> str:
    before, after = gap.before, gap.after
    if len(before) > _CONTEXT_CHARACTERS:
        before = before[-_CONTEXT_CHARACTERS:].partition(" ")[2]
    if len(after) > _CONTEXT_CHARACTERS:
        after = after[:_CONTEXT_CHARACTERS].rpartition(" ")[0]
    return mask.join(side.replace(mask, " ") for side in (before, after))


def _distributions(loaded: LoadedModel, batch: Any) -> Any:
    """Each row's probabilities at its mask. No other position is projected onto the vocabulary."""
    masks = (batch["input_ids"] == loaded.tokenizer.mask_token_id).int().argmax(1)

    def keep_masks(module: object, arguments: object, output: Any) -> None:
        output["last_hidden_state"] = output["last_hidden_state"][range(len(masks)), masks].unsqueeze(1)

    with loaded.model.base_model.register_forward_hook(keep_masks):
        return loaded.model(**batch).logits[:, 0].softmax(-1)


def _best(loaded: LoadedModel, old: str, distribution: Any, top_k: int) -> list[Proposal]:
    import torch

    probabilities, ids = distribution.topk(min(top_k, len(distribution)))
    closeness = torch.cosine_similarity(
        loaded.model.get_input_embeddings().weight[ids], embedding(loaded, old)
    )
    rows = zip(ids.tolist(), probabilities.tolist(), closeness.tolist(), strict=True)
    return [
        Proposal(word, probability, close) for at, probability, close in rows if (word := _word(loaded, at))
    ]


def _likelihood(loaded: LoadedModel, word: str, distribution: Any) -> float:
    return float(distribution[token_ids(loaded, word)[:1]].log().sum())


def _word(loaded: LoadedModel, token_id: int) -> str:
    """The word that a token spells; empty for a piece of one."""
    words: dict[int, str] = loaded.derived.setdefault("words", {})
    if token_id not in words:
        word = loaded.tokenizer.decode([token_id]).strip()
        words[token_id] = word if token_ids(loaded, word) == [token_id] else ""
    return words[token_id]
