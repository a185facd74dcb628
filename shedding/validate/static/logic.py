"""What can be said of a test from its form alone. Options and definitions count as unknown."""

import math
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations

from shedding.ir import operations, typed
from shedding.ir.properties import Operation
from shedding.ir.typed import Expr
from shedding.ir.types import NUMBER
from shedding.ir.walking import applies, identity, operands

Bounds = tuple[float, float]
COMPARISONS = (operations.EQUAL, operations.LESS, operations.AT_MOST)


def claims(test: Expr, holds: bool = True) -> Iterator[tuple[Expr, bool]]:
    """The simplest tests whose outcomes follow from this test's."""
    if negated := applies(test, operations.NOT):
        yield from claims(negated[0], not holds)
    elif isinstance(test, typed.And if holds else typed.Or):
        for each in operands(test):
            yield from claims(each, holds)
    elif not isinstance(test, typed.Const):
        yield test, holds


def contradiction(claimed: Iterable[tuple[Expr, bool]]) -> tuple[Expr, Expr] | None:
    """Two of the claims that cannot both be right."""
    about: dict[Hashable, list[tuple[Expr, bool]]] = {}
    for test, holds in claimed:
        compared = _against_constant(test)
        about.setdefault(identity(compared[0] if compared else test), []).append((test, holds))
    for group in about.values():
        distinct = {(identity(test), holds): (test, holds) for test, holds in group}
        for (first, first_holds), (second, second_holds) in combinations(distinct.values(), 2):
            if identity(first) == identity(second):
                return first, second
            one, other = _allowed(first, first_holds), _allowed(second, second_holds)
            if max(one[0], other[0]) > min(one[1], other[1]):
                return first, second
    return None


def _against_constant(test: Expr) -> tuple[Expr, int] | None:
    if sides := applies(test, *COMPARISONS):
        for subject, other in (sides, sides[::-1]):
            if isinstance(other, typed.Const) and isinstance(other.value, int) and not isinstance(subject, typed.Const):
                return subject, other.value
    return None


def _allowed(test: Expr, holds: bool) -> Bounds:
    """The values that a comparison with a constant leaves to its subject."""
    compared = _against_constant(test)
    if compared is None or not isinstance(test, typed.Apply):
        return -math.inf, math.inf
    subject, value = compared
    if test.operation is operations.EQUAL:
        return (value, value) if holds else (-math.inf, math.inf)
    gap = 1 if (test.operation is operations.LESS) == holds else 0
    return (-math.inf, value - gap) if (subject is test.arguments[0]) == holds else (value + gap, math.inf)


def bounds(expr: Expr, cards: float, players: Bounds) -> Bounds:
    match expr:
        case typed.Const(value) if expr.type == NUMBER:
            return value, value
        case typed.Apply(operations.ROUND):
            return 1, math.inf
        case typed.Apply(operations.NEGATIVE, (number,)):
            least, most = bounds(number, cards, players)
            return -most, -least
        case typed.Apply(operations.COUNT, (typed.Apply(operations.EVERYONE),)):
            return players
        case typed.Apply(operations.COUNT, (typed.Apply(operations.EVERYONE_STILL_IN),)):
            return 0, players[1]
        case typed.Apply(operations.COUNT, (items,)):
            return 0, cards if isinstance(items, typed.Place) else math.inf
    return -math.inf, math.inf


def outcome(comparison: Operation, left: Bounds, right: Bounds) -> bool | None:
    """The result of a comparison, if its sides' bounds settle it."""
    if comparison is operations.EQUAL:
        if left[1] < right[0] or right[1] < left[0]:
            return False
        return True if left[0] == left[1] == right[0] == right[1] else None
    if comparison is operations.LESS:
        return True if left[1] < right[0] else False if left[0] >= right[1] else None
    return True if left[1] <= right[0] else False if left[0] > right[1] else None
