"""A project's file as text, decoded as its format's loader would."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from mtprobe.integrity.project.discovery.tree import Tree
from mtprobe.reading.text import decode
from mtprobe_validators.findings import Finding
from mtprobe_validators.formats import Format
from mtprobe_validators.formats.rules import WRONG_ENCODING

_WIDE_ENCODINGS = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")


class Loaded(NamedTuple):
    """The text, without a byte order mark, and what the loader would hold against its encoding."""

    text: str
    fault: Finding | None = None
    # What turns the text back into the file's bytes after the mark, if anything does.
    encoding: str | None = None


def load(path: Path, format: Format, tree: Tree | None = None) -> Loaded:
    return decoded((tree or Tree()).read(path), path.name, format)


def decoded(data: bytes, name: str, format: Format) -> Loaded:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:200]:
        message = f"This file is UTF-16, which {format.name} loaders cannot read. Save it as UTF-8."
        text = decode(data, name)
        spellings = (
            (wide, (mark + text).encode(wide)) for wide in _WIDE_ENCODINGS for mark in ("\ufeff", "")
        )
        encoding = next((wide for wide, spelled in spellings if spelled == data), None)
        return Loaded(
            text, WRONG_ENCODING.finding(message, line=1) if format.mark_is_text else None, encoding
        )
    body = data.removeprefix(codecs.BOM_UTF8)
    is_marked = len(body) < len(data)
    encoding = "utf-8" if is_marked else _declared_encoding(body, format)
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        if format.legacy_encoding:
            return Loaded(body.decode(format.legacy_encoding, "replace"), None, format.legacy_encoding)
        message = f"This is not valid {encoding.upper()}, which its loader expects. Save the file as UTF-8."
        line = len(re.findall(rb"\r\n?|\n", body[: error.start])) + 1
        return Loaded(body.decode("cp1252", "replace"), WRONG_ENCODING.finding(message, line=line))
    if is_marked and format.mark_is_text:
        message = f"This file starts with a byte order mark; {format.mark_is_text}. Save it without one."
        return Loaded(text, WRONG_ENCODING.finding(message, line=1, severity="warning"), encoding)
    return Loaded(text, None, encoding)


def _declared_encoding(data: bytes, format: Format) -> str:
    name = format.declared_encoding(data) or "utf-8"
    try:
        # The declaration was just read as ASCII, so a codec that reads it otherwise is not the file's.
        return name if b"<?xml \\u".decode(name) == "<?xml \\u" else "utf-8"
    except (LookupError, ValueError):
        return "utf-8"
