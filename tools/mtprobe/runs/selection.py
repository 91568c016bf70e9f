"""Filtering, ordering and paging a run's items without holding them all."""

import os
import threading
from array import array
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Literal

from mtprobe.runs.types import Item, Run, RunT

Order = Literal["input", "worst"]

_INDEXES_KEPT = 16
# Where the matching items start, for recent queries, so that only a query's first page reads the whole file.
_indexes: OrderedDict[Hashable, Sequence[int]] = OrderedDict()
_indexes_lock = threading.Lock()


def select_items(
    run: RunT,
    *,
    only_failed: bool = False,
    labels: Sequence[str] = (),
    order: Order = "input",
    offset: int = 0,
    limit: int | None = None,
) -> RunT:
    """`run` with one page of its items, and `items_matched` set."""
    starts: Sequence[int] = ()
    chosen = []
    if Path(run.items_path).is_file():
        with run.open_items() as file:
            starts = _index(run, file, only_failed, frozenset(map(_folded, labels)), order)
            for start in starts[offset : None if limit is None else offset + limit]:
                file.seek(start)
                chosen.append(run.item_type.model_validate_json(file.readline()))
    page = run.with_items(chosen)
    page.items_matched = len(starts)
    return page


def _index(
    run: Run[Any], file: BinaryIO, only_failed: bool, wanted: frozenset[str], order: Order
) -> Sequence[int]:
    status = os.fstat(file.fileno())
    version = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    query = (run.items_path, version, run.status, run.done, only_failed, wanted, order)
    with _indexes_lock:
        starts = _indexes.get(query)
    if starts is None:
        ranked = sorted(
            (-item.concern() if order == "worst" else 0, start)
            for start, item in run.located_items(file)
            if _matches(item, only_failed, wanted)
        )
        starts = array("q", (start for _, start in ranked))
    with _indexes_lock:
        _indexes[query] = starts
        _indexes.move_to_end(query)
        if len(_indexes) > _INDEXES_KEPT:
            _indexes.popitem(last=False)
    return starts


def _matches(item: Item, only_failed: bool, wanted: frozenset[str]) -> bool:
    if only_failed and not (item.concern() > 0 or item.error):
        return False
    return not wanted or wanted <= set(map(_folded, item.labels()))


def _folded(label: str) -> str:
    return label.casefold().replace("_", "-")
