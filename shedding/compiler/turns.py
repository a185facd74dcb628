"""The order of a round, specialised to each move for the common case. Anything unusual goes to `runtime.flow`.

When the turn's holder moves, the game is settled and nothing is waiting. So only what that move's own rules may
have changed needs testing before the next player's moves are listed.
"""

from itertools import groupby

from shedding.compiler.effects import Effects, Reads
from shedding.compiler.statements import Statements
from shedding.compiler.templates import numbered
from shedding.compiler.writer import indented
from shedding.ir import typed
from shedding.ir.typed import Body, subexpressions
from shedding.model import limits

_LONGEST_INLINED_HOOK = 15
_CHEAP_TEST = 100
_UNSETTLED_BY = {"retire": "s[JUST_OUT]", "end round": "s[ENDING] is not None", "redeal": "s[ENDING] is not None"}
_TURN_GIVEN = dict.fromkeys(("turn to", "cut"), "s[TURN_TO] != -1")
_UNUSUAL_AFTER = {
    "ask": "s[RAISED]",
    "end turn": "s[KEEP] < 0",
    "take turn": "True",
}


def _tests(table: dict[str, str], ops: set[str]) -> list[str]:
    return list(dict.fromkeys(numbered(test) for op, test in table.items() if op in ops))


def _when(tests: list[str], lines: list[str]) -> list[str]:
    return [f"if {' or '.join(tests)}:", *indented(lines)] if tests else []


