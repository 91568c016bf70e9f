"""Batches by size in tokens, and smaller ones when memory runs out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from mtprobe.models.device import is_out_of_memory, release_memory
from mtprobe_validators.errors import MtprobeError

if TYPE_CHECKING:
    from torch import Tensor

T = TypeVar("T")
R = TypeVar("R")


class TokenBudget:
    """The most tokens in a batch. It shrinks, for good, each time that the device runs out of memory."""

    def __init__(self, tokens: int) -> None:
        self.tokens = tokens

    def run(self, work: Callable[[Sequence[T]], list[R]], batch: Sequence[T], size: int) -> list[R]:
        """`work(batch)`, or its results on the batch's halves if its `size` in tokens does not fit."""
        if size <= 2 * self.tokens or len(batch) == 1:
            try:
                return work(batch)
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error):
                    raise
            if len(batch) == 1:
                raise MtprobeError(
                    "The model ran out of memory on a single text. Use a smaller model or a larger device."
                )
            # Outside the handler, whose traceback holds the failed batch's tensors.
            release_memory()
            self.tokens = max(1, min(self.tokens, size // 2))
        half = len(batch) // 2
        return self.run(work, batch[:half], size // 2) + self.run(work, batch[half:], size // 2)

    def run_padded(
        self, work: Callable[[Sequence[T]], list[R]], items: Sequence[T], length: Callable[[T], int]
    ) -> list[R]:
        """One result for each item, in order, from batches of similar lengths."""
        results: dict[int, R] = {}
        for places in self._by_length([length(item) for item in items]):
            batch = [items[place] for place in places]
            results.update(zip(places, self.run(work, batch, length(batch[-1]) * len(batch)), strict=True))
        return [results[place] for place in range(len(items))]

    def _by_length(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        batch: list[int] = []
        for place in sorted(range(len(lengths)), key=lengths.__getitem__):
            if batch and lengths[place] * (len(batch) + 1) > self.tokens:
                yield batch
                batch = []
            batch.append(place)
        if batch:
            yield batch


def padded(
    rows: Iterable[Sequence[int]], filler: int, device: str, *, left: bool = False
) -> tuple["Tensor", "Tensor"]:
    """The rows as one tensor, and the mask of their real positions."""
    import torch
    from torch.nn.utils.rnn import pad_sequence

    tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
    ids = pad_sequence(tensors, batch_first=True, padding_value=-1, padding_side="left" if left else "right")
    return ids.masked_fill(ids < 0, filler).to(device), (ids >= 0).long().to(device)
