"""Feeds texts to an encoder in batches of like length, so that little of the work is padding."""

from collections.abc import Iterator
from typing import Any

from mtprobe.models.loading import LoadedModel

_CPU_TOKENS, _GPU_TOKENS = 768, 16_384
_LONGEST = 512


def padded_batches(loaded: LoadedModel, *columns: list[str]) -> Iterator[tuple[list[int], Any]]:
    """Each batch of model inputs, with the rows that it holds. Two columns make sentence pairs."""
    longest = min(_LONGEST, loaded.tokenizer.model_max_length)
    encoded = loaded.tokenizer(*columns, truncation=True, max_length=longest)
    lengths = [len(ids) for ids in encoded["input_ids"]]
    room = _CPU_TOKENS if loaded.device == "cpu" else _GPU_TOKENS
    waiting = sorted(range(len(lengths)), key=lambda row: -lengths[row])
    while waiting:
        count = max(1, room // lengths[waiting[0]])
        rows, waiting = waiting[:count], waiting[count:]
        features = {name: [values[row] for row in rows] for name, values in encoded.items()}
        yield rows, loaded.tokenizer.pad(features, return_tensors="pt").to(loaded.device)
