"""What every test set comes down to: cases, and the protocol under which they are counted."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from mtprobe.translators.base import Request


class Case(BaseModel):
    """One verdict's worth of text. A case without `incorrect` only fills its line in a scores file."""

    id: str
    phenomenon: str
    source: str
    correct: str
    incorrect: list[str]
    # Where each of `targets` stands in the suite's scores file, from 0.
    lines: list[int]
    # None where the test set does not say.
    source_lang: str | None = None
    target_lang: str | None = None
    distance: int | None = None
    frequency: int | None = None
    format: str | None = None
    glossary: list[dict[str, Any]] = []
    tm: list[dict[str, Any]] = []

    @property
    def targets(self) -> list[str]:
        return [self.correct, *self.incorrect]

    def request(self) -> Request:
        """What a translator would be sent for this source, once the languages are settled."""
        assert self.source_lang and self.target_lang
        return Request(self.source, self.target_lang, self.source_lang, self.format, self.glossary, self.tm)


@dataclass(frozen=True, slots=True)
class Suite:
    """A published protocol."""

    name: str
    counts: str
    tie_is_correct: bool
    # Of its scores files.
    higher_is_better: bool
    line_order: str


_BY_ENTRY = "for each entry, the correct translation and then each wrong one"
_BEATS_ALL = "Counted per entry: the correct translation must beat all its variants"

DISTILLINGEVAL = Suite(
    "distil-lingeval",
    "Counted per pair",
    tie_is_correct=True,
    higher_is_better=True,
    line_order="set by set, all correct translations and then all wrong ones",
)
LINGEVAL97 = Suite(
    "lingeval97", "Counted per error", tie_is_correct=False, higher_is_better=False, line_order=_BY_ENTRY
)
WORD_SENSE = Suite(
    "contrawsd", _BEATS_ALL, tie_is_correct=False, higher_is_better=False, line_order=_BY_ENTRY
)
OWN_PAIRS = Suite("pairs", _BEATS_ALL, tie_is_correct=False, higher_is_better=True, line_order=_BY_ENTRY)


@dataclass(frozen=True, slots=True)
class CaseSource:
    """A test set as it is being read."""

    name: str
    suite: Suite
    cases: Iterator[Case]
