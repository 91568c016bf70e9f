"""Takes `limit` records evenly: by dimension, then track, then language, then category."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest

Stratum = tuple[str, ...]


def even_sample(keys: Sequence[str], strata: Sequence[Stratum], limit: int) -> list[int]:
    """The positions to keep, in input order. The same records give the same sample, within any larger one."""
    return sorted(_order(keys, strata)[:limit])


def bundled_sample(bundles: Sequence[str], strata: Sequence[Stratum], limit: int) -> list[int]:
    """The same, where records that name one bundle go together. At least one bundle is kept."""
    members: dict[str, list[int]] = defaultdict(list)
    for position, name in enumerate(bundles):
        members[name].append(position)
    names = list(members)
    kept: list[int] = []
    for at in _order(names, [strata[members[name][0]] for name in names]):
        if not kept or len(kept) + len(members[names[at]]) <= limit:
            kept += members[names[at]]
    return sorted(kept)


def _order(keys: Sequence[str], strata: Sequence[Stratum]) -> list[int]:
    shuffled = sorted(range(len(keys)), key=lambda position: _rank(keys[position]))
    return _dealt(shuffled, strata, 0, 0)


def _rank(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


def _dealt(positions: list[int], strata: Sequence[Stratum], level: int, turn: int) -> list[int]:
    """`positions` in an order that takes from each group of this level in turn."""
    if not positions or level == len(strata[positions[0]]):
        return positions
    groups: dict[str, list[int]] = defaultdict(list)
    for position in positions:
        groups[strata[position][level]].append(position)
    # Siblings start at different groups, or a small sample would hold only the first language or category.
    names = sorted(groups)
    names = names[turn % len(names) :] + names[: turn % len(names)]
    hands = [_dealt(groups[name], strata, level + 1, turn + seat) for seat, name in enumerate(names)]
    return [position for position in chain.from_iterable(zip_longest(*hands)) if position is not None]
