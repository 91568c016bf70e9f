"""Records with named fields, from JSON Lines, JSON, CSV, TSV or a workbook."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from mtprobe.reading.excess import refuse_excess
from mtprobe.reading.json_values import read_json_values
from mtprobe.reading.tables import Table, first_row, read_tables
from mtprobe.reading.workbooks import is_workbook
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import ITEM_COUNT

Record = dict[str, Any]


def read_records(
    path: Path,
    *,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] = MappingProxyType({}),
) -> Iterator[tuple[int, Record]]:
    """Each record with its line, one at a time. `aliases` maps other names to fields: {"mt": "hypothesis"}.

    `Item ID` and `itemId` both come back as `item_id`; fields that were not asked for keep their names.
    Cells are strings, and an empty cell of an optional field is left out. JSON values keep their types.
    """
    refuse_excess(path)
    fields = _Fields(required, optional, aliases)
    records = _from_json(path, fields) if is_json(path) else _from_tables(path, fields)
    for count, numbered in enumerate(records, 1):
        if count > ITEM_COUNT.most:
            raise InputError(ITEM_COUNT.refusal(str(path)))
        yield numbered


def is_json(path: Path) -> bool:
    """By the file's suffix, or where that says nothing, by its start."""
    suffix = path.suffix.lower()
    if suffix in (".json", ".jsonl", ".ndjson"):
        return True
    return (
        suffix not in (".csv", ".tsv") and not is_workbook(path) and bool(_JSON_START.match(first_row(path)))
    )


_JSON_START = re.compile(r'\{\s*(?:"|$)|\[\s*(?:[{\["]|$)')


@lru_cache(maxsize=4096)
def field_key(name: str) -> str:
    """A field's name without the case, spacing and punctuation in which headers vary."""
    return re.sub(r"[\W_]+", "", name.casefold())


def unwrapped(value: Any) -> list[Any] | None:
    """The records of an export that wraps them, as in {"entries": [...]}."""
    members = value.values() if isinstance(value, dict) else ()
    lists = [item for item in members if isinstance(item, list) and item and isinstance(item[0], dict)]
    return lists[0] if len(lists) == 1 else None


class _Fields:
    def __init__(self, required: Sequence[str], optional: Sequence[str], aliases: Mapping[str, str]) -> None:
        self.required = required
        self.optional = optional
        self._own = {field_key(name): name for name in (*required, *optional)}
        self._aliases = {field_key(alias): name for alias, name in aliases.items()}

    def rename(self, names: Iterable[str]) -> list[str]:
        """An alias stands for a field only where nothing else does."""
        renamed = [self._own.get(field_key(name), name) for name in names]
        taken = set(renamed)
        return [
            field if (field := self._aliases.get(field_key(name))) and field not in taken else name
            for name in renamed
        ]

    def missing(self, names: Iterable[str]) -> list[str]:
        present = set(names)
        return [name for name in self.required if name not in present]

    def refuse_repeats(self, names: list[str], where: str) -> None:
        for field in self._own.values():
            if names.count(field) > 1:
                raise InputError(f"{where}: more than one field could be {field!r}. Rename or remove one.")


def _from_json(path: Path, fields: _Fields) -> Iterator[tuple[int, Record]]:
    layouts: dict[tuple[str, ...], list[str]] = {}
    for line, value in read_json_values(path):
        wrapped = unwrapped(value) if isinstance(value, dict) and fields.missing(value) else None
        if wrapped and fields.missing(fields.rename(wrapped[0])):
            wrapped = None
        for item in wrapped or [value]:
            if not isinstance(item, dict):
                wanted = ", ".join(fields.required) or "named fields"
                raise InputError(
                    f"{path}, line {line}: expected an object with {wanted}, not {str(item)[:40]!r}."
                )
            layout = tuple(item)
            if layout not in layouts:
                layouts[layout] = _json_names(layout, fields, f"{path}, line {line}")
            yield line, dict(zip(layouts[layout], item.values(), strict=True))


def _json_names(keys: Sequence[str], fields: _Fields, where: str) -> list[str]:
    names = fields.rename(keys)
    if missing := fields.missing(names):
        raise InputError(
            f"{where}: the record lacks {', '.join(missing)}. It has {', '.join(keys)[:200] or 'nothing'}."
        )
    fields.refuse_repeats(names, where)
    return names


def _from_tables(path: Path, fields: _Fields) -> Iterator[tuple[int, Record]]:
    def is_header(cells: list[str]) -> bool:
        names = fields.rename(cells)
        wanted = fields.required or not fields.optional or any(name in fields.optional for name in names)
        return bool(wanted) and not fields.missing(names)

    found = False
    for table in read_tables(path, is_header):
        found = True
        yield from _table_records(table, fields, path)
    if not found and (start := first_row(path)):
        raise InputError(
            f"{path}: no header row names the columns {', '.join(fields.required or fields.optional)}. "
            f"The file starts with {start!r}. Add or correct the header."
        )


def _table_records(table: Table, fields: _Fields, path: Path) -> Iterator[tuple[int, Record]]:
    names = fields.rename(table.header)
    fields.refuse_repeats(names, f"{path}, line {table.header_line}")
    for line, cells in table.rows:
        # Files joined end to end repeat their header.
        if len(cells) == 1 or cells != table.header:
            pairs = zip(names, cells, strict=True)
            yield line, {name: cell for name, cell in pairs if name and (cell or name not in fields.optional)}
