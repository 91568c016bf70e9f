"""Qt and KDE: `%1` to `%99`, `%L1` and the count `%n`."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_MARKER = lazy_regex(r"%L?(?:(?P<number>[1-9][0-9]?)|n)")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _MARKER.finditer(text):
        scan.add(match, match["number"] or "n")
    return scan


QT = Dialect(
    "percent",
    "%",
    _scan,
    mark=has(r"%(?<![0-9%]%)(?:L?[1-9](?![0-9$]|\.[0-9*]|l{0,2}[sdiuf]|[xX](?!%))|L?n\b)"),
    self_contained=True,
)
