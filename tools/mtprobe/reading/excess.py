"""Refuses a file with too many records before any is built, which would take minutes and gigabytes."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from mtprobe.reading.text import reading
from mtprobe.reading.workbooks import is_workbook
from mtprobe_validators.limits import ITEM_COUNT

_XML_RECORD = re.compile(rb"<(?:tu|termEntry|conceptEntry)[\s>]")
# What stands before the first object of the first array stands before each of its siblings too.
_FIRST_ITEM = re.compile(rb"\[\s*?(\n[ \t]*)?\{")
_ITEM_ON_SAME_LINE = re.compile(rb"\}, ?\{")
_CHUNK_BYTES = 1 << 16


def refuse_excess(path: Path, copies: int = 1) -> None:
    """Each record stands for `copies` items. This catches the usual layouts early; readers still count."""
    subject = str(path) if copies == 1 else f"{path} times languages and repeats"
    with reading(path):
        if path.stat().st_size * copies < 2 * ITEM_COUNT.most or is_workbook(path):
            return
        head = next(_chunks(path), b"").lstrip(b"\xef\xbb\xbf \t\r\n")
        if head.startswith((b"[", b"{")):
            count = _json_records(path, head)
        elif head.startswith(b"<"):
            count = sum(len(_XML_RECORD.findall(chunk)) for chunk in _chunks(path))
        elif (count := _occurrences(path, b"\n")) * copies > ITEM_COUNT.most:
            count = _rows(path)
    ITEM_COUNT.enforce(count * copies, subject)


def _json_records(path: Path, head: bytes) -> int:
    """An object on each line, or an array of them, which an export may wrap in an object."""
    first = _FIRST_ITEM.search(head)
    if first and first[1]:
        return _occurrences(path, first[1] + b"{")
    if head.startswith(b"{") and (further := _occurrences(path, b"\n{")):
        return further + 1
    return sum(len(_ITEM_ON_SAME_LINE.findall(chunk)) for chunk in _chunks(path))


def _occurrences(path: Path, part: bytes) -> int:
    return sum(chunk.count(part) for chunk in _chunks(path))


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(partial(file.read, _CHUNK_BYTES), b"")


def refuse_excess_lines(path: Path) -> None:
    """For plain text, where every line is a record. In UTF-16 a few letters hold a line feed's byte too."""
    with reading(path):
        if not next(_chunks(path), b"").startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            ITEM_COUNT.enforce(_occurrences(path, b"\n"), str(path))


def _rows(path: Path) -> int:
    """A quoted cell may hold line breaks. Only those and quotes are looked at, so any encoding will do."""
    with path.open(encoding="latin-1", newline="") as file:
        rows = quotes = 0
        for line in file:
            quotes += line.count('"')
            rows += quotes % 2 == 0 and not line.isspace()
    return rows - 1  # the header
