"""Java's .properties, as `Properties.load` reads them."""

import re

from javaproperties import unescape

from mtprobe_validators.formats.catalog import Catalog, Entry, Form, MalformedError

# The library's own parser gives no offsets, and takes quadratic time on continued lines.
_CONTINUATION = r"\\(?:\r\n?|\n|\Z)[ \t\f]*+"
_GAP = rf"(?:[ \t\f]|{_CONTINUATION})*+"
_LINE = re.compile(
    rf"[#!][^\r\n]*+|(?=[^ \t\f\r\n])(?P<key>(?:{_CONTINUATION}|\\.|[^\\=: \t\f\r\n])*+)"
    rf"{_GAP}[=:]?{_GAP}(?P<value>(?:{_CONTINUATION}|\\.|[^\\\r\n])*+)"
)
_ESCAPE = re.compile(rf"(?P<continuation>{_CONTINUATION})|(?P<bad>\\u(?![0-9a-fA-F]{{4}}))|\\.")
_ARGUMENT = re.compile(r"(?<![{$])\{\d+[,}]")


def read(catalog: Catalog) -> None:
    for line in _LINE.finditer(catalog.text, int(catalog.text.startswith("\ufeff"))):
        if line["key"] is not None:
            value = Form(_decoded(line, "value"), *line.span("value"))
            entry = Entry((_decoded(line, "key"),), *line.span("key"), [value])
            # Only a message with arguments goes through MessageFormat.
            entry.syntax = "java" if _ARGUMENT.search(value.text) else None
            catalog.add(entry)


def _decoded(line: re.Match[str], part: str) -> str:
    # Lines are joined first, so one may even break inside an escape.
    joined = _ESCAPE.sub(lambda escape: "" if escape["continuation"] else escape[0], line[part])
    if any(escape["bad"] for escape in _ESCAPE.finditer(joined)):
        culprit = next((escape.start() for escape in _ESCAPE.finditer(line[part]) if escape["bad"]), 0)
        raise MalformedError("\\u needs four hexadecimal digits", line.start(part) + culprit)
    return unescape(joined)
