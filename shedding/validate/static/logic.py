"""What can be said of a test from its form alone. Options and definitions count as unknown."""

import math
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations

from shedding.ir.typed import Expr
from shedding.ir.types import NUMBER

Bounds = tuple[float, float]


def identity(expr: Expr) -> Hashable:
    """Equal for two expressions that are written alike, wherever they stand."""
    return expr.op, expr.value, tuple(map(identity, expr.args))


def claims(test: Expr, holds: bool = True) -> Iterator[tuple[Expr, bool]]:
    """The simplest tests whose outcomes follow from this test's."""
    if test.op == "not":
        yield from claims(test.args[0], not holds)
    elif test.op == ("and" if holds else "or"):
        for arg in test.args:
            yield from claims(arg, holds)
    elif test.op != "const":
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
    if test.op in ("==", "<", "<="):
        for subject, other in (test.args, test.args[::-1]):
            if other.op == "const" and isinstance(other.value, int) and subject.op != "const":
                return subject, other.value
    return None


def _allowed(test: Expr, holds: bool) -> Bounds:
    """The values that a comparison with a constant leaves to its subject."""
    compared = _against_constant(test)
    if compared is None or (test.op == "==" and not holds):
        return -math.inf, math.inf
    subject, value = compared
    if test.op == "==":
        return value, value
    strict = (test.op == "<") == holds
    return (-math.inf, value - strict) if (subject is test.args[0]) == holds else (value + strict, math.inf)


def bounds(expr: Expr, cards: float, players: Bounds) -> Bounds:
    if expr.op == "const" and expr.type == NUMBER:
        return expr.value, expr.value
    if expr.op == "round":
        return 1, math.inf
    if expr.op == "negative":
        least, most = bounds(expr.args[0], cards, players)
        return -most, -least
    if expr.op == "count":
        known: dict[str, Bounds] = {"players": players, "all_still_in": (0, players[1])}
        known |= dict.fromkeys(("zone", "pile", "row_cards"), (0, cards))
        return known.get(expr.args[0].op, (0, math.inf))
    return -math.inf, math.inf


def outcome(op: str, left: Bounds, right: Bounds) -> bool | None:
    """The result of a comparison, if its sides' bounds settle it."""
    if op == "==":
        if left[1] < right[0] or right[1] < left[0]:
            return False
        return True if left[0] == left[1] == right[0] == right[1] else None
    if op == "<":
        return True if left[1] < right[0] else False if left[0] >= right[1] else None
    return True if left[1] <= right[0] else False if left[0] > right[1] else None
