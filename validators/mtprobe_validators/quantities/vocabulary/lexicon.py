"""How one locale writes quantities, gathered from CLDR on first use."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from babel.core import get_global

from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.language import number_words as words
from mtprobe_validators.language.cldr import IsolatedLocale
from mtprobe_validators.language.measures import (
    CELSIUS,
    CURRENCIES,
    DOLLARS,
    FAHRENHEIT,
    PERCENT,
    SIZES,
    dimension,
)
from mtprobe_validators.language.tags import find_locale, language_of
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.vocabulary.table import Table
from mtprobe_validators.quantities.vocabulary.text import UNSPACED, fold

Hours = tuple[int, int]

_ENGLISH = IsolatedLocale("en")
_DEGREES = ("angle-degree", "temperature-generic")
_LEADING_SIGN = lazy_regex(r"[$£¥₽₺฿₴]|^(?:Rs|kr|Fr|RMB|रु)\.?$")
_COMPACT = lazy_regex(r"([^0]*)(0+)([^0]*)")


class Lexicon:
    """A language that CLDR lacks gets English words, and may use either decimal sign."""

    def __init__(self, tag: str) -> None:
        found = find_locale(tag)
        self.tag = tag
        self.language = language_of(tag)
        self.known = found is not None
        self.locale = IsolatedLocale.like(found) if found and tag != "en" else _ENGLISH
        symbols = self.locale.number_symbols["latn"]
        self.decimal: str = symbols["decimal"]
        self.group: str = fold(symbols["group"])
        # Where CLDR has not even the names of the months, its separators are only defaults.
        sparse = not self.known or self.locale.months["format"]["wide"][1] in ("M01", "Month1")
        self.either_decimal = sparse or (self.locale.territory or tag) in customs.BOTH_DECIMAL_SIGNS

    @cached_property
    def date_orders(self) -> tuple[str, ...]:
        """The orders of the fields of a numeric date, such as `dMy`."""
        if not self.known:
            return ("dMy", "Mdy", "yMd")
        patterns = self.locale.date_formats["short"], self.locale.datetime_skeletons["yMd"]
        return tuple(dict.fromkeys(_field_order(pattern.pattern) for pattern in patterns))

    @cached_property
    def long_date_order(self) -> str:
        return _field_order(self.locale.date_formats["long"].pattern)

    @cached_property
    def twelve_hour_clock(self) -> bool:
        return "H" not in self.locale.time_formats["short"].pattern

    @cached_property
    def period_before_time(self) -> bool:
        return bool(re.match(r"[^hK]*[aB]", self.locale.datetime_skeletons["hm"].pattern))

    @cached_property
    def own_dollars(self) -> frozenset[str]:
        """What a bare `$` means to someone who writes in this locale."""
        own = {code for code, symbol in self.locale.currency_symbols.items() if symbol == "$"}
        return frozenset(own | {"USD"})

    @cached_property
    def months(self) -> Table[int]:
        table: Table[int] = Table()
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in self.locale.months[context][width].items():
                    for form in {name, name.rstrip("."), re.sub(r"^d(?:e |’)", "", name)}:
                        if not fold(form).isdigit():
                            table.add(form, [number], loose=width != "wide")
        for number, name in enumerate(words.MONTHS.get(self.language, "").split("|"), 1):
            table.add(name, [number])
        return table

    @cached_property
    def weekdays(self) -> Table[int]:
        table: Table[int] = Table()
        for number, name in self.locale.days["format"]["wide"].items():
            table.add(name, [number])
        return table

    @cached_property
    def day_periods(self) -> Table[Hours]:
        """Words for parts of the day, with the hours that each covers; those past midnight exceed 24."""
        table: Table[Hours] = Table()
        hours = {"am": (0, 12), "pm": (12, 24), "noon": (12, 13), "midnight": (0, 1)}
        for name, (rule, *_) in self.locale.day_period_rules.get(None, {}).items():
            if "from" in rule:
                start, end = rule["from"] // 3600, rule["before"] // 3600
                hours[name] = start, end if end > start else end + 24
        for names in (
            *self.locale.day_periods["format"].values(),
            *self.locale.day_periods["stand-alone"].values(),
        ):
            for name, form in names.items():
                if name in hours and (len(form) > 1 or not form.isascii()):
                    table.add(form, [hours[name]])
        for letter in "ap":
            for form in ("{}m", "{}.m.", "{}.m", "{}. m."):
                table.add(form.format(letter), [hours[f"{letter}m"]])
        for covered, forms in words.DAY_PERIODS.items():
            for form in forms.split("|"):
                table.add(form, [covered])
        return table

    @cached_property
    def scales(self) -> Table[int]:
        """Words that follow a number and multiply it, by power of ten."""
        table: Table[int] = Table()
        own = [(after, power) for _, after, power in self._compact_forms()]
        own += _listed(words.SCALES.get(self.language, {}))
        own += _listed(
            dict(zip(range(15, 25, 3), words.VAST_SCALES.get(self.language, "").split(), strict=False))
        )
        taken = {form.lower() for form, _ in own if form.isascii() and len(form) > 1}
        common = [(form, power) for form, power in _listed(words.SCALES["*"]) if form not in taken]
        for form, power in own + common:
            for spelling in {form, form.rstrip(".")}:
                table.add(spelling, [power], loose=len(spelling) < 3 and not UNSPACED.match(spelling))
        return table

    @cached_property
    def leading_scales(self) -> Table[int]:
        """Scale words that come first, as Swahili's do."""
        table: Table[int] = Table()
        for before, _, power in self._compact_forms():
            table.add(before, [power])
        return table

    @cached_property
    def has_scale_words(self) -> bool:
        return self.known and any(len(a + b) > 1 or not b.isascii() for a, b, _ in self._compact_forms())

    @cached_property
    def lacks_lakh(self) -> bool:
        """Whether its speakers count in lakh and crore, though no word for those is known."""
        known = {power for *_, power in self._compact_forms()} | words.SCALES.get(self.language, {}).keys()
        return self._territory in customs.LAKH_TERRITORIES and 5 not in known

    @cached_property
    def units_follow(self) -> bool:
        return sum(not after for _, _, after in self._unit_forms) < len(SIZES) // 4

    @cached_property
    def has_percent_word(self) -> bool:
        return any(unit == PERCENT and len(after) > 3 for unit, _, after in self._unit_forms)

    @cached_property
    def units(self) -> Table[str]:
        """Units and currencies that follow a number."""
        table = _common_units().copy()
        for unit, _, after in self._unit_forms:
            if not customs.NOT_UNITS.fullmatch(after):
                form = after.rstrip(".")
                table.add(form, _with_sloppy_senses(unit, form), loose=_is_one_letter(form))
        self._add_currency_signs(table)
        for code, name in self._currency_names():
            table.add(name, [code])
            for word in re.split("[ -]", name):
                if len(word) > 2 and word != name:
                    table.add(word, [code], loose=True)
        return table

    @cached_property
    def leading_units(self) -> Table[str]:
        """Units and currencies that come before a number."""
        table = _common_leading_units().copy()
        for unit, before, after in self._unit_forms:
            if not after:
                table.add(before, _with_sloppy_senses(unit, before))
        for code, name in () if self.units_follow else self._currency_names():
            table.add(name, [code])
        self._add_currency_signs(table)
        return table

    def _add_currency_signs(self, table: Table[str]) -> None:
        own = self.locale.currency_symbols
        for code in CURRENCIES | self._home_currencies():
            for sign in {code, own.get(code, code), _ENGLISH.currency_symbols.get(code, code)}:
                table.add(sign, DOLLARS | {code} if sign == "$" else [code], cased=len(sign) < 5)

    @property
    def _territory(self) -> str:
        return self.locale.territory or str(get_global("likely_subtags").get(self.locale.language, ""))[-2:]

    def _home_currencies(self) -> set[str]:
        history = get_global("territory_currencies").get(self._territory, ())
        return {code for code, _, ended, tender in history if tender and not ended}

    def _currency_names(self) -> Iterator[tuple[str, str]]:
        for code in CURRENCIES | self._home_currencies():
            plurals = self.locale.entry("currency_names_plural", code)
            for name in {self.locale.currencies.get(code, code), *plurals.values()} - {code}:
                yield code, name

    @cached_property
    def _unit_forms(self) -> set[tuple[str, str, str]]:
        """Each unit with the words before and after its number. English symbols are used everywhere."""
        forms = set()
        for unit in (*SIZES, *_DEGREES):
            own = self.locale.entry("unit_patterns", unit)
            for pattern in {*_leaves(own), *_english_symbols(unit)}:
                before, number, after = pattern.partition("{0}")
                if number:
                    forms.add((unit, before.strip(), after.strip()))
        return forms

    def _compact_forms(self) -> Iterator[tuple[str, str, int]]:
        for by_count in self.locale.compact_decimal_formats.values():
            for by_size in by_count.values():
                for size, pattern in by_size.items():
                    parts = _COMPACT.fullmatch(pattern.pattern.partition(";")[0].replace("'", ""))
                    if parts and (parts[1] + parts[3]).strip():
                        yield parts[1].strip(), parts[3].strip(), len(size) - len(parts[2])


