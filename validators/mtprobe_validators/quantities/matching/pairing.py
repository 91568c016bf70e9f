"""Pair the quantities of two sides, in time that grows linearly with their number."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from mtprobe_validators.quantities.reading.quantity import Quantity, Side

Q = TypeVar("Q", bound=Quantity)
R = TypeVar("R", bound=Quantity)

# How many candidates a comparison without a key looks at. A sentence has far fewer leftovers.
REACH = 16


def waiting(side: Side, kind: type[Q]) -> list[Q]:
    return [quantity for quantity in side.unmatched if isinstance(quantity, kind)]


def settle(side: Side, *quantities: Quantity) -> None:
    for quantity in quantities:
        side.unmatched.pop(quantity, None)


def pair_by_key(
    source: Side,
    target: Side,
    kind: type[Q],
    source_keys: Callable[[Q], Iterable[Hashable]],
    target_keys: Callable[[Q], Iterable[Hashable]] | None = None,
) -> list[tuple[Q, Q]]:
    """Settle, in order of appearance, the quantities that share a key."""
    if not source.unmatched or not target.unmatched:
        return []
    index: defaultdict[Hashable, deque[Q]] = defaultdict(deque)
    for written in waiting(target, kind):
        for key in (target_keys or source_keys)(written):
            index[key].append(written)
    pairs = []
    for wanted in waiting(source, kind) if index else ():
        for written in _unmatched(target, (index[key] for key in source_keys(wanted))):
            settle(source, wanted)
            settle(target, written)
            pairs.append((wanted, written))
            break
    return pairs


def _unmatched(side: Side, queues: Iterable[deque[Q]]) -> Iterator[Q]:
    for queue in queues:
        while queue:
            if (quantity := queue.popleft()) in side.unmatched:
                yield quantity


def pair_by_test(
    source: Side, target: Side, kinds: tuple[type[Q], type[R]], fits: Callable[[Q, R], object]
) -> list[tuple[Q, R]]:
    """Settle each source quantity with the first of the next few target quantities that fits it."""
    if not source.unmatched or not target.unmatched:
        return []
    candidates = deque(waiting(target, kinds[1]))
    pairs = []
    for wanted in waiting(source, kinds[0]):
        for position, written in enumerate(islice(candidates, REACH)):
            if fits(wanted, written):
                del candidates[position]
                settle(source, wanted)
                settle(target, written)
                pairs.append((wanted, written))
                break
    return pairs
