"""The cells of a spreadsheet's sheets, as text."""

import datetime
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from mtprobe.reading.text import reading
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import ARCHIVE_SIZE, SHEET_SIZE

Row = tuple[int, list[str]]

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
# A grid this large is refused unless its cells fill a fair part of it.
_LARGE_GRID = 1_000_000
_SPARSEST = 50


def is_workbook(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_sheets(path: Path) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each visible sheet's name, and the rows that are not empty, with their numbers."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with reading(path), path.open("rb") as file:
            if zipfile.is_zipfile(file):
                _enforce_limits(file, str(path))
            file.seek(0)
            workbook = CalamineWorkbook.from_filelike(file)
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                grid = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                rows = ([_cell_text(cell) for cell in row] for row in grid)
                yield (
                    sheet.name,
                    ((line, cells) for line, cells in enumerate(rows, 1) if any(map(str.strip, cells))),
                )
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{path} is not a readable workbook ({error}). Save it as XLSX or CSV.") from None


def _enforce_limits(file: IO[bytes], name: str) -> None:
    """A sheet is read into a full grid, so one stray cell in a far corner would exhaust the memory."""
    with zipfile.ZipFile(file) as archive:
        ARCHIVE_SIZE.enforce(sum(member.file_size for member in archive.infolist()), name)
        for member in archive.namelist():
            if "worksheets/" in member:
                with archive.open(member) as sheet:
                    _enforce_grid(sheet, name)


def _enforce_grid(sheet: IO[bytes], name: str) -> None:
    lowest = rightmost = (b"A", 1)
    filled, tail = 0, b""
    while chunk := sheet.read(1 << 20):
        cells = [(column, int(row)) for column, row in _FILLED_CELL.findall(tail + chunk)]
        lowest = max(lowest, *cells, lowest, key=lambda cell: cell[1])
        rightmost = max(rightmost, *cells, rightmost, key=lambda cell: (len(cell[0]), cell[0]))
        filled, tail = filled + len(cells), chunk[-200:]
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(rightmost[0])))
    if width * lowest[1] > max(_LARGE_GRID, _SPARSEST * filled):
        corners = " and ".join(
            dict.fromkeys(f"{column.decode()}{row}" for column, row in (lowest, rightmost))
        )
        raise InputError(
            f"{name}: a sheet of {filled:,} cells reaches as far as {corners}. "
            "Clear the stray cell there, or save the table as CSV."
        )
    SHEET_SIZE.enforce(width * lowest[1], name)


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat()
    return str(cell).replace("\r\n", "\n")
