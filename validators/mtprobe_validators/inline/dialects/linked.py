"""Links to other messages where the library is unknown: `@:common.name` and `@.lower:name`."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan
from mtprobe_validators.patterns import lazy_regex

_LINK = lazy_regex(r"(?<![A-Za-z0-9%])@(?:\.[a-z]++)?:(?P<key>[A-Za-z_]\w*+(?:[.-]\w++)*+)")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _LINK.finditer(text):
        # A translation may write out the text that the link stands for.
        scan.add(match, f"@:{match['key']}", noun="link", if_lost="warning", if_added="warning")
    return scan


LINKED = Dialect("link", "@", _scan, mark=_LINK.search)
