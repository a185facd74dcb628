"""What follows a move's body: the usual course of a turn, written out in line as `optimise.settling` plans it."""

from collections.abc import Collection, Mapping
from itertools import groupby

from shedding.analysis.effects import Course
from shedding.analysis.live import LiveMove
from shedding.compiler.emit.statements import StatementEmitter
from shedding.compiler.emit.writer import indented
from shedding.compiler.optimise.settling import Aftermath, surely_keeps_turn
from shedding.compiler.planning import CompilationPlan
from shedding.ir import typed
from shedding.ir.typed import Body
from shedding.model import limits
from shedding.model.cards import NONE
from shedding.runtime.state import (
    ASKS,
    DECIDER,
    ENDED,
    ENDING,
    FUEL,
    HOLDER,
    JUST_OUT,
    KEEP,
    LEAVING,
    NEXT,
    RAISED,
    SHOWN,
    SKIPS,
    STAGE,
    STILL_IN,
    TURN_TO,
    Stage,
)

# How to tell that each has happened.
_SIGNS = {
    Course.PUTS_OUT: f"s[{JUST_OUT}]",
    Course.ENDS_ROUND: f"s[{ENDING}] is not None",
    Course.ASKS: f"s[{RAISED}]",
    Course.KEEPS_TURN: f"s[{KEEP}]",
    Course.ENDS_TURN: f"s[{KEEP}] == {ENDED}",
    Course.TAKES_TURN: "True",
    Course.GIVES_TURN: f"s[{TURN_TO}] != {NONE}",
    Course.SKIPS: f"s[{SKIPS}]",
}
_UNSETTLING = {Course.PUTS_OUT, Course.ENDS_ROUND}
_UNUSUAL = {Course.ASKS, Course.ENDS_TURN, Course.TAKES_TURN}
_HAND_OVER = ["settle(s)", "return advance(s)"]


def _signs(course: Collection[Course]) -> list[str]:
    return [sign for each, sign in _SIGNS.items() if each in course]


def _when(tests: list[str], lines: list[str]) -> list[str]:
    return [f"if {' or '.join(tests)}:", *indented(lines)] if tests else []


class TurnEmitter:
    def __init__(self, plan: CompilationPlan, statements: StatementEmitter, hooks: Mapping[typed.Moment, str]) -> None:
        self._live, self._settling, self._hooks = plan.live, plan.settling, hooks
        self._statements, self._expressions = statements, statements.expressions
        # A fault is left for the engine to meet when it lists the moves, which it does not do at the move limit.
        listing = ["try: return list_turn(s, me)", "except RulesError: return None"]
        self._list = [*self._show(), f"s[{FUEL}] = {limits.LIST_STEPS}", *listing]
        self._next_turn = self._write_next_turn() if plan.settling.applies else []

    def after_move(self, move: LiveMove, general: str, asked: bool) -> list[str]:
        """`general` runs the move's triggers and goes on the plain way."""
        if not self._settling.applies:
            return [f"return {general}"]
        first, second = self._settling.after(move.terms + move.body), self._settling.after(move.triggers)
        course = first.course | second.course
        lines = self._if_unsettled(first, [f"return {general}"]) + self._triggers(move.triggers, second)
        may_keep = Course.KEEPS_TURN in course
        unusual = _signs(course & (_UNUSUAL | {Course.GIVES_TURN} if may_keep else _UNUSUAL))
        if asked:
            waiting = f"s[{ASKS}] or s[{KEEP}] or s[{LEAVING}] or s[{STAGE}] != {Stage.MOVED:d}"
            return [*lines, *_when([waiting, *unusual], ["return advance(s)"]), f"me = s[{HOLDER}]", *self._next_turn]
        lines += _when(unusual, ["return advance(s)"])
        again = [f"s[{KEEP}] = 0", *self._list]
        if surely_keeps_turn(move.body):
            return lines + again
        return lines + _when(_signs(course & {Course.KEEPS_TURN}), again) + self._next_turn

    def _triggers(self, body: Body, whole: Aftermath) -> list[str]:
        """Most triggers have a condition, and when none that matters has run there is nothing to test."""
        if not whole.may_unsettle:
            return self._statements.lines(body)
        lines = ["ran = False"]
        for statement in body:
            mark = ["ran = True"] if self._settling.after((statement,)).may_unsettle else []
            if isinstance(statement, typed.Branch):
                lines += self._statements.branch(statement, mark)
            else:
                lines += [*mark, *self._statements.lines((statement,))]
        return lines + _when(["ran"], self._if_unsettled(whole, _HAND_OVER))

    def _if_unsettled(self, aftermath: Aftermath, lines: list[str]) -> list[str]:
        tests = [*_signs(aftermath.course & _UNSETTLING), *map(self._expressions.code, aftermath.tests)]
        return _when([*tests, "going_out(s)"] if aftermath.anyone_out else tests, lines)

    def _moment(self, moment: typed.Moment, stage: Stage, also_unusual: set[Course]) -> list[str]:
        body = self._live.hooks[moment]
        if not body:
            return []
        aftermath, call, enter = self._settling.after(body), f"{self._hooks[moment]}(s, me)", f"s[{STAGE}] = {stage:d}"
        if Course.TAKES_TURN in aftermath.course:
            return [enter, call, *_HAND_OVER]
        return [
            *(self._statements.lines(body) if self._settling.inlines(body) else [call]),
            *self._if_unsettled(aftermath, [enter, *_HAND_OVER]),
            *_when(_signs(aftermath.course & (_UNUSUAL | also_unusual)), [enter, *_HAND_OVER]),
        ]

    def _show(self) -> list[str]:
        tests = self._settling.showing_tests()
        if tests is None:
            return ["show(s)"]
        return _when([f"s[{SHOWN}]", *map(self._expressions.code, tests)], ["show(s)"]) if tests else []

    def _next_holder(self) -> list[str]:
        detours, plain = self._settling.detours, [f"me = s[{NEXT}][me]"]
        general = ["me = next_holder(s)"]
        if detours:
            general.append(f"s[{SKIPS}], s[{TURN_TO}] = 0, {NONE}")
        if any(not isinstance(test, typed.Const) or test.value for test in self._live.sit_outs):
            return general
        if detours == {Course.GIVES_TURN}:
            general = [f"me, s[{TURN_TO}] = s[{TURN_TO}], {NONE}", f"if me not in s[{STILL_IN}]: me = s[{NEXT}][me]"]
        return [*_when(_signs(detours), general), "else:", *indented(plain)] if detours else plain

    def _reset_turn(self) -> list[str]:
        layout, lines = self._expressions.layout, []
        for _, run in groupby(enumerate(layout.lasting["turn"]), lambda pair: pair[1] - pair[0]):
            lines += self._statements.resets([slot for _, slot in run])
        return lines

    def _write_next_turn(self) -> list[str]:
        return [
            *self._moment("turn end", Stage.TURN_ENDING, {Course.KEEPS_TURN}),
            *self._next_holder(),
            f"s[{HOLDER}] = s[{DECIDER}] = me",
            *self._reset_turn(),
            *self._moment("turn start", Stage.TURN_STARTING, {Course.KEEPS_TURN, Course.GIVES_TURN}),
            *self._list,
        ]
