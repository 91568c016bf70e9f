"""Symfony: `%name%`, the `{{ limit }}` of its validators, and `{0} none|]0,Inf[ some`."""

import re
from math import inf, nextafter

from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Plurals, Scan, Split, has
from mtprobe_validators.inline.dialects.intervals import NUMBER, Part, assign_counts, damaged_interval
from mtprobe_validators.patterns import lazy_regex

_PARAMETER = lazy_regex(r"%[^\W\d][\w.-]{0,60}+%|\{\{ ?\w{1,60}+ ?\}\}")
_PART = lazy_regex(r"(?:\|\||[^|])++")
_HEAD = lazy_regex(
    rf"""\s*+(?:\{{\s*+(?P<listed>{NUMBER}(?:\s*+,\s*+{NUMBER}){{0,99}})\s*+\}}
        |(?P<left>[\[\]])\s*+(?P<low>-Inf|{NUMBER})\s*+,\s*+(?P<high>\+?Inf|{NUMBER})\s*+(?P<right>[\[\]])
        |[A-Za-z0-9_]++:)?""",
    re.VERBOSE,
)
_UNBOUNDED = r"[\[\]]\s?-?[0-9]++\s?,\s?\+?Inf\s?[\[\]]"


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _PARAMETER.finditer(text):
        scan.add(match, match[0])  # strtr: a parameter is replaced only as it is spelled
    return scan


def _ranges(head: re.Match[str]) -> list[tuple[float, float]] | None:
    if head["listed"]:
        return [(float(number), float(number)) for number in head["listed"].split(",")]
    if not head["low"]:
        return None
    low, high = float(head["low"]), float(head["high"])
    low = low if head["left"] == "[" else nextafter(low, inf)
    return [(low, high if head["right"] == "]" else nextafter(high, -inf))]


def _split(text: str, lang: str) -> Split:
    parts = []
    faults: list[Fault] = []
    for match in _PART.finditer(text):
        if head := _HEAD.match(text, *match.span()):
            parts.append(Part(head.end(), match.end(), _ranges(head)))
            faults += filter(None, [damaged_interval(text, head.end(), match.end())])
    by_place = [index for index, part in enumerate(parts) if part.ranges is None]
    is_single = len(parts) == len(by_place) == 1
    forms, unserved = assign_counts(parts, by_place, lang, fallback=0 if is_single else None)
    return Split(forms, faults, () if is_single else unserved)


SYMFONY = Dialect(
    "variable",
    "%{|",
    _scan,
    plurals=Plurals(
        _split,
        has(r"%count%|[^\s|]\|[^\s|]|\|\s?[{\[\]]"),
        "||",
        throws_if_unserved=True,
    ),
    mark=has(rf"%count%(?!(?<=%%count%)%)|{_UNBOUNDED}"),
    proof=has(rf"%count%[^|]*+\|[^|%]*+%count%|{_UNBOUNDED}"),
)
