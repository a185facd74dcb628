"""What rules cost in steps.

Each figure is the most that something takes outside its loops. A loop pays for its turns as it starts, unless it is
short enough to be counted in beforehand.
"""

from typing import assert_never

from shedding.analysis.live import Candidates, LiveRules
from shedding.ir import operations, typed
from shedding.ir.typed import Body, Expr, Statement
from shedding.ir.walking import applies, operands, subexpressions
from shedding.model import limits
from shedding.model.diagnostics import Span
from shedding.runtime.state import out_of_steps

_TO_MOVE_CARDS = 30
_SHORT_LOOP_TURN = 150
_OPEN_ENDED = typed.Loop | typed.DefineCall | typed.CanMove | typed.IsShape | typed.SplitInto


def bounded(steps: int, span: Span) -> int:
    if steps > limits.PLAY_STEPS:
        raise out_of_steps(span)
    return steps


def may_take_long(expr: Expr) -> bool:
    """Whether it has a loop, a search or a call, and so may pay steps as it goes."""
    return any(isinstance(each, _OPEN_ENDED) for each in subexpressions(expr))


class Costs:
    """Raises a RulesError for a rule that could never run within the limit."""

    def __init__(self, live: LiveRules) -> None:
        self._live = live
        self._known: dict[object, int] = {}

    def of(self, *exprs: Expr) -> int:
        for expr in exprs:
            if expr not in self._known:
                self._known[expr] = bounded(self.of(*operands(expr)) + self._own(expr), expr.span)
        return sum(self._known[expr] for expr in exprs)

    def of_body(self, body: Body) -> int:
        total = 0
        for statement in body:
            if statement not in self._known:
                self._known[statement] = self.of(*operands(statement)) + self._own_statement(statement)
            total = bounded(total + self._known[statement], statement.span)
        return total

    def of_level(self, candidates: Candidates, depth: int) -> int:
        """The tests at this depth of a move's loops, and opening the next loop or else finding a move."""
        following = self.of(candidates.sources[depth]) if depth < len(candidates.sources) else 1
        following += self.of(candidates.sizes) if candidates.sizes else 0
        return self.of(*candidates.levels[depth]) + following

    def is_prepaid(self, items: Expr, steps_each: int) -> bool:
        """Whether it is a short loop over the players, or over a move's few cards."""
        shape = items.local.shape if isinstance(items, typed.LocalValue) else None
        parts = shape.form.parts if shape else ()
        few_cards = 0 < sum(part.most for part in parts) <= limits.PLAYERS
        seats = applies(items, operations.EVERYONE, operations.EVERYONE_STILL_IN, operations.OTHERS) is not None
        return (few_cards or seats) and steps_each <= _SHORT_LOOP_TURN

    def _loop(self, items: Expr, steps_each: int) -> int:
        return 1 + (limits.PLAYERS * steps_each if self.is_prepaid(items, steps_each) else 0)

    def _own(self, expr: Expr) -> int:
        match expr:
            case typed.Apply(operation):
                return operation.steps
            case typed.DefineCall(define):
                return 1 + self.of(define.value)
            case typed.CanMove(moves):
                return 1 + sum(self.of_level(self._live.moves[move].candidates, 0) for move in moves)
            case typed.Mapped(_, items, each) | typed.Filtered(_, items, each) | typed.Quantified(_, items, each):
                return self._loop(items, self.of(each))
        return 1  # A search for a shape pays as it goes.

    def _own_statement(self, statement: Statement) -> int:
        match statement:
            case typed.RunAction(action):
                return 1 + self.of_body(action.body)
            case typed.Branch(_, then, otherwise):
                return 1 + max(self.of_body(then), self.of_body(otherwise))
            case typed.ForEach(_, items, body):
                return self._loop(items, self.of_body(body))
            case (
                typed.PutCards()
                | typed.DealCards()
                | typed.DealRound()
                | typed.Shuffle()
                | typed.Rotate()
                | typed.Cut()
            ):
                return _TO_MOVE_CARDS
            case _ if isinstance(
                statement,
                typed.Bind
                | typed.Roll
                | typed.Store
                | typed.RepeatWhile
                | typed.ShowCards
                | typed.Say
                | typed.RaiseAsk
                | typed.Steering,
            ):
                return 1
            case _:
                assert_never(statement)
