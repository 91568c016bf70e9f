"""Two runs, paired item by item: how their pass rates differ, and which verdicts changed."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from mtprobe.results.comparing.comparability import obstacles, one_sided_scopes
from mtprobe.results.comparing.outcomes import Outcome, outcomes, paired
from mtprobe.results.comparing.result import Change, Difference, Winner
from mtprobe.runs.types import Run
from mtprobe.stats import bootstrap
from mtprobe_validators.errors import InputError

Pair = tuple[Outcome, Outcome]


class Duel:
    def __init__(self, baseline: Run[Any], candidate: Run[Any], seed: int) -> None:
        self._run_ids, self._seed = (baseline.run_id, candidate.run_id), seed
        self._pairs, self.unpaired = _paired(baseline, candidate)
        self.headlines = _tested(_grouped(self._pairs, _headline_scope(self._pairs)), seed)
        self.better = _winner(self.headlines)

    def fields(self) -> dict[str, object]:
        """Those of a `Comparison` that only two runs have."""
        pairs, first = self._pairs, self.headlines[0]
        parts = _grouped([pair for pair in pairs if not pair[0].stands_alone], lambda outcome: outcome.scope)
        broken = [_change(old, new) for old, new in pairs if old.passed and not new.passed]
        fixed = [_change(old, new) for old, new in pairs if new.passed and not old.passed]
        return {
            "better": self.better,
            "significant": any(headline.significant for headline in self.headlines),
            "difference": first.difference,
            "interval": first.interval,
            "p_value": first.p_value,
            "baseline_run_id": self._run_ids[0],
            "candidate_run_id": self._run_ids[1],
            "paired": len({old.id for old, _ in pairs}),
            "broken_count": len(broken),
            "fixed_count": len(fixed),
            "groups": self.headlines + (_tested(parts, self._seed) if len(parts) > 1 else []),
            "newly_broken": broken,
            "newly_fixed": fixed,
        }


def _paired(baseline: Run[Any], candidate: Run[Any]) -> tuple[list[Pair], int]:
    """The items that both runs judged, and how many only one of them did."""
    before, after = list(outcomes(baseline)), list(outcomes(candidate))
    pairs = paired(before, after)
    if not pairs:
        reasons = obstacles({"The baseline": baseline, "The candidate": candidate}, 0)
        raise InputError(
            f"Runs {baseline.run_id} and {candidate.run_id} are not comparable: they share no judged item. "
            f"{' '.join(reasons)} Run both on the same data and languages."
        )
    skipped = one_sided_scopes(baseline, candidate)
    shared = {old.key for old, _ in pairs}
    return pairs, sum(each.key not in shared and each.scope not in skipped for each in (*before, *after))


def _headline_scope(pairs: Sequence[Pair]) -> Callable[[Outcome], str]:
    """All is pooled into one headline, except that meaning and each D5 track have their own."""
    scopes = sorted({old.scope for old, _ in pairs if not old.stands_alone})
    has_tracks = any(old.scope.startswith("D5") for old, _ in pairs)
    pooled = "+".join(scopes) if has_tracks or len(scopes) == 1 else "all"
    return lambda outcome: outcome.scope if outcome.stands_alone else pooled


def _grouped(pairs: Sequence[Pair], scope_of: Callable[[Outcome], str]) -> dict[str, list[Pair]]:
    groups: dict[str, list[Pair]] = defaultdict(list)
    for pair in pairs:
        groups[scope_of(pair[0])].append(pair)
    return dict(sorted(groups.items(), key=lambda group: (group[1][0][0].stands_alone, group[0])))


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
