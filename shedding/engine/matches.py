"""How a match stands, which a game and its views tell alike."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from shedding.model.cards import Seat
from shedding.model.results import Result
from shedding.runtime.program import Program
from shedding.runtime.seats import places
from shedding.runtime.state import RESULT, TOTALS, State
from shedding.words.speaking import GameWords

Earlier = tuple[Any, Result] | None  # the results of earlier rounds, newest first, as (those before it, one)


class Backdrop(NamedTuple):
    """What stays the same throughout a round. It holds no secret."""

    words: GameWords
    move_limit: int | None
    earlier: Earlier


def chained(results: Iterable[Result]) -> Earlier:
    earlier: Earlier = None
    for result in results:
        earlier = (earlier, result)
    return earlier


def unchained(earlier: Earlier) -> tuple[Result, ...]:
    found = []
    while earlier:
        earlier, result = earlier
        found.append(result)
    return tuple(reversed(found))


def is_match_over(program: Program, state: State) -> bool:
    target = program.game.target
    return state[RESULT] is not None and target is not None and max(state[TOTALS]) >= target


class InAMatch:
    __slots__ = ("_backdrop", "_program", "_state")
    _backdrop: Backdrop
    _program: Program
    _state: State

    @property
    def result(self) -> Result | None:
        result: Result | None = self._state[RESULT]
        return result

    @property
    def results(self) -> tuple[Result, ...]:
        """Of each round that has ended, this one included."""
        return unchained((self._backdrop.earlier, self.result) if self.result else self._backdrop.earlier)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's scores, summed over the rounds that have ended."""
        return tuple(self._state[TOTALS])

    @property
    def standings(self) -> tuple[int, ...]:
        """Each seat's place by its total."""
        return places([total if self._program.game.lowest_wins else -total for total in self.totals])

    @property
    def match_over(self) -> bool:
        return is_match_over(self._program, self._state)

    @property
    def match_winners(self) -> tuple[Seat, ...]:
        """Empty until the match is over."""
        return tuple(seat for seat, place in enumerate(self.standings) if place == 1) if self.match_over else ()
