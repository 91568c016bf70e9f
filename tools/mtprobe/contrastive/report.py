"""Adds items up, one at a time, into a run's figures."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import get_args

from mtprobe.contrastive.result import ContrastiveItem, ContrastiveRun, Flag, Flagged, Group, GroupKind
from mtprobe.stats.intervals import wilson_interval

_IDS_NAMED = 10
# LingEval97's bins: a distance has its own up to 15, and a frequency falls under the highest bound it passes.
_LONGEST_DISTANCE = 15
_FREQUENCY_BOUNDS = (10_000, 5_000, 2_000, 1_000, 500, 200, 100, 50, 20, 10, 5, 2)

# A group's kind, its place among the bins of that kind, and its name.
_Key = tuple[GroupKind, int, str]


@dataclass(slots=True)
class _Count:
    total: int = 0
    correct: int = 0
    ties: int = 0
    errors: int = 0
    margins: float = 0.0
    translated: int = 0
    discrepancies: float = 0.0

    def add(self, item: ContrastiveItem) -> None:
        self.total += 1
        self.correct += item.passed
        self.ties += item.margin == 0
        self.errors += item.error is not None
        self.margins += item.margin or 0.0
        self.translated += item.discrepancy is not None
        self.discrepancies += item.discrepancy or 0.0

    def group(self, kind: GroupKind, name: str) -> Group:
        scored = self.total - self.errors
        return Group(
            kind=kind,
            name=name,
            total=self.total,
            correct=self.correct,
            accuracy=self.correct / self.total,
            interval=wilson_interval(self.correct, self.total),
            ties=self.ties,
            errors=self.errors,
            mean_margin=round(self.margins / scored, 6) if scored else None,
            discrepancy=round(self.discrepancies / self.translated, 6) if self.translated else None,
        )


class Report:
    def __init__(self) -> None:
        self._all = _Count()
        self._groups: defaultdict[_Key, _Count] = defaultdict(_Count)
        self._margins = array("d")
        self._flags: Counter[Flag] = Counter()
        self._flagged_ids: defaultdict[Flag, list[str]] = defaultdict(list)

    def add(self, item: ContrastiveItem) -> ContrastiveItem:
        self._all.add(item)
        for key in _keys(item):
            self._groups[key].add(item)
        if item.margin is not None:
            self._margins.append(item.margin)
        for flag in item.flags:
            self._flags[flag] += 1
            if self._flags[flag] <= _IDS_NAMED:
                self._flagged_ids[flag].append(item.id)
        return item

    def write_headline(self, run: ContrastiveRun) -> None:
        """The figures that are cheap enough to keep current."""
        if self._all.total:
            whole = self._all.group("phenomenon", "all")
            run.done, run.correct, run.errors, run.ties = whole.total, whole.correct, whole.errors, whole.ties
            run.accuracy, run.interval = whole.accuracy, whole.interval
            run.mean_margin, run.discrepancy = whole.mean_margin, whole.discrepancy

    def write(self, run: ContrastiveRun) -> None:
        self.write_headline(run)
        run.median_margin = round(median(self._margins), 6) if self._margins else None
        run.flagged = [
            Flagged(flag=flag, count=self._flags[flag], ids=self._flagged_ids[flag])
            for flag in get_args(Flag)
            if self._flags[flag]
        ]
        groups = [count.group(kind, name) for (kind, _, name), count in sorted(self._groups.items())]
        of_kind = {kind: [group for group in groups if group.kind == kind] for kind in get_args(GroupKind)}
        run.groups = [
            *sorted(of_kind["phenomenon"], key=lambda group: group.accuracy),
            *(of_kind["language"] if len(of_kind["language"]) > 1 else []),
            *of_kind["distance"],
            *of_kind["frequency"],
        ]


def _keys(item: ContrastiveItem) -> Iterator[_Key]:
    yield "phenomenon", 0, item.phenomenon
    if item.target_lang:
        yield "language", 0, item.target_lang
    if item.distance is not None:
        far = item.distance > _LONGEST_DISTANCE
        name = f">{_LONGEST_DISTANCE}" if far else str(item.distance)
        yield "distance", min(item.distance, _LONGEST_DISTANCE + 1), name
    if item.frequency is not None:
        bound = next((bound for bound in _FREQUENCY_BOUNDS if item.frequency > bound), None)
        if bound is None:
            yield "frequency", item.frequency, str(item.frequency)
        else:
            yield "frequency", bound + 1, f">{bound // 1000}k" if bound >= 1000 else f">{bound}"
