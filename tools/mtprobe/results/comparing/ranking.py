"""Any number of runs in order, with those that cannot be told apart in one cluster."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from mtprobe.integrity.behaviour.suite import BEHAVIOURS
from mtprobe.integrity.benchmark.overlap import Metric, score_of
from mtprobe.results.comparing.columns import (
    COLUMNS,
    SUBJECTS,
    Column,
    column_named,
    in_order,
    require_column,
)
from mtprobe.results.comparing.measures import Key, Measures, Table, measures_of
from mtprobe.results.comparing.result import Standing
from mtprobe.runs.types import Run
from mtprobe.stats.contest import Contest, hold_contest
from mtprobe.stats.intervals import wilson_interval
from mtprobe_validators.errors import InputError

_FIRST_CHOICES = ("chrf", "no_fault", "accuracy")


@dataclass(frozen=True, slots=True)
class Ranking:
    column: Column
    standings: list[Standing]
    # How many items the column rests on, and how many more some run has for it.
    records: int
    left_out: int
    # The names of those whom the first is not significantly better than.
    rivals: list[str]


def rank(runs: Mapping[str, Run[Any]], rank_by: str | None, seed: int) -> Ranking:
    """`runs` are by name. A column is worked out on the items that all who have it share."""
    # In a fixed order, so that the resamples do not depend on how the runs were listed.
    names = sorted(runs, key=lambda name: runs[name].run_id)
    measures = measures_of([runs[name] for name in names])
    shared = _shared_keys(measures)
    values = [_values(each, shared) for each in measures]
    column = _chosen(rank_by, dict(zip(names, values, strict=True)))
    scores = [each[column.name] for each in values]
    sign = 1 if column.lower_is_better else -1
    order = sorted(range(len(names)), key=lambda at: (sign * scores[at], names[at]))
    standings = [
        _standing(
            1 + sum(sign * score < sign * scores[at] for score in scores),
            names[at],
            runs[names[at]],
            values[at],
            column,
        )
        for at in order
    ]
    if column.kind == "amount":
        return Ranking(column, standings, 0, 0, [])
    keys, tables = shared[column.name], [each.tables[column.name] for each in measures]
    contest = _contest(column, tables, keys, seed)
    for at, standing, cluster in zip(order, standings, contest.clusters(order), strict=True):
        standing.cluster, standing.places = cluster, contest.places(at)
        # Resampling gives no width to a share of 0 or 1. Repeats of a record are not fresh evidence.
        records = -(-len(keys) // measures[at].repeats)
        is_share = column.kind == "share"
        standing.interval = (
            wilson_interval(round(scores[at] * records), records) if is_share else contest.intervals[at]
        )
    rivals = [names[at] for at in order[1:] if (order[0], at) not in contest.wins]
    return Ranking(column, standings, len(keys), len(set().union(*tables)) - len(keys), rivals)


def _shared_keys(measures: Sequence[Measures]) -> dict[str, list[Key]]:
    shared: dict[str, list[Key]] = {}
    for each in measures:
        for name, table in each.tables.items():
            shared[name] = [key for key in shared.get(name, table) if key in table]
    return shared


def _values(measures: Measures, shared: Mapping[str, Sequence[Key]]) -> dict[str, float]:
    return measures.amounts | {
        name: _score(column_named(name), _total([table[key] for key in shared[name]]))
        for name, table in measures.tables.items()
        if shared[name]
    }


def _total(rows: Sequence[Sequence[int]]) -> list[int]:
    return [sum(counts) for counts in zip(*rows, strict=True)]


def _score(column: Column, counts: Sequence[float]) -> float:
    return counts[0] / counts[1] if column.kind == "share" else score_of(cast(Metric, column.name), counts)


def _chosen(asked: str | None, values: Mapping[str, Mapping[str, float]]) -> Column:
    usable = set.intersection(*map(set, values.values()))
    default = next((name for name in _FIRST_CHOICES if name in usable), None)
    if default is None:
        raise InputError(
            "The runs are not comparable: they share no judged item. Run all on the same data and languages."
        )
    if asked is None:
        return COLUMNS[default]
    name = require_column(asked)
    if name not in usable:
        lacking = [system for system, measured in values.items() if name not in measured]
        raise InputError(
            f"rank_by: {name} was not measured for {', '.join(lacking[:5])}. "
            f"Use one of: {', '.join(each.name for each in in_order(usable))}."
        )
    return column_named(name)


def _contest(column: Column, tables: Sequence[Table], keys: Sequence[Key], seed: int) -> Contest:
    """A sentence tends to fail in all its languages and repeats together, so it is one piece of evidence."""
    by_source: dict[str, list[Key]] = defaultdict(list)
    for key in keys:
        by_source[key[1]].append(key)
    counts = [[_total([table[key] for key in alike]) for table in tables] for alike in by_source.values()]
    return hold_contest(
        counts, lambda total: _score(column, total), seed, lower_is_better=column.lower_is_better
    )


def _standing(place: int, name: str, run: Run[Any], values: Mapping[str, float], column: Column) -> Standing:
    rounded = {each: round(value, 6 if each == "cost" else 4) for each, value in sorted(values.items())}
    fields: dict[str, Any] = {each: value for each, value in rounded.items() if each in COLUMNS}
    fields["behaviours"] = {each: rounded[each] for each in BEHAVIOURS if each in rounded} or None
    integrity = {each: value for each, value in rounded.items() if each[:2] in SUBJECTS} or None
    return Standing(
        rank=place, name=name, run_id=run.run_id, score=rounded[column.name], integrity=integrity, **fields
    )
