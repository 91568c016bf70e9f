"""The bare addresses that GitHub's Markdown makes links of."""

import re
from html import escape

from mtprobe_validators.documents.parsing.html_tree import AUTOLINK
from mtprobe_validators.documents.parsing.stand_ins import start_tag

_ADDRESS = re.compile(
    r"(?<![^\s*_~(])(?:https?://|www\.)\w[^\s<]*+"
    r"|(?<![\w.+:/-])(?P<mail>[a-zA-Z0-9._+-]++@[a-zA-Z0-9_-]++(?:\.[a-zA-Z0-9_-]++)++)"
)
_PUNCTUATION = "?!.,:;*_~'\""


def with_autolinks(words: str, at: int) -> str:
    """The HTML of a text that starts at the offset `at`."""
    parts, done = [], 0
    for match in _ADDRESS.finditer(words):
        address = _trimmed(match[0])
        scheme = "mailto:" if match["mail"] else "http://" if address.startswith("www.") else ""
        link = start_tag("a", at + match.start(), {"href": scheme + address, AUTOLINK: ""})
        parts += [escape(words[done : match.start()]), link, escape(address), "</a>"]
        done = match.start() + len(address)
    return "".join([*parts, escape(words[done:])])


def _trimmed(address: str) -> str:
    """Without the punctuation and the closing brackets of the sentence around it."""
    end, surplus = len(address), address.count(")") - address.count("(")
    while address[end - 1] in _PUNCTUATION or (address[end - 1] == ")" and surplus > 0):
        surplus -= address[end - 1] == ")"
        end -= 1
    return address[:end]
