import random
import statistics

import pytest

from mtprobe.stats import bootstrap
from mtprobe.stats.bootstrap import Cluster
from mtprobe.stats.intervals import wilson_interval


def p_value(clusters):
    return bootstrap.two_sided_p(bootstrap.resampled_differences(clusters, 0), clusters)


def test_drawing_by_shape_matches_drawing_clusters_one_by_one():
    generator = random.Random(1)
    clusters = [Cluster(generator.choice([-1, 0, 0, 0, 1, 2]), generator.choice([2, 3])) for _ in range(300)]
    samples = [generator.choices(clusters, k=300) for _ in range(2000)]
    plain = [sum(c.gain for c in sample) / sum(c.size for c in sample) for sample in samples]
    ours = bootstrap.resampled_differences(clusters, 0)
    assert statistics.mean(ours) == pytest.approx(statistics.mean(plain), abs=0.002)
    assert statistics.stdev(ours) == pytest.approx(statistics.stdev(plain), rel=0.07)


def test_the_seed_fixes_the_result_whatever_the_order():
    clusters = [Cluster(gain, 1) for gain in (1, 0, -1, 1, 0, 1)]
    assert bootstrap.resampled_differences(clusters, 3) == bootstrap.resampled_differences(clusters[::-1], 3)
    assert bootstrap.resampled_differences(clusters, 3) != bootstrap.resampled_differences(clusters, 4)


def test_nine_languages_of_one_sentence_are_one_piece_of_evidence():
    assert p_value([Cluster(1, 1)] * 18 + [Cluster(0, 1)] * 162) < 0.01
    assert p_value([Cluster(9, 9)] * 2 + [Cluster(0, 9)] * 18) > 0.2


def test_a_handful_of_changes_is_never_significant():
    assert p_value([Cluster(1, 1)] * 4) == 0.125
    assert p_value([Cluster(0, 1)] * 40) == 1


def test_holm_asks_more_of_each_of_several_tests():
    assert bootstrap.holm_significant([0.04]) == [True]
    assert bootstrap.holm_significant([0.04, 0.001, 0.6]) == [False, True, False]


@pytest.mark.parametrize(
    ("successes", "total", "interval"),
    [(81, 263, [0.2553, 0.3662]), (0, 20, [0.0, 0.1611]), (29, 29, [0.883, 1.0]), (0, 0, None)],
)
def test_wilson_intervals(successes, total, interval):
    assert wilson_interval(successes, total) == interval
