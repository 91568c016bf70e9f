"""Java's .properties, as `Properties.load` reads them."""

import re

from javaproperties import unescape

from mtprobe_validators.formats.catalog import Catalog, Entry, Form, MalformedError
from mtprobe_validators.formats.rules import ENTRY_INVALID

# The library's own parser gives no offsets, and takes quadratic time on continued lines.
_CONTINUATION = r"\\(?:\r\n?|\n|\Z)[ \t\f]*+"
_GAP = rf"(?:[ \t\f]|{_CONTINUATION})*+"
_LINE = re.compile(
    rf"[#!][^\r\n]*+|(?=[^ \t\f\r\n])(?P<key>(?:{_CONTINUATION}|\\.|[^\\=: \t\f\r\n])*+)"
    rf"{_GAP}[=:]?{_GAP}(?P<value>(?:{_CONTINUATION}|\\.|[^\\\r\n])*+)"
)
_BLANK = re.compile(_GAP)
_ESCAPE = re.compile(rf"(?P<continuation>{_CONTINUATION})|(?P<bad>\\u(?![0-9a-fA-F]{{4}}))|\\.")
_WIDE_SEPARATOR = re.compile(r"([^\s=:＝：]+)[ \t]*([＝：])")
_ARGUMENT = re.compile(r"(?<![{$])\{\d+[,}]")


def read(catalog: Catalog) -> None:
    for line in _LINE.finditer(catalog.text, int(catalog.text.startswith("\ufeff"))):
        if line["key"] is not None and not _BLANK.fullmatch(line[0]):
            value = Form(_decoded(line, "value"), *line.span("value"))
            entry = Entry((_decoded(line, "key"),), *line.span("key"), [value])
            # Only a message with arguments goes through MessageFormat.
            entry.syntax = "java" if _ARGUMENT.search(value.text) else None
            catalog.add(_up_to_wide_separator(catalog, entry))


def _up_to_wide_separator(catalog: Catalog, entry: Entry) -> Entry:
    """`a＝b` is all key to Java, and `a ＝b` has the sign in its value. Both mean the source's `a`."""
    wide = _WIDE_SEPARATOR.match(catalog.text, entry.start, entry.forms[0].end)
    if wide is None or not catalog.counterpart((wide[1],)):
        return entry
    if entry.key != wide[1] and catalog.counterpart(entry.path):
        return entry
    message = f"Java does not take the full-width {wide[2]} for a separator."
    catalog.report(ENTRY_INVALID, message, *wide.span(2), wide[1], found=wide[2], fix="=")
    return Entry((wide[1],), *wide.span(1), kind="reported")


def _decoded(line: re.Match[str], part: str) -> str:
    # Lines are joined first, so one may even break inside an escape.
    joined = _ESCAPE.sub(lambda escape: "" if escape["continuation"] else escape[0], line[part])
    if any(escape["bad"] for escape in _ESCAPE.finditer(joined)):
        culprit = next((escape.start() for escape in _ESCAPE.finditer(line[part]) if escape["bad"]), 0)
        raise MalformedError("\\u needs four hexadecimal digits", line.start(part) + culprit)
    return unescape(joined)
