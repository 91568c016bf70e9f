"""Fluent placeables: `{ $variable }`, `{ -term }`, `{ message }`, functions and the heads of selectors."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Placeholder, Scan, has
from mtprobe_validators.patterns import lazy_regex

_TOKEN = lazy_regex(
    r"""\{(?P<expression>(?:"(?:[^"\\\n]|\\.){0,200}+"|(?!->)[^{}"])*+)(?P<end>\}|->)
      |(?P<variant>^[ \t]*+\*?\[[^\[\]\n]*+\])
      |[{}]""",
    re.VERBOSE | re.MULTILINE,
)
_NAME = r"[A-Za-z][A-Za-z0-9_-]*+"
_EXPRESSION = lazy_regex(
    rf"""\s*+(?:
        (?:[A-Z][A-Z0-9_-]*+\s*+\(\s*+)?(?P<variable>\${_NAME})(?:\s*+[,)].*)?
       |(?P<reference>-?{_NAME}(?:\.{_NAME})?)(?P<call>\s*+\(.*)?
       |".*"|-?[0-9.]++
    )\s*+""",
    re.VERBOSE | re.DOTALL,
)


def _scan(text: str) -> Scan:
    scan = Scan()
    depth = 0
    for match in _TOKEN.finditer(text):
        if match["end"]:
            depth += match["end"] == "->"
            _add_expression(match, scan)
        elif depth and match[0] != "{":
            depth -= match[0] == "}"
            scan.placeholders.append(Placeholder(*match.span(), match[0], "", optional=True))
        elif not match["variant"]:
            scan.reject(match, "has no partner")
    return scan


def _add_expression(match: re.Match[str], scan: Scan) -> None:
    parsed = _EXPRESSION.fullmatch(match["expression"])
    if parsed is None:
        scan.reject(match, "is not a Fluent expression")
        return
    key = parsed["variable"] or parsed["reference"] or ""
    # Each language decides what it selects on, and literals are its own text.
    scan.placeholders.append(
        Placeholder(*match.span(), match[0], key, optional=not key or match["end"] == "->")
    )


FLUENT = Dialect("brace", "{", _scan, mark=has(r"\{ (?:[A-Z]++\()?[$-][A-Za-z]"))
