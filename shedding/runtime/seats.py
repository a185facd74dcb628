"""Who is still in, who comes next, and who placed where."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from shedding.ir.properties import Situation
from shedding.model.cards import NONE
from shedding.runtime.records import Record, note
from shedding.runtime.state import (
    DIRECTION,
    FINISHED,
    GONE,
    HOLDER,
    IN_PLAY,
    JUST_OUT,
    LEAVING,
    LOG,
    NEXT,
    OUT_ORDER,
    PLAYING,
    PREVIOUS,
    RESULT,
    ROUND,
    SEATS,
    STILL_IN,
    TEAMS,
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
    found = tuple([(seat + step * direction) % players for step in range(1, players)])
    return tuple(filter(state[PLAYING].__contains__, found)) if state[GONE] else found


@lru_cache(maxsize=64)
def seating(players: int, team_size: int) -> tuple[int, ...]:
    """By seat, the first seat of its team. Where the players make no two full teams, each plays alone."""
    teams = players // team_size if players % team_size == 0 and players > team_size else players
    return tuple(seat % teams for seat in range(players))


def team_up(state: State, partners: Sequence[int]) -> None:
    """They leave their teams, and make one of their own."""
    joining = [seat for seat in state[SEATS] if seat in partners]
    marks = [NONE if seat in joining else team for seat, team in enumerate(state[TEAMS])]
    state[TEAMS] = tuple(map(marks.index, marks))
    if joining and state[LOG] is not None:
        state[LOG].append(Record("team", joining[0], seats=tuple(joining)))


def sides(state: State) -> tuple[int, ...]:
    """Like TEAMS, but whoever has left without a place is alone."""
    if not state[GONE]:
        return tuple(state[TEAMS])
    staying = set(state[PLAYING]) - set(state[LEAVING])
    marks = [team if seat in staying else NONE - seat for seat, team in enumerate(state[TEAMS])]
    return tuple(map(marks.index, marks))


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


def retire(state: State, seats: Sequence[int]) -> None:
    if losers := tuple([seat for seat in state[STILL_IN] if seat in seats]):
        go_out(state, losers, last=True)


def finish(state: State, seats: Sequence[int]) -> None:
    if winners := tuple([seat for seat in state[STILL_IN] if seat in seats]):
        go_out(state, winners)
        state[FINISHED] += winners


def places(keys: Sequence[Any]) -> tuple[int, ...]:
    """Places for keys of which the lowest is best. Shared places skip: 1, 1, 3."""
    ordered = sorted(keys)
    return tuple([ordered.index(key) + 1 for key in keys])


@lru_cache(maxsize=1024)
def places_so_far(out_order: tuple[int, ...]) -> tuple[int, ...]:
    return places(out_order)


def place_of(state: State, seat: int) -> int:
    placed = state[RESULT].places if state[RESULT] else places_so_far(state[OUT_ORDER])
    return 0 if seat == NONE else placed[seat]


def in_play(here: Situation, state: State) -> Situation:
    """With all that a built-in operation may read of the game."""
    return here._replace(
        seats=state[SEATS],
        playing=state[PLAYING],
        teams=state[TEAMS],
        still_in=state[STILL_IN],
        direction=state[DIRECTION],
        holder=state[HOLDER],
        round=state[ROUND],
        totals=state[TOTALS],
        standing=state[RESULT].places if state[RESULT] else state[OUT_ORDER],
        previous_places=state[PREVIOUS],
    )
