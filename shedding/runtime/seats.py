"""Who is still in, who comes next, and who placed where."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from shedding.ir.properties import Situation
from shedding.model.cards import NONE
from shedding.runtime.records import note
from shedding.runtime.state import (
    DIRECTION,
    HOLDER,
    IN_PLAY,
    JUST_OUT,
    NEXT,
    OUT_ORDER,
    PREVIOUS,
    RESULT,
    ROUND,
    SEATS,
    STILL_IN,
    TOTALS,
    State,
)


@lru_cache(maxsize=1024)
def successors(players: int, still_in: tuple[int, ...], direction: int) -> tuple[int, ...]:
    """For each seat, the next one still in."""
    rings = ([(seat + step * direction) % players for step in range(1, players + 1)] for seat in range(players))
    return (*(next((other for other in ring if other in still_in), NONE) for ring in rings), NONE)


def reverse(state: State) -> None:
    state[DIRECTION] = -state[DIRECTION]
    state[NEXT] = successors(len(state[SEATS]), state[STILL_IN], state[DIRECTION])
    note(state, "reverse", NONE)


def before(state: State, seat: int) -> int:
    return successors(len(state[SEATS]), state[STILL_IN], -state[DIRECTION])[seat]


def others(state: State, seat: int) -> tuple[int, ...]:
    """Every other seat, in the order of play."""
    players, direction = len(state[SEATS]), state[DIRECTION]
    return tuple([(seat + step * direction) % players for step in range(1, players)])


def go_out(state: State, seats: Sequence[int], last: bool = False) -> None:
    """The seats share the best place that is free, or with `last` the worst."""
    staying = tuple([seat for seat in state[STILL_IN] if seat not in seats])
    order = IN_PLAY + len(state[STILL_IN]) if last else IN_PLAY - len(state[STILL_IN])
    state[OUT_ORDER] = tuple([order if seat in seats else old for seat, old in enumerate(state[OUT_ORDER])])
    state[STILL_IN] = staying
    state[JUST_OUT] += tuple(seats)
    state[NEXT] = successors(len(state[SEATS]), staying, state[DIRECTION])
    for seat in seats:
        note(state, "out", seat)


def retire(state: State, seat: int) -> None:
    if seat in state[STILL_IN]:
        go_out(state, (seat,), last=True)


def places(keys: Sequence[Any]) -> tuple[int, ...]:
    """Places for keys of which the lowest is best. Shared places skip: 1, 1, 3."""
    ordered = sorted(keys)
    return tuple([ordered.index(key) + 1 for key in keys])


def place_of(state: State, seat: int) -> int:
    placed = state[RESULT].places if state[RESULT] else places(state[OUT_ORDER])
    return 0 if seat == NONE else placed[seat]


def in_play(here: Situation, state: State) -> Situation:
    """With all that a built-in operation may read of the game."""
    return here._replace(
        seats=state[SEATS],
        still_in=state[STILL_IN],
        direction=state[DIRECTION],
        holder=state[HOLDER],
        round=state[ROUND],
        totals=state[TOTALS],
        standing=state[RESULT].places if state[RESULT] else state[OUT_ORDER],
        previous_places=state[PREVIOUS],
    )
