import random

from mtprobe.stats.contest import Contest, hold_contest


def contest(rates, units, seed=0):
    generator = random.Random(seed)
    counts = [[(generator.random() < rate, 1) for rate in rates] for _ in range(units)]
    return hold_contest(counts, lambda total: total[0] / total[1], 0)


def test_equal_systems_seldom_part_however_many_pairs_are_tested():
    assert sum(bool(contest([0.7] * 6, 100, seed).wins) for seed in range(10)) <= 1


def test_many_systems_can_still_be_told_apart():
    result = contest([0.9] * 15 + [0.1], 100)
    assert result.clusters(range(16)) == [1] * 15 + [2]


def test_a_cluster_ends_only_where_all_above_beat_all_below():
    chain = Contest([[]] * 4, {(0, 2), (0, 3), (1, 3), (2, 3)})
    assert chain.clusters(range(4)) == [1, 1, 1, 2]
    assert [chain.places(system) for system in range(4)] == [[1, 2], [1, 3], [2, 3], [4, 4]]
