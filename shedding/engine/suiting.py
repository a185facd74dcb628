"""Giving a move the suits that its player prefers, where suits never matter."""

from collections.abc import Iterable
from typing import Any

from shedding.engine.arguments import pool_key
from shedding.engine.rounds import listing_copy
from shedding.model.moves import Move
from shedding.model.readings import Reading, less
from shedding.runtime.program import MoveRule, Program
from shedding.runtime.state import DECIDER, State


def with_suits(program: Program, state: State, move: Move, preferred: Iterable[int]) -> Move:
    """Where suits never matter: the same move, made with as many of the preferred cards as it can use."""
    rule: MoveRule = move._rule
    if not program.any_suits or not move.cards:
        return move
    state, rank_of, wanted = listing_copy(state), program.game.deck.rank_of, tuple(preferred)
    pools: dict[object, list[int]] = {}
    values: list[Any] = []
    for choice, value in zip(rule.choices, move._values, strict=True):
        if choice.zone is not None:
            held = choice.among(state, state[DECIDER], *values)
            pool = pools.setdefault(pool_key(choice, held), [*less(wanted, less(wanted, held)), *less(held, wanted)])
            cards = []
            for card in value if choice.shape else (value,):
                cards.append(next(each for each in pool if rank_of[each] == rank_of[card]))
                pool.remove(cards[-1])
            if choice.shape is None:
                value = cards[0]
            else:
                meaning = _by_rank(value, rank_of)
                value = next(r for r in choice.shape.readings(state, tuple(cards)) if _by_rank(r, rank_of) == meaning)
        values.append(value)
    return rule.moves[tuple(values)]


def _by_rank(reading: Reading, rank_of: tuple[int, ...]) -> object:
    return reading.shape, sorted(
        (rank_of[card], rank_of[face]) for card, face in zip(reading, reading.faces, strict=True)
    )