@lru_cache(maxsize=256)
def lexicon_for(tag: str) -> Lexicon:
    return Lexicon(tag)


@cache
def _common_units() -> Table[str]:
    """The words that CLDR lacks, which are read in every language."""
    table: Table[str] = Table()
    for units, forms in words.UNITS.items():
        for form in forms.split("|"):
            table.add(form, units, loose=_is_one_letter(form) or form == '"')
    return table


@cache
def _common_leading_units() -> Table[str]:
    table: Table[str] = Table()
    for units, forms in words.UNIT_PREFIXES.items():
        for form in forms.split("|"):
            table.add(form, units)
    for units, forms in words.UNITS.items():
        for form in filter(_LEADING_SIGN.search, forms.split("|")):
            table.add(form, units, cased=True)
    return table


@cache
def _english_symbols(unit: str) -> frozenset[str]:
    return frozenset(_leaves(_ENGLISH.entry("unit_patterns", unit)["short"]))


def _field_order(pattern: str) -> str:
    return "".join(dict.fromkeys(re.findall("[dMy]", re.sub("'[^']*'", "", pattern))))


def _listed(scales: dict[int, str]) -> list[tuple[str, int]]:
    return [(form, power) for power, forms in scales.items() for form in forms.split("|")]


def _leaves(tree: Mapping[str, Any]) -> Iterator[str]:
    for branch in tree.values():
        if isinstance(branch, str):
            yield branch
        else:
            yield from _leaves(branch)


def _is_one_letter(form: str) -> bool:
    return len(form) == 1 and form.isalpha() and not UNSPACED.match(form)


def _with_sloppy_senses(unit: str, form: str) -> list[str]:
    """People write Mb for megabytes, and ton or gallon for either kind. A pound may be money."""
    if unit in _DEGREES:
        return [CELSIUS, FAHRENHEIT]
    if unit == "mass-pound" and not form.startswith("lb"):
        return [unit, "GBP"]
    if dimension(unit) == "digital" and len(form) == 2:
        return [unit, unit.replace("bit", "byte")]
    if unit.startswith(("mass-ton", "volume-gallon")):
        return [other for other in SIZES if other[:8] == unit[:8]]
    return [unit]
