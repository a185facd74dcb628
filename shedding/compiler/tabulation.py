"""Splitting a move's requirements into what they read of the game, and a pure test of the cards."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from shedding.compiler.expressions import Expressions
from shedding.language import typed
from shedding.language.constants import simplified
from shedding.language.shapes import READS_THE_GAME
from shedding.language.typed import Expr, Local, subexpressions
from shedding.language.types import FLAG, SHAPE

# These can fail or take long, so they must stay behind whatever test guards them.
_GUARDED = frozenset(
    ["/", "mod", "*", "power", "range", "call", "can", "each", "filter", "is_shape", "split", "unmatched"]
)
_IMPURE = READS_THE_GAME | {"me", "carried"}
_MOST_CONTEXT = 8
_IMPURE_FUNCTIONS: WeakKeyDictionary[typed.Function, bool] = WeakKeyDictionary()


class Tabulated(NamedTuple):
    context: tuple[Expr, ...]
    allows: str
    could: str


class _NotTabulable(Exception):
    pass


def tabulated(expressions: Expressions, parameter: typed.Parameter, tests: list[Expr]) -> Tabulated | None:
    span, writer = parameter.span, expressions.writer
    hoisted: dict[str, tuple[Expr, Local]] = {}

    def residue(expr: Expr, varying: frozenset[Local]) -> Expr:
        parts = list(subexpressions(expr))
        if not any(_impure(part) for part in parts):
            return expr
        if not any(part.op == "local" and part.value in varying for part in parts):
            if expr.type.item is not None or any(part.op in _GUARDED for part in parts):
                raise _NotTabulable
            local = hoisted.setdefault(expressions.code(expr), (expr, Local("", expr.type)))[1]
            return Expr("local", expr.type, (), local, expr.span)
        if _impure(expr):
            raise _NotTabulable
        varying |= {expr.value} if expr.op in ("each", "filter") else set()
        return expr._replace(args=tuple(residue(arg, varying) for arg in expr.args))

    try:
        test = residue(simplified(Expr("and", FLAG, tuple(tests), None, span)), frozenset([parameter.local]))
    except _NotTabulable:
        return None
    if len(hoisted) > _MOST_CONTEXT:
        return None
    names, leaf = [writer.local(local) for _, local in hoisted.values()], Local("", SHAPE)
    steps = expressions.steps(test)
    body = [f"spend(s, {steps}, {writer.constant(span)})", f"return {expressions.code(test)}"]
    allows = writer.function("allows", ["s", writer.local(parameter.local), *names], body, span)
    necessary = _necessary(_with_shape(test, parameter.local, leaf), parameter.local, True)
    could = writer.function("could", ["s", writer.local(leaf), *names], [f"return {expressions.code(necessary)}"], span)
    return Tabulated(tuple(expr for expr, _ in hoisted.values()), allows, could)


def _impure(expr: Expr) -> bool:
    return expr.op in _IMPURE or (expr.op == "call" and _impure_function(expr.value))


def _impure_function(function: typed.Function) -> bool:
    if function not in _IMPURE_FUNCTIONS:
        assert function.value is not None
        _IMPURE_FUNCTIONS[function] = any(map(_impure, subexpressions(function.value)))
    return _IMPURE_FUNCTIONS[function]


def _with_shape(expr: Expr, cards: Local, leaf: Local) -> Expr:
    if expr.op == "shape_of" and expr.args[0].op == "local" and expr.args[0].value is cards:
        return Expr("local", SHAPE, (), leaf, expr.span)
    return expr._replace(args=tuple(_with_shape(arg, cards, leaf) for arg in expr.args))


def _necessary(test: Expr, cards: Local, hopeful: bool) -> Expr:
    """A test that holds whenever `test` might, but that reads nothing of the cards except their shape."""
    if test.op in ("and", "or", "not"):
        return simplified(
            test._replace(args=tuple(_necessary(a, cards, hopeful != (test.op == "not")) for a in test.args))
        )
    if any(part.op in _GUARDED or (part.op == "local" and part.value is cards) for part in subexpressions(test)):
        return Expr("const", FLAG, (), hopeful, test.span)
    return test
