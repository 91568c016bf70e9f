"""The script of a letter, and the scripts that a language is written in."""

import unicodedata
from functools import cache, lru_cache

from mtprobe_validators.language.tags import find_locale, language_of, script_of_tag

LATIN, HAN, KANA, HANGUL, GREEK = "Latin", "Han", "kana", "Hangul", "Greek"

# Unicode starts a letter's name with its script, which is how the scripts here are named.
_BY_CODE = {
    "Arab": "Arabic", "Armn": "Armenian", "Beng": "Bengali", "Cher": "Cherokee", "Cyrl": "Cyrillic",
    "Deva": "Devanagari", "Ethi": "Ethiopic", "Geor": "Georgian", "Grek": GREEK, "Gujr": "Gujarati",
    "Guru": "Gurmukhi", "Hans": HAN, "Hant": HAN, "Hebr": "Hebrew", "Jpan": KANA, "Khmr": "Khmer",
    "Knda": "Kannada", "Kore": HANGUL, "Laoo": "Lao", "Latn": LATIN, "Mlym": "Malayalam", "Mong": "Mongolian",
    "Mymr": "Myanmar", "Orya": "Oriya", "Sinh": "Sinhala", "Syrc": "Syriac", "Taml": "Tamil",
    "Telu": "Telugu", "Tfng": "Tifinagh", "Thaa": "Thaana", "Thai": "Thai", "Tibt": "Tibetan",
}  # fmt: skip
_BY_NAME = {name.upper(): name for name in _BY_CODE.values()} | {
    "CJK": HAN,
    "HIRAGANA": KANA,
    "KATAKANA": KANA,
}
# The languages that are in everyday use in each script, besides those whose usual script it is.
_ALSO_USED_BY = {
    "Latn": "be cnr crh iu kaa kk kmr kok sh shi sr tt ug",
    "Cyrl": "az bs cnr crh kaa sh tk ug uz",
    "Arab": "az ha kk kmr ku ms pa uz",
    "Deva": "ks sd",
    "Mong": "mn",
    "Tfng": "tzm",
}
# The national character sets tell the forms of Han apart: a form's own set, and the one to tell it from.
_HAN_SETS = {
    "Hans": ("gb2312", "cp950"),
    "Hant": ("cp950", "gb2312"),
    "Jpan": ("cp932", "gb2312"),
    "Kore": ("cp949", "gb2312"),
}
# Hong Kong's forms, and common variants, which Big5 lacks.
_ALSO_TRADITIONAL = "着裏綫啓衞羣峯麪鷄嘅咔嘞恒粧"
# These are shared by languages that only an identifier can tell apart.
_SHARED = frozenset({LATIN, "Cyrillic", "Arabic", "Devanagari", "Hebrew", "Bengali", "Ethiopic"})


@lru_cache(maxsize=1 << 14)
def script_of(character: str) -> str | None:
    """None for what is no letter, or is of a script that is not known here."""
    if unicodedata.category(character) not in ("Ll", "Lu", "Lo", "Mn", "Mc"):
        return None
    return _BY_NAME.get(unicodedata.name(character, "").partition(" ")[0])


@cache
def scripts_of_language(language: str) -> frozenset[str]:
    """Every script that the language is written in somewhere."""
    codes = {
        script_of_tag(language),
        *(code for code, users in _ALSO_USED_BY.items() if language in users.split()),
    }
    scripts = {_BY_CODE[code] for code in codes if code in _BY_CODE}
    return frozenset(scripts | {HAN} if scripts & {KANA, HANGUL} else scripts)


class Writing:
    """How one locale is written. It remembers its verdict on each character, so a text takes one lookup."""

    def __init__(self, tag: str) -> None:
        language, *subtags = tag.split("-")
        code = script_of_tag(tag) or ""
        names_script = code in subtags
        self.scripts = scripts_of_language(language)
        if code not in _BY_CODE or {"XA", "XB", "XC"} & set(subtags):  # the last are pseudo-locales
            self.scripts = frozenset()
        elif names_script and code not in ("Jpan", "Kore"):
            self.scripts = frozenset({_BY_CODE[code]})
        else:
            self.scripts |= {_BY_CODE[code]}
        # Plain `zh` and `yue` are met in both forms.
        is_open = code in ("Hans", "Hant") and not (names_script or (subtags and language == "zh"))
        self.han_form = code if code in _HAN_SETS and not is_open else None
        self.is_shared = not _SHARED.isdisjoint(self.scripts)
        self._usual: set[str] = set()
        self._own: set[str] = set()
        self._telling = self.scripts - {HAN} or self.scripts

    def is_usual(self, text: str) -> bool:
        """Whether `text` has no letters but the locale's own and Latin ones, which all languages borrow."""
        if self._usual.issuperset(text):
            return True
        new = set(text) - self._usual
        self._own.update(each for each in new if script_of(each) in self._telling)
        usual = {each for each in new if not self.is_foreign(each) and not self.is_other_form(each)}
        self._usual |= usual
        return usual == new

    def shows_in(self, text: str) -> bool:
        """Whether a text that `is_usual` has a letter of the locale's own. Han is not Japanese's own."""
        return not self._own.isdisjoint(text)

    def is_foreign(self, character: str) -> bool:
        script = script_of(character)
        return script is not None and script != LATIN and script not in self.scripts

    def is_other_form(self, character: str) -> bool:
        """Whether this is a Han character that the locale writes otherwise, as Taiwan does 设."""
        if self.han_form is None or script_of(character) != HAN:
            return False
        own, other = _HAN_SETS[self.han_form]
        if self.han_form == "Hant" and character in _ALSO_TRADITIONAL:
            return False
        return not _is_in(own, character) and _is_in(other, character)

    def is_own_form(self, character: str) -> bool:
        """Whether this is a Han character that the other form writes otherwise."""
        own, other = _HAN_SETS[self.han_form or "Hans"]
        return script_of(character) == HAN and _is_in(own, character) and not _is_in(other, character)


def _is_in(character_set: str, character: str) -> bool:
    return bool(character.encode(character_set, "ignore"))


@lru_cache(maxsize=512)
def writing_of(tag: str) -> Writing:
    """Its `scripts` are empty where they are not known."""
    return Writing(tag)


def names_a_language(text: str, script: str, text_lang: str) -> bool:
    """Whether `text` names a language of that script, which a language menu then gives in its own words."""
    locale = find_locale(language_of(text_lang))
    lowered = text[:300].lower()
    names = [*(locale.languages.items() if locale else ()), ("bn", "Bengali"), ("fa", "Farsi")]
    return any(
        len(name) > 3 and name.lower() in lowered and script in scripts_of_language(code.partition("_")[0])
        for code, name in names
    )
