"""The languages that the name of a file or folder may spell."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale, localedata
from babel.core import get_global

from mtprobe_validators.language.tags import COUNTRIES_AS_LANGUAGES, language_of, tag_or_none

LOCALE = (
    r"[a-z]{2,3}(?:[-_](?:[A-Z][a-z]{3}|han[st]|latn|cyrl))?"
    r"(?:[-_](?:r[A-Z]{2}|[A-Za-z]{2}|\d{3}))?(?:@\w+|[-_](?:valencia|tarask|(?:in)?formal))?"
)
# Codes that are a language's, but are also used for the language of the country with that code.
ALSO_COUNTRIES = {"br": "pt-BR", "se": "sv", "si": "sl", "ee": "et", "my": "ms"}

_COUNTRIES = COUNTRIES_AS_LANGUAGES | {"dk": "da", "gr": "el", "vn": "vi", "hk": "zh-HK"}
_OTHER_NAMES = {
    "brazilian": "pt-BR",
    "portuguesebrazilian": "pt-BR",
    "portuguesebrazil": "pt-BR",
    "chinesesimplified": "zh-Hans",
    "chinesetraditional": "zh-Hant",
    "schinese": "zh-Hans",
    "tchinese": "zh-Hant",
    "zhchs": "zh-Hans",
    "zhcht": "zh-Hant",
    "ptbr": "pt-BR",
    "farsi": "fa",
    "deutsch": "de",
    "francais": "fr",
    "espanol": "es",
    "italiano": "it",
    "nederlands": "nl",
    "polski": "pl",
}
_NOT_IN_CLDR = frozenset({"tl"})
# Made by program, to test layouts.
_PSEUDO_REGIONS = frozenset({"XA", "XB", "XC"})
# Codes that folders and files are more often named for other reasons.
_ALSO_WORDS = re.compile(r"aa|an|as|be|co|id|ie|in|io|is|ml|my|no|or|os|rm|sa|sc|se|so|ss|to|ts|[a-z]{3}")
_MOST_WORDS = 4


class Slot(NamedTuple):
    """A language's place in a name: `intl_`, `pt_BR`, `.arb`."""

    before: str
    spelled: str
    after: str
    lang: str

    @property
    def is_doubtful(self) -> bool:
        """Whether this may well be an ordinary word: `how-to`, `polish`, `de` in `de_bruijn`."""
        is_code = len(self.spelled) < 4 or self.lang != language_of(self.lang)
        return (
            not is_code or self.after[:1] in ("_", "-") or bool(_ALSO_WORDS.fullmatch(self.spelled.lower()))
        )


@lru_cache(maxsize=8192)
def slots(stem: str, suffix: str = "") -> tuple[Slot, ...]:
    """Each way to read a language out of a name, the likeliest first."""
    words = [match.span() for match in re.finditer(r"[^._-]+", stem)]
    found = []
    for last in reversed(range(len(words))):
        end = words[last][1]
        for start, _ in words[max(0, last - _MOST_WORDS + 1) : last + 1]:
            # A language ends the name or a dotted part of it, or else begins it.
            is_placed = not start or stem[end : end + 1] in ("", ".")
            if is_placed and (lang := known_language(stem[start:end])):
                found.append(Slot(stem[:start], stem[start:end], stem[end:] + suffix, lang))
    # `ar_IN` is neither Arabic nor Indonesian with something beside it.
    whole = [slot for slot in found if re.fullmatch(r"[a-z]{2,3}[-_][A-Z]\w+", slot.spelled)]
    found = [slot for slot in found if not any(_is_part(slot, other) for other in whole)]
    return tuple(sorted(found, key=lambda slot: not _is_spoken_there(slot.lang)))


def _is_part(slot: Slot, whole: Slot) -> bool:
    return slot != whole and len(slot.before) >= len(whole.before) and len(slot.after) >= len(whole.after)


@lru_cache(maxsize=8192)
def known_language(name: str) -> str | None:
    """The tag that `name` spells, if it is a real language's: `pt_BR`, `DE`, `deDE`, `ger`, `German`."""
    code = re.sub(r"^([a-z]{2})([A-Z]{2})$", r"\1-\2", name)
    code = re.sub(r"^[A-Z]{2,3}(?![a-z])", lambda match: match[0].lower(), code)
    code = _COUNTRIES.get(code, code)
    if re.fullmatch(LOCALE, code) and (tag := tag_or_none(code)):
        language, *subtags = tag.split("-")
        if len(language) == 3 and not localedata.exists(language):
            language = get_global("language_aliases").get(language, language)
        regions = {subtag for subtag in subtags if len(subtag) == 2}
        is_real = localedata.exists(language) or language in _NOT_IN_CLDR
        if is_real and regions <= _regions():
            return "-".join([language, *subtags])
    return _by_name().get(re.sub(r"[ _()-]", "", name.lower())) if len(name) > 3 else None


def _is_spoken_there(tag: str) -> bool:
    """`app_id_de` is more likely German than Indonesian as written in Germany."""
    region = next((subtag for subtag in tag.split("-")[1:] if len(subtag) == 2), None)
    spoken = get_global("territory_languages").get(region or "", ())
    return region is None or any(name.partition("_")[0] == language_of(tag) for name in spoken)


@cache
def _regions() -> frozenset[str]:
    # People write en-UK, ar-AA and sr-SP, too.
    return frozenset({*get_global("territory_languages"), "UK", "AA", "SP", "CS", "EO"}) - _PSEUDO_REGIONS


@cache
def _by_name() -> dict[str, str]:
    names = Locale("en").languages.items()
    major = ((name, code) for code, name in names if len(code.partition("_")[0]) == 2)
    return {re.sub(r"\W", "", name.lower()): code.replace("_", "-") for name, code in major} | _OTHER_NAMES
