"""The paired bootstrap, resampling whole clusters: items that share a source sentence fail together."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

RESAMPLES = 2000
SIGNIFICANCE = 0.05

_FEW_TRIALS = 16


@dataclass(frozen=True, slots=True)
class Cluster:
    """`gain` is the items that the candidate fixed less those that it broke, out of `size`."""

    gain: int
    size: int


def resampled_differences(clusters: Iterable[Cluster], seed: int) -> list[float]:
    """The difference in pass rate in each resample, ascending.

    Clusters come in few distinct shapes, so it draws how many of each shape a resample holds.
    That is the same distribution as drawing clusters one by one, at a cost that ignores their number.
    """
    shapes = sorted(Counter((cluster.gain, cluster.size) for cluster in clusters).items())
    generator = random.Random(seed)
    total = sum(count for _, count in shapes)
    differences = []
    for _ in range(RESAMPLES):
        draws_left = population_left = total
        gain = size = 0
        for (shape_gain, shape_size), count in shapes:
            drawn = _binomial(generator, draws_left, count / population_left)
            gain, size = gain + drawn * shape_gain, size + drawn * shape_size
            draws_left, population_left = draws_left - drawn, population_left - count
        differences.append(gain / size)
    return sorted(differences)


def percentile_interval(differences: Sequence[float]) -> list[float]:
    tail = int(len(differences) * SIGNIFICANCE / 2)
    return [round(differences[tail], 4), round(differences[-1 - tail], 4)]


def two_sided_p(differences: Sequence[float], clusters: Iterable[Cluster]) -> float:
    rarer_side = min(sum(d <= 0 for d in differences), sum(d >= 0 for d in differences))
    # The bootstrap is overconfident on a handful of changes; no paired test can beat the sign test's floor.
    floor = 0.5 ** (sum(cluster.gain != 0 for cluster in clusters) - 1)
    return round(min(1.0, max(floor, 2 * (rarer_side + 1) / (len(differences) + 1))), 4)


def holm_significant(p_values: Sequence[float]) -> list[bool]:
    """Which of several tests stay significant, so that asking more questions finds no more flukes."""
    significant = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] >= SIGNIFICANCE / (len(p_values) - rank):
            break
        significant[index] = True
    return significant


def _binomial(generator: random.Random, trials: int, chance: float) -> int:
    """Successes among `trials`, halving them at their median order statistic, which is a beta variate."""
    if chance >= 1:
        return trials
    successes = 0
    while trials > _FEW_TRIALS:
        rank = trials // 2 + 1
        median = generator.betavariate(rank, trials + 1 - rank)
        if median >= chance:
            trials, chance = rank - 1, chance / median
        else:
            successes, trials, chance = successes + rank, trials - rank, (chance - median) / (1 - median)
    return successes + sum(generator.random() < chance for _ in range(trials))
