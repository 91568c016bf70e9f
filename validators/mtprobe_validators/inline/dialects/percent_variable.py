"""Named percent variables: `%PRODUCTNAME`, `%APPDATA%` and `%name%`."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_VARIABLE = lazy_regex(
    r"%%|(?<![0-9])%(?:[^\W\d_]\w{2,60}+%(?![A-Za-z0-9%(@.$]\w|[sd%@])|[A-Z]{4}[A-Z0-9_]*+(?![a-z]))"
)


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _VARIABLE.finditer(text):
        if match[0] != "%%":
            scan.add(match, match[0])
    return scan


PERCENT_VARIABLE = Dialect(
    "variable", "%", _scan, mark=has(r"%(?<![0-9%]%)(?:[A-Z]{4}|[A-Za-z]\w{2,60}+%(?![\w%(@]))")
)
