"""Numbers in words, from CLDR's spell-out rules; also Han and Roman numerals, and fraction signs."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.language.number_words import HOMOGRAPHS
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.vocabulary.lexicon import Lexicon
from mtprobe_validators.quantities.vocabulary.text import (
    LETTER,
    LETTERS,
    SEAM,
    UNSPACED,
    Text,
    fold,
    unaccented,
)

# From here on, a number word may be the first part of a longer number.
FIRST_COMPOUND = 20
_TENS = range(20, 100, 10)
_SIMPLE = (*range(20), *_TENS, *range(100, 1000, 100))
_COMPOUND = tuple(value for value in range(21, 100) if value % 10)
# Days of the month are the ordinals that matter.
_LAST_ORDINAL = 31
_MOST_WORDS = 4
_SEARCHED = 2000
_NEXT_WORD = lazy_regex(rf"[ -]{LETTER}{{1,40}}")
_HAN_DIGITS = {
    **{digit: value for value, digit in enumerate("〇一二三四五六七八九")},
    "零": 0,
    "两": 2,
    "兩": 2,
}
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_HAN = lazy_regex(
    rf"(?<![\d{''.join(_HAN_POWERS)}])(?<!\d )(?!百分)(?!(?<=[\d十百千][多余餘])[万萬亿億])"
    rf"(?:(?!千[米克瓦卡])[{''.join([*_HAN_DIGITS, *_HAN_POWERS])}]){{1,16}}"
)
# 两三 is "two or three", and 二三十 "twenty or thirty".
_HAN_RANGE = lazy_regex(
    rf"(?:一[二两兩]|[二两兩]三|三[四五]|四五|五六|六七|七八|八九)[{''.join(_HAN_POWERS)}]*"
)
_FRACTION_SIGN = lazy_regex(r"(?:(?<!\d)(\d{1,9}) ?)?([¼-¾⅐-⅞])")
_ROMAN = lazy_regex(r"\b(?=[IVX]{2}|[VX]e\b)(X{0,3})(IX|IV|V?I{0,3})(?=(?:e|er|ème)?\b)")
_ARTICLE = lazy_regex(r"(?<!half )(?<!of )\ba(?= (?:m|b|tr)illion\b)")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


class _Words(NamedTuple):
    values: dict[str, int]
    first: frozenset[str]


class Speller:
    """The number words of one language."""

    def __init__(self, lexicon: Lexicon, ordinals: bool) -> None:
        self._lexicon = lexicon
        self._kinds = ("cardinal", "numbering", "ordinal") if ordinals else ("cardinal", "numbering")
        locale = lexicon.locale
        names = str(locale), f"{locale.language}_{locale.script}", locale.language
        self._names = {*names, *customs.SPELLED_AS.get(locale.language, ())}
        self._homographs = set(HOMOGRAPHS.get(lexicon.language, "").split("|"))

    def forms(self, value: int, kinds: tuple[str, ...] = ()) -> set[str]:
        """Every spelling of a value."""
        from mtprobe_validators.quantities.vocabulary.spellout import spellings

        return set().union(
            *(spellings(name, value, kind) for name in self._names for kind in kinds or self._kinds)
        )

    def has_cardinal(self, words: Collection[str], value: int) -> bool:
        """Whether one of the words is that number. The usual forms come first, and spare loading the rest."""
        from mtprobe_validators.quantities.vocabulary.spellout import each_spelling

        return any(form in words for name in self._names for form in each_spelling(name, value, "cardinal"))

    @cached_property
    def telling_words(self) -> frozenset[str]:
        """Words that can hardly be anything but a number: 2 to 20, the tens, and million and above."""
        values = (*range(2, 20), *_TENS)
        forms = {form for value in values for form in self.forms(value, ("cardinal",))}
        for power in (6, 9, 12):
            forms |= {form.rpartition(" ")[2] for form in self.forms(10**power, ("cardinal",))}
        return frozenset(form for form in forms - self._homographs if LETTERS.fullmatch(form))

    def _tabulated(self, values: Iterable[int]) -> _Words:
        table = {}
        for value in sorted(values, reverse=True):
            for form in self.forms(value) if value <= _LAST_ORDINAL else self.forms(value, ("cardinal",)):
                table[form.replace("-", " ")] = value
        for form in customs.NOT_ORDINALS.get(self._lexicon.language, ()):
            table.pop(form, None)
        return _Words(table, frozenset(form.partition(" ")[0] for form in table))

    @cached_property
    def _simple_words(self) -> _Words:
        return self._tabulated(_SIMPLE)

    @cached_property
    def _all_words(self) -> _Words:
        return self._tabulated(_SIMPLE + _COMPOUND)

    @cached_property
    def _signs_of_compounds(self) -> frozenset[str]:
        """How the tens begin; or the empty string, which every text has, where compounds are irregular."""
        signs = frozenset(form[:4] for form, value in self._simple_words.values.items() if value in _TENS)
        samples = self.forms(21, ("cardinal",)) | self.forms(67, ("cardinal",))
        regular = all(any(sign in form.replace("-", " ") for sign in signs) for form in samples)
        return signs if regular else frozenset([""])

    def _words_for(self, text: Text) -> _Words:
        """Spelling out 21 to 99 in every case is costly, and few texts need it."""
        has_compounds = any(sign in text.lower for sign in self._signs_of_compounds)
        return self._all_words if has_compounds else self._simple_words

    def may_spell(self, text: Text, value: int, *, ordinal: bool = False) -> bool:
        """Whether the text may have a value below 1,000 in words of a form that CLDR lacks."""
        if not self.forms(value, ("ordinal",) if ordinal else ("cardinal",)):
            return True
        forms = self.forms(value if value < 20 else value - value % 10)
        words = {unaccented(max(form.split(), key=len)) for form in forms}
        stems = {word[: max(len(word) - 2, 4 if word.isascii() else 3)] for word in words}
        searched = unaccented(text.lower[:_SEARCHED])
        return any(stem in searched for stem in stems)

    def is_sure_cardinal(self, written: str, value: int, following: str) -> bool:
        """Whether these words can only be that number, so that they are evidence of a changed one."""
        if _HAN.match(written):
            return value > 1 and not customs.HAN_IDIOMS.match(written + following)
        if _ROMAN.fullmatch(written):
            return True
        written = fold(written).lower()
        return value > 1 and written not in self._homographs and written in self.forms(value, ("cardinal",))

    def mentions(self, text: Text, value: int) -> bool:
        """Whether the text has the value in words, be it inflected or inside a compound."""
        for form in self.forms(value):
            if " " in form and self._has_phrase(text, form):
                return True
            stem = form[:-1] if len(form) > 3 and not UNSPACED.match(form) else form
            if stem in text.lower and (len(stem) > 3 or UNSPACED.match(stem) or _begins_word(stem, text)):
                return not self._only_in_other_numbers(text, stem, value)
        return False

    def _has_phrase(self, text: Text, phrase: str) -> bool:
        """`mil quinientos`, unless it is the end of `dos mil quinientos`."""
        before, found, after = fold(text.original).lower().partition(phrase)
        neighbours = *before[-40:].split()[-1:], *after[:40].split()[:1]
        return bool(found) and self._words_for(text).first.isdisjoint(neighbours)

    def _only_in_other_numbers(self, text: Text, stem: str, value: int) -> bool:
        """`vier` is no mention of 4 inside `vierzehn`."""
        words = [word for word in LETTERS.findall(text.lower) if stem in word]
        values = self._words_for(text).values
        return bool(words) and all(values.get(word, value) != value for word in words)

    def in_digits(self, text: Text) -> Text:
        """The text with its spelled-out numbers replaced by digits between seams."""
        for find in (
            self._fraction_signs,
            self._han_numerals,
            _roman_numerals,
            _ones,
            self._number_words,
        ):
            text = text.rewritten((start, end, f"{SEAM}{digits}{SEAM}") for start, end, digits in find(text))
        return text

    def _fraction_signs(self, text: Text) -> Iterator[tuple[int, int, str]]:
        for match in _FRACTION_SIGN.finditer(text.plain):
            value = int(match[1] or 0) + unicodedata.numeric(match[2])
            yield *match.span(), f"{value:.3f}".rstrip("0").replace(".", self._lexicon.decimal)

    def _han_numerals(self, text: Text) -> Iterator[tuple[int, int, str]]:
        for match in _HAN.finditer(text.plain):
            numeral, value = match[0], _han_value(match[0])
            if _HAN_RANGE.fullmatch(numeral):
                yield match.start(), match.start() + 1, str(_han_value(numeral[0] + numeral[2:]))
                yield match.start() + 1, match.end(), str(_han_value(numeral[1:]))
                continue
            power, digit = _HAN_POWERS.get(numeral[-2:-1]), _HAN_DIGITS.get(numeral[-1])
            if power and digit and self._lexicon.language in customs.LAST_SCALE_IMPLIED:
                value += digit * (power // 10 - 1)
            yield *match.span(), str(value)

    def _number_words(self, text: Text) -> Iterator[tuple[int, int, str]]:
        if not LETTERS.search(text.lower):
            return
        done, known = 0, self._words_for(text)
        for word in LETTERS.finditer(text.lower):
            start = word.start()
            if word[0] not in known.first or start < done or text.before(start, 1).isdigit():
                continue
            ends = [word.end()]
            while len(ends) < _MOST_WORDS and (following := _NEXT_WORD.match(text.lower, ends[-1])):
                ends.append(following.end())
            for end in reversed(ends):
                if (value := known.values.get(text.lower[start:end].replace("-", " "))) is not None:
                    yield start, end, str(value)
                    done = end
                    break


@lru_cache(maxsize=256)
def speller_for(lexicon: Lexicon, *, ordinals: bool = True) -> Speller:
    return Speller(lexicon, ordinals)


def _begins_word(stem: str, text: Text) -> bool:
    starts = (match.start() for match in re.finditer(f"(?={re.escape(stem)})", text.lower))
    return any(not start or not LETTERS.match(text.lower, start - 1) for start in starts)


def _ones(text: Text) -> Iterator[tuple[int, int, str]]:
    """`a million`, and 令和元年."""
    pattern = _ARTICLE if "illion" in text.lower else customs.FIRST_OF_ERA
    return ((*match.span(), "1") for match in pattern.finditer(text.lower))


def _roman_numerals(text: Text) -> Iterator[tuple[int, int, str]]:
    for match in _ROMAN.finditer(text.plain):
        if match[0]:
            yield *match.span(), str(10 * len(match[1]) + _ROMAN_UNITS.index(match[2]))


def _han_value(numeral: str) -> int:
    total = digits = 0
    for character in numeral:
        if character in _HAN_DIGITS:
            digits = digits * 10 + _HAN_DIGITS[character]
            continue
        power = _HAN_POWERS[character]
        smaller = total % power
        total += ((smaller + digits) or 1) * power - smaller
        digits = 0
    return total + digits
