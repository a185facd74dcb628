"""The places and scores of a round that has ended, and what follows for the match."""

from collections.abc import Callable, Sequence
from operator import add
from typing import Any, NamedTuple

from attrs import frozen

from shedding.model.cards import NONE, Seat
from shedding.model.results import MOVE_LIMIT, Result
from shedding.runtime import departures, seats
from shedding.runtime.records import note
from shedding.runtime.state import (
    ABSENT,
    FINISHED,
    GONE,
    IN_PLAY,
    LEFT,
    MATCH_ENDED,
    OUT_ORDER,
    OWN_PLACES,
    RESULT,
    SEATS,
    TEAMS,
    TOTALS,
    State,
)


class NewTotal(NamedTuple):
    applies: Callable[[State, Seat], bool]
    total: Callable[[State, Seat], int]


@frozen
class Scoring:
    score: Callable[[State, Seat], int] | None
    per_team: bool  # the score is a whole team's already
    lowest_wins: bool
    places_by_score: bool
    hands: tuple[int, ...]  # the first slot of each zone that a player owns
    new_totals: tuple[NewTotal, ...]
    eliminated: Callable[[State, Seat], bool] | None
    match_ends: Callable[[State, Seat], bool] | None

    def record(self, state: State, reason: str, cut_short: bool, last: Seat) -> None:
        """If the round is `cut_short`, those still in are placed by fewest cards, and `last` comes last."""
        alone = state[SEATS]
        sides = seats.sides(state) if state[TEAMS] != alone else None
        order = state[OUT_ORDER]
        own = seats.places(self._keys_cut_short(state, last, alone)) if cut_short else seats.places_so_far(order)
        places = own
        if sides:
            places = seats.places(self._keys_cut_short(state, last, sides) if cut_short else _pooled(own, sides, min))
        scores = places
        if self.score:
            # A score may read `place`, which must agree with a round that was cut short.
            state[RESULT] = Result(own, own, reason)
            score = self.score
            scores = earned = tuple([score(state, seat) if order[seat] < ABSENT else 0 for seat in alone])
            if sides:
                scores = _pooled(earned, sides, (lambda team: team[0]) if self.per_team else sum)
            if self.places_by_score and not cut_short:
                places = own = seats.places(self._keys_by_score(state, earned))
                if sides:
                    places = seats.places(_pooled(self._keys_by_score(state, scores), sides, min))
        state[RESULT] = Result(places, scores, reason, cut_short and reason == MOVE_LIMIT)
        state[OWN_PLACES] = own if sides else ()
        state[TOTALS] = tuple(map(add, state[TOTALS], scores))

    def _keys_cut_short(self, state: State, last: Seat, sides: Sequence[Seat]) -> list[Any]:
        order = state[OUT_ORDER]
        held = [sum(len(state[slot + seat]) for slot in self.hands) * (order[seat] == IN_PLAY) for seat in state[SEATS]]
        forfeits = [last != NONE and side == sides[last] for side in sides]
        gone = [mark > LEFT for mark in order]
        return list(zip(gone, forfeits, _pooled(order, sides, min), _pooled(held, sides, sum), strict=True))

    def _keys_by_score(self, state: State, scores: Sequence[int]) -> list[Any]:
        sign, finished = 1 if self.lowest_wins else -1, state[FINISHED]
        return [
            (mark, 0) if seat in finished else (mark if mark > IN_PLAY else IN_PLAY, sign * scores[seat])
            for seat, mark in enumerate(state[OUT_ORDER])
        ]

    def update_match(self, state: State) -> None:
        for rule in self.new_totals:
            _change_totals(state, rule)
        if self.eliminated:
            remaining = departures.remaining(state)
            losers = [seat for seat in remaining if self.eliminated(state, seat)]
            if 0 < len(losers) < len(remaining):
                departures.mark_gone(state, losers)
                for seat in losers:
                    note(state, "eliminated", seat)
        if self.match_ends:
            state[MATCH_ENDED] = bool(self.match_ends(state, NONE))

    def standings(self, state: State) -> tuple[int, ...]:
        sign, gone = 1 if self.lowest_wins else -1, state[GONE] or [0] * len(state[SEATS])
        return seats.places([(mark > 0, -mark, sign * total) for mark, total in zip(gone, state[TOTALS], strict=True)])


def _change_totals(state: State, rule: NewTotal) -> None:
    """Each is worked out from the totals as they stood, so that the order of the seats does not matter."""
    old = state[TOTALS]
    new = {seat: rule.total(state, seat) for seat in departures.remaining(state) if rule.applies(state, seat)}
    state[TOTALS] = tuple([new.get(seat, total) for seat, total in enumerate(old)])
    for seat, total in new.items():
        if total != old[seat]:
            note(state, "total", seat, str(total))


def _pooled(values: Sequence[Any], sides: Sequence[Seat], pool: Callable[[list[Any]], Any]) -> tuple[Any, ...]:
    """For each seat, its team's values made into one."""
    if len(set(sides)) == len(sides):
        return tuple([pool([value]) for value in values])
    return tuple([pool([value for value, other in zip(values, sides, strict=True) if other == side]) for side in sides])
