"""Language tags as people write them, and their CLDR data."""

import re
from collections.abc import Collection
from functools import lru_cache

from babel import Locale, UnknownLocaleError, localedata
from babel.core import get_global

from mtprobe_validators.errors import InputError

_TAG = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{1,8}){0,6}")
_RETIRED_CODES = {"iw": "he", "in": "id", "ji": "yi", "jw": "jv"}
_SCRIPT_MODIFIERS = {"latin": "Latn", "cyrillic": "Cyrl"}
# Two codes for one written language.
_ALIASES = {"no": "nb", "tl": "fil"}
# Kurdish files are often named `ku`, whichever of its languages they hold.
_MEMBERS = {"ckb": "ku", "kmr": "ku"}

# Not language codes, but often used as such in the names of files.
COUNTRIES_AS_LANGUAGES = {"cn": "zh-CN", "tw": "zh-TW", "jp": "ja", "kr": "ko", "ua": "uk", "cz": "cs"}
# Language codes that are also given to files as the code of a country with another language.
LANGUAGES_OF_COUNTRIES = {"br": "pt", "se": "sv", "si": "sl", "ee": "et", "my": "ms"}
# What web addresses write for a language, besides its code.
CODES_IN_ADDRESSES = {
    "nb": "no",
    "zh": "cn|tw",
    "ja": "jp",
    "ko": "kr",
    "pt": "br",
    "uk": "ua",
    "cs": "cz",
    "fil": "tl",
}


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


def tag_or_none(name: str) -> str | None:
    try:
        return normalize_tag(name)
    except InputError:
        return None


@lru_cache(maxsize=1024)
def same_language(first: str, second: str) -> bool:
    """Whether two tags can name one locale: `pt` and `pt-PT` can, `pt-BR` and `pt-PT` cannot."""
    if len({_family(first), _family(second)}) > 1:
        return False
    # Scripts have four letters and regions two, so subtags of one length are of one kind.
    ours = {len(subtag): subtag for subtag in first.split("-")[1:]}
    return all(ours.get(len(subtag), subtag) == subtag for subtag in second.split("-")[1:])


def nearest(wanted: str, tags: Collection[str]) -> str | None:
    """The tag itself, then a broader one, then a narrower one. Another region or script never stands in."""
    if wanted in tags:
        return wanted
    language, script, region = _parts(wanted)
    alike = [tag for tag in tags if _parts(tag)[:2] == (language, script)]
    home = _parts(get_global("likely_subtags").get(language, language).replace("_", "-"))[2]
    # Regions matter little in a source, and de-AT is served by de-DE; Brazil and Portugal differ throughout.
    others = [] if region and language == "pt" else [home, *(_parts(tag)[2] for tag in alike)]
    by_region = {_parts(tag)[2]: tag for tag in alike}
    return next((by_region[choice] for choice in (region, None, *others) if choice in by_region), None)


@lru_cache(maxsize=1024)
def _parts(tag: str) -> tuple[str, str | None, str | None]:
    language, *subtags = tag.split("-")
    language = usual_code(language)
    region = next((subtag for subtag in subtags if len(subtag) in (2, 3)), None)
    likely = get_global("likely_subtags")
    usual = likely.get(f"{language}_{region}") or likely.get(language) or ""
    script = next((subtag for subtag in (*subtags, *usual.split("_")) if len(subtag) == 4), None)
    return language, script, region


def script_of_tag(tag: str) -> str | None:
    """The script that a tag names or implies: `Hant` for `zh-TW`."""
    return _parts(tag)[1]


def usual_code(language: str) -> str:
    """`nb` for `no`."""
    return _ALIASES.get(language, language)


def _family(tag: str) -> str:
    language = usual_code(language_of(tag))
    return _MEMBERS.get(language, language)
