"""Whether two sources differ so little that one translation can be right for both."""

import re

from mtprobe_validators.context import Context
from mtprobe_validators.language.tags import find_locale, language_of
from mtprobe_validators.language.words import folded_words, is_punctuation

_SAME_IN_ENGLISH = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(?:can't|cannot|could not|couldn't|unable to|failed to)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"'ll\b", " will"),
        (r"'(?:re|m)\b|(?<=\bit)'s\b", " is"),
        (r"'ve\b", " have"),
        (r"&", " and "),
        (r"\b(?:has|have)( not)? been\b|\b(?:was|were)\b( not)?", r"\1\2"),
        (r"\b(?:an?|the|please|that|do|does|is|are|am|successfully|just)\b", ""),
        (r"(?<=\w\w\w)our(?=s?\b|ite|ed)", "or"),
        (r"(?<=\w\w\w)([iy])s(?=e|ing|ation)", r"\1z"),
        (r"ll(?=ed|ing)", "l"),
        (r"(?<=\w\w)tre(?=s?\b)", "ter"),
        (r"(?<=\w)ogue", "og"),
        (r"licence", "license"),
        (r"\b(?:log|sign)(?:g?ed)?[ -]?(?:in|on)\b", "login"),
        (r"\b(?:log|sign)(?:g?ed)?[ -]?(?:out|off)\b", "logout"),
        (r"\b(?:remov|eras)(?=e)", "delet"),
        (r"\b(?:choose|pick)\b", "select"),
        (r"\b(?:(?:turn|switch) on|activate)\b", "enable"),
        (r"\b(?:(?:turn|switch) off|deactivate)\b", "disable"),
        (r"\bretry\b", "try again"),
        (r"\bdisplay\b", "show"),
        (r"\b(?:modify|edit)\b", "change"),
        (r"\b(?:incorrect|wrong)\b", "invalid"),
        (r"\bokay\b", "ok"),
    )
)
_SEPARATED_DIGITS = re.compile(r"[-−]?\d+(?:[.,:]\d+)*")


def says_the_same(source: str, other: str, context: Context) -> bool:
    """Case, punctuation and, in English, articles, spelling and stock synonyms do not reach a translation."""
    return _gist(source, context) == _gist(other, context)


def _gist(text: str, context: Context) -> tuple[str, list[str]]:
    text = text.casefold().replace("’", "'")
    if language_of(context.source_lang) == "en":
        for pattern, replacement in _SAME_IN_ENGLISH:
            text = pattern.sub(replacement, text)
        if not _marks_plurals(context.target_lang):
            text = re.sub(r"(?:ies|y|e?s|e)\b", "", text)
    words = (word for word in folded_words(text) if not is_punctuation(word) or word in "?%$€£¥<>+=")
    return "".join(words), _SEPARATED_DIGITS.findall(text)


def _marks_plurals(lang: str) -> bool:
    locale = find_locale(lang)
    return locale is None or bool(locale.plural_form.tags)