class Turns:
    def __init__(self, game: typed.CheckedGame, statements: Statements, hooks: dict[str, str]) -> None:
        self._game, self._statements, self._expressions, self._hooks = game, statements, statements.expressions, hooks
        self._out, self._end = (
            [self._expressions.prepared(each.test) for each in game.conditions.get(kind, ())]
            for kind in ("out when", "end when")
        )
        self._out_reads, self._end_reads = Reads(self._out), Reads(self._end)
        bodies = [trigger.body for when, triggers in game.triggers.items() if when != "deal" for trigger in triggers]
        bodies += [body for move in game.moves for body in (move.body, *(trigger.body for trigger in move.triggers))]
        bodies += [body for ask in game.asks for body in (ask.otherwise or (), *(each.body for each in ask.answers))]
        # `on deal` has handed over the first turn before any of this runs.
        ops = Effects(self._expressions, tuple(each for body in bodies for each in body)).ops
        self._detours = _tests(_TURN_GIVEN | {"skip": "s[SKIPS]"}, ops)
        self.quick = self._expressions.optimise and not (self._out_reads.turn or self._end_reads.turn)
        show = self._write_show()
        self._list = [*show, numbered(f"s[FUEL] = {limits.LIST_STEPS}"), "return list_turn(s, me)"]
        self._next_turn = self._write_next_turn() if self.quick else []

    def after_move(self, body: Body, triggered: Body, general: str, asked: bool) -> list[str]:
        """What follows a move's body. `general` runs its triggers and goes on the plain way."""
        if not self.quick:
            return [f"return {general}"]
        first, second = Effects(self._expressions, body), Effects(self._expressions, triggered)
        ops = first.ops | second.ops
        lines = self._if_unsettled(first, [f"return {general}"]) + self._triggers(triggered, second)
        unusual = _tests(_UNUSUAL_AFTER | (_TURN_GIVEN if "keep turn" in ops else {}), ops)
        if asked:
            leave = _when([numbered("s[ASKS] or s[KEEP] or s[STAGE] != MOVED"), *unusual], ["return advance(s)"])
            return [*lines, *leave, numbered("me = s[HOLDER]"), *self._next_turn]
        lines += _when(unusual, ["return advance(s)"])
        if any(statement.op == "keep turn" for statement in body):
            return [*lines, numbered("s[KEEP] = 0"), *self._list]
        if "keep turn" in ops:
            lines += _when([numbered("s[KEEP]")], [numbered("s[KEEP] = 0"), *self._list])
        return lines + self._next_turn

    def _triggers(self, body: Body, effects: Effects) -> list[str]:
        """Most triggers have a condition, and when none that matters has run there is nothing to test."""
        test = self._if_unsettled(effects, ["settle(s)", "return advance(s)"])
        lines = ["ran = False"] if test else []
        for statement in body:
            own, _ = self._statements.lines((statement,))
            if own and self._if_unsettled(Effects(self._expressions, (statement,)), ["pass"]):
                guarded = (
                    statement.op == "if" and all(line.startswith(" ") for line in own[1:]) and own[0].endswith(":")
                )
                own = (
                    [own[0], "    ran = True", *own[1:]]
                    if guarded and own[0].startswith("if ")
                    else [*own, "ran = True"]
                )
            lines += own
        return lines + (_when(["ran"], test) if test else [])

    def _if_unsettled(self, effects: Effects, lines: list[str]) -> list[str]:
        code, tests, loop = self._expressions.code, _tests(_UNSETTLED_BY, effects.ops), []
        changed = effects.stored & self._out_reads.stored
        if changed & (effects.beyond_me | self._out_reads.beyond_me):
            loop = _when(["going_out(s)"], lines)
        elif changed:
            tests += map(code, self._out)
        tests += [code(test) for test in self._end if effects.stored & Reads([test]).stored]
        return _when(tests, lines) + loop

    def _moment(self, name: str, stage: str, more_unusual: dict[str, str]) -> list[str]:
        hook = self._hooks["on_" + name.replace(" ", "_")]
        if not hook:
            return []
        body = tuple(each for trigger in self._game.triggers[name] for each in trigger.body)
        effects, (lines, _) = Effects(self._expressions, body), self._statements.lines(body)
        leave = [numbered(f"s[STAGE] = {stage}"), "settle(s)", "return advance(s)"]
        if "take turn" in effects.ops:
            return [leave[0], f"{hook}(s, me)", *leave[1:]]
        lines = lines if len(lines) <= _LONGEST_INLINED_HOOK else [f"{hook}(s, me)"]
        return (
            lines
            + self._if_unsettled(effects, leave)
            + _when(_tests(_UNUSUAL_AFTER | more_unusual, effects.ops), leave)
        )

    def _write_show(self) -> list[str]:
        tests = [self._expressions.prepared(zone.shown_when) for zone in self._game.zones if zone.shown_when]
        if not tests or any(self._expressions.steps(test) > _CHEAP_TEST for test in tests):
            return ["show(s)"] * bool(tests)
        if any(part.op == "me" for test in tests for part in subexpressions(test)):
            return ["show(s)"]
        return _when([numbered("s[SHOWN]"), *map(self._expressions.code, tests)], ["show(s)"])

    def _write_next_turn(self) -> list[str]:
        layout, writer = self._expressions.layout, self._expressions.writer
        lines = self._moment("turn end", "TURN_ENDING", {"keep turn": "s[KEEP]"})
        detour = ["me = next_holder(s)", *[numbered("s[SKIPS], s[TURN_TO] = 0, -1")] * bool(self._detours)]
        plain = [numbered("me = s[NEXT][me]")]
        if self._hooks["sitting_out"]:
            lines += detour
        elif self._detours == _tests(_TURN_GIVEN, {"turn to"}):
            given = ["me, s[TURN_TO] = s[TURN_TO], -1", "if me not in s[STILL_IN]: me = s[NEXT][me]"]
            lines += [*_when(self._detours, list(map(numbered, given))), "else:", *indented(plain)]
        else:
            lines += [*_when(self._detours, detour), "else:", *indented(plain)] if self._detours else plain
        lines.append(numbered("s[HOLDER] = s[DECIDER] = me"))
        for _, run in groupby(enumerate(layout.lasting["turn"]), lambda pair: pair[1] - pair[0]):
            first, *others = (slot for _, slot in run)
            values = layout.blank[first : first + 1 + len(others)]
            place, value = (f"{first}:{first + len(values)}", tuple(values)) if others else (str(first), values[0])
            lines.append(f"s[{place}] = {writer.constant(value)}")
        return lines + self._moment("turn start", "TURN_STARTING", _TURN_GIVEN | {"keep turn": "s[KEEP]"}) + self._list
