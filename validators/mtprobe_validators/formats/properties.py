"""Java's .properties, as `Properties.load` reads them."""

import re

import javaproperties

from mtprobe_validators.formats.catalog import Catalog, Entry, Form, MalformedError

_KEY = re.compile(r"[ \t\f]*((?:\\(?:\r\n|.)|[^\\=: \t\f\r\n])*+)[ \t\f]*[=:]?[ \t\f]*", re.DOTALL)
_BAD_UNICODE = re.compile(r"(\\u(?![0-9a-fA-F]{4}))|\\.", re.DOTALL)
_ARGUMENT = re.compile(r"(?<![{$])\{\d+[,}]")


def read(catalog: Catalog) -> None:
    offset = int(catalog.text.startswith("\ufeff"))
    try:
        for line in javaproperties.parse(catalog.text[offset:]):
            end = offset + len(line.source)
            if isinstance(line, javaproperties.KeyValue) and (key := _KEY.match(catalog.text, offset, end)):
                value_end = max(key.end(), offset + len(line.source.rstrip("\r\n")))
                entry = Entry((line.key,), *key.span(1), [Form(line.value, key.end(), value_end)])
                # Only a message with arguments goes through MessageFormat.
                entry.syntax = "java" if _ARGUMENT.search(line.value) else None
                catalog.add(entry)
            offset = end
    except javaproperties.InvalidUEscapeError:
        culprits = (match.start() for match in _BAD_UNICODE.finditer(catalog.text, offset) if match[1])
        raise MalformedError("\\u needs four hexadecimal digits", next(culprits, offset)) from None
