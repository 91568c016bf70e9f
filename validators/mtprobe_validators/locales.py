"""Language tags as people write them, and their CLDR data."""

import re
from functools import lru_cache

from babel import Locale, UnknownLocaleError, localedata
from babel.core import get_global

from mtprobe_validators.errors import InputError

_TAG = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{1,8}){0,6}")
_RETIRED_CODES = {"iw": "he", "in": "id", "ji": "yi", "jw": "jv"}
_SCRIPT_MODIFIERS = {"latin": "Latn", "cyrillic": "Cyrl"}


@lru_cache(maxsize=1024)
def normalize_tag(tag: str, argument: str = "target_lang") -> str:
    """The BCP 47 spelling of `pt_pt`, `pt-rPT`, `b+sr+Latn`, `sr@latin` or `de_DE.UTF-8`."""
    name, _, modifier = tag.strip().removeprefix("b+").partition("@")
    name = re.sub(r"[_+]", "-", name.partition(".")[0])
    if not _TAG.fullmatch(name):
        raise InputError(f"{argument}: {tag[:40]!r} is not a language tag. Use a code such as de or pt-PT.")
    language, *subtags = re.sub(r"-r([A-Z]{2})$", r"-\1", name).lower().split("-")
    if modifier.lower() in _SCRIPT_MODIFIERS:
        subtags.insert(0, _SCRIPT_MODIFIERS[modifier.lower()])
    return "-".join([_RETIRED_CODES.get(language, language), *map(_cased, subtags)])


@lru_cache(maxsize=1024)
def checked_tag(tag: str, argument: str = "target_lang") -> str:
    """As `normalize_tag`, refusing a country's code such as `jp`, which no locale's rules would check."""
    normalized = normalize_tag(tag, argument)
    code = language_of(normalized)
    if not localedata.exists(code) and code not in Locale("en").languages:
        meant = get_global("likely_subtags").get(f"und_{code.upper()}", "").partition("_")[0]
        if meant:
            raise InputError(f"{argument}: {code!r} is a country, not a language. Did you mean {meant}?")
    return normalized


def _cased(subtag: str) -> str:
    if len(subtag) == 2:
        return subtag.upper()
    return subtag.title() if len(subtag) == 4 else subtag


def language_of(tag: str) -> str:
    """`pt` for `pt-PT`."""
    return tag.partition("-")[0]


@lru_cache(maxsize=1024)
def find_locale(tag: str) -> Locale | None:
    """The nearest CLDR locale to a normalised tag, or None for a language that CLDR lacks."""
    subtags = tag.split("-")
    while subtags:
        try:
            return Locale.parse("_".join(subtags))
        except (UnknownLocaleError, ValueError):
            subtags.pop()
    return None


def english_name(tag: str) -> str:
    """`Portuguese (Portugal)` for `pt-PT`; the tag itself where CLDR has no name."""
    locale = find_locale(tag)
    return (locale and locale.english_name) or tag
