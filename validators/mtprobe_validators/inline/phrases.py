"""Words for the reader that are set as code, such as a button's label."""

import re
from functools import lru_cache

from mtprobe_validators.language.function_words import DANGLING
from mtprobe_validators.patterns import lazy_regex

KEYWORDS = frozenset({"true", "false", "null", "nil", "True", "False", "None", "undefined", "yield", "await"})
_ROLE = r"(?:option|command|flag|key|setting|field|property|parameter|method|module|keyword)s?"
# A word in code that the page treats as a name: in a longer one, at the head of a row, or by saying so.
_CALLED = lazy_regex(
    rf"(?:\w\.|\$)(\w++)|(?:^\| *+|(?i:\b(?:{_ROLE}|run|set)) )(?:`|<code>)([\w-]++)[`<]"
    rf"|[`>]([\w-]++)(?:`|</code>) {_ROLE}\b",
    re.MULTILINE,
)
_WORD = lazy_regex(r"[A-Za-z][A-Za-z0-9']*+(?:[/-][A-Za-z]++)?[,:.!?]?|[0-9]++")
_ACTION = r"(?i:\b(?:click|press|tap|select|choose)(?:s|ing)?(?: on)?(?: the)?) (?:`|<code>)"
_CONTROL = r"(?:`|</code>) (?:button|tab|menu|checkbox|dialog|panel|sidebar)\b"
_UNDERLINED = lazy_regex(r"[A-Z][a-z]++\s++(?:={4,}+|-{4,}+)\s*+")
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


def is_name(word: str, text: str) -> bool:
    """Whether a plain word is a keyword, or `text` shows it to be the program's. A label has a capital."""
    return word in KEYWORDS or (word.islower() and word in _called(text))


@lru_cache(maxsize=4)
def _called(text: str) -> frozenset[str]:
    return frozenset(map("".join, _CALLED.findall(text)))
