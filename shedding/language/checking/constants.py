"""Working out, at load, whatever does not depend on the game in play."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from shedding.ir import typed
from shedding.ir.typed import Expr, Local, subexpressions
from shedding.ir.types import CARDS
from shedding.ir.values import fitting, short, through
from shedding.model.errors import rules_error

_LARGEST_INLINED = 400
_DEEPEST_INLINED = 20
_LARGEST_ARGUMENT = 4
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    "earlier": lambda a, b: 0 <= a < b,
    "not_later": lambda a, b: 0 <= a <= b,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "negative": operator.neg,
    "list": lambda *items: items,
    "concat": operator.add,
    "count": len,
    "in": lambda item, items: item in items,
}


def constant(expr: Expr, value: Any) -> Expr:
    return Expr("const", expr.type, (), value, expr.span)


def simplified(expr: Expr) -> Expr:
    """One step of folding, for an expression whose arguments are folded already."""
    op, args = expr.op, expr.args
    if op == "option":
        return constant(expr, expr.value[1])
    if op == "if" and args[0].op == "const":
        return args[1] if args[0].value else args[2]
    if op in ("and", "or"):
        decisive = op == "or"
        if any(arg.op == "const" and arg.value == decisive for arg in args):
            return constant(expr, decisive)
        open_args = tuple(arg for arg in args if arg.op != "const")
        if len(open_args) < 2:
            return open_args[0] if open_args else constant(expr, not decisive)
        return expr._replace(args=open_args)
    if any(arg.op != "const" for arg in args) or (op == "list" and expr.type == CARDS):
        return expr
    values = [arg.value for arg in args]
    if op == "range":
        return constant(expr, through(values[0], values[1], expr.span))
    if op in ("/", "mod"):
        return constant(expr, divmod(values[0], values[1])[op == "mod"]) if values[1] else expr
    if op not in _OPERATIONS:
        return expr
    value = _OPERATIONS[op](*values)
    return constant(expr, short(value, expr.span) if isinstance(value, tuple) else fitting(value, expr.span))


def size(expr: Expr) -> int:
    return sum(1 for _ in subexpressions(expr))


def _depth(expr: Expr) -> int:
    return 1 + max(map(_depth, expr.args), default=0)


class Inliner:
    """Folds expressions, putting small definitions in place of their calls."""

    def __init__(self) -> None:
        self._values: dict[typed.Function, Expr] = {}

    def value(self, function: typed.Function) -> Expr:
        if function not in self._values:
            assert function.value is not None
            self._values[function] = self.prepared(function.value, {})
        return self._values[function]

    def prepared(self, expr: Expr, bindings: Mapping[Local, Expr], me: Expr | None = None) -> Expr:
        if expr.op == "local":
            return bindings.get(expr.value, expr)
        if expr.op == "me":
            return me or expr
        expr = expr._replace(args=tuple([self.prepared(arg, bindings, me) for arg in expr.args]))
        if expr.op == "call":
            value = self.value(expr.value)
            small = size(value) <= _LARGEST_INLINED and all(size(arg) <= _LARGEST_ARGUMENT for arg in expr.args)
            if small and _depth(value) <= _DEEPEST_INLINED:
                return self.prepared(value, dict(zip(expr.value.parameters, expr.args[1:], strict=True)), expr.args[0])
        return simplified(expr)


def value_of(expr: Expr, what: str) -> Any:
    result = Inliner().prepared(expr, {})
    if result.op == "list" and all(arg.op == "const" for arg in result.args):
        return tuple(arg.value for arg in result.args)
    if result.op != "const":
        help = "It may use numbers, ranks and options, but nothing that changes in play."
        raise rules_error("not-constant", f"{what} must be known when the rules load.", expr.span, help)
    return result.value
