"""The paired bootstrap, resampling whole clusters: items that share a source sentence fail together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import erfc, sqrt
from statistics import fmean
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

RESAMPLES = 2000
SIGNIFICANCE = 0.05

_DRAWS_AT_ONCE = 2_000_000


@dataclass(frozen=True, slots=True)
class Cluster:
    """`gain` is the items that the candidate fixed less those that it broke, out of `size`."""

    gain: int
    size: int


def resampled_totals(rows: "ArrayLike", seed: int) -> "NDArray[Any]":
    """The sum of the rows in each resample.

    It draws how many of each distinct row a resample holds. That is the same distribution as drawing rows
    one by one, and verdicts come in so few shapes that the cost ignores their number.
    """
    import numpy

    shapes, counts = numpy.unique(numpy.asarray(rows, dtype=float), axis=0, return_counts=True)
    generator, total = numpy.random.default_rng(abs(seed)), counts.sum()
    step = max(1, _DRAWS_AT_ONCE // len(shapes))
    sizes = (min(step, RESAMPLES - done) for done in range(0, RESAMPLES, step))
    return numpy.concatenate([generator.multinomial(total, counts / total, size) @ shapes for size in sizes])


def resampled_differences(clusters: Iterable[Cluster], seed: int) -> list[float]:
    """The difference in pass rate in each resample, ascending."""
    totals = resampled_totals([(cluster.gain, cluster.size) for cluster in clusters], seed)
    return sorted(gain / size for gain, size in totals.tolist())


def percentile_interval(differences: Sequence[float]) -> list[float]:
    tail = int(len(differences) * SIGNIFICANCE / 2)
    return [round(differences[tail], 4), round(differences[-1 - tail], 4)]


def two_sided_p(differences: Sequence[float], clusters: Iterable[Cluster]) -> float:
    """No finer than the resamples can show."""
    p_value = fine_p(differences, sum(cluster.gain != 0 for cluster in clusters))
    return round(max(p_value, 2 / (len(differences) + 1)), 4)


def fine_p(differences: Sequence[float], changed: int) -> float:
    """The two-sided p-value of a difference that rests on `changed` clusters.

    Holm's correction for a dozen systems asks for less than one resample in all. So where none crosses zero,
    the normal curve of their spread says how far off that is.
    """
    rarer_side = min(sum(d <= 0 for d in differences), sum(d >= 0 for d in differences))
    p_value = 2 * (rarer_side + 1) / (len(differences) + 1)
    if not rarer_side:
        mean = fmean(differences)
        spread = sqrt(fmean((d - mean) ** 2 for d in differences))
        p_value = min(p_value, erfc(abs(mean) / spread / sqrt(2)) if spread else 0.0)
    # The bootstrap is overconfident on a handful of changes; no paired test can beat the sign test's floor.
    return min(1.0, max(0.5 ** (changed - 1), p_value))


def holm_significant(p_values: Sequence[float]) -> list[bool]:
    """Which of several tests stay significant, so that asking more questions finds no more flukes."""
    significant = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] >= SIGNIFICANCE / (len(p_values) - rank):
            break
        significant[index] = True
    return significant
