"""Words for the reader that are set as code, such as a button's label."""

import re

from mtprobe_validators.language.function_words import DANGLING

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9']*+(?:[/-][A-Za-z]++)?[,:.!?]?|[0-9]++")
_JOINING = frozenset({*DANGLING["en"].split(), "is", "not"})


def plain_words(text: str) -> list[str]:
    """The words of a text that has nothing else in it."""
    words = text.split()
    return words if all(map(_WORD.fullmatch, words)) else []


def is_phrase(code: str) -> bool:
    """True of `HTTP Response` and `is empty`. Not of `npm install`, `yield from` or `ORDER BY name`."""
    words = plain_words(code)
    if len(words) < 2 or words[-1] in _JOINING or sum(map(str.isupper, words)) > 1:
        return False
    return words[0][0].isupper() or not _JOINING.isdisjoint(words)
