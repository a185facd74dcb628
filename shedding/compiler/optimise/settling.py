"""What has to be tested after a move, before the next player's moves can be listed.

When a player decides, the round is settled. So only the conditions that the move's own rules may have changed need
testing again. Whenever one of those comes true, or the turn takes an unusual course, `runtime.flow` takes over.
"""

from typing import NamedTuple

from shedding.analysis.cost import Costs
from shedding.analysis.effects import Course, Effects, Inputs
from shedding.analysis.failure import Fallibility
from shedding.analysis.live import LiveMove, LiveRules
from shedding.ir import typed
from shedding.ir.typed import Body, Expr
from shedding.ir.walking import may_keep_turn, substatements, uses_me

_MOST_INLINED_STATEMENTS = 8
_MOST_INLINED_STEPS = 500
_CHEAP_TEST = 100


class Aftermath(NamedTuple):
    """What some statements may have done."""

    course: frozenset[Course]
    tests: tuple[Expr, ...]  # conditions that may now hold, for the current player or the round
    anyone_out: bool  # `out when` may now hold for any player

    @property
    def may_unsettle(self) -> bool:
        return bool(self.tests) or self.anyone_out or not self.course.isdisjoint((Course.PUTS_OUT, Course.ENDS_ROUND))


class Settling:
    def __init__(self, live: LiveRules, failure: Fallibility, costs: Costs) -> None:
        self._live, self._costs = live, costs
        self._out = Inputs(live, live.outs)
        self._endings = [(each.test, Inputs(live, [each.test])) for each in live.endings]
        follows_turn = self._out.turn or any(inputs.turn for _, inputs in self._endings)
        self.applies = not follows_turn and not any(
            map(failure.must_run, [*live.outs, *(test for test, _ in self._endings)])
        )
        # `on deal` has handed over the first turn before any of this runs.
        bodies = [body for moment, body in live.hooks.items() if moment != "deal"]
        bodies += [body for move in live.every_move() for body in (move.terms, move.body, move.triggers)]
        bodies += [ask.otherwise or () for ask in live.asks]
        anywhere = Effects(live, tuple(statement for body in bodies for statement in body)).course
        self.detours = anywhere & {Course.GIVES_TURN, Course.SKIPS}

    def after(self, body: Body) -> Aftermath:
        effects = Effects(self._live, body)
        changed = effects.holders & self._out.holders
        anyone_out = not changed.isdisjoint(effects.beyond_me | self._out.beyond_me)
        tests = [*self._live.outs] if changed and not anyone_out else []
        tests += [test for test, inputs in self._endings if not effects.holders.isdisjoint(inputs.holders)]
        return Aftermath(frozenset(effects.course), tuple(tests), anyone_out)

    def idle_for(self, move: LiveMove) -> frozenset[int]:
        """The duties that still cannot be met once the move has ended the turn, if they were not met before it."""
        effects = Effects(self._live, self._set_off_by(move))
        duties = [Inputs(self._live, [each.test]) for each in self._live.duties]
        return frozenset(
            number
            for number, inputs in enumerate(duties)
            if not inputs.standing and effects.holders.isdisjoint(inputs.holders)
        )

    def may_keep_turn(self, move: LiveMove) -> bool:
        return may_keep_turn(self._set_off_by(move))

    def _set_off_by(self, move: LiveMove) -> Body:
        return *move.body, *move.triggers, *self._live.hooks["out"]

    def inlines(self, hook: Body) -> bool:
        short = sum(1 for _ in substatements(hook)) <= _MOST_INLINED_STATEMENTS
        return short and self._costs.of_body(hook) <= _MOST_INLINED_STEPS

    def showing_tests(self) -> list[Expr] | None:
        """Tests of which one holds whenever a zone is to be shown; None if there are no such cheap ones."""
        tests = list(self._live.shown_when.values())
        return tests if all(self._costs.of(test) <= _CHEAP_TEST and not uses_me(test) for test in tests) else None


def surely_keeps_turn(body: Body) -> bool:
    return any(isinstance(statement, typed.KeepTurn) for statement in body)
