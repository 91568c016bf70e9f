"""Which of several systems are better than which: every pair is tested, on the same resamples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations

from mtprobe.stats import bootstrap


@dataclass(frozen=True, slots=True)
class Contest:
    """Systems go by their position. `wins` holds (better, worse) for each significant difference."""

    intervals: list[list[float]]
    wins: set[tuple[int, int]]

    def places(self, system: int) -> list[int]:
        """The best and the worst rank that it may have."""
        ahead, behind = (sum(pair[side] == system for pair in self.wins) for side in (1, 0))
        return [1 + ahead, len(self.intervals) - behind]

    def clusters(self, order: Sequence[int]) -> list[int]:
        """A number for each of `order`. A new cluster begins where all above are better than all below."""
        begins = (
            all((above, below) in self.wins for above in order[:at] for below in order[at:])
            for at in range(len(order))
        )
        return list(accumulate(map(int, begins)))


def hold_contest(
    counts: Sequence[Sequence[Sequence[int]]],
    score: Callable[[Sequence[float]], float],
    seed: int,
    *,
    lower_is_better: bool = False,
) -> Contest:
    """`counts[unit][system]` add up over the units, which are resampled. `score` takes such a sum."""
    import numpy

    table = numpy.array(counts)
    units, systems, _ = table.shape
    totals = bootstrap.resampled_totals(table.reshape(units, -1), seed).reshape(
        bootstrap.RESAMPLES, systems, -1
    )
    scores = numpy.array([[score(total) for total in totals[:, at].tolist()] for at in range(systems)])
    observed = [score(total) for total in table.sum(axis=0).tolist()]
    ranked = sorted(range(systems), key=observed.__getitem__, reverse=not lower_is_better)
    pairs = list(combinations(ranked, 2))
    p_values = [
        bootstrap.fine_p(
            (scores[one] - scores[other]).tolist(), int((table[:, one] != table[:, other]).any(axis=1).sum())
        )
        for one, other in pairs
    ]
    wins = {pair for pair, holds in zip(pairs, bootstrap.holm_significant(p_values), strict=True) if holds}
    return Contest([bootstrap.percentile_interval(sorted(each)) for each in scores.tolist()], wins)
