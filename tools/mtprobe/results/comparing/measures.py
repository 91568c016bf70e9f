"""What a run has to show in each column of a ranking."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from mtprobe.config import Price, load_prices
from mtprobe.integrity.benchmark.overlap import stored_counts
from mtprobe.integrity.benchmark.plan import Plan, intact_plan
from mtprobe.integrity.benchmark.result import DatasetItem, DatasetRun, scope_name
from mtprobe.integrity.benchmark.spending import spending_of
from mtprobe.notes import note
from mtprobe.runs.store import RunFolder
from mtprobe.runs.types import Run
from mtprobe_validators.errors import InputError

# An item's id and its source: an id that stands for another source is another item.
Key = tuple[str, str]
# Counts that add up over items. For a share they are 1 or 0, and 1.
Table = dict[Key, Sequence[int]]

_YES, _NO = (1, 1), (0, 1)
_NOT_IN_LANGUAGE = frozenset({"wrong_language", "wrong_script", "untranslated"})
# What a plain segment can break.
_SEGMENT_DIMENSIONS = ("D1", "D2")


@dataclass(slots=True)
class Measures:
    """Both are by column."""

    tables: dict[str, Table] = field(default_factory=dict)
    amounts: dict[str, float] = field(default_factory=dict)
    repeats: int = 1


def measures_of(runs: Sequence[Run[Any]]) -> list[Measures]:
    """A doubt about meaning counts against `no_fault` only if every run was open to one."""
    datasets = [run for run in runs if isinstance(run, DatasetRun)]
    if not datasets:
        return [_contrastive(run) for run in runs]
    plans = [intact_plan(RunFolder(run.run_id)) for run in datasets]
    prices = _prices() if any(plan.profile for plan in plans) else {}
    with_meaning = all(plan.meaning for plan in plans)
    return [
        Measures(_tables(run, plan, with_meaning), _amounts(plan, prices), plan.repeats)
        for run, plan in zip(datasets, plans, strict=True)
    ]


def _contrastive(run: Run[Any]) -> Measures:
    return Measures(
        {"accuracy": {(it.id, it.source): _YES if it.passed else _NO for it in run.stream_items()}}
    )


def _tables(run: DatasetRun, plan: Plan, with_meaning: bool) -> dict[str, Table]:
    tables: dict[str, Table] = defaultdict(dict)
    overlap = stored_counts(run) if plan.scores_overlap else {}
    is_rated = run.rates_behaviours()
    for item in run.stream_items():
        key = item.id, item.source
        for metric, counts in overlap.get(item.id, {}).items():
            tables[metric][key] = counts
        shares = _behaviours(item, is_rated) if item.behaviour else _shares(item, plan, with_meaning)
        for column, holds in shares:
            tables[column][key] = _YES if holds else _NO
    return dict(tables)


def _behaviours(item: DatasetItem, is_rated: bool) -> Iterator[tuple[str, bool]]:
    """Without verdicts on meaning, all that can be said is whether a check found a fault."""
    yield "no_fault", item.passed is not False
    yield "wrong_language", any(fault.code in _NOT_IN_LANGUAGE for fault in item.faults)
    if is_rated and item.behaviour:
        yield item.behaviour, bool(item.passed)


def _shares(item: DatasetItem, plan: Plan, with_meaning: bool) -> Iterator[tuple[str, bool]]:
    if plan.meaning and (item.error or item.meaning_passed is not None):
        yield "meaning_faults", not item.meaning_passed
    if item.passed is None:
        return
    yield "no_fault", bool(item.intact) and not (with_meaning and item.meaning_passed is False)
    errors = [finding for finding in item.findings if finding.severity == "error"]
    if plan.rules == "production":
        yield "wrong_language", any(finding.code in _NOT_IN_LANGUAGE for finding in errors)
    if item.dimension:
        yield scope_name(item.dimension, item.track), bool(item.intact)
        return
    broken = {finding.dimension for finding in errors if finding.code not in _NOT_IN_LANGUAGE}
    for dimension in _SEGMENT_DIMENSIONS:
        if dimension in (plan.dimensions or _SEGMENT_DIMENSIONS):
            yield dimension, not item.error and dimension not in broken


def _amounts(plan: Plan, prices: dict[str, Price]) -> dict[str, float]:
    spent = spending_of(plan.account) if plan.account else None
    if spent is None:
        return {}
    price = prices.get(plan.profile or "")
    amounts = {
        "tokens": spent.input_tokens + spent.output_tokens or None,
        "latency_ms": spent.latency_ms,
        "cost": spent.cost(price) if price else None,
    }
    return {name: amount for name, amount in amounts.items() if amount is not None}


def _prices() -> dict[str, Price]:
    try:
        return load_prices()
    except InputError as error:
        note(f"No cost is given. {error}")
        return {}
