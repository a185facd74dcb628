"""Telling, from the rules alone, what a move does to the cards of whoever makes it."""

from weakref import WeakKeyDictionary

from shedding.language import typed
from shedding.language.typed import Expr, statements_run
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
        _GAINS[move] = any(each.op in ("put", "deal") and _is_mine(each.args[2]) for each in statements_run(move.body))
    return _GAINS[move]


def _is_mine(place: Expr) -> bool:
    return place.op == "zone" and any(owner.op == "me" for owner in place.args)
