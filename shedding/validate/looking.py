"""Small facts about a position or a move, which several checks want."""

from collections.abc import Hashable

from shedding.engine.internals import outline_of, rule_of, sees, values_of
from shedding.model.cards import NONE, Seat
from shedding.model.moves import Move
from shedding.model.readings import faces_of
from shedding.runtime.program import Program
from shedding.runtime.state import ASKS, DECIDER, HOLDER, State
from shedding.runtime.zones import Zone


def asked(program: Program, state: State) -> tuple[str, ...]:
    return program.flow.asks[state[ASKS][0].site].moves if state[ASKS] else ()


def acting_seat(state: State) -> Seat:
    """Who `me` is in a test: the seat that decides or, once the round is over, the last to have held the turn."""
    return int(state[HOLDER] if state[DECIDER] == NONE else state[DECIDER])


def in_sight(zone: Zone, state: State, index: int, size: int, seat: Seat | None) -> list[bool]:
    """For each card of a stack of this size, from the bottom up, whether the seat sees it."""
    return [sees(zone.seen_by(state, index, place == size), seat) for place in range(1, size + 1)]


def cards_of(move: Move) -> list[int]:
    pairs = zip(rule_of(move).choices, values_of(move), strict=True)
    return [card for choice, value in pairs if choice.zone for card in (value if choice.shape else (value,))]


def spelling(program: Program, move: Move, by_rank: bool) -> Hashable:
    """It stands for the move's text, which is slow to make."""
    rule, rank_of = rule_of(move), program.game.deck.rank_of
    words: list[Hashable] = [rule.name]
    for choice, value in zip(rule.choices, outline_of(move) if by_rank else values_of(move), strict=True):
        if choice.zone is None:
            words.append(value)
        else:
            cards = (*value, *faces_of(value)) if choice.shape else (value,)
            words.append(tuple(sorted(map(rank_of.__getitem__, cards) if by_rank else cards)))
    return tuple(words)
