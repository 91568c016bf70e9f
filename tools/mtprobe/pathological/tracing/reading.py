"""How well each word of a sentence is covered by its translation."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple, Self

from mtprobe.meaning.measures import Word

Span = tuple[int, int]

# A word with a lower cover left no trace. One under WEAK may have been lost with its neighbour.
LOST, WEAK = 0.64, 0.72
_UNRELATED, _DISTANT = 0.5, 0.75
# A shorter text is often far from its sound translation.
_FEWEST_WORDS = 3


class Reading(NamedTuple):
    text: str
    words: list[Word]
    # Of the whole sentence to its translation, from 0 to 1.
    similarity: float

    @classmethod
    def of(cls, row: Sequence[Any]) -> Self:
        text, words, similarity = row
        return cls(text, [Word(*word) for word in words], similarity)

    @property
    def is_wrong_throughout(self) -> bool:
        is_mostly_lost = 2 * sum(word.cover < LOST for word in self.words) > len(self.words)
        return len(self.words) >= _FEWEST_WORDS and self.similarity < (
            _DISTANT if is_mostly_lost else _UNRELATED
        )

    def within(self, start: int, end: int) -> list[Word]:
        return [word for word in self.words if word.start < end and start < word.end and start < end]

    def cover(self, start: int, end: int) -> float:
        """Of the words there, the longer ones counting for more. It is 1 where there are none."""
        words = self.within(start, end)
        return (
            fmean([word.cover for word in words], [word.end - word.start for word in words]) if words else 1.0
        )

    def stretches(self) -> Iterator[Span]:
        """Each run of weak words that holds a lost one. Any mark but a comma ends a run."""
        runs: list[list[Word]] = []
        for word in self.words:
            if word.cover < WEAK:
                if not runs or self.text[runs[-1][-1].end : word.start].strip() not in ("", ","):
                    runs.append([])
                runs[-1].append(word)
        return ((run[0].start, run[-1].end) for run in runs if min(word.cover for word in run) < LOST)

    def stretch_around(self, start: int, end: int) -> Span:
        """The span, widened over the stretches that it touches."""
        spans = [(start, end), *(each for each in self.stretches() if each[0] < end and start < each[1])]
        return min(span[0] for span in spans), max(span[1] for span in spans)


class Trace(NamedTuple):
    """What became of the edit between two sentences."""

    first: Reading
    second: Reading
    # How much of the edit the translations show: about 1 if all of it, and 0 if none.
    kept: float
    # Whether they differ in no more than wording.
    are_alike: bool

    @classmethod
    def of(cls, row: Sequence[Any]) -> Self:
        first, second, kept, are_alike = row
        return cls(Reading.of(first), Reading.of(second), kept, are_alike)
