"""The benchmark's acceptance checks: K1, that the rules discriminate; K2, that they raise no false alarm."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import BaseModel

from mtprobe.integrity.benchmark.scoring import Scorer
from mtprobe.integrity.cases import Case
from mtprobe.integrity.curation.corruptions import corruptions, structure_blind
from mtprobe.integrity.curation.legal_edits import legal_edits
from mtprobe.stats.bootstrap import SIGNIFICANCE, Cluster, resampled_differences

State = Literal["passed", "failed", "too_small", "skipped"]
Referenced = tuple[Case, str]

SMALLEST_CLASS = 20
MOST_FALSE_ALARMS = 0.05
BLIND = "structure_blind"
_PROBLEMS_NAMED = 10


class Check(BaseModel):
    name: str
    state: State
    detail: str
    problems: list[str] = []


class Separation(BaseModel):
    """A baseline against the references on one class. `p_value` is one-sided."""

    dimension: str
    baseline: Literal["structure_blind", "targeted"]
    name: str
    records: int
    reference_rate: float
    baseline_rate: float
    p_value: float | None
    state: State


def checked(name: str, detail: str, problems: Sequence[str]) -> Check:
    """A check that fails if it has any problem."""
    more = [f"and {len(problems) - _PROBLEMS_NAMED:,} more"] if problems[_PROBLEMS_NAMED:] else []
    state: State = "failed" if problems else "passed"
    return Check(name=name, state=state, detail=detail, problems=[*problems[:_PROBLEMS_NAMED], *more])


def discrimination(
    records: Iterable[Referenced], scorer: Scorer, seed: int
) -> tuple[Check, list[Separation]]:
    """A targeted baseline must separate on its class, and the blind one on half of each dimension's."""
    outcomes: dict[tuple[str, str, str], list[tuple[bool, bool]]] = defaultdict(list)
    for case, reference in records:
        dimension = case.scope()[0] or "D1"
        perfect = bool(scorer.score(case, reference).passed)
        for failure_class, damaged in corruptions(case, reference):
            outcomes[dimension, "targeted", failure_class].append(
                (perfect, _gets_past(scorer, case, damaged))
            )
        if (blind := structure_blind(case, reference)) is not None:
            outcome = (perfect, _gets_past(scorer, case, blind))
            for category in case.categories or [case.scope()[1] or "all"]:
                outcomes[dimension, BLIND, category].append(outcome)
    rows = [_separation(*key, outcomes[key], seed) for key in sorted(outcomes)]
    tested = [row for row in rows if row.state != "too_small"]
    detail = (
        f"{sum(row.state == 'passed' for row in tested)} of {len(tested)} classes separate; "
        f"{len(rows) - len(tested)} are too small to test (under {SMALLEST_CLASS} records)"
    )
    check = (
        checked("K1", detail, _unseparated(tested))
        if tested
        else Check(name="K1", state="too_small", detail=detail)
    )
    return check, rows


def _gets_past(scorer: Scorer, case: Case, damaged: str) -> bool:
    """In a segment only the record's own dimension takes credit, or a neighbour could hide a blind one."""
    item = scorer.score(case, damaged)
    if item.passed is False and scorer.rules == "production" and case.dimension and not case.format:
        return not any(f.severity == "error" and f.dimension == case.dimension for f in item.findings)
    return item.passed is not False


def _separation(
    dimension: str, baseline: str, name: str, outcomes: list[tuple[bool, bool]], seed: int
) -> Separation:
    state: State = "too_small"
    p_value = None
    if len(outcomes) >= SMALLEST_CLASS:
        leads = resampled_differences((Cluster(perfect - damaged, 1) for perfect, damaged in outcomes), seed)
        p_value = sum(lead <= 0 for lead in leads) / len(leads)
        state = "passed" if p_value < SIGNIFICANCE else "failed"
    reference_rate, baseline_rate = (round(sum(side) / len(side), 4) for side in zip(*outcomes, strict=True))
    return Separation(
        dimension=dimension,
        baseline="structure_blind" if baseline == BLIND else "targeted",
        name=name,
        records=len(outcomes),
        reference_rate=reference_rate,
        baseline_rate=baseline_rate,
        p_value=p_value,
        state=state,
    )


def _unseparated(tested: Sequence[Separation]) -> list[str]:
    problems = [
        f"{row.dimension} {row.name}: {row.baseline_rate:.0%} of the damaged references pass"
        for row in tested
        if row.baseline == "targeted" and row.state == "failed"
    ]
    blind = Counter((row.dimension, row.state) for row in tested if row.baseline == BLIND)
    weak = sorted(
        {dimension for dimension, _ in blind if blind[dimension, "failed"] > blind[dimension, "passed"]}
    )
    return problems + [
        f"{dimension}: the structure-blind baseline separates on under half" for dimension in weak
    ]


def false_alarms(records: Sequence[Referenced], scorer: Scorer) -> Check:
    """Every reference must pass, and nearly every legal edit of one."""
    rejected: list[str] = []
    flipped: list[str] = []
    edits = 0
    for case, reference in records:
        item = scorer.score(case, reference)
        if not item.passed:
            rejected.append(f"{case.key}: the reference fails ({item.failure_class or item.error})")
            continue
        for name, text in legal_edits(case, reference):
            edits += 1
            if not (item := scorer.score(case, text)).passed:
                flipped.append(f"{case.key}: {name} fails ({item.failure_class or item.error})")
    detail = (
        f"{len(rejected):,} of {len(records):,} references and "
        f"{len(flipped):,} of {edits:,} legal edits are flagged"
    )
    return checked("K2", detail, rejected + (flipped if len(flipped) > MOST_FALSE_ALARMS * edits else []))
