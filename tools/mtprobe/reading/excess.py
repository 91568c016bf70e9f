"""Refuses a file with too many records before any is built, which would take minutes and gigabytes."""

import codecs
import re
from functools import partial
from pathlib import Path

from mtprobe.reading.text import reading
from mtprobe_validators.limits import ITEM_COUNT

_XML_RECORD = re.compile(rb"<(?:tu|termEntry|conceptEntry)[\s>]")
# An item of the outer array, unless the records hold lists of objects and are not indented.
_JSON_RECORD = re.compile(rb"(?:\n {0,4}|\n\t|\}, ?)\{")
_CHUNK_BYTES = 1 << 22


def refuse_excess(path: Path) -> None:
    """Readers still count as they go; this only catches the usual layouts early."""
    with reading(path), path.open("rb") as file:
        if path.stat().st_size < 2 * ITEM_COUNT.most:
            return
        start = file.read(200).lstrip(b"\xef\xbb\xbf \t\r\n")
        file.seek(0)
        chunks = iter(partial(file.read, _CHUNK_BYTES), b"")
        if start.startswith(b"["):
            count = sum(len(_JSON_RECORD.findall(chunk)) for chunk in chunks)
        elif start.startswith(b"{"):
            count = sum(chunk.count(b"\n{") for chunk in chunks) + 1
        elif start.startswith(b"<"):
            count = sum(len(_XML_RECORD.findall(chunk)) for chunk in chunks)
        elif (count := sum(chunk.count(b"\n") for chunk in chunks)) > ITEM_COUNT.most:
            count = _rows(path)
    ITEM_COUNT.enforce(count, str(path))


def refuse_excess_lines(path: Path) -> None:
    """For plain text, where every line is a record. In UTF-16 a few letters hold a line feed's byte too."""
    with reading(path), path.open("rb") as file:
        if file.read(2) not in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            chunks = iter(partial(file.read, _CHUNK_BYTES), b"")
            ITEM_COUNT.enforce(sum(chunk.count(b"\n") for chunk in chunks), str(path))


def _rows(path: Path) -> int:
    """A quoted cell may hold line breaks. Only those and quotes are looked at, so any encoding will do."""
    with path.open(encoding="latin-1", newline="") as file:
        rows = quotes = 0
        for line in file:
            quotes += line.count('"')
            rows += quotes % 2 == 0 and not line.isspace()
    return rows - 1  # the header
