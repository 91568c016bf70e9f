"""Words and symbols to look up at a position in a text, through case, inflection and abbreviation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq
from typing import Generic, NamedTuple, TypeVar

from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.vocabulary.text import (
    GAP_CHARACTERS,
    LETTER,
    LETTERS,
    Text,
    fold,
    unaccented,
)

T = TypeVar("T")

_SHORTEST_STEM = 4
_LOOK_BACK = 24
_SOFT_ENDINGS = "aeiouysаеиоыьяіςηαο"
_PHRASE = lazy_regex(rf"{LETTER}{{1,40}}(?: {LETTER}{{1,40}}){{1,4}}")


class Hit(NamedTuple, Generic[T]):
    """A form found in a text. A `loose` one may be another word, so it is thin evidence of a fault."""

    start: int
    end: int
    meanings: frozenset[T]
    loose: bool


class _Entry(NamedTuple, Generic[T]):
    form: str
    meanings: Iterable[T]
    cased: bool
    loose: bool


class _Page(Generic[T]):
    """The forms that begin with one letter."""

    def __init__(self, entries: Iterable[_Entry[T]]) -> None:
        self.cased: dict[str, frozenset[T]] = {}
        self.caseless: dict[str, frozenset[T]] = {}
        self.stems: dict[str, frozenset[T]] = {}
        self.phrases: dict[str, frozenset[T]] = {}
        self.firm: set[str] = set()
        for entry in entries:
            self._add(entry, frozenset(entry.meanings))
        self.lengths = sorted({len(form) for form in self.cased}, reverse=True)

    def _add(self, entry: _Entry[T], meanings: frozenset[T]) -> None:
        form, lower = entry.form, entry.form.lower()
        _extend(self.cased, form, meanings)
        if not entry.loose:
            self.firm.add(lower)
        if entry.cased or len(form) == 1:
            return
        _extend(self.caseless, lower, meanings)
        if len(lower) >= _SHORTEST_STEM and LETTERS.fullmatch(lower):
            for stem in _stems(unaccented(lower)):
                _extend(self.stems, stem, meanings)
        elif _PHRASE.fullmatch(lower):
            _extend(self.phrases, unaccented(lower), meanings)

    def listed(self, text: Text, start: int) -> Hit[T] | None:
        for length in self.lengths:
            form = text.lower[start : start + length]
            meanings = self.caseless.get(form)
            if length <= _SHORTEST_STEM:
                meanings = self.cased.get(text.plain[start : start + length], meanings)
            if meanings and not _inside_word(text, start + len(form)):
                return Hit(start, start + len(form), meanings, form not in self.firm)
        return None

    def inflected(self, text: Text, start: int) -> Hit[T] | None:
        """`Kilometern`; or `εκατ.`, which cuts a listed word short."""
        match = LETTERS.match(text.lower, start)
        if match is None or len(word := unaccented(match[0])) < _SHORTEST_STEM:
            return None
        for length in range(len(word), _SHORTEST_STEM - 1, -1):
            if _may_end(length, len(word)) and (meanings := self.stems.get(word[:length])):
                return Hit(start, match.end(), meanings, loose=True)
        if text.plain.startswith(".", match.end()):
            longer = [meanings for stem, meanings in self.stems.items() if stem.startswith(word)]
            if longer:
                return Hit(start, match.end() + 1, frozenset().union(*longer), loose=True)
        return None

    def inflected_phrase(self, text: Text, start: int) -> Hit[T] | None:
        """`Kilometern pro Stunde`, `квадратных метрах`."""
        match = _PHRASE.match(text.lower, start) if self.phrases else None
        if match is None:
            return None
        written = match[0].split(" ")
        words = [unaccented(word) for word in written]
        found: dict[int, frozenset[T]] = {}
        for phrase, meanings in self.phrases.items():
            if phrase[:2] == words[0][:2]:
                size = phrase.count(" ") + 1
                if size <= len(words) and all(map(_is_form_of, words, phrase.split(" "))):
                    found[size] = found.get(size, meanings) | meanings
        if not found:
            return None
        return Hit(start, start + len(" ".join(written[: max(found)])), found[max(found)], loose=True)


class Table(Generic[T]):
    """Forms with their meanings. The longest form wins, and a listed one beats a guessed inflection.

    All forms are added before the first look-up. They are indexed only once a text has their first letter.
    """

    def __init__(self) -> None:
        self._entries: defaultdict[str, list[_Entry[T]]] = defaultdict(list)
        self._pages: dict[str, _Page[T]] = {}

    def add(self, form: str, meanings: Iterable[T], *, cased: bool = False, loose: bool = False) -> None:
        if form := fold(form).strip():
            self._entries[form[0].lower()].append(_Entry(form, meanings, cased, loose))

    def copy(self) -> "Table[T]":
        table: Table[T] = Table()
        table._entries.update((initial, list(entries)) for initial, entries in self._entries.items())
        return table

    def _page(self, initial: str) -> _Page[T] | None:
        if initial not in self._pages and initial in self._entries:
            self._pages[initial] = _Page(self._entries[initial])
        return self._pages.get(initial)

    def at(self, text: Text, start: int) -> Hit[T] | None:
        """The form that begins at `start`."""
        page = self._page(text.lower[start : start + 1])
        if page is None:
            return None
        word = page.listed(text, start) or page.inflected(text, start)
        phrase = page.inflected_phrase(text, start)
        return phrase if phrase and (word is None or phrase.end > word.end) else word

    def before(self, text: Text, position: int) -> Hit[T] | None:
        """The form that ends at `position`, or at the gap before it."""
        if not self._entries:
            return None
        window = text.before(position, 2 * _LOOK_BACK)
        end = position - len(window) + len(window.rstrip(GAP_CHARACTERS))
        return next((hit for hit in self.hits(text, end - _LOOK_BACK, end) if hit.end == end), None)

    def hits(self, text: Text, start: int, end: int) -> Iterator[Hit[T]]:
        """All the forms that begin in a stretch."""
        start = max(0, start)
        for position, initial in enumerate(text.lower[start : max(0, end)], start):
            if initial in self._entries and not _inside_word(text, position):
                yield from filter(None, [self.at(text, position)])

    def within(self, text: Text, start: int, end: int) -> set[T]:
        return {meaning for hit in self.hits(text, start, end) for meaning in hit.meanings}

    def resembles(self, text: Text, start: int) -> bool:
        """Whether the word at `start` begins as some form does, or is one but for a letter."""
        from rapidfuzz.distance import Levenshtein

        page = self._page(text.lower[start : start + 1])
        for form in page.caseless if page else ():
            if len(form) > 4 and Levenshtein.distance(form, text.lower[start : start + len(form)]) < 2:
                return True
        openings = (form[:3] for form in page.caseless if len(form) > 2 or not form.isascii()) if page else ()
        return text.lower.startswith(tuple(openings), start)


def _stems(word: str) -> Iterator[str]:
    yield word
    if len(word) > _SHORTEST_STEM and word[-1] in _SOFT_ENDINGS:
        yield word[:-1]
    if len(word) > 2 * _SHORTEST_STEM:
        yield word[:-2]


def _may_end(stem: int, word: int) -> bool:
    """A long stem is safe to know under a long ending: `bilion` in `bilionového`."""
    return word - stem <= (4 if stem < 6 else 6)


def _is_form_of(word: str, listed: str) -> bool:
    shared = sum(takewhile(bool, map(eq, word, listed)))
    return word == listed or (shared >= max(3, len(listed) - 2) and _may_end(shared, len(word)))


def _extend(forms: dict[str, frozenset[T]], form: str, meanings: frozenset[T]) -> None:
    forms[form] = forms[form] | meanings if form in forms else meanings


def _inside_word(text: Text, position: int) -> bool:
    pair = text.plain[position - 1 : position + 1] if position else ""
    return len(pair) == 2 and LETTERS.fullmatch(pair) is not None
