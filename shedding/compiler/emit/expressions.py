"""Expressions to Python. In all generated code, `s` is the state and `me` the current player."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import assert_never

from shedding.analysis.cost import Costs
from shedding.compiler.emit.writer import Writer
from shedding.compiler.optimise.peepholes import joined_readings, specialised
from shedding.ir import typed
from shedding.ir.properties import Reads
from shedding.ir.typed import Expr
from shedding.ir.types import CARDS
from shedding.ir.walking import subexpressions, uses_me
from shedding.model.diagnostics import Span
from shedding.runtime import state as slots
from shedding.runtime.skeleton import Skeleton


@cache
def _numbered(template: str) -> str:
    """With each kernel slot's number in place of its name."""
    return re.sub(r"\{([A-Z_]+)\}", lambda name: str(getattr(slots, name[1])), template)


class ExpressionEmitter:
    def __init__(
        self, writer: Writer, skeleton: Skeleton, costs: Costs, can: Callable[[typed.CheckedMove], str]
    ) -> None:
        self.writer, self.layout, self.costs = writer, skeleton.layout, costs
        self._skeleton, self._can = skeleton, can
        self._defines: dict[typed.Definition, str] = {}

    def shape(self, shape: typed.CheckedShape) -> str:
        return self.writer.name(shape, "shape")

    def tally(self, zone: typed.CheckedZone) -> str:
        return self.writer.name(("tally", zone), "tally")

    def codes(self, exprs: Iterable[Expr], between: str = ", ") -> str:
        return between.join(map(self.code, exprs))

    def spend(self, steps: int, span: Span) -> str:
        return f"spend(s, {steps}, {self.writer.constant(span)})"

    def metered(self, items: Expr, steps_each: int, span: Span) -> str:
        """The items of a loop, paid for."""
        if self.costs.is_prepaid(items, steps_each):
            return self.code(items)
        return f"metered(s, {self.code(items)}, {steps_each + 1}, {self.writer.constant(span)})"

    def code(self, expr: Expr) -> str:
        """One Python atom."""
        code, writer, slot = self.code, self.writer, self.layout.slot
        match expr:
            case typed.Apply():
                return self._applied(expr)
            case typed.Const(value) | typed.Setting(_, value):
                return writer.constant(value)
            case typed.LocalValue(local):
                return writer.local(local)
            case typed.Me():
                return "me"
            case typed.ZoneCards(holder, owner) | typed.VariableValue(holder, owner):
                return f"s[{slot[holder]} + {code(owner)}]" if owner else f"s[{slot[holder]}]"
            case typed.PileCards(zone, pile):
                return f"pile(s[{slot[zone]}], {code(pile)})"
            case typed.RowCards(zone, owner) if owner and zone.owners:
                return f"owned_cards(s[{slot[zone]}], s[{slot[zone.owners]}], {code(owner)})"
            case typed.RowPiles(zone, owner) if owner and zone.owners:
                return f"owned(s[{slot[zone.owners]}], {code(owner)})"
            case typed.RowCards(zone):
                return f"flattened(s[{slot[zone]}])"
            case typed.RowPiles(zone):
                return f"tuple(range(len(s[{slot[zone]}])))"
            case typed.And(tests):
                return f"({self.codes(tests, ' and ')})"
            case typed.Or(tests):
                return f"({self.codes(tests, ' or ')})"
            case typed.IfElse(test, then, otherwise):
                return f"({code(then)} if {code(test)} else {code(otherwise)})"
            case typed.ListOf(items):
                return f"present({self.codes(items)})" if expr.type == CARDS else f"({self.codes(items)},)"
            case typed.Mapped(_, _, value):
                listed = f"[{code(value)} {self.loop(expr, value)}]"
                return f"present(*{listed})" if expr.type == CARDS else f"tuple({listed})"
            case typed.Filtered(local, _, test):
                return f"tuple([{writer.local(local)} {self.loop(expr, test)} if {code(test)}])"
            case typed.Quantified():
                return self._quantified(expr)
            case typed.Phrase((), template):
                return writer.constant(self._skeleton.names.sentence(template, ()))
            case typed.Phrase(pieces, template):
                kinds = writer.constant(tuple(piece.type for piece in pieces))
                return f"names.sentence({writer.constant(template)}, {kinds}, {self.codes(pieces)})"
            case typed.DefineCall(define, me, arguments):
                return f"{self._define(define)}(s, {self.codes((me, *arguments))})"
            case typed.CanMove(moves, me):
                calls = [f"{self._can(move)}(s, {code(me)})" for move in moves]
                return f"({' or '.join(calls)})" if calls else "False"
            case typed.IsShape(cards, shape):
                if sides := joined_readings(cards):
                    return f"{self.shape(shape)}.joins(s, {self.codes(sides)})"
                return f"bool({self.shape(shape)}.readings(s, {code(cards)}))"
            case typed.SplitInto(cards, shape, "groups"):
                return f"{self.shape(shape)}.groups(s, {code(cards)})"
            case typed.SplitInto(cards, shape, function, points):
                split = f"{self.shape(shape)}.split(s, {code(cards)}, {code(points) if points else 'points'})"
                return f"{split}[{1 if function == 'unmatched' else 0}]"
            case typed.Revealed(value):
                return code(value)
            case _:
                assert_never(expr)

    def _applied(self, expr: typed.Apply) -> str:
        operation, arguments = specialised(expr)
        constant = self.writer.constant
        if operation.python is None:
            here = constant(expr.situation(self._skeleton.game.deck, self._skeleton.points))
            here = here if operation.reads in (Reads.NOTHING, Reads.POINTS) else f"in_play({here}, s)"
            return f"{constant(operation.meaning)}({here}, {self.codes(arguments)})"
        span = constant(expr.span) if "{span}" in operation.python else ""
        return _numbered(operation.python).format(
            *map(self.code, arguments), span=span, missing=repr(expr.type.missing)
        )

    def loop(self, loop: typed.Loop, each: Expr) -> str:
        return f"for {self.writer.local(loop.local)} in {self.metered(loop.items, self.costs.of(each), loop.span)}"

    def _quantified(self, loop: typed.Quantified) -> str:
        """A function with a loop is several times as quick as a generator."""
        parts = list(subexpressions(loop))
        bound = {part.local for part in parts if isinstance(part, typed.Loop)}
        free = dict.fromkeys(
            part.local for part in parts if isinstance(part, typed.LocalValue) and part.local not in bound
        )
        names = ["s", "me"] if uses_me(loop) else ["s"]
        names += map(self.writer.local, free)
        test = self.code(loop.test)
        stop = f"    if not {test}: return False" if loop.every else f"    if {test}: return True"
        body = [f"{self.loop(loop, loop.test)}:", stop, f"return {loop.every}"]
        return f"{self.writer.function('search', names, body, loop.span)}({', '.join(names)})"

    def _define(self, define: typed.Definition) -> str:
        if define not in self._defines:
            parameters = ["s", "me", *map(self.writer.local, define.parameters)]
            body = [f"return {self.code(define.value)}"]
            self._defines[define] = self.writer.function("define", parameters, body, define.span)
        return self._defines[define]
