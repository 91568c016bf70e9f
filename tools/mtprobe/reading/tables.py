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
_QUOTED_CELL = re.compile(r'"(?:[^"]++|"")*+"')
HEADER_SEARCH_ROWS = 30


@dataclass(frozen=True, slots=True)
class Table:
    """A header and the rows under it that are not empty, each as wide as the header."""

    header: list[str]
    header_line: int
    rows: Iterator[Row]
    sheet: str = ""


def read_tables(path: Path, is_header: Callable[[list[str]], bool]) -> Iterator[Table]:
    """The table in a delimited file, or in each visible sheet, whose header `is_header` accepts.

    Rows above the header are titles. A file without such a header gives no table.
    """
    if is_workbook(path):
        for sheet, rows in read_sheets(path):
            if found := _find_header(rows, is_header):
                yield _table(found, rows, path, sheet)
    elif dialect := _choose_dialect(path, is_header):
        rows = _delimited_rows(path, *dialect)
        if found := _find_header(rows, is_header):
            yield _table(found, rows, path)


def first_row(path: Path) -> str:
    """The start of a table, to show in a message."""
    if is_workbook(path):
        return next((", ".join(cells) for _, rows in read_sheets(path) for _, cells in rows), "")[:120]
    return next((line.strip() for line in stream_lines(path) if line.strip()), "")[:120]


def _find_header(rows: Iterator[Row], is_header: Callable[[list[str]], bool]) -> Row | None:
    return next((row for row in islice(rows, HEADER_SEARCH_ROWS) if is_header(row[1])), None)


def _choose_dialect(path: Path, is_header: Callable[[list[str]], bool]) -> tuple[str, bool] | None:
    """The delimiter that reveals the widest header, and whether the header was typed as `a, b`.

    Commas in a lone column are text or decimal marks.
    """
    headers = {}
    for delimiter in _DELIMITERS:
        try:
            found = _find_header(_delimited_rows(path, delimiter, padded=False, strict=False), is_header)
        except csv.Error:
            continue
        if found:
            headers[delimiter] = found[1]
    if not headers:
        return None
    delimiter, header = max(headers.items(), key=lambda pair: len(pair[1]))
    if len(header) == 1:
        return _NO_DELIMITER, False
    return delimiter, any(header[1:]) and all(cell.startswith(" ") for cell in header[1:] if cell)


def _delimited_rows(path: Path, delimiter: str, padded: bool, *, strict: bool = True) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), DOCUMENT_SIZE.most))
    literal = delimiter in ("\t", _NO_DELIMITER) and not _quotes_are_syntax(path, delimiter)
    reader = csv.reader(
        stream_lines(path),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=padded,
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


def _quotes_are_syntax(path: Path, delimiter: str) -> bool:
    """Spreadsheets quote tab-separated cells as in CSV; scripts write them bare, quotation marks and all."""
    if _has_bare_quotes(path, delimiter):
        return False
    try:
        for _ in csv.reader(stream_lines(path), delimiter=delimiter, strict=True):
            pass
    except csv.Error:
        return False
    return True


def _has_bare_quotes(path: Path, delimiter: str) -> bool:
    """Whether each line is a whole row, and one has a quotation mark that a spreadsheet would have escaped.

    Read as CSV, a quotation that runs over two sentences would swallow the rows between them.
    """
    widths, bare = set(), False
    for line in stream_lines(path):
        if line.strip():
            cells = line.removesuffix("\n").split(delimiter)
            widths.add(len(cells))
            bare = bare or any('"' in cell and not _QUOTED_CELL.fullmatch(cell) for cell in cells)
    return bare and len(widths) == 1 and widths != {1}


def _table(header: Row, rows: Iterable[Row], path: Path, sheet: str = "") -> Table:
    line, cells = header
    return Table([cell.strip() for cell in cells], line, _fitted(rows, cells, path), sheet)


def _fitted(rows: Iterable[Row], header: list[str], path: Path) -> Iterator[Row]:
    width = len(header)
    for line, cells in rows:
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells, but the table has {width} columns. "
                "Put quotes around any cell that holds the delimiter, such as a number with a decimal comma."
            )
        yield line, cells[:width] + [""] * (width - len(cells))
