"""CLDR plural categories, and the counts that reach each of them."""

import gettext
import re
from collections.abc import Callable
from functools import lru_cache

from mtprobe_validators.language.cldr import IsolatedLocale
from mtprobe_validators.language.tags import find_locale, language_of

CATEGORIES = ("zero", "one", "two", "few", "many", "other")

# Rules look at the last three digits at most, except for the round millions of the Romance languages.
SAMPLE_COUNTS = range(230)
_EVERYDAY_COUNTS = (*SAMPLE_COUNTS, 1000, 1001, 1002)
_ROUND_COUNTS = (10_000, 100_000, 1_000_000, 2_000_000)
_FRACTIONS = (0.1, 0.5, 1.1, 1.5, 2.2, 2.5, 3.5, 5.5, 10.1, 11.5)

# CLDR gives these a form for 1 (or 2), but a noun after a numeral reads well without it.
SAME_AFTER_NUMERALS = dict.fromkeys(("tr", "hu", "az", "fa", "ka", "kk", "ky", "uz", "mn"), "one") | {
    "he": "two"
}
# Where an ordinal's ending depends on its number: 1st, 2nd.
INFLECTED_ORDINALS = frozenset({"en", "fr", "sv", "ca"})
# Where a sentence reads the same whatever the gender of the person in it.
GENDERLESS = frozenset({"tr", "az", "fi", "et", "hu", "fa", "id", "ms", "ka", "hy", "eu"})
# A noun keeps its singular after a numeral here, so one form often serves, whatever CLDR allows.
_ONE_FORM_SERVES = re.compile(r"az|ba|bn|cv|fa|hu|hy|ka|kk|ky|mn|tg|tk|tr|tt|udm|ug|uz")
_LARGEST_EVERYDAY_COUNT = 1000
# How many forms gettext has, and the formula that picks one.
ENGLISH_RULE = (2, "(n != 1)")


def categories(lang: str) -> tuple[str, ...]:
    """Every category that the language has, in CLDR's order; all six for a language that CLDR lacks."""
    return tuple(_counts(lang, False)) or CATEGORIES


def required_categories(lang: str, *, ordinal: bool = False) -> tuple[str, ...]:
    """The categories that everyday whole numbers reach, and `other`.

    French `many` (round millions) and Czech `many` (fractions) may be left to the fallback.
    """
    reached = {name for name, counts in _counts(lang, ordinal).items() if counts[0] in _EVERYDAY_COUNTS}
    return tuple(name for name in CATEGORIES if name in reached or name == "other")


def counts_for(lang: str, category: str, *, ordinal: bool = False) -> tuple[float, ...]:
    """Sample counts that select a category: whole numbers, or fractions where only they reach it.

    Empty where the language has no such category.
    """
    counts = _counts(lang, ordinal)
    if not counts:
        return _UNKNOWN_LANGUAGE.get(category, ())
    return counts.get(category, ())


# Without rules, each category is taken at its word.
_UNKNOWN_LANGUAGE: dict[str, tuple[float, ...]] = {
    "zero": (0,),
    "one": (1,),
    "two": (2,),
    "few": (3, 4),
    "many": (11, 12),
    "other": (100, 101),
}


@lru_cache(maxsize=1024)
def _rule(lang: str, ordinal: bool) -> Callable[[float], str] | None:
    found = find_locale(lang)
    if found is None:
        return None
    locale = IsolatedLocale.like(found)
    return locale.ordinal_form if ordinal else locale.plural_form


@lru_cache(maxsize=1024)
def _counts(lang: str, ordinal: bool) -> dict[str, tuple[float, ...]]:
    rule = _rule(lang, ordinal)
    if rule is None:
        return {}
    whole: dict[str, list[float]] = {}
    fractional: dict[str, list[float]] = {}
    for count in (*_EVERYDAY_COUNTS, *_ROUND_COUNTS):
        whole.setdefault(rule(count), []).append(count)
    for fraction in () if ordinal else _FRACTIONS:
        fractional.setdefault(rule(fraction), []).append(fraction)
    found = fractional | whole
    return {name: tuple(found[name]) for name in CATEGORIES if name in found}


def category_of(lang: str, count: float, *, ordinal: bool = False) -> str:
    """The category that a count selects."""
    rule = _rule(lang, ordinal)
    if rule is None:
        return "one" if count == 1 else "other"
    return rule(int(count) if count == int(count) else count)


@lru_cache(maxsize=1024)
def everyday_categories(lang: str, ordinal: bool = False) -> tuple[str, ...]:
    """The categories that everyday whole numbers reach: not Polish `other`, nor French `many`."""
    first = {name: counts_for(lang, name, ordinal=ordinal)[:1] for name in CATEGORIES}
    return tuple(
        name for name in CATEGORIES if first[name] and first[name][0] in range(_LARGEST_EVERYDAY_COUNT)
    )


def one_form_serves(lang: str) -> bool:
    return bool(_ONE_FORM_SERVES.fullmatch(language_of(lang)))


def customary_rule(lang: str) -> tuple[int, str]:
    """Gettext's customary rule for a language, which may have fewer forms than CLDR's."""
    from babel.messages.plurals import PLURALS

    rule = PLURALS.get(lang.replace("-", "_")) or PLURALS.get(language_of(lang))
    return rule or ((1, "0") if len(everyday_categories(lang)) == 1 else ENGLISH_RULE)


@lru_cache(maxsize=256)
def counts_by_form(form_count: int, formula: str) -> tuple[tuple[int, ...], ...]:
    """The sample counts that reach each form of a gettext rule."""
    # The standard library accepts only gettext's small arithmetic grammar here.
    choose = gettext.c2py(formula)
    counts: list[list[int]] = [[] for _ in range(form_count)]
    for count in SAMPLE_COUNTS:
        index = choose(count)
        counts[index if index >= 0 else form_count].append(count)
    return tuple(map(tuple, counts))


# Qt has plural rules of its own: as CLDR's, as English, or one of these.
_QT_AS_CLDR = re.compile(r"ar|be|bs|cs|gd|hr|is|lt|pl|ro|ru|sk|sl|sr|uk")
_QT_RULES: dict[str, Callable[[int], int]] = {
    "bo|dz|fa|hu|id|ja|jv|ko|ms|my|su|th|tr|tt|vi|yo|zh": lambda n: 0,
    "br|fil|fr|hy|pt|ti|wa": lambda n: n > 1,
    "cy": lambda n: {0: 0, 1: 1, 6: 3}.get(n, 2 if n < 6 else 4),
    "ga|mi": lambda n: {1: 0, 2: 1}.get(n, 2),
    "lv": lambda n: 0 if n % 10 == 1 and n % 100 != 11 else 1 if n else 2,
    "mk": lambda n: {1: 0, 2: 1}.get(n % 10, 2),
    "mt": lambda n: 0 if n == 1 else 1 if n == 0 or 1 <= n % 100 <= 10 else 2 if 11 <= n % 100 <= 19 else 3,
}


def qt_form_of(lang: str, count: int) -> int:
    """Which `<numerusform>` Qt shows for a count."""
    language = language_of(lang)
    if _QT_AS_CLDR.fullmatch(language):
        return everyday_categories(language).index(category_of(language, count))
    rule = next((rule for names, rule in _QT_RULES.items() if re.fullmatch(names, language)), None)
    return int(rule(count) if rule and lang != "pt-PT" else count != 1)
