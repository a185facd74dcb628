"""Statements to Python."""

from collections.abc import Callable

from shedding.compiler import templates
from shedding.compiler.expressions import Bindings, Compiled, Expressions, bounded
from shedding.compiler.transfers import quick
from shedding.compiler.writer import indented
from shedding.ir import typed
from shedding.ir.typed import Body, Expr, Stmt
from shedding.ir.types import CARDS, NUMBER, Type
from shedding.model.cards import NONE

_STEPS_TO_MOVE_CARDS = 30
_SURELY_FITS = 2**30 - 1  # Python compares numbers this small fastest.
_MOVES_CARDS = ("put", "deal", "deal each", "shuffle", "rotate", "cut")
Lines = tuple[list[str], int]  # with the most steps that they take outside their loops


def stored(code: str, kind: Type, span: str) -> str:
    """What outlasts a rule is plain data, within the limits."""
    if kind == NUMBER:
        return f"fitting({code}, {span})"
    if kind.item == CARDS:
        return f"tuple(map(tuple, {code}))"
    return f"tuple({code})" if kind == CARDS else code


def _is_top(cards: Expr, source: Expr) -> bool:
    """Whether everybody can tell that these are the top cards of their place."""
    cards = cards.args[0] if cards.op == "single" else cards
    return (
        cards.op in ("top", "last")
        and cards.args[0].op == source.op != "row_cards"
        and cards.args[0].value is source.value
    )


class Statements:
    def __init__(self, expressions: Expressions, ask_site: Callable[[typed.CheckedAsk], int]) -> None:
        self.expressions, self._writer, self._ask_site = expressions, expressions.writer, ask_site
        self._actions: dict[typed.Function, Compiled] = {}

    def lines(self, body: Body, bindings: Bindings | None = None) -> Lines:
        lines: list[str] = []
        total = 0
        for statement in body:
            args = tuple(self.expressions.prepared(arg, bindings) for arg in statement.args)
            more, steps = self._statement(statement._replace(args=args), bindings)
            total += steps + sum(map(self.expressions.steps, args))
            total = bounded(total + (_STEPS_TO_MOVE_CARDS if statement.op in _MOVES_CARDS else 1), statement.span)
            lines += more
        return lines, total

    def _statement(self, statement: Stmt, bindings: Bindings | None) -> Lines:
        op, args, code = statement.op, statement.args, self.expressions.code
        if op == "if":
            if args[0].op == "const":
                return self.lines(statement.body if args[0].value else statement.otherwise, bindings)
            (then, steps), (other, other_steps) = (
                self.lines(b, bindings) for b in (statement.body, statement.otherwise)
            )
            lines = [f"if {code(args[0])}:", *indented(then), *(["else:", *indented(other)] if other else [])]
            return lines, max(steps, other_steps)
        if op == "for":
            body, steps = self.lines(statement.body, bindings)
            return self._loop(statement, body, steps), self.expressions.loop_steps(args[0], steps)
        if op == "repeat":
            body, steps = self.lines(statement.body, bindings)
            pay = f"spend(s, {steps + self.expressions.steps(args[1])}, {self._writer.constant(statement.span)})"
            return [f"for _ in range({code(args[0])}):", *indented([pay, f"if not {code(args[1])}: break", *body])], 0
        if op == "do":
            action = self._action(statement.value)
            return [f"{action.name}(s, {', '.join(map(code, args))})"] if action.name else [], action.steps
        return self._simple(statement), 0

    def _loop(self, loop: Stmt, body: list[str], steps: int) -> list[str]:
        expressions, first = self.expressions, loop.body[0] if len(loop.body) == 1 else None
        if expressions.optimise and loop.args[0].op == "players" and first and first.op == "assign":
            target, value = first.args
            whole = [owner.value for owner in target.args] == [loop.value]
            if whole and value.op == "const" and value.value == target.value.initial:
                start, blank = expressions.layout.slot[target.value], (value.value,) * expressions.layout.most_players
                return [f"s[{start}:{start + len(blank)}] = {self._writer.constant(blank)}"]
        if not body:
            return []
        return [
            f"for {self._writer.local(loop.value)} in {expressions.metered(loop.args[0], steps, loop.span)}:",
            *indented(body),
        ]

    def _simple(self, statement: Stmt) -> list[str]:
        args, subject, code = statement.args, statement.value, self.expressions.code
        span = self._writer.constant(statement.span)
        match statement.op:
            case "let":
                return [f"{self._writer.local(subject)} = {code(args[0])}"]
            case "assign":
                target, value = args
                unsure = [owner for owner in target.args if owner.op != "me"]
                lines = [f"somebody({code(owner)}, {span})" for owner in unsure]
                if value.type == NUMBER and value.op != "const":
                    check = f"if not {-_SURELY_FITS} < number < {_SURELY_FITS}: fitting(number, {span})"
                    return [*lines, f"{code(target)} = number = {code(value)}", check]
                return [
                    *lines,
                    f"{code(target)} = {code(value) if value.op == 'const' else stored(code(value), value.type, span)}",
                ]
            case "put":
                from_top = _is_top(args[0], args[1])
                places = f"{self._place(args[1])}, {self._place(args[2])}"
                return quick(
                    self.expressions,
                    statement,
                    f"put(s, {code(args[0])}, {places}, {span}, {from_top}, {bool(subject)})",
                )
            case "deal":
                places = f"{self._place(args[1])}, {self._place(args[2])}"
                return quick(self.expressions, statement, f"deal(s, {code(args[0])}, {places}, {span})")
            case "deal each":
                count = "None" if subject[1] else code(args[0])
                return [f"deal_round(s, {count}, {self._place(args[1])}, {self.zone(subject[0])}, {span})"]
            case "say" if all(piece.op == "const" for piece in args[0].args) and args[0].op == "text":
                # Any other phrase is worked out even when nobody listens, so that a fault in it stops the move.
                return [
                    templates.numbered("if s[LOG] is not None: ") + templates.STATEMENTS["say"].format(code(args[0]))
                ]
            case "shuffle":
                return [f"shuffle(s, {self._place(args[0])})"]
            case "rotate":
                return [f"rotate(s, {self.zone(subject)}, {code(args[0])})"]
            case "cut":
                winner = self._writer.local(subject) if subject else templates.numbered("s[TURN_TO]")
                return [f"{winner} = cut(s, {self._place(args[0])}, {span})"]
            case "reveal":
                place = self._place(args[1]) if len(args) > 1 else "None, 0"
                return [f"reveal(s, me, {code(args[0])}, {place})"]
            case "ask":
                values = "".join(f"{stored(code(arg), arg.type, span)}, " for arg in args[2:])
                return [
                    f"raise_ask(s, {self._ask_site(subject)}, {code(args[0])}, {code(args[1])}, ({values}), {span})"
                ]
        return [templates.STATEMENTS[statement.op].format(*map(code, args), span=span)]

    def zone(self, zone: typed.CheckedZone) -> str:
        return self._writer.name(zone, "zone")

    def _place(self, place: Expr) -> str:
        index = self.expressions.code(place.args[0]) if place.args else NONE if place.op == "row_cards" else 0
        return f"{self.zone(place.value)}, {index}"

    def _action(self, action: typed.Function) -> Compiled:
        if action not in self._actions:
            lines, steps = self.lines(action.body)
            parameters = ["s", "me", *map(self._writer.local, action.parameters)]
            self._actions[action] = Compiled(
                self._writer.function("action", parameters, lines, action.span) if lines else "", steps
            )
        return self._actions[action]
