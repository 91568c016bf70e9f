"""Single braces where the formatter is unknown: what Python, .NET, Java and ICU have in common."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has, name_key
from mtprobe_validators.inline.dialects.python_brace import STRAY_BRACE
from mtprobe_validators.inline.dialects.styles import format_kind
from mtprobe_validators.patterns import lazy_regex

_FIELD = lazy_regex(
    r"""(?<!\\[A-Za-z])\{(?P<name>(?:[@$]?\w++(?:-\w++){0,2}+(?:\.\w++|\[\w++\])*+)?)
          (?P<conversion>![rsa])?(?:,[ ]?-?[0-9]++(?<![0-9],[0-9])|,(?:number|date|time)\b[^{}]*+)?
          (?::(?![ ]\w\w)(?P<format>(?:[^{}]|\{\w*+\})*+))?\}
      |\{[^{}]*+\}|\{\{|\}\}|[{}]""",
    re.VERBOSE,
)


def _scan(text: str) -> Scan:
    scan = Scan()
    taken = 0
    for match in _FIELD.finditer(text):
        name = match["name"]
        if name is not None:
            kind, style = format_kind(match["format"]) if match["format"] else ("", "")
            key = name_key(name) or str(taken)
            taken += not name
            scan.add(match, key, kind, (match["conversion"] or "") + style, sequential=not name)
        elif match[0] not in ("{{", "}}"):
            scan.stray(match.start(), STRAY_BRACE)
    return scan


BRACE = Dialect(
    "brace",
    "{}",
    _scan,
    mark=has(r"\{"),
    unmistakable=has(r"\{(?![A-Z_]{2})[A-Za-z0-9_]++\}"),
    self_contained=True,
)
