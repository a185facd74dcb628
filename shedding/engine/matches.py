"""How a match stands, which a game and its views tell alike."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from shedding.model.cards import Seat
from shedding.model.results import Result
from shedding.runtime.departures import is_deserted, remaining
from shedding.runtime.program import Program
from shedding.runtime.seats import seating, sides
from shedding.runtime.state import GONE, MATCH_ENDED, RESULT, SEATS, TOTALS, State
from shedding.words.speaking import GameWords

_Item = TypeVar("_Item")
# Something of each earlier round, newest first, as (those before it, one). So a new round need not copy them.
Earlier = tuple[Any, _Item] | None


class Backdrop(NamedTuple):
    """What stays the same throughout a round. It holds no secret."""

    words: GameWords
    move_limit: int | None
    earlier: Earlier[Result]


def chained(items: Iterable[_Item]) -> Earlier[_Item]:
    earlier: Earlier[_Item] = None
    for item in items:
        earlier = (earlier, item)
    return earlier


def unchained(earlier: Earlier[_Item]) -> tuple[_Item, ...]:
    found = []
    while earlier:
        earlier, item = earlier
        found.append(item)
    return tuple(reversed(found))


def is_match_over(program: Program, state: State) -> bool:
    """By the rules' own ending, or because too few are left to deal for."""
    game = program.game
    if state[RESULT] is None or (game.target is None and not state[GONE]):
        return bool(state[MATCH_ENDED])
    left = remaining(state)
    if state[GONE] and (len(left) < game.players[0] or is_deserted(seating(len(state[SEATS]), game.team_size), left)):
        return True
    return state[MATCH_ENDED] or (game.target is not None and any(state[TOTALS][seat] >= game.target for seat in left))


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
        """Each seat's place by its total. Those who are out of the match come last, the first to go last of all."""
        return self._program.flow.scoring.standings(self._state)

    @property
    def teams(self) -> tuple[tuple[Seat, ...], ...]:
        """The seats of each team. One who has no partner is a team of one."""
        by_seat = sides(self._state)
        return tuple(tuple(s for s, own in enumerate(by_seat) if own == side) for side in dict.fromkeys(by_seat))

    @property
    def players_gone(self) -> tuple[Seat, ...]:
        """The seats that have left the match, or been eliminated from it."""
        return tuple(seat for seat, mark in enumerate(self._state[GONE]) if mark)

    @property
    def match_over(self) -> bool:
        return is_match_over(self._program, self._state)

    @property
    def match_winners(self) -> tuple[Seat, ...]:
        """Empty until the match is over."""
        return tuple(seat for seat, place in enumerate(self.standings) if place == 1) if self.match_over else ()
