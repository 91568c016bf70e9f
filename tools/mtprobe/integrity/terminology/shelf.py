"""Glossaries and memories that were read before, so that each is read and indexed once."""

import threading
from collections.abc import Callable, Hashable, Sized
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from mtprobe.notes import note, pending_notes

# An index takes about 500 bytes an entry. The newest resource is kept whatever its size.
_MOST_ENTRIES = 400_000
_MOST_RESOURCES = 256


class _Resource(Protocol):
    @property
    def entries(self) -> Sized: ...


Resource = TypeVar("Resource", bound=_Resource)


@dataclass(slots=True)
class _Place(Generic[Resource]):
    version: object
    resource: Resource | None = None
    notes: list[str] = field(default_factory=list)
    building: threading.Lock = field(default_factory=threading.Lock)


class Shelf(Generic[Resource]):
    """Concurrent calls wait for one build, and a new version of a file takes the old one's place."""

    def __init__(self) -> None:
        # The least recently used first.
        self._places: dict[Hashable, _Place[Resource]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, version: object, build: Callable[[], Resource]) -> Resource:
        with self._lock:
            place = self._places.pop(key, None)
            if place is None or place.version != version:
                place = _Place(version)
            self._places[key] = place
        with place.building:
            if place.resource is None:
                token = pending_notes.set(place.notes)
                try:
                    place.resource = build()
                finally:
                    pending_notes.reset(token)
                    self._make_room()
        for remark in place.notes:
            note(remark)
        return place.resource

    def _make_room(self) -> None:
        with self._lock:
            held = 0
            for age, (key, place) in enumerate(reversed(list(self._places.items()))):
                held += len(place.resource.entries) if place.resource else 0
                if age and (held > _MOST_ENTRIES or age >= _MOST_RESOURCES):
                    del self._places[key]
