"""Quicker forms of single operations, where the argument is of a known sort."""

from attrs import evolve

from shedding.analysis.cost import may_take_long
from shedding.analysis.failure import Fallibility
from shedding.ir import operations, typed
from shedding.ir.properties import Operation
from shedding.ir.typed import Expr
from shedding.ir.walking import applies, blocks

_FIELDS = {operations.KEY_RANK: "rank", operations.SHAPE_OF: "shape", operations.FACES: "faces"}
_OF_A_READING = {operation: evolve(operation, python=f"{{0}}.{field}") for operation, field in _FIELDS.items()}
_OF_A_READING[operations.TOP] = evolve(operations.TOP, python="{0}[-1]")
# These name their argument twice, which costs nothing for a zone.
_OF_A_ZONE = {operations.TOP: evolve(operations.TOP, python="({0}[-1] if {0} else -1)")}
_OF_A_HOLDING_ZONE = _OF_A_ZONE | {
    operation: evolve(operation, python=f"({{0}}.{field} if {{0}} else {{missing}})")
    for operation, field in _FIELDS.items()
}
_POINTS_OF_ONE = evolve(operations.POINTS, python="points[{0}]")


def specialised(expr: typed.Apply) -> tuple[Operation, tuple[Expr, ...]]:
    operation, arguments = expr.operation, expr.arguments
    match arguments:
        case (typed.LocalValue(local),) if local.has_reading:
            return _OF_A_READING.get(operation, operation), arguments
        case (typed.ZoneCards(zone, None | typed.Me() | typed.Const() | typed.LocalValue()),):
            return (_OF_A_HOLDING_ZONE if zone.holds else _OF_A_ZONE).get(operation, operation), arguments
        case (typed.Apply(operations.SINGLE, card),) if operation is operations.POINTS:
            return _POINTS_OF_ONE, card
    return operation, arguments


def joined_readings(cards: Expr) -> tuple[Expr, ...] | None:
    """The two sides of `a + b`, if each is a reading or empty. A shape remembers what such pairs make."""
    sides = applies(cards, operations.JOINED)
    return sides if sides and all(map(_has_reading, sides)) else None


def _has_reading(cards: Expr) -> bool:
    if isinstance(cards, typed.LocalValue):
        return cards.local.has_reading
    return isinstance(cards, typed.Stack) and cards.zone.holds is not None


def reset_for_everyone(loop: typed.ForEach) -> typed.Variable | None:
    """The variable, if all that the loop does is `for p in players { p.VARIABLE = FIRST VALUE }`."""
    match loop:
        case typed.ForEach(
            seat,
            typed.Apply(operations.EVERYONE),
            (typed.Store(typed.VariableValue(variable, typed.LocalValue(owner)), typed.Const(value)),),
        ) if owner is seat and value == variable.initial:
            return variable
    return None


def closing_search(branch: typed.Branch) -> tuple[tuple[Expr, ...], typed.Quantified] | None:
    """For `if A and all(...) { ... }`: the tests before the search, and the search, which needs no function.

    Only a flat block will do, since Python limits how deep blocks may nest.
    """
    *guards, last = branch.test.tests if isinstance(branch.test, typed.And) else (branch.test,)
    is_flat = not branch.otherwise and not any(map(blocks, branch.then))
    return (tuple(guards), last) if is_flat and isinstance(last, typed.Quantified) and last.every else None


def can_go_unsaid(text: Expr, failure: Fallibility) -> bool:
    """Whether a phrase need not be worked out while nobody listens: it can neither fail nor spend steps."""
    return not failure.may_fail(text) and not may_take_long(text)
