"""A translation memory, indexed by its sources, its targets and its words."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from typing_extensions import TypedDict

from mtprobe_validators.termbase.once import built_once
from mtprobe_validators.text import UNSPACED

FUZZY_THRESHOLD = 60
_MOST_SUGGESTIONS = 3
_MOST_CANDIDATES = 50
# A look-up reads the rarest words' lists until it has seen this many entries.
_LOOKUP_BUDGET = 3000
_LONGEST_COMPARED = 2000

_QUOTE = re.compile(r"[«‹] ?| ?[»›]|[“”„‟「」]")
_TYPOGRAPHY = re.compile(r"[‘’‚ʼ]|…|[\u2010\u2011]|[\u00ad\u200b\u200e\u200f\u2060]| (?=[:;!?%])")
_PLAIN = {"‘": "'", "’": "'", "‚": "'", "ʼ": "'", "…": "...", "\u2010": "-", "\u2011": "-"}
_KEYWORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\W{UNSPACED}]+")


class MemoryEntry(TypedDict):
    source: str
    target: str


def normalized(text: str) -> str:
    """Without the differences that are only typography: spacing, kinds of quotation mark, composition."""
    text = " ".join(text.split())
    if not text.isascii():
        text = _QUOTE.sub('"', unicodedata.normalize("NFC", text))
    return _TYPOGRAPHY.sub(lambda match: _PLAIN.get(match[0], ""), text)


def similarity(source: str, other: str) -> float:
    """From 0 to 100. Only the start of a long text counts, as the cost is quadratic."""
    from rapidfuzz.fuzz import ratio

    return ratio(source[:_LONGEST_COMPARED].casefold(), other[:_LONGEST_COMPARED].casefold())


class Memory:
    """Approved translations. Each index is built on first use."""

    def __init__(self, entries: Iterable[MemoryEntry]) -> None:
        self.entries = list(entries)

    def __reduce__(self) -> tuple[type["Memory"], tuple[list[MemoryEntry]]]:
        """Another process gets the entries and builds its own indexes."""
        return Memory, (self.entries,)

    def exact(self, source: str) -> list[MemoryEntry]:
        return self._by_source.get(normalized(source), [])

    def translated_as(self, target: str) -> list[MemoryEntry]:
        return self._by_target.get(normalized(target), [])

    def relevant(self, source: str) -> list[MemoryEntry]:
        """What a translator of `source` should see: its exact matches, or else the closest few."""
        if exact := self.exact(source):
            return exact[:_MOST_SUGGESTIONS]
        scores = {
            index: similarity(source, self.entries[index]["source"]) for index in self._candidates(source)
        }
        best = sorted(scores, key=lambda index: (-scores[index], index))[:_MOST_SUGGESTIONS]
        return [self.entries[index] for index in best if scores[index] >= FUZZY_THRESHOLD]

    def _candidates(self, source: str) -> list[int]:
        lists = [self._by_word[word] for word in sorted(_keywords(source)) if word in self._by_word]
        shared: Counter[int] = Counter()
        budget = _LOOKUP_BUDGET
        for indexes in sorted(lists, key=len):
            if len(indexes) > budget and shared:
                break
            shared.update(indexes[:budget])
            budget -= len(indexes)
        return [index for index, _ in shared.most_common(_MOST_CANDIDATES)]

    @built_once
    def _by_source(self) -> dict[str, list[MemoryEntry]]:
        return _grouped((entry["source"], entry) for entry in self.entries)

    @built_once
    def _by_target(self) -> dict[str, list[MemoryEntry]]:
        return _grouped((entry["target"], entry) for entry in self.entries)

    @built_once
    def _by_word(self) -> dict[str, list[int]]:
        indexes: dict[str, list[int]] = defaultdict(list)
        for index, entry in enumerate(self.entries):
            for word in _keywords(entry["source"]):
                indexes[word].append(index)
        return indexes


def _keywords(text: str) -> set[str]:
    return set(_KEYWORD.findall(text.casefold()))


def _grouped(pairs: Iterable[tuple[str, MemoryEntry]]) -> dict[str, list[MemoryEntry]]:
    groups: dict[str, list[MemoryEntry]] = defaultdict(list)
    for text, entry in pairs:
        groups[normalized(text)].append(entry)
    return groups
