"""Python's `%` operator."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.inline.dialects.printf import STRAY_PERCENT, is_prose, takes_a_word
from mtprobe_validators.patterns import lazy_regex

_DIRECTIVE = lazy_regex(
    r"""%(?:%
        |(?P<numbered>[0-9]{1,4}\$[a-z]?)
        |(?:\((?P<name>[^()%]{0,200})\))?
         (?:(?P<style>[ ]?[-+\#0]{0,6}(?:[0-9]{1,9}|\*)?(?:\.(?:[0-9]{1,9}|\*)?)?)
            [hlL]?(?P<conversion>[diouxXeEfFgGcrsa]))?
    )""",
    re.VERBOSE,
)
_KINDS = {
    **dict.fromkeys("diu", "number"),
    **dict.fromkeys("oxX", "integer"),
    **dict.fromkeys("eEfFgG", "float"),
    **dict.fromkeys("sra", "string"),
    "c": "character",
}
_WIDENINGS = {("number", "float"), ("integer", "float"), ("integer", "number")}


def _scan(text: str) -> Scan:
    scan = Scan()
    taken, end = 0, -1
    for match in _DIRECTIVE.finditer(text):
        name, conversion = match["name"], match["conversion"]
        if match[0] == "%%":
            scan.has_escapes = True
        elif match["numbered"]:
            scan.reject(match, "is numbered, which Python's % does not allow")
        elif name is not None and (not conversion or takes_a_word(match)):
            scan.reject(match, "has no conversion letter")
        elif not conversion or (name is None and is_prose(match, end)):
            scan.stray(match.start(), STRAY_PERCENT, "%%")
        else:
            stars = match["style"].count("*")
            taken += (1 + stars) * (name is None)
            kind = _KINDS[conversion] + " with a width argument" * stars
            style = match["style"] + ("d" if conversion in "iu" else conversion)
            scan.add(match, str(taken) if name is None else name, kind, style, sequential=name is None)
        end = match.end()
    return scan


def _accepts(source_kind: str, target_kind: str) -> bool:
    return (target_kind == "string" and "width" not in source_kind) or (
        source_kind,
        target_kind,
    ) in _WIDENINGS


PYTHON_PERCENT = Dialect(
    "percent",
    "%",
    _scan,
    _accepts,
    mark=has(r"%\([^()%]++\)[-+#0-9.]{0,12}[a-zA-Z]"),
    unmistakable=has(r"%(?<![\w%]%)\(\w++\)[sd]"),
    uses_every_argument=True,
    self_contained=True,
)
