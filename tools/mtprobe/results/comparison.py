"""`compare_runs`: which of two runs is better, paired item by item."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from mtprobe.definition import tool
from mtprobe.identity import signature
from mtprobe.results.comparability import differences, inapplicable_tracks, obstacles
from mtprobe.results.kinds import open_run
from mtprobe.results.outcomes import Outcome, outcomes, paired
from mtprobe.runs.types import Run
from mtprobe.stats import bootstrap
from mtprobe_validators.errors import InputError

Pair = tuple[Outcome, Outcome]
Winner = Literal["baseline", "candidate"]


class Difference(BaseModel):
    """Two pass rates on the same items. `difference` is the candidate's less the baseline's."""

    scope: str
    total: int
    baseline_rate: float
    candidate_rate: float
    difference: float
    interval: list[float]
    p_value: float
    significant: bool = False


class Change(BaseModel):
    """An item whose verdict differs. `reason` is why the failing side failed."""

    id: str
    scope: str
    target_lang: str | None
    source: str
    baseline: str | None
    candidate: str | None
    reason: str | None


class Comparison(BaseModel):
    """`difference`, `interval` and `p_value` are those of the first of `groups`."""

    verdict: str
    better: Winner | None
    significant: bool
    difference: float
    interval: list[float]
    p_value: float
    comparable: bool
    incomparable_because: list[str]
    # The settings in which the two systems differ.
    differences: list[str]
    baseline_run_id: str
    candidate_run_id: str
    paired: int
    broken_count: int
    fixed_count: int
    signature: str
    groups: list[Difference]
    newly_broken: list[Change]
    newly_fixed: list[Change]


@tool
def compare_runs(
    *,
    baseline_run_id: Annotated[str, Field(description="The run before the change.")],
    candidate_run_id: Annotated[str, Field(description="The run after it.")],
    seed: Annotated[int, Field(description="For the bootstrap.")] = 0,
    offset: Annotated[int, Field(ge=0, description="Changed items to skip, broken ones first.")] = 0,
) -> Comparison:
    """Say which of two dataset or contrastive runs is better, whether that is significant, and what broke.

    For a page to show a person, run `mtprobe report BASELINE_RUN_ID CANDIDATE_RUN_ID` at the shell.
    """
    baseline = open_run(baseline_run_id, "baseline_run_id")
    candidate = open_run(candidate_run_id, "candidate_run_id")
    pairs, unpaired = _paired(baseline, candidate)
    headlines = _tested(_grouped(pairs, _headline_scope(pairs)), seed)
    parts = _grouped([pair for pair in pairs if not pair[0].is_track], lambda outcome: outcome.scope)
    better = _winner(headlines)
    broken = [_change(old, new) for old, new in pairs if old.passed and not new.passed]
    fixed = [_change(old, new) for old, new in pairs if new.passed and not old.passed]
    reasons = obstacles(baseline, candidate, unpaired)
    return Comparison(
        verdict=_verdict(headlines, better, comparable=not reasons),
        better=better,
        significant=any(headline.significant for headline in headlines),
        difference=headlines[0].difference,
        interval=headlines[0].interval,
        p_value=headlines[0].p_value,
        comparable=not reasons,
        incomparable_because=reasons,
        differences=differences(baseline, candidate),
        baseline_run_id=baseline.run_id,
        candidate_run_id=candidate.run_id,
        paired=len(pairs),
        broken_count=len(broken),
        fixed_count=len(fixed),
        signature=signature(
            test="paired-bootstrap", cluster="source", resamples=bootstrap.RESAMPLES, seed=seed
        ),
        groups=headlines + (_tested(parts, seed) if len(parts) > 1 else []),
        newly_broken=broken[offset:],
        newly_fixed=fixed[max(0, offset - len(broken)) :],
    )


def _paired(baseline: Run[Any], candidate: Run[Any]) -> tuple[list[Pair], int]:
    """The items that both runs judged, and how many only one of them did."""
    if baseline.tool != candidate.tool or baseline.tool == "generate_pathological_pairs":
        raise InputError(
            f"These runs come from {baseline.tool} and {candidate.tool}. "
            "Give two runs of run_dataset, or two of score_contrastive."
        )
    before, after = list(outcomes(baseline)), list(outcomes(candidate))
    pairs = paired(before, after)
    if not pairs:
        raise InputError(
            f"Runs {baseline.run_id} and {candidate.run_id} are not comparable: they share no judged item. "
            f"{' '.join(obstacles(baseline, candidate, 0))} Run both on the same data and languages."
        )
    # A track that one translator cannot take has no headline, and does not touch the others.
    skipped = inapplicable_tracks(baseline) | inapplicable_tracks(candidate)
    shared = {old.id for old, _ in pairs}
    return pairs, sum(each.id not in shared and each.scope not in skipped for each in (*before, *after))


def _headline_scope(pairs: Sequence[Pair]) -> Callable[[Outcome], str]:
    """Everything is pooled into one headline, except that each D5 track is a headline of its own."""
    scopes = sorted({old.scope for old, _ in pairs if not old.is_track})
    has_tracks = any(old.is_track for old, _ in pairs)
    pooled = "+".join(scopes) if has_tracks or len(scopes) == 1 else "all"
    return lambda outcome: outcome.scope if outcome.is_track else pooled


def _grouped(pairs: Sequence[Pair], scope_of: Callable[[Outcome], str]) -> dict[str, list[Pair]]:
    groups: dict[str, list[Pair]] = defaultdict(list)
    for pair in pairs:
        groups[scope_of(pair[0])].append(pair)
    return dict(sorted(groups.items(), key=lambda group: (group[1][0][0].is_track, group[0])))


def _tested(groups: dict[str, list[Pair]], seed: int) -> list[Difference]:
    results = [_difference(scope, pairs, seed) for scope, pairs in groups.items()]
    for result, holds in zip(results, bootstrap.holm_significant([r.p_value for r in results]), strict=True):
        result.significant = holds
    return results


def _difference(scope: str, pairs: Sequence[Pair], seed: int) -> Difference:
    gains: dict[str, list[int]] = defaultdict(list)
    for old, new in pairs:
        gains[old.source].append(new.passed - old.passed)
    clusters = [bootstrap.Cluster(sum(cluster), len(cluster)) for cluster in gains.values()]
    resampled = bootstrap.resampled_differences(clusters, seed)
    before, after = (sum(pair[side].passed for pair in pairs) / len(pairs) for side in (0, 1))
    return Difference(
        scope=scope,
        total=len(pairs),
        baseline_rate=round(before, 4),
        candidate_rate=round(after, 4),
        difference=round(after - before, 6),
        interval=bootstrap.percentile_interval(resampled),
        p_value=bootstrap.two_sided_p(resampled, clusters),
    )


def _winner(headlines: Sequence[Difference]) -> Winner | None:
    """The side that wins a headline significantly and loses none."""
    candidate_leads = {headline.difference > 0 for headline in headlines if headline.significant}
    if len(candidate_leads) != 1:
        return None
    return "candidate" if candidate_leads.pop() else "baseline"


def _verdict(headlines: Sequence[Difference], better: Winner | None, *, comparable: bool) -> str:
    significant = [headline for headline in headlines if headline.significant]
    if better:
        opening = f"The {better} is significantly better"
    else:
        opening = "Each is significantly better somewhere" if significant else "No significant difference"
    figures = "; ".join(
        f"on {row.scope}, baseline {row.baseline_rate:.1%} and candidate {row.candidate_rate:.1%} "
        f"(p = {row.p_value:.3f})"
        for row in significant or headlines[:1]
    )
    return f"{'' if comparable else 'The runs are not comparable as they stand. '}{opening}: {figures}."


def _change(old: Outcome, new: Outcome) -> Change:
    return Change(
        id=new.id,
        scope=new.scope,
        target_lang=new.target_lang,
        source=new.source,
        baseline=old.output,
        candidate=new.output,
        reason=new.reason if old.passed else old.reason,
    )
