"""Rows of text from delimited files and workbooks, and the header among them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from mtprobe.reading.text import stream_lines
from mtprobe.reading.workbooks import Row, is_workbook, read_sheets
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import DOCUMENT_SIZE

_DELIMITERS = ("\t", ";", ",", "|")
_NO_DELIMITER = "\x1f"
_HEADER_SEARCH_ROWS = 30


@dataclass(frozen=True, slots=True)
class Table:
    """A header and the rows under it that are not empty, each as wide as the header."""

    header: list[str]
    header_line: int
    rows: Iterator[Row]


def read_tables(path: Path, is_header: Callable[[list[str]], bool]) -> Iterator[Table]:
    """The table in a delimited file, or in each visible sheet, whose header `is_header` accepts.

    Rows above the header are titles. A file without such a header gives no table.
    """
    if is_workbook(path):
        for rows in read_sheets(path):
            if found := _find_header(rows, is_header):
                yield _table(found, rows, path)
    elif delimiter := _choose_delimiter(path, is_header):
        rows = _delimited_rows(path, delimiter)
        if found := _find_header(rows, is_header):
            yield _table(found, rows, path)


def first_row(path: Path) -> str:
    """The start of a table, to show in a message."""
    if is_workbook(path):
        return next((", ".join(cells) for rows in read_sheets(path) for _, cells in rows), "")[:120]
    return next((line.strip() for line in stream_lines(path) if line.strip()), "")[:120]


def _find_header(rows: Iterator[Row], is_header: Callable[[list[str]], bool]) -> Row | None:
    return next((row for row in islice(rows, _HEADER_SEARCH_ROWS) if is_header(row[1])), None)


def _choose_delimiter(path: Path, is_header: Callable[[list[str]], bool]) -> str | None:
    """The delimiter that reveals the widest header. Commas in a lone column are text or decimal marks."""
    widths = {}
    for delimiter in _DELIMITERS:
        try:
            found = _find_header(_delimited_rows(path, delimiter, strict=False), is_header)
        except csv.Error:
            continue
        if found:
            widths[delimiter] = len(found[1])
    if not widths:
        return None
    best = max(widths, key=widths.__getitem__)
    return best if widths[best] > 1 else _NO_DELIMITER


def _delimited_rows(path: Path, delimiter: str, *, strict: bool = True) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), DOCUMENT_SIZE.most))
    literal = delimiter in ("\t", _NO_DELIMITER) and not _quotes_are_syntax(path, delimiter)
    reader = csv.reader(
        stream_lines(path),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=not literal and _pads_delimiters(path, delimiter),
        strict=strict,
    )
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells) and not re.fullmatch("sep=.?", delimiter.join(cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if not strict:
            raise
        raise InputError(
            f"{path}, line {line}: a quoted cell is not closed properly ({error}). "
            "Put the whole cell in quotes and double each quote inside it."
        ) from None


def _pads_delimiters(path: Path, delimiter: str) -> bool:
    """Whether the file was typed as `a, b`. Otherwise a leading space belongs to the cell."""
    lines = [line for line in islice(stream_lines(path), _HEADER_SEARCH_ROWS) if delimiter in line]
    return all(line.partition(delimiter)[2][:1] in (" ", "\n", "", delimiter) for line in lines)


def _quotes_are_syntax(path: Path, delimiter: str) -> bool:
    """Spreadsheets quote tab-separated cells as in CSV; scripts write them bare, quotation marks and all."""
    try:
        for _ in csv.reader(stream_lines(path), delimiter=delimiter, strict=True):
            pass
    except csv.Error:
        return False
    return True


def _table(header: Row, rows: Iterable[Row], path: Path) -> Table:
    line, cells = header
    return Table([cell.strip() for cell in cells], line, _fitted(rows, cells, path))


def _fitted(rows: Iterable[Row], header: list[str], path: Path) -> Iterator[Row]:
    width = len(header)
    for line, cells in rows:
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells, but the table has {width} columns. "
                "Put quotes around any cell that holds the delimiter, such as a number with a decimal comma."
            )
        yield line, cells[:width] + [""] * (width - len(cells))
