"""Tokens in square brackets: BBCode's `[b]…[/b]`, and `[[name]]`."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_BBCODE_TAGS = "b|i|u|s|url|img|color|size|font|center|code|quote|list|spoiler|wave|shake"
# A capital or a space would make it a wiki link, whose text is translated.
_TOKEN = lazy_regex(rf"\[\[[a-z]\w*+\]\]|\[/?(?:{_BBCODE_TAGS})(?:=[^\[\]]{{1,500}}+)?\]")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _TOKEN.finditer(text):
        scan.add(match, match[0])
    return scan


BRACKETED = Dialect("bracket", "[", _scan, mark=has(rf"\[\[[a-z]\w*+\]\]|\[/(?:{_BBCODE_TAGS})\]"))
