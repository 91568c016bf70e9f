"""Swift's `\\(name)`, and line breaks still written `\\n` in text taken from source code."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan

_SEQUENCE = re.compile(r"\\(?:\\|n|\((?P<name>[\w.]++)\))")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _SEQUENCE.finditer(text):
        if match[0] != "\\\\":
            key = f"({match['name']})" if match["name"] else "line break"
            scan.add(match, key)
    return scan


BACKSLASH = Dialect("backslash", _scan)
