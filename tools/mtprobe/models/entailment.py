"""Whether one sentence follows from another or contradicts it. Call these functions inside a task."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from mtprobe.models.device import choose_device
from mtprobe.models.encoders import LONGEST, padded_batches
from mtprobe.models.loading import load
from mtprobe.models.pinned import ENTAILMENT
from mtprobe.models.reference import ModelRef
from mtprobe_validators.errors import InputError

if TYPE_CHECKING:
    from torch import Tensor

    from mtprobe.models.stack import Bert

Pairs = Sequence[tuple[str, str]]


class Inference(NamedTuple):
    """The probabilities that the second text follows from the first, and that it contradicts it."""

    entailment: float
    contradiction: float


def infer(pairs: Pairs, model: ModelRef | None = None) -> list[Inference]:
    """By the model of the check of meaning, which reads across languages, unless another is named."""
    import torch

    if not pairs:
        return []
    with torch.inference_mode():
        logits, labels = _by_named(model, pairs) if model else _by_pinned(pairs)
        rows = [dict(zip(labels, row, strict=True)) for row in logits.softmax(-1).tolist()]
    return [Inference(row["entailment"], row.get("contradiction", 0.0)) for row in rows]


def infer_both_ways(pairs: Pairs, model: ModelRef | None = None) -> list[tuple[Inference, Inference]]:
    found = infer([*pairs, *((other, one) for one, other in pairs)], model)
    return list(zip(found[: len(pairs)], found[len(pairs) :], strict=True))


def _by_pinned(pairs: Pairs) -> tuple["Tensor", list[str]]:
    import torch
    from torch.nn.functional import gelu, linear

    tokenizer, stack = _pinned(choose_device())
    states = stack.run([tokenizer.encode(*pair).ids for pair in pairs])
    pooled = gelu(linear(torch.stack([each.first for each in states]), *stack.part("pooler.dense")))
    return linear(pooled, *stack.part("classifier")), ["entailment", "neutral", "contradiction"]


def _by_named(model: ModelRef, pairs: Pairs) -> tuple["Tensor", list[str]]:
    import torch

    loaded = load(model, "classifier")
    labels = [str(name).lower() for _, name in sorted(loaded.model.config.id2label.items())]
    if "entailment" not in labels:
        raise InputError(f"{model.argument}: {model.name} has no label named entailment. Name an NLI model.")
    logits = torch.empty(len(pairs), len(labels))
    for rows, batch in padded_batches(loaded, *map(list, zip(*pairs, strict=True))):
        logits[rows] = loaded.model(**batch).logits.float().cpu()
    return logits, labels


@lru_cache(maxsize=1)
def _pinned(device: str) -> tuple[Any, "Bert"]:
    from mtprobe.models.stack import Deberta

    return ENTAILMENT.tokenizer(LONGEST), Deberta(ENTAILMENT.weights(), device)
