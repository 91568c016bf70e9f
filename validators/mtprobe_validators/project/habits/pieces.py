"""The words of a translation, each cut to the part that its other forms are likely to have too."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mtprobe_validators.language.words import split_words
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import HANGUL, KATAKANA, UNSPACED

_KATAKANA = lazy_regex(rf"[{KATAKANA}]")
# Hiragana spell endings and particles.
_UNSPACED = lazy_regex(rf"(?![ぁ-ゖ{KATAKANA}])[{UNSPACED}]")
_HANGUL = lazy_regex(rf"[{HANGUL}]")
_WITHIN_A_TERM = re.compile(r"[ -]?(?:[a-zà-я]{1,2}[ '’])?")
_INITIAL = re.compile(r"\b\w-$")
_LONGEST_TEXT = 1_000


class Piece(NamedTuple):
    stem: str
    start: int
    end: int


@lru_cache(maxsize=1 << 12)
def pieces_of(text: str) -> tuple[Piece, ...]:
    return tuple(_pieces(text[:_LONGEST_TEXT]))


def searchable(text: str) -> str:
    """As stems are spelled. Folding word by word would take several times as long."""
    text = text.casefold()
    return (
        text
        if text.isascii()
        else unicodedata.normalize("NFKC", text).replace("ё", "е").replace("\u0307", "")
    )


def phrase_around(text: str, stem: str, companions: frozenset[str]) -> str | None:
    """The word that has `stem`, with the `companions` that adjoin it, as in `mot de passe`."""
    pieces = [piece for piece in pieces_of(text) if piece.stem in companions or piece.stem.startswith(stem)]
    first = last = next((at for at, piece in enumerate(pieces) if piece.stem.startswith(stem)), -1)
    if first < 0:
        return None

    def joins_the_next(at: int) -> bool:
        return bool(_WITHIN_A_TERM.fullmatch(text[pieces[at].end : pieces[at + 1].start]))

    while first and joins_the_next(first - 1):
        first -= 1
    while last + 1 < len(pieces) and joins_the_next(last):
        last += 1
    start = pieces[first].start
    # The one letter of `E-Mail` is no piece.
    start -= 2 if _INITIAL.search(text, max(0, start - 2), start) else 0
    return text[start : pieces[last].end]


def _pieces(text: str) -> Iterator[Piece]:
    words = split_words(text)
    for index, (_, start, end) in enumerate(words):
        word = searchable(text[start:end])
        if _UNSPACED.match(word):
            # Without spaces, any two letters may be a word.
            if index + 1 < len(words) and _UNSPACED.match(text, end):
                yield Piece(searchable(text[start : words[index + 1].end]), start, words[index + 1].end)
        elif word[1:] and _KATAKANA.match(word):
            yield Piece(word.rstrip("ー") or word, start, end)
        elif word[1:] and _HANGUL.match(word):
            yield Piece(word[:2], start, end)
        elif word[2:] and word[0].isalpha():
            yield Piece(word[: max(4, min(len(word) - 2, 7))], start, end)
