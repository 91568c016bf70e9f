"""Turns text into an encoder's input: batches for its layers, or a look-up in its embeddings."""

from collections.abc import Iterator
from typing import Any

from mtprobe.models.loading import LoadedModel

_CPU_TOKENS, _GPU_TOKENS = 768, 16_384
LONGEST = 512


def batch_tokens(device: str) -> int:
    return _CPU_TOKENS if device == "cpu" else _GPU_TOKENS


def padded_batches(loaded: LoadedModel, *columns: list[str]) -> Iterator[tuple[list[int], Any]]:
    """Batches of like length, so that little is padding, each with its rows. Two columns make pairs."""
    longest = min(LONGEST, loaded.tokenizer.model_max_length)
    encoded = loaded.tokenizer(*columns, truncation=True, max_length=longest)
    lengths = [len(ids) for ids in encoded["input_ids"]]
    room = batch_tokens(loaded.device)
    waiting = sorted(range(len(lengths)), key=lambda row: -lengths[row])
    while waiting:
        count = max(1, room // lengths[waiting[0]])
        rows, waiting = waiting[:count], waiting[count:]
        features = {name: [values[row] for row in rows] for name, values in encoded.items()}
        yield rows, loaded.tokenizer.pad(features, return_tensors="pt").to(loaded.device)


def token_ids(loaded: LoadedModel, words: str) -> list[int]:
    """As the words would be split in the middle of a sentence."""
    return list(loaded.tokenizer(f" {words}", add_special_tokens=False)["input_ids"])


def embedding(loaded: LoadedModel, words: str) -> Any:
    """The mean of their tokens' input embeddings, as a matrix of one row."""
    return loaded.model.get_input_embeddings().weight[token_ids(loaded, words)].mean(0, keepdim=True)
