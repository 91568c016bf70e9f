"""A glossary, indexed by its source terms."""

from collections.abc import Iterable
from typing import NotRequired

from typing_extensions import TypedDict


class GlossaryEntry(TypedDict):
    source: str
    target: str
    forbidden: NotRequired[list[str]]


class Glossary:
    def __init__(self, entries: Iterable[GlossaryEntry], source_lang: str, target_lang: str) -> None:
        self.entries = list(entries)
        self.source_lang = source_lang
        self.target_lang = target_lang

    def relevant(self, source: str) -> list[GlossaryEntry]:
        """The entries whose terms occur in `source`."""
        return [entry for entry in self.entries if entry["source"].casefold() in source.casefold()]
