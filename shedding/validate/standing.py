"""Where a match stands as a round begins: what an example may give, besides cards and variables."""

from typing import NamedTuple

from shedding.model.cards import Seat
from shedding.runtime import seats
from shedding.runtime import state as slots
from shedding.runtime.state import State


class Standing(NamedTuple):
    round: int = 1
    totals: tuple[int, ...] = ()  # by seat; none is all 0
    previous: tuple[int, ...] = ()  # the last round's places, by seat
    direction: int = 1
    out: tuple[Seat, ...] = ()  # in the order in which they went

    @classmethod
    def of(cls, state: State) -> "Standing":
        gone = sorted(set(state[slots.SEATS]) - set(state[slots.STILL_IN]), key=state[slots.OUT_ORDER].__getitem__)
        totals = state[slots.TOTALS] if any(state[slots.TOTALS]) else ()
        return cls(state[slots.ROUND], totals, state[slots.PREVIOUS], state[slots.DIRECTION], tuple(gone))

    def set_in(self, state: State) -> None:
        """A later round with no result given follows one that ended in the order of the seats."""
        everyone = state[slots.SEATS]
        state[slots.ROUND], state[slots.TOTALS] = self.round, self.totals or state[slots.TOTALS]
        state[slots.PREVIOUS] = self.previous or tuple(seat + 1 for seat in everyone if self.round > 1)
        if self.direction < 0:
            seats.reverse(state)
        for seat in self.out:
            seats.go_out(state, (seat,))
        state[slots.JUST_OUT] = ()
