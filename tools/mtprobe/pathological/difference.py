"""Where two sentences differ."""

import re
from typing import NamedTuple

from mtprobe_validators.text import UNSPACED

# With the accents and vowel signs that \w lacks. In a script without spaces, each letter stands alone.
_LETTER = rf"(?:[^\W{UNSPACED}]|[\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0966-\u0dff])"
# A word or a mark, in any language.
PIECE = re.compile(rf"{_LETTER}+(?:(?:['’-]|(?<=\d)[.,:](?=\d)){_LETTER}+)*|\S")
_ARTICLES = ("a", "an")


class Difference(NamedTuple):
    first_span: tuple[int, int]
    second_span: tuple[int, int]
    # The differing words and marks, in lower case.
    first_words: list[str]
    second_words: list[str]

    def __str__(self) -> str:
        return " → ".join(" ".join(words) or "∅" for words in (self.first_words, self.second_words))


def difference(first: str, second: str) -> Difference:
    """The stretch between the words that both start with and those that both end with.

    A change of case, or between a and an, is a seam of the edit and no part of it.
    """
    sides = [list(PIECE.finditer(text)) for text in (first, second)]
    ours, theirs = ([piece.group().lower().replace("’", "'") for piece in side] for side in sides)
    head = _shared(ours, theirs)
    tail = _shared(ours[head:][::-1], theirs[head:][::-1])
    first_span, second_span = (_span(side, head, len(side) - tail) for side in sides)
    return Difference(
        first_span, second_span, ours[head : len(ours) - tail], theirs[head : len(theirs) - tail]
    )


def neighbours(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The word or mark before a span and the one after it, as far as there are any."""
    pieces = [piece.span() for piece in PIECE.finditer(text)]
    return [each for each in pieces if each[1] <= start][-1:] + [each for each in pieces if each[0] >= end][
        :1
    ]


def _shared(ours: list[str], theirs: list[str]) -> int:
    for count, (our, their) in enumerate(zip(ours, theirs, strict=False)):
        if our != their and not (our in _ARTICLES and their in _ARTICLES):
            return count
    return min(len(ours), len(theirs))


def _span(pieces: list[re.Match[str]], first: int, end: int) -> tuple[int, int]:
    if first < end:
        return pieces[first].start(), pieces[end - 1].end()
    gap = pieces[first - 1].end() if first else 0
    return gap, gap
