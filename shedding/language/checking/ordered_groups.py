"""How the groups in a list are compared under `OldBehaviour.ORDERED_GROUPS`: as any other items are."""

from attrs import evolve

from shedding.ir import operations as ops
from shedding.ir.properties import Operation
from shedding.language.checking.scope import Scope
from shedding.model.old_behaviours import OldBehaviour

_PLAIN = {
    ops.SAME_GROUPS: ops.EQUAL,
    ops.IN_GROUPS: ops.IN,
    ops.WITHOUT_GROUPS: ops.WITHOUT_ITEMS,
    ops.DISTINCT: evolve(ops.DISTINCT, meaning=lambda _, items: tuple(dict.fromkeys(items))),
}


def as_played(operation: Operation, scope: Scope) -> Operation:
    return _PLAIN.get(operation, operation) if OldBehaviour.ORDERED_GROUPS in scope.game.old else operation
