"""Telling, from the rules alone, which moves make the most progress for whoever makes them."""

from weakref import WeakKeyDictionary

from shedding.compiler.program import MoveRule, Program
from shedding.engine.rounds import working_copy
from shedding.language import typed
from shedding.language.typed import Expr, statements_run
from shedding.model.moves import Move
from shedding.runtime.readings import less
from shedding.runtime.state import DECIDER, State

_APPRAISERS: WeakKeyDictionary[Program, "_Appraiser"] = WeakKeyDictionary()


def greediest(program: Program, state: State, moves: tuple[Move, ...]) -> list[Move]:
    """The moves that shed the most cards, then the lowest. Taking cards is worse than doing nothing."""
    appraiser = _APPRAISERS.get(program) or _APPRAISERS.setdefault(program, _Appraiser(program))
    values = [appraiser.value(state, move) for move in moves]
    best = max(values)
    return [move for move, value in zip(moves, values, strict=True) if value == best]


def _is_mine(place: Expr) -> bool:
    return place.op == "zone" and any(owner.op == "me" for owner in place.args)


def _takings(move: typed.Move) -> list[typed.Stmt]:
    return [each for each in statements_run(move.body) if each.op in ("put", "deal") and _is_mine(each.args[2])]


class _Appraiser:
    def __init__(self, program: Program) -> None:
        takings = {move: _takings(move) for move in program.game.moves}
        self._gains = {move for move, statements in takings.items() if statements}
        # Where a whole pile can be picked up, big plays come straight back, and rounds would go round in circles.
        self._lowest_first = any(each.args[0].op == "zone" for found in takings.values() for each in found)
        self._rank_of, self._points, self._split = program.game.deck.rank_of, program.points, program.split_shape

    def value(self, state: State, move: Move) -> tuple[int, ...]:
        rule: MoveRule = move._rule
        if rule.checked in self._gains:
            return (-1,)
        shed, lowest = 0, 0
        for choice, value in zip(rule.choices, move._values, strict=True) if rule.choices else ():
            if choice.zone is None or not choice.zone.per_player:
                continue
            cards = value if choice.shape else (value,)
            shed, lowest = shed + len(cards), value.rank if choice.shape else self._rank_of[value]
            if self._split is not None:
                # The rules judge a hand by what it leaves unmatched. A move with more conditions is the rarer chance.
                kept = less(choice.among(state, state[DECIDER]), cards)
                unmatched = self._split.split(working_copy(state), kept, self._points)[1]
                return 1, -sum(map(self._points.__getitem__, unmatched)), len(rule.requirements)
        if not shed:
            return (0,)
        return (1, -lowest, shed) if self._lowest_first else (1, shed, -lowest)
