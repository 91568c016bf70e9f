"""Words for the reader that are set as code, such as a button's label."""

import re

from mtprobe_validators.language.function_words import DANGLING

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9']*+(?:[/-][A-Za-z]++)?[,:.!?]?|[0-9]++")
_ACTION = r"(?i:\b(?:click|press|tap|select|choose)(?:s|ing)?(?: on)?(?: the)?) (?:`|<code>)"
_CONTROL = r"(?:`|</code>) (?:button|tab|menu|checkbox|dialog|panel|sidebar)\b"
_UNDERLINED = re.compile(r"[A-Z][a-z]++\s++(?:={4,}+|-{4,}+)\s*+")
_JOINING = frozenset({*DANGLING["en"].split(), "is", "not"})


def plain_words(text: str) -> list[str]:
    """The words of a text that has nothing else in it."""
    words = text.split()
    return words if all(map(_WORD.fullmatch, words)) else []


def is_phrase(code: str) -> bool:
    """True of `HTTP Response` and `is empty`. Not of `npm install`, `yield from` or `ORDER BY name`."""
    if _UNDERLINED.fullmatch(code):
        return True
    words = plain_words(code)
    if len(words) < 2 or words[-1] in _JOINING or sum(map(str.isupper, words)) > 1:
        return False
    return words[0][0].isupper() or not _JOINING.isdisjoint(words)


def is_label(code: str, text: str) -> bool:
    """Whether `text` says that one word is on the screen: "click `Save`", "the `Help` menu"."""
    is_word = code.isascii() and code.isalpha() and code.istitle()
    return is_word and bool(re.search(rf"{_ACTION}{code}[`<]|[`>]{code}{_CONTROL}", text))
