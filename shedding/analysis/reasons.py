"""The parts of a test whose values tell why it came out as it did."""

from shedding.ir import operations as ops
from shedding.ir import typed
from shedding.ir.typed import Expr
from shedding.ir.walking import applies, operands, subexpressions

_COMPARISONS = (ops.EQUAL, ops.SAME_CARDS, ops.SAME_GROUPS, ops.IN, ops.IN_GROUPS, ops.IS_EMPTY)
_ORDERINGS = (ops.LESS, ops.AT_MOST, ops.EARLIER, ops.NOT_LATER)


def reasons(test: Expr) -> list[Expr]:
    while negated := applies(test, ops.NOT):
        # `a is not out` is checked as `not (a is out)`, both at one place, and its text goes with the outer value.
        if negated[0].span == test.span and not _compares(negated[0]):
            return [test]
        (test,) = negated
    if isinstance(test, typed.And | typed.Or | typed.IfElse) or applies(test, ops.PLUS, ops.TIMES):
        return [each for inner in operands(test) for each in reasons(inner)]
    found = sorted(operands(test), key=lambda each: each.span.start) if _compares(test) else [test]
    return [each for each in found if not all(map(_is_literal, subexpressions(each)))]


def _compares(test: Expr) -> bool:
    return isinstance(test, typed.IsShape) or applies(test, *_COMPARISONS, *_ORDERINGS) is not None


def _is_literal(expr: Expr) -> bool:
    converts = applies(expr, ops.SINGLE, ops.SEATED, ops.RANGE) is not None
    return converts or isinstance(expr, typed.Const | typed.ListOf | typed.Phrase)
