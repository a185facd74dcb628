"""What a round's result pays each agent."""

from typing import Literal, get_args

from shedding.adapters.pettingzoo.fields import fits_a_float
from shedding.model.errors import SheddingError
from shedding.model.results import Result
from shedding.model.text import listing, quoted

RewardBasis = Literal["places", "scores", "margins"]


class Payer:
    def __init__(self, basis: RewardBasis, truncation: float | None, lowest_wins: bool) -> None:
        if not isinstance(basis, str) or basis not in get_args(RewardBasis):
            known = listing(f"`{each}`" for each in get_args(RewardBasis))
            raise SheddingError(f"`reward` is {known}, not {quoted(basis)}.")
        if truncation is not None and not fits_a_float(truncation):
            raise SheddingError(f"`truncation_reward` is None or a finite number, not {quoted(truncation)}.")
        self._basis, self._truncation, self._sign = basis, truncation, -1 if lowest_wins else 1

    def rewards(self, result: Result) -> list[float]:
        if result.truncated and self._truncation is not None:
            return [float(self._truncation)] * len(result.places)
        if self._basis == "places":
            return list(result.payoffs)
        gains = [self._sign * score for score in result.scores]
        mean = sum(gains) / len(gains) if self._basis == "margins" else 0.0
        return [gain - mean for gain in gains]
