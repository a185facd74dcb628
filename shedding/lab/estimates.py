"""Confidence intervals and tests. Games are independent of each other, but nothing within one game is."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

from attrs import frozen

CONFIDENCE = 0.95
_TAIL = (1 + CONFIDENCE) / 2
_Z = NormalDist().inv_cdf(_TAIL)
_NO_VARIANCE = 1e-24  # All that rounding leaves.
_FEW_GAMES = 30


@frozen
class Estimate:
    """A value with its 95% confidence interval. A bound is None where the games are too few to give one."""

    value: float
    low: float | None
    high: float | None


class Ratio(NamedTuple):
    """One total over another."""

    value: float
    pulls: list[float]  # how far each game pulls the value from where the others put it
    games: int  # those that add to the lower total
    hits: int  # those that add to the upper total

    @classmethod
    def of(cls, tops: Sequence[float], bottoms: Sequence[float]) -> "Ratio | None":
        total = math.fsum(bottoms)
        if not total:
            return None
        value = math.fsum(tops) / total
        pulls = [(top - value * bottom) / total for top, bottom in zip(tops, bottoms, strict=True)]
        return cls(value, pulls, sum(map(bool, bottoms)), sum(map(bool, tops)))

    @property
    def variance(self) -> float:
        return math.fsum(pull * pull for pull in self.pulls)


def share(ratio: Ratio) -> Estimate:
    """Wilson's interval, for as many independent trials as would vary this much."""
    value, variance = ratio.value, ratio.variance
    trials = value * (1 - value) / variance if variance > _NO_VARIANCE else ratio.games
    widening = _Z * _Z / trials
    middle = (value + widening / 2) / (1 + widening)
    margin = math.sqrt(widening * (value * (1 - value) + widening / 4)) / (1 + widening)
    return Estimate(value, min(value, max(0.0, middle - margin)), max(value, min(1.0, middle + margin)))


def mean(ratio: Ratio) -> Estimate:
    """Student's interval, for a count. That is too hopeful about a rare one, whose top is from Poisson's score."""
    value, variance = ratio.value, ratio.variance
    found = _around(value, variance, ratio.games)
    high = found.high
    if high is not None and 0 < ratio.hits < min(_FEW_GAMES, ratio.games):
        shift = _Z * _Z * variance / value / 2
        high = max(high, value + shift + math.sqrt(_Z * _Z * variance + shift * shift))
    return Estimate(value, found.low and max(0.0, found.low), high)


def quantile(groups: Sequence[Sequence[int]], fraction: float) -> Estimate:
    """Woodruff's interval: one for the share of values up to the quantile, read back as values."""
    ordered = sorted(value for group in groups for value in group)

    def at(position: float) -> int | None:
        return ordered[math.ceil(round(position * len(ordered), 9)) - 1] if 1e-9 < position <= 1 else None

    value = at(fraction)
    assert value is not None
    below = Ratio.of([sum(each <= value for each in group) for group in groups], [len(group) for group in groups])
    assert below is not None
    margin = _Z * math.sqrt(max(below.variance, fraction * (1 - fraction) / len(ordered)))
    return Estimate(value, at(fraction - margin), at(fraction + margin))


def difference(first: Ratio, second: Ratio, is_share: bool) -> tuple[Estimate, float]:
    """The second less the first, over paired games, and the p-value of there being no difference."""
    change, games = second.value - first.value, max(first.games, second.games)
    variance = math.fsum((after - before) ** 2 for before, after in zip(first.pulls, second.pulls, strict=True))
    # Spread is taken about zero, as in McNemar's test, so that a few games that agree prove nothing.
    z = abs(change) / math.sqrt(variance + change * change / games) if abs(change) > 1e-12 else 0.0
    # Half a game each way keeps a share that seldom differed from looking exact.
    slack = 1 / games**2 if is_share else 0
    found = _around(change, variance + slack if variance > _NO_VARIANCE else 0, games)
    if is_share and found.low is not None and found.high is not None:
        found = Estimate(change, max(-1.0, found.low), min(1.0, found.high))
    return found, math.erfc(z / math.sqrt(2))


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted so that they bound the chance of even one false alarm among them all."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = min(1.0, max(highest, p_values[index] * (len(p_values) - rank)))
    return adjusted


def _around(value: float, variance: float, games: int) -> Estimate:
    if games < 2:
        return Estimate(value, None, None)
    if variance <= _NO_VARIANCE:
        # A count that never varied may yet be one more or less, in as many games as could all have been missed.
        return Estimate(value, value - _Z * _Z / games, value + _Z * _Z / games)
    margin = _student(games - 1) * math.sqrt(variance * games / (games - 1))
    return Estimate(value, value - margin, value + margin)


def _student(freedom: int) -> float:
    """The critical value of t: exact for one or two degrees of freedom, and by Fisher's expansion for more."""
    if freedom == 1:
        return math.tan(math.pi * CONFIDENCE / 2)
    if freedom == 2:
        return CONFIDENCE * math.sqrt(2 / (1 - CONFIDENCE**2))
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
