"""Vue I18n's links to other messages: `@:common.name` and `@.lower:name`."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan

LINK = re.compile(r"(?<![A-Za-z0-9%])@(?:\.[a-z]++)?:(?P<key>[A-Za-z_]\w*+(?:[.-]\w++)*+)")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in LINK.finditer(text):
        scan.add(match, f"@:{match['key']}")
    return scan


LINKED = Dialect("link", _scan)
