"""Telling an onlooker of each step that the interpreter takes."""

from collections.abc import Sequence
from typing import Any

from shedding.ir import typed
from shedding.ir.typed import Expr, Statement
from shedding.reference.statements import Performer
from shedding.reference.values import Evaluator, Frame
from shedding.runtime.skeleton import Skeleton

Test = typed.Requirement | typed.CheckedCondition
Runnable = typed.CheckedMove | typed.CheckedAnswer | typed.CheckedTrigger
Watched = Expr | Statement | Test | Runnable


class Watcher:
    """Steps nest as the rules do. One that raises an error is entered and never left. A frame's state is live."""

    def entered(self, node: Watched, frame: Frame) -> None:
        pass

    def left(self, node: Watched, frame: Frame, outcome: Any) -> None:
        """The outcome is an expression's value, whether a test held, or else None."""

    def dropped(self, triggers: Sequence[typed.CheckedTrigger], frame: Frame) -> None:
        """The move ended the round, so these will not run."""


class WatchedEvaluator(Evaluator):
    def __init__(self, skeleton: Skeleton, watcher: Watcher) -> None:
        self._watcher = watcher
        super().__init__(skeleton)

    def value(self, expr: Expr, frame: Frame) -> Any:
        self._watcher.entered(expr, frame)
        outcome = super().value(expr, frame)
        self._watcher.left(expr, frame, outcome)
        return outcome

    def holds(self, rule: Test, frame: Frame) -> bool:
        self._watcher.entered(rule, frame)
        outcome = super().holds(rule, frame)
        self._watcher.left(rule, frame, outcome)
        return outcome


class WatchedPerformer(Performer):
    def __init__(self, evaluator: Evaluator, sites: Sequence[typed.CheckedAsk], watcher: Watcher) -> None:
        super().__init__(evaluator, sites)
        self._watcher = watcher

    def perform(self, statement: Statement, frame: Frame) -> None:
        self._watcher.entered(statement, frame)
        super().perform(statement, frame)
        self._watcher.left(statement, frame, None)

    def run_part(self, part: Runnable, frame: Frame) -> None:
        self._watcher.entered(part, frame)
        super().run_part(part, frame)
        self._watcher.left(part, frame, None)

    def drop(self, triggers: Sequence[typed.CheckedTrigger], frame: Frame) -> None:
        self._watcher.dropped(triggers, frame)
