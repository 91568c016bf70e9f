"""The two texts under comparison. Each check masks what it has dealt with, and the rest is prose."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding
from mtprobe_validators.inline.dialects.grammar import Dialect, Placeholder
from mtprobe_validators.text import MASK, clipped

Range = tuple[int, int]

# Searching for what became of something lost takes a pass over the text, so only so many get one.
MOST_SEARCHES = 20


def masked(text: str, ranges: Iterable[Range]) -> str:
    pieces = []
    done = 0
    for start, end in sorted(ranges):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], MASK * (end - start)]
            done = end
    pieces.append(text[done:])
    return "".join(pieces)


def without_placeholders(text: str, placeholders: Sequence[Placeholder]) -> str:
    return masked(text, [each[:2] for each in placeholders]) if placeholders else text


def shown(text: str) -> str:
    """Text short enough for a message, in quotes."""
    return f"“{clipped(text, 70)}”"


@dataclass(slots=True)
class Text:
    """One side: `raw` as it came, and `rest`, of equal length, with what is dealt with masked."""

    raw: str
    rest: str
    placeholders: list[Placeholder] = field(default_factory=list)
    hidden: Sequence[Range] = ()  # the branches of an ICU message that this case does not show

    @property
    def visible(self) -> str:
        return masked(self.raw, self.hidden) if self.hidden else self.raw

    def mask(self, ranges: Iterable[Range]) -> None:
        self.rest = masked(self.rest, ranges)

    def take(self, placeholders: Sequence[Placeholder]) -> None:
        if placeholders:
            self.placeholders = sorted([*self.placeholders, *placeholders])
            self.mask([(found.start, found.end) for found in placeholders])

    def canonical(self, start: int, end: int) -> str:
        """A stretch of text with each placeholder as its key, so that `%s` equals `%1$s`."""
        pieces = []
        index = bisect_left(self.placeholders, (start,))
        while index < len(self.placeholders) and self.placeholders[index].end <= end:
            found = self.placeholders[index]
            pieces += [self.raw[start : found.start], MASK, found.key, MASK]
            start = found.end
            index += 1
        return "".join([*pieces, self.raw[start:end]])


@dataclass(slots=True)
class Sheet:
    source: Text
    hypothesis: Text
    context: Context
    dialect: Dialect | None = None  # known from the whole message, of which the texts show one form
    reports: list[tuple[Finding, Range | None]] = field(default_factory=list)

    def report(self, finding: Finding, origin: Range | None = None) -> None:
        """`origin` is the part of the source that the finding is about."""
        self.reports.append((finding, origin))

    def withdraw_within(self, start: int, end: int) -> None:
        """Forget what was reported inside a stretch of the translation that is wrong as a whole."""
        if len(self.reports) <= MOST_SEARCHES:
            self.reports = [
                (finding, origin)
                for finding, origin in self.reports
                if not (
                    finding.span and finding.span.side == "hypothesis" and start <= finding.span.start < end
                )
            ]

    def restoration(self, before: Range, after: Range) -> str | None:
        """The source's text as a fix, unless a placeholder in it has only moved and would be doubled."""
        if len(self.reports) > MOST_SEARCHES:
            return None
        keys = [
            set(text.canonical(*where).split(MASK)[1::2])
            for text, where in ((self.source, before), (self.hypothesis, after))
        ]
        moved = any(each.key in keys[0] - keys[1] for each in self.hypothesis.placeholders)
        return None if moved else self.source.raw[slice(*before)]

    def findings(self) -> list[Finding]:
        """All but the errors about something inside a larger thing that is itself in error."""
        if len(self.reports) < 2:
            return [finding for finding, _ in self.reports]
        origins = {origin for finding, origin in self.reports if origin and finding.severity == "error"}
        inner = set()
        reach = 0
        for start, end in sorted(origins, key=lambda origin: (origin[0], -origin[1])):
            if end <= reach:
                inner.add((start, end))
            reach = max(reach, end)
        return [finding for finding, origin in self.reports if origin not in inner]
