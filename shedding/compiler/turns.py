"""The order of a round, specialised to one game for the common case. Anything unusual goes to `runtime.flow`."""

from collections.abc import Iterator

from shedding.compiler.expressions import Expressions
from shedding.compiler.templates import numbered
from shedding.compiler.writer import indented
from shedding.language import typed
from shedding.language.typed import Body, Expr, Stmt, subexpressions

_ALWAYS_SETTLE = frozenset(["retire", "end round", "redeal"])
# What a condition may read that changes without any statement naming it.
_TURN_STATE = frozenset(["holder", "after", "before", "others", "can"])


class Turns:
    def __init__(self, game: typed.Game, expressions: Expressions) -> None:
        self._game, self._expressions = game, expressions
        self._tests = {
            kind: [expressions.prepared(each.test) for each in game.conditions.get(kind, ())]
            for kind in ("out when", "end when")
        }
        read = list(self._read([test for tests in self._tests.values() for test in tests], set()))
        self._watched = {each.value for each in read if each.op in ("var", "zone", "pile", "row", "row_cards")}
        self._watches_all = not expressions.optimise or any(
            each.op in _TURN_STATE or (each.op == "var" and each.value.lasts == "turn") for each in read
        )

    def _read(self, exprs: list[Expr], seen: set[typed.Function]) -> Iterator[Expr]:
        for each in (part for expr in exprs for part in subexpressions(expr)):
            yield each
            if each.op == "call" and each.value not in seen:
                seen.add(each.value)
                yield from self._read([each.value.value], seen)

    def _run(self, body: Body, seen: set[object]) -> Iterator[Stmt]:
        """Every statement that the body may run, those of actions and refills included."""
        for statement in body:
            yield statement
            branches = statement.body + statement.otherwise
            if statement.op == "if" and (test := self._expressions.prepared(statement.args[0])).op == "const":
                branches = statement.body if test.value else statement.otherwise
            called = (
                statement.value
                if statement.op == "do"
                else statement.args[1].value
                if statement.op in ("deal", "deal each")
                else None
            )
            if called is not None and called not in seen:
                seen.add(called)
                branches += called.body if statement.op == "do" else called.refill
            yield from self._run(branches, seen)

    def unsettles(self, body: Body) -> bool:
        """Whether, after this body, somebody may have gone out or the round may have ended."""
        for statement in self._run(body, set()):
            op = statement.op
            changed = {arg.value for arg in statement.args if arg.op in ("var", "zone", "pile", "row_cards")}
            changed |= {statement.value[0]} if op == "deal each" else {statement.value} if op == "rotate" else set()
            if op in _ALWAYS_SETTLE or (
                op not in ("if", "let", "for", "repeat", "do", "say") and changed & self._watched
            ):
                return True
        return self._watches_all

    def write(self, hooks: dict[str, str]) -> dict[str, str]:
        """The names of quick versions of `settle` and `advance`."""
        if not self._expressions.optimise:
            return {}
        return {"settle": self._write_settle(), "advance": self._write_advance(hooks)}

    def _write_settle(self) -> str:
        expressions = self._expressions
        out, end = (
            " or ".join(map(expressions.code, self._tests[kind])) or "False" for kind in ("out when", "end when")
        )
        lines = [
            numbered("if s[ENDING] is not None or s[JUST_OUT] or s[STAGE] == DEALING: return settle_fully(s)"),
            numbered("for me in s[STILL_IN]:"),
            f"    if {out}: return settle_fully(s)",
            f"return ({end}) and settle_fully(s)",
        ]
        return expressions.writer.function("settle", ["s"], lines, self._game.span)

    def _write_advance(self, hooks: dict[str, str]) -> str:
        game, layout, writer = self._game, self._expressions.layout, self._expressions.writer
        unusual = "s[ENDING] is not None or s[RAISED] or s[TURN_TO] != -1 or s[SKIPS]"
        show = ["show(s)"] if any(zone.shown_when for zone in game.zones) else []

        def moment(name: str, stage: str, also_unusual: str) -> list[str]:
            body = tuple(each for trigger in game.triggers.get(name, ()) for each in trigger.body)
            hook = hooks["on_" + name.replace(" ", "_")]
            steps = [f"{hook}(s, me)"] * bool(hook) + ["settle(s)"] * self.unsettles(body)
            return (
                [
                    f"s[STAGE] = {stage}",
                    *steps,
                    f"if {unusual}{also_unusual}: return advance_fully(s)",
                    "s[STAGE] = MOVED",
                ]
                if steps
                else []
            )

        lines = [
            f"if {unusual} or s[ASKS] or s[STAGE] != MOVED: return advance_fully(s)",
            "me = s[HOLDER]",
            "if s[KEEP]:",
            *indented(
                [
                    "if s[KEEP] < 0 or me not in s[STILL_IN]: return advance_fully(s)",
                    "s[KEEP] = 0",
                    "s[DECIDER] = me",
                    *show,
                    "return",
                ]
            ),
            *moment("turn end", "TURN_ENDING", " or s[KEEP] or s[STAGE] != TURN_ENDING"),
            "s[HOLDER] = me = " + ("next_holder(s)" if hooks["sitting_out"] else "s[NEXT][me]"),
            *(f"s[{slot}] = {writer.constant(layout.blank[slot])}" for slot in layout.lasting["turn"]),
            *moment("turn start", "TURN_STARTING", " or s[KEEP] or s[STAGE] != TURN_STARTING or me not in s[STILL_IN]"),
            "s[DECIDER] = me",
            *show,
        ]
        return writer.function("advance", ["s"], map(numbered, lines), game.span)
