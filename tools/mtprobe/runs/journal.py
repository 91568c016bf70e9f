"""A file of JSON rows in a run's folder, so that a resumed run repeats no work."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any


class Journal:
    """With no folder, as in a dry run, it keeps nothing."""

    def __init__(self, folder: Path | None, name: str) -> None:
        self._path = folder and folder / f"{name}.jsonl"

    def rows(self, width: int) -> Iterator[list[Any]]:
        """The rows of `width` values. One that a crash cut short is passed over, and so done again."""
        if self._path is None or not self._path.is_file():
            return
        with self._path.open("rb") as lines:
            for line in lines:
                try:
                    row = json.loads(line)
                except ValueError:
                    continue
                if isinstance(row, list) and len(row) == width:
                    yield row

    def add(self, rows: Iterable[Sequence[object]]) -> None:
        if self._path is not None:
            with self._path.open("ab") as file:
                # The line feed comes first, so that a row cut short cannot swallow the next.
                file.writelines(b"\n" + json.dumps(row).encode() for row in rows)
