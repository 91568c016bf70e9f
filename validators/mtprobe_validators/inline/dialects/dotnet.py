""".NET composite formatting: `{index,alignment:format}`, and the named holes of logging templates."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, name_key
from mtprobe_validators.inline.dialects.python_brace import STRAY_BRACE
from mtprobe_validators.inline.dialects.styles import format_kind
from mtprobe_validators.patterns import lazy_regex

_ITEM = lazy_regex(
    r"""\{\{|\}\}
      |\{(?P<name>[0-9]++|[@$]?[^\W\d][\w.]*+)[ ]*+(?:,[ ]*+-?[0-9]++[ ]*+)?(?::(?P<format>[^{}]*+))?\}
      |(?P<malformed>\{[^{}]*+\})
      |[{}]""",
    re.VERBOSE,
)


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _ITEM.finditer(text):
        if match["name"]:
            scan.add(match, name_key(match["name"]), *format_kind(match["format"] or ""))
        elif match["malformed"]:
            scan.reject(match, "is not a format item")
        elif len(match[0]) == 1:
            scan.stray(match.start(), STRAY_BRACE, match[0] * 2)
        else:
            scan.has_escapes = True
    return scan


DOTNET = Dialect("brace", "{}", _scan, self_contained=True)
