"""The order of a round, specialised to each move for the common case. Anything unusual goes to `runtime.flow`.

When the turn's holder moves, the game is settled and nothing is waiting. So only what that move's own rules may
have changed needs testing before the next player's moves are listed.
"""

from shedding.compiler.effects import Effects, Reads
from shedding.compiler.statements import Statements
from shedding.compiler.templates import numbered
from shedding.compiler.writer import indented
from shedding.language import typed
from shedding.language.typed import Body
from shedding.model import limits

_LONGEST_INLINED_HOOK = 15
_UNSETTLED_BY = {"retire": "s[JUST_OUT]", "end round": "s[ENDING] is not None", "redeal": "s[ENDING] is not None"}
_UNUSUAL_AFTER = {
    "ask": "s[RAISED]",
    "turn to": "s[TURN_TO] != -1",
    "cut": "s[TURN_TO] != -1",
    "end turn": "s[KEEP] < 0",
    "take turn": "True",
}


def _tests(table: dict[str, str], ops: set[str]) -> list[str]:
    return list(dict.fromkeys(numbered(test) for op, test in table.items() if op in ops))


def _when(tests: list[str], lines: list[str]) -> list[str]:
    return [f"if {' or '.join(tests)}:", *indented(lines)] if tests else []


class Turns:
    def __init__(self, game: typed.Game, statements: Statements, hooks: dict[str, str]) -> None:
        self._game, self._statements, self._expressions, self._hooks = game, statements, statements.expressions, hooks
        self._out, self._end = (
            [self._expressions.prepared(each.test) for each in game.conditions.get(kind, ())]
            for kind in ("out when", "end when")
        )
        self._out_reads, self._end_reads = Reads(self._out), Reads(self._end)
        bodies = [trigger.body for triggers in game.triggers.values() for trigger in triggers]
        bodies += [body for move in game.moves for body in (move.body, *(trigger.body for trigger in move.triggers))]
        bodies += [body for ask in game.asks for body in (ask.otherwise or (), *(each.body for each in ask.answers))]
        self._skips = "skip" in Effects(self._expressions, tuple(each for body in bodies for each in body)).ops
        self.quick = self._expressions.optimise and not (self._out_reads.turn or self._end_reads.turn)
        show = ["show(s)"] if any(zone.shown_when for zone in game.zones) else []
        self._list = [*show, numbered(f"s[FUEL] = {limits.LIST_STEPS}"), "return list_turn(s, me)"]
        self._next_turn = self._write_next_turn() if self.quick else []

    def after_move(self, body: Body, triggered: Body, trigger_lines: list[str], general: str) -> list[str]:
        """What follows a move's body on a turn. `general` runs its triggers and goes on the plain way."""
        if not self.quick:
            return [f"return {general}"]
        first, second = Effects(self._expressions, body), Effects(self._expressions, triggered)
        ops = first.ops | second.ops
        lines = [*self._if_unsettled(first, [f"return {general}"]), *trigger_lines]
        lines += self._if_unsettled(second, ["settle(s)", "return advance(s)"])
        lines += _when(_tests(_UNUSUAL_AFTER, ops), ["return advance(s)"])
        if any(statement.op == "keep turn" for statement in body):
            return [*lines, numbered("s[KEEP] = 0"), *self._list]
        if "keep turn" in ops:
            lines += _when([numbered("s[KEEP]")], [numbered("s[KEEP] = 0"), *self._list])
        return lines + self._next_turn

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

    def _write_next_turn(self) -> list[str]:
        layout, writer = self._expressions.layout, self._expressions.writer
        lines = self._moment("turn end", "TURN_ENDING", {"keep turn": "s[KEEP]"})
        if self._hooks["sitting_out"]:
            lines.append("me = next_holder(s)")
        else:
            lines.append(
                numbered("me = next_holder(s) if s[SKIPS] else s[NEXT][me]" if self._skips else "me = s[NEXT][me]")
            )
        lines += [numbered("s[HOLDER] = s[DECIDER] = me"), *[numbered("s[SKIPS] = 0")] * self._skips]
        lines += [f"s[{slot}] = {writer.constant(layout.blank[slot])}" for slot in layout.lasting["turn"]]
        return lines + self._moment("turn start", "TURN_STARTING", {"keep turn": "s[KEEP]"}) + self._list
