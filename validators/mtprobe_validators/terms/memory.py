"""A translation memory, indexed by its sources."""

from collections.abc import Iterable

from typing_extensions import TypedDict


class MemoryEntry(TypedDict):
    source: str
    target: str


class Memory:
    def __init__(self, entries: Iterable[MemoryEntry]) -> None:
        self.entries = list(entries)

    def relevant(self, source: str) -> list[MemoryEntry]:
        """The entries worth showing to a translator of `source`."""
        return [entry for entry in self.entries if entry["source"] == source]
