import random

import pytest

from shedding.lab.estimates import Ratio, difference, holm, mean, quantile, share

pytestmark = pytest.mark.slow  # SciPy is the peer.
stats = pytest.importorskip("scipy.stats")


def average(values):
    return Ratio.of(values, [1] * len(values))


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (10, 10), (1, 3), (81, 263)])
def test_a_share_of_games_has_wilsons_interval(wins, games):
    found = share(average([1] * wins + [0] * (games - wins)))
    assert (found.low, found.high) == pytest.approx(tuple(stats.binomtest(wins, games).proportion_ci(method="wilson")))


@pytest.mark.parametrize("games", [2, 3, 4, 10, 500])
def test_a_mean_has_students_interval(games):
    values = [100 + index * index % 7 for index in range(games)]
    found = mean(average(values))
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.value - found.low, found.high - found.value) == pytest.approx(((high - low) / 2,) * 2, rel=2e-3)


def test_one_game_gives_a_mean_no_bounds():
    assert mean(average([4])).low is None


def test_rounds_that_copy_each_other_add_no_certainty():
    wins = [1] * 12 + [0] * 28
    repeated, single = share(Ratio.of([5 * each for each in wins], [5] * 40)), share(average(wins))
    assert (repeated.low, repeated.high) == pytest.approx((single.low, single.high))


def test_a_medians_interval_is_the_usual_order_statistics():
    found = quantile([(value,) for value in range(1, 101)], 0.5)
    assert (found.low, found.value, found.high) == (41, 50, 60)  # 50 ± 1.96 * 5, rounded up
    assert quantile([(1,), (2,), (3,)], 0.9).high is None


def test_paired_shares_get_mcnemars_test():
    first, second = [1] * 5 + [0] * 15 + [1] * 80, [0] * 5 + [1] * 15 + [1] * 80
    change, p_value = difference(average(first), average(second), True)
    assert change.value == pytest.approx(0.1)
    assert p_value == pytest.approx(stats.chi2.sf((15 - 5) ** 2 / 20, 1))


def test_holm_steps_down():
    assert holm([0.04, 0.01, 0.03, 0.005]) == pytest.approx([0.06, 0.03, 0.06, 0.02])


def test_a_ratios_interval_holds_the_truth_95_times_in_100():
    chance, held = random.Random(0), 0
    for _ in range(600):
        sizes = [chance.randint(5, 40) for _ in range(100)]
        found = share(Ratio.of([size * chance.uniform(0, 0.6) for size in sizes], sizes))
        held += found.low <= 0.3 <= found.high
    assert 0.92 <= held / 600 <= 0.98


@pytest.mark.parametrize("games", [10, 1000])
@pytest.mark.parametrize("count", [0, 7])
def test_a_count_that_never_varied_allows_for_games_that_were_missed(games, count):
    # If one more came in this share of games, that many games would all lack it only once in 40 times.
    missed = 1 - 0.025 ** (1 / games)
    for found, value in ((mean(same := average([count] * games)), count), (difference(same, same, False)[0], 0)):
        assert missed <= found.high - value < 1.3 * missed
    assert mean(same).low == pytest.approx(max(0, count - (mean(same).high - count)))


@pytest.mark.parametrize("everyone", [0, 1])
def test_shares_of_all_or_none_may_yet_differ(everyone):
    same = average([everyone] * 100)
    assert difference(same, same, True)[0].high >= stats.binomtest(0, 100).proportion_ci().high


@pytest.mark.parametrize("expected", [0.5, 2, 3.5, 5, 8, 20])
def test_a_rare_counts_interval_seldom_falls_below_the_truth(expected):
    games = 1000
    highs = {hits: mean(average([1] * hits + [0] * (games - hits))).high for hits in range(60)}
    assert highs[0] < highs[1] < highs[2]
    assert sum(stats.poisson.pmf(hits, expected) for hits, high in highs.items() if high < expected / games) <= 0.025
