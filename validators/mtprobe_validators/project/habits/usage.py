"""A translated string as habits are learnt from it: its words, without markup."""

from functools import lru_cache
from typing import NamedTuple

from mtprobe_validators.patterns import lazy_regex

# Rough, but a hundred times faster than the rules for placeholders, and habits are only counted.
_CODE = lazy_regex(
    r"<[^<>]{1,300}>|`[^`]{1,200}`|%(?:\(\w+\)|\d+\$)?[\d.]*[a-zA-Z@]|\$\w+|&\w+;|://\S+|\\[nt]"
)
# A plural's case begins with a word, which makes the search many times slower.
_CODE_OR_BRACES = lazy_regex(
    _CODE.pattern + r"|\{{1,3}+\s*+[\w.$-]*+\s*+(?:\}+|,\s*+\w+\s*,?)|(?:=\d+|\b[a-z]{3,5})\s?\{(?=\w+\s|#)"
)
_ACCESS_KEY = lazy_regex(r"\(&\w\)|&(?=\w)")


class Usage(NamedTuple):
    source: str
    text: str
    # With their markup.
    original: str
    translation: str


def usage_of(source: str, translation: str) -> Usage:
    return Usage(_source_prose(source), prose_of(translation), source, translation)


def prose_of(text: str) -> str:
    text = (_CODE_OR_BRACES if "{" in text else _CODE).sub(" § ", text)
    return _ACCESS_KEY.sub("", text) if "&" in text else text


# Every language has the same sources.
_source_prose = lru_cache(maxsize=1 << 14)(prose_of)
