"""Swift's `\\(name)`, and line breaks still written `\\n` in text taken from source code."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_SEQUENCE = lazy_regex(r"\\(?:\\|n|\((?P<name>[\w.]++)\))")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _SEQUENCE.finditer(text):
        if match["name"]:
            scan.add(match, f"({match['name']})")
        elif match[0] == r"\n":
            # Lines wrap differently in another language.
            scan.add(match, "line break", noun="line break", if_lost="warning")
    return scan


BACKSLASH = Dialect("backslash", "\\", _scan, mark=has(r"\\\([\w.]++\)|^(?!.*(?:[A-Z]:\\|\\[^n])).*?\\n"))
