""".NET composite formatting: `{index,alignment:format}`, and the named holes of logging templates."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, name_key
from mtprobe_validators.inline.dialects.python_brace import STRAY_BRACE

_ITEM = re.compile(
    r"""\{\{|\}\}
      |\{(?P<name>[0-9]++|[@$]?[^\W\d][\w.]*+)[ ]*+(?:,[ ]*+-?[0-9]++[ ]*+)?(?::(?P<format>[^{}]*+))?\}
      |(?P<malformed>\{[^{}]*+\})
      |[{}]""",
    re.VERBOSE,
)
_DATE_FIELD = re.compile(r"yy|MM|dd|HH|hh|mm|%[A-Za-z]")
_LITERAL = re.compile(r"'[^']*'|\"[^\"]*\"|\\.")
_UNKNOWN_FIELD = re.compile(r"([AaJjTГгДдМм])\1")


def format_kind(pattern: str) -> tuple[str, str]:
    """The kind and style of a format. Date patterns follow the language, but their letters must not."""
    fields = _LITERAL.sub("", pattern)
    if _UNKNOWN_FIELD.search(fields):
        return "date with translated pattern letters", ""
    return ("date", "") if _DATE_FIELD.search(fields) else ("", pattern)


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _ITEM.finditer(text):
        if match["name"]:
            scan.add(match, name_key(match["name"]), *format_kind(match["format"] or ""))
        elif match["malformed"]:
            scan.reject(match, "is not a format item")
        elif len(match[0]) == 1:
            scan.stray(match.start(), STRAY_BRACE, match[0] * 2)
    return scan


DOTNET = Dialect("brace", _scan)
