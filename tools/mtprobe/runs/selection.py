"""Filtering, ordering and paging a run's items without holding them all."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

from mtprobe.runs.types import Item, RunT

Order = Literal["input", "worst"]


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
    wanted = set(map(_folded, labels))
    matched = 0

    def matching() -> Iterator[Item]:
        nonlocal matched
        for item in run.stream_items():
            if only_failed and not (item.concern() > 0 or item.error):
                continue
            if not wanted or wanted <= set(map(_folded, item.labels())):
                matched += 1
                yield item

    items = matching()
    end = None if limit is None else offset + limit
    if order == "input":
        chosen = list(islice(items, offset, end))
    elif end is None:
        chosen = sorted(items, key=_worst_first)[offset:]
    else:
        chosen = heapq.nsmallest(end, items, key=_worst_first)[offset:]
    for _ in items:
        pass
    page = run.with_items(chosen)
    page.items_matched = matched
    return page


def _worst_first(item: Item) -> float:
    return -item.concern()


def _folded(label: str) -> str:
    return label.casefold().replace("_", "-")
