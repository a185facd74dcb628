"""Drawing only such samples as explain a seat's clues."""

import random
from typing import NamedTuple

from shedding.engine.clues import Clues
from shedding.engine.reenacting import Reenactor
from shedding.engine.sampling import Deal, Sampler
from shedding.model.cards import Seat
from shedding.runtime.program import Program
from shedding.runtime.state import State

_FAIR_TRIES = 40
_CLUMPED_TRIES = 1_500
_BLENDS = 12
_STIRS = 3
_FIRST_STIRS = 10  # to break up the clumps that the clues do not need


class _Explanation(NamedTuple):
    deal: Deal
    state: State


class Explainer:
    """It tries fair deals. Where those seldom fit, it keeps more and more cards of one deal that is known to.

    That deal is found first and with a fixed seed, so that a sample depends only on the view and its own generator.
    """

    def __init__(self, program: Program, seat: Seat | None, state: State, clues: Clues, sampler: Sampler) -> None:
        chance = random.Random(0)
        self._sampler, self._reenactor = sampler, Reenactor(program, seat, state, clues, sampler, chance)
        self._known_fit = self._fair_fit(chance)
        self._is_rare = self._known_fit is None
        # What no deal explains is given up, oldest first. The secret variables are still worked out.
        tested = self._reenactor.tested
        while self._known_fit is None and any(tested):
            self._known_fit = self._rare_fit(chance)
            if self._known_fit is None:
                tested[tested.index(True)] = False
                self._known_fit = self._fair_fit(chance)
                self._is_rare = self._known_fit is None

    def sample(self, chance: random.Random) -> State:
        if self._known_fit is None:
            return self._sampler.sample(chance)
        fit = None if self._is_rare else self._fair_fit(chance)
        return (fit or self._stirred(self._known_fit, _STIRS, chance)).state.copy()

    def _fit(self, deal: Deal, chance: random.Random) -> _Explanation | None:
        state = self._sampler.filled(deal)
        return _Explanation(deal, state) if self._reenactor.explains(state, chance) else None

    def _fair_fit(self, chance: random.Random) -> _Explanation | None:
        tries = (self._fit(self._sampler.fair(chance), chance) for _ in range(_FAIR_TRIES))
        return next(filter(None, tries), None)

    def _rare_fit(self, chance: random.Random) -> _Explanation | None:
        tries = (self._fit(self._sampler.clumped(chance), chance) for _ in range(_CLUMPED_TRIES))
        fit = next(filter(None, tries), None)
        return fit and self._stirred(fit, _FIRST_STIRS, chance)

    def _stirred(self, fit: _Explanation, times: int, chance: random.Random) -> _Explanation:
        for _ in range(times):
            deals = (self._sampler.like(fit.deal, step / _BLENDS, chance) for step in range(1, _BLENDS + 1))
            fit = next(filter(None, (self._fit(deal, chance) for deal in deals)), fit)
        return fit
