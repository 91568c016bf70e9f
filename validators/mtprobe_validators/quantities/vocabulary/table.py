"""Words and symbols to look up at a position in a text, through case and inflection."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from mtprobe_validators.quantities.vocabulary.text import GAP_CHARACTERS, LETTERS, Text, fold

T = TypeVar("T")

_LONGEST_ENDING = 4
_SHORTEST_STEM = 4
_LOOK_BACK = 24
_SOFT_ENDINGS = "aeiouyáãéóõőаеиоыьяйіςηαο"


class Hit(NamedTuple, Generic[T]):
    """A form found in a text. A `loose` one may be another word, so it is thin evidence of a fault."""

    start: int
    end: int
    meanings: frozenset[T]
    loose: bool


class Table(Generic[T]):
    """Forms with their meanings. The longest form wins, and a listed one beats a guessed inflection."""

    def __init__(self) -> None:
        self._cased: dict[str, frozenset[T]] = {}
        self._caseless: dict[str, frozenset[T]] = {}
        self._stems: dict[str, frozenset[T]] = {}
        self._firm: set[str] = set()
        # By the first two characters of the forms, which rule out most places in a text at once.
        self._lengths: dict[str, list[int]] = {}

    def add(self, form: str, meanings: Iterable[T], *, cased: bool = False, loose: bool = False) -> None:
        form = fold(form).strip()
        if not form:
            return
        lower = form.lower()
        meanings = frozenset(meanings)
        _extend(self._cased, form, meanings)
        if not cased and len(form) > 1:
            _extend(self._caseless, lower, meanings)
        if not loose:
            self._firm.add(lower)
        if not cased and len(lower) >= _SHORTEST_STEM and LETTERS.fullmatch(lower):
            _extend(self._stems, lower, meanings)
            if len(lower) > _SHORTEST_STEM and lower[-1] in _SOFT_ENDINGS:
                _extend(self._stems, lower[:-1], meanings)
            if len(lower) > 2 * _SHORTEST_STEM:
                _extend(self._stems, lower[:-2], meanings)
        lengths = self._lengths.setdefault(lower[:2], [1])
        if len(form) not in lengths:
            lengths.append(len(form))
            lengths.sort(reverse=True)

    def at(self, text: Text, start: int) -> Hit[T] | None:
        """The form that begins at `start`."""
        opening = text.lower[start : start + 2]
        lengths = self._lengths.get(opening) or self._lengths.get(opening[:1])
        if lengths is None:
            return None
        for length in lengths:
            form = text.lower[start : start + length]
            meanings = self._caseless.get(form)
            if length <= _SHORTEST_STEM:
                meanings = self._cased.get(text.plain[start : start + length], meanings)
            if meanings and not _inside_word(text, start + len(form)):
                return Hit(start, start + len(form), meanings, form not in self._firm)
        return self._inflected(text, start)

    def before(self, text: Text, position: int) -> Hit[T] | None:
        """The form that ends at `position`, or at the gap before it."""
        lower, openings = text.lower, self._lengths
        if not openings:
            return None
        window = text.before(position, 2 * _LOOK_BACK)
        end = position - len(window) + len(window.rstrip(GAP_CHARACTERS))
        for start in range(max(0, end - _LOOK_BACK), end):
            if (lower[start : start + 2] in openings or lower[start] in openings) and not _inside_word(
                text, start
            ):
                hit = self.at(text, start)
                if hit and hit.end == end:
                    return hit
        return None

    def within(self, text: Text, start: int, end: int) -> set[T]:
        """The meanings of all the forms that begin in a stretch."""
        positions = range(max(0, start), min(end, len(text.plain)))
        hits = (self.at(text, position) for position in positions if not _inside_word(text, position))
        return {meaning for hit in hits if hit for meaning in hit.meanings}

    def _inflected(self, text: Text, start: int) -> Hit[T] | None:
        word = LETTERS.match(text.lower, start)
        if word is None:
            return None
        size = len(word[0])
        for length in range(size, max(_SHORTEST_STEM, size - _LONGEST_ENDING) - 1, -1):
            if meanings := self._stems.get(word[0][:length]):
                return Hit(start, word.end(), meanings, loose=True)
        return None


def _extend(forms: dict[str, frozenset[T]], form: str, meanings: frozenset[T]) -> None:
    forms[form] = forms[form] | meanings if form in forms else meanings


def _inside_word(text: Text, position: int) -> bool:
    pair = text.plain[position - 1 : position + 1] if position else ""
    return len(pair) == 2 and LETTERS.fullmatch(pair) is not None
