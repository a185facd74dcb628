"""One walk over the checked rules, which the static checks share."""

from typing import TypeGuard

from shedding.engine.internals import linked_of, program_of, words_of
from shedding.engine.rules import Rules
from shedding.ir import typed
from shedding.ir.typed import Expr
from shedding.ir.types import SHAPE
from shedding.ir.walking import every_statement, root_expressions, subexpressions, subforms
from shedding.model.diagnostics import Span

_NamedPart = typed.Definition | typed.Routine | typed.Variable | typed.CheckedZone | typed.CheckedShape


class Survey:
    """Every statement and expression, and the parts that they name."""

    def __init__(self, rules: Rules) -> None:
        self.game = game = program_of(rules).game
        self.linked, self.words = linked_of(rules), words_of(rules)
        self.statements = list(every_statement(game))
        self.expressions = [each for root in root_expressions(game) for each in subexpressions(root)]
        self.named = self._named()

    def is_own(self, span: Span) -> bool:
        return span.source in self.linked.own_files

    def _named(self) -> set[object]:
        game = self.game
        # A zone, variable, shape, define or action that a node uses is one of its fields.
        nodes = (*self.expressions, *self.statements)
        values = [value for node in nodes for value in vars(node).values()]
        values += [game.shapes[each.value] for each in self.expressions if _names_a_shape(each)]
        values += [game.zones[0], *(zone.holds for zone in game.zones)]
        values += [parameter.shape for move in game.moves for parameter in move.parameters]
        values += [form.shape for shape in game.shapes for form in subforms(shape.form) if form.shape is not shape]
        return {each for each in values if isinstance(each, _NamedPart)}


def _names_a_shape(expr: Expr) -> TypeGuard[typed.Const]:
    return isinstance(expr, typed.Const) and expr.type == SHAPE and expr.value >= 0
