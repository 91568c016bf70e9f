"""Gathers requests into the batches that a translator accepts."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from mtprobe.translators.base import Request, Translator


@dataclass(slots=True)
class Batch:
    """Requests for one call, by their cache keys."""

    requests: dict[str, Request] = field(default_factory=dict)
    weight: int = 0


class Batcher:
    """Keeps one open batch for each group of requests that can be sent together."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._open: dict[Hashable, Batch] = {}

    def add(self, key: str, request: Request) -> Iterator[Batch]:
        """The batches that this request closes."""
        group = self._translator.batch_group(request)
        weight = self._translator.weight(request)
        if group in self._open and self._open[group].weight + weight > self._translator.batch_weight:
            yield self._open.pop(group)
        batch = self._open.setdefault(group, Batch())
        batch.requests[key] = request
        batch.weight += weight
        if len(batch.requests) >= self._translator.batch_size:
            yield self._open.pop(group)

    def rest(self) -> list[Batch]:
        batches, self._open = list(self._open.values()), {}
        return batches
