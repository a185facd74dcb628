"""Telling, from the rules alone, what a move does to the cards of whoever makes it."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from shedding.language import typed
from shedding.language.typed import Body, Expr, substatements
from shedding.model.moves import Move

_GAINS: WeakKeyDictionary[typed.Move, bool] = WeakKeyDictionary()


def appraisal(move: Move) -> tuple[int, int]:
    """Higher is greedier: the most cards shed, then the lowest of them. Taking cards is worse than doing nothing."""
    rule = move._rule
    if rule.checked is None:
        return 0, 0
    if _gains(rule.checked):
        return -1, 0
    rank_of, shed, lowest = rule.names.deck.rank_of, 0, 0
    for choice, value in zip(rule.choices, move._values, strict=True):
        if choice.zone is not None and choice.zone.per_player:
            shed += len(value) if choice.shape else 1
            lowest = value.rank if choice.shape else rank_of[value]
    return shed, -lowest


def _gains(move: typed.Move) -> bool:
    if move not in _GAINS:
        _GAINS[move] = any(map(_is_mine, _targets(move.body, set())))
    return _GAINS[move]


def _targets(body: Body, seen: set[typed.Function]) -> Iterator[Expr]:
    for statement in substatements(body):
        if statement.op in ("put", "deal"):
            yield statement.args[2]
        elif statement.op == "do" and statement.value not in seen:
            seen.add(statement.value)
            yield from _targets(statement.value.body, seen)


def _is_mine(place: Expr) -> bool:
    return place.op == "zone" and any(owner.op == "me" for owner in place.args)
