"""Which zones' order, from bottom to top, can make a difference to play."""

from shedding.analysis.live import LiveRules
from shedding.ir import operations, typed
from shedding.ir.properties import Picks
from shedding.ir.typed import Expr, Statement
from shedding.ir.walking import operands, substatements


def zones_read_in_order(live: LiveRules) -> set[typed.CheckedZone]:
    """It errs towards saying that the order is read."""
    found = {zone for zone in live.game.zones if zone.visibility == "top"}
    refilling = {statement for body in live.refills.values() for statement in substatements(body)}
    roots = [operand for each in live.statements if each not in refilling for operand in _read_in_order(each)]
    roots += [each.define.value for each in live.expressions if isinstance(each, typed.DefineCall)]
    for expr in live.expressions:
        if isinstance(expr, typed.DefineCall | typed.ListOf):
            roots += operands(expr)
        elif isinstance(expr, typed.Mapped):
            roots.append(expr.value)
        elif isinstance(expr, typed.Apply) and _reads_order(expr):
            roots += expr.arguments
    while roots:
        expr = roots.pop()
        if isinstance(expr, typed.Place):
            found.add(expr.zone)
        elif _passes_order_on(expr):
            roots += operands(expr)
    return found


def _reads_order(expr: typed.Apply) -> bool:
    by_position = expr.operation.picks in (Picks.BY_POSITION, Picks.FROM_THE_TOP)
    return by_position or expr.operation in (operations.EQUAL, operations.SAME_GROUPS, operations.IN_GROUPS)


def _passes_order_on(expr: Expr) -> bool:
    sorts = isinstance(expr, typed.SplitInto) or (
        isinstance(expr, typed.Apply) and expr.operation is operations.RANKS_OF
    )
    return expr.type.item is not None and not sorts


def _read_in_order(statement: Statement) -> list[Expr]:
    match statement:
        case typed.PutCards(cards, _, target):
            return [] if target.zone.ordered else [cards]
        case typed.DealCards(_, source):
            return [source]
        case typed.Shuffle() | typed.ShowCards():
            return []
    return operands(statement)
