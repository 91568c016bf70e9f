"""A file of scores: one a line, a JSON list, or the `score` column of a table or of JSON Lines."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from mtprobe.reading.json_values import read_json_values
from mtprobe.reading.numbers import parse_number
from mtprobe.reading.records import read_records
from mtprobe.reading.tables import HEADER_SEARCH_ROWS
from mtprobe.reading.text import stream_lines
from mtprobe.reading.workbooks import is_workbook, read_sheets
from mtprobe_validators.errors import InputError

_NAMES_SCORE = re.compile(r"""(?:^|[,;\t|])["' ]*scores?["' ]*(?:$|[,;\t|])|"score"\s*:""", re.IGNORECASE)
_TITLE = re.compile(r"""["'# ]*(?!(?:nan|inf|infinity)\W*$)[^\W\d]""", re.IGNORECASE)


class ScoresFile:
    """Reading it also finds out what was passed over, since a lost line would shift every later score."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.title: str | None = None
        # The line to blame if the count is short: the last of the title, or else the first blank one.
        self.passed_over: str | None = None

    def read(self) -> Iterator[float]:
        return (parse_number(value, f"{self.path}, line {line}") for line, value in self._values())

    def _values(self) -> Iterator[tuple[int, object]]:
        start = [text for _, text in islice(self._lines(), HEADER_SEARCH_ROWS)]
        if any(map(_NAMES_SCORE.search, start)):
            records = read_records(self.path, required=["score"], aliases={"scores": "score"})
            return ((line, record["score"]) for line, record in records)
        return self._from_json() if start and start[0].startswith(("[", "{")) else self._one_a_line()

    def _from_json(self) -> Iterator[tuple[int, object]]:
        for line, value in read_json_values(self.path):
            if not isinstance(value, dict):
                yield line, value
            elif isinstance(value.get("scores"), list):
                yield from ((line, score) for score in value["scores"])
            else:
                raise InputError(f"{self.path}, line {line}: the object has no score, and no list of scores.")

    def _one_a_line(self) -> Iterator[tuple[int, object]]:
        previous, in_title = 0, True
        for line, text in self._lines():
            # Each sheet of a workbook numbers its rows afresh, and may have a title or be all notes.
            in_title = in_title or line <= previous
            if line > previous + 1:
                self.passed_over = self.passed_over or f"line {previous + 1} is blank"
            if in_title := in_title and line <= HEADER_SEARCH_ROWS and bool(_TITLE.match(text)):
                self.title = self.title or text
                self.passed_over = f"line {line} is not a number, and was taken for a title"
            else:
                yield line, text
            previous = line

    def _lines(self) -> Iterator[tuple[int, str]]:
        """Those that hold more than a spreadsheet's empty cells."""
        if is_workbook(self.path):
            lines = ((line, "\t".join(cells)) for _, rows in read_sheets(self.path) for line, cells in rows)
        else:
            lines = ((line, text) for line, text in enumerate(stream_lines(self.path), 1))
        return ((line, text.strip().strip(";").rstrip(",")) for line, text in lines if text.strip('";, \t\n'))
