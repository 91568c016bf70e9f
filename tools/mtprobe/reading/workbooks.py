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


def is_workbook(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_sheets(path: Path) -> Iterator[Iterator[Row]]:
    """For each visible sheet, the rows that are not empty, with their numbers."""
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
                yield ((line, cells) for line, cells in enumerate(rows, 1) if any(map(str.strip, cells)))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{path} is not a readable workbook ({error}). Save it as XLSX or CSV.") from None


def _enforce_limits(file: IO[bytes], name: str) -> None:
    """A sheet is read into a full grid, so one stray cell in a far corner would exhaust the memory."""
    with zipfile.ZipFile(file) as archive:
        ARCHIVE_SIZE.enforce(sum(member.file_size for member in archive.infolist()), name)
        for member in archive.namelist():
            if "worksheets/" in member:
                with archive.open(member) as sheet:
                    SHEET_SIZE.enforce(_grid_size(sheet), name)


def _grid_size(sheet: IO[bytes]) -> int:
    columns, height, tail = {b"A"}, 0, b""
    while chunk := sheet.read(1 << 20):
        for column, row in _FILLED_CELL.findall(tail + chunk):
            columns.add(column)
            height = max(height, int(row))
        tail = chunk[-200:]
    widths = (
        sum((letter - 64) * 26**place for place, letter in enumerate(reversed(column))) for column in columns
    )
    return height * int(max(widths))


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat()
    return str(cell).replace("\r\n", "\n")
