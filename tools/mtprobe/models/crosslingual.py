"""LaBSE gives a vector for a sentence and for each token, in any language. Call it inside a task."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from mtprobe.models.device import choose_device
from mtprobe.models.encoders import LONGEST
from mtprobe.models.pinned import SIMILARITY

if TYPE_CHECKING:
    from torch import Tensor

    from mtprobe.models.stack import Bert

# The layer of LaBSE at which a word lies nearest to its translation.
_WORD_LAYER = 8


class Encoded(NamedTuple):
    """All vectors have length 1. Punctuation has no token."""

    vector: "Tensor"
    tokens: "Tensor"
    offsets: list[tuple[int, int]]


def encode(texts: Sequence[str]) -> list[Encoded]:
    import torch
    from torch.nn.functional import linear, normalize

    if not texts:
        return []
    tokenizer, stack, dense = _similarity_model(choose_device())
    split = [tokenizer.encode(text) for text in texts]
    with torch.inference_mode():
        states = stack.run([each.ids for each in split], _WORD_LAYER)
        pooled = linear(torch.stack([each.first for each in states]), *stack.part("pooler.dense")).tanh()
        vectors = normalize(linear(pooled, *dense).tanh()).cpu()
        encoded = []
        for text, pieces, (_, tokens), vector in zip(texts, split, states, vectors, strict=True):
            offsets = pieces.offsets
            words = [at for at, (start, end) in enumerate(offsets) if any(map(str.isalnum, text[start:end]))]
            encoded.append(Encoded(vector, normalize(tokens[words]).cpu(), [offsets[at] for at in words]))
    return encoded


@lru_cache(maxsize=1)
def _similarity_model(device: str) -> tuple[Any, "Bert", tuple["Tensor", "Tensor"]]:
    from mtprobe.models.stack import Bert

    tokenizer = SIMILARITY.tokenizer(LONGEST)
    # By default 100 characters without a space are one unknown token, as is many a Thai sentence.
    tokenizer.model.max_input_chars_per_word = LONGEST
    dense = SIMILARITY.weights("2_Dense/model.safetensors")
    last = dense["linear.weight"].to(device), dense["linear.bias"].to(device)
    return tokenizer, Bert(SIMILARITY.weights(), device), last
