"""One walk over the checked rules, which the static checks share."""

from collections.abc import Iterable, Iterator

from shedding.engine.rules import Rules
from shedding.ir import typed
from shedding.ir.typed import Expr, Stmt, subexpressions, substatements
from shedding.ir.types import SHAPE
from shedding.model.diagnostics import Span


class Survey:
    """Every statement and expression, and the parts that they name."""

    def __init__(self, rules: Rules) -> None:
        self.game = game = rules._program.game
        self.linked = rules._linked
        answers = [answer for ask in game.asks for answer in ask.answers]
        self.statements: list[Stmt] = [each for body in _bodies(game, answers) for each in substatements(body)]
        roots = [*_declared_values(game, answers), *(arg for each in self.statements for arg in each.args)]
        self.expressions: list[Expr] = [each for root in roots if root for each in subexpressions(root)]
        self.named = self._named()

    def is_own(self, span: Span) -> bool:
        """What a game inherits may be a hook that it has no need of, so only these parts must earn their place."""
        return span.source == self.linked.lineage[-1] or span.source in self.linked.house_rules

    def _named(self) -> set[object]:
        game = self.game
        values = [each.value for each in self.expressions]
        values += [each.value[0] if each.op == "deal each" else each.value for each in self.statements]
        values += [game.shapes[each.value] for each in self.expressions if _names_a_shape(each)]
        values += [game.zones[0], *(zone.holds for zone in game.zones)]
        values += [parameter.shape for move in game.moves for parameter in move.parameters]
        values += [form.shape for shape in game.shapes for form in subforms(shape.form) if form.shape is not shape]
        return {
            each
            for each in values
            if isinstance(each, typed.Function | typed.Variable | typed.CheckedZone | typed.CheckedShape)
        }


def subforms(form: typed.CheckedForm) -> Iterator[typed.CheckedForm]:
    """A shape's own forms, and the outermost form of each shape that it names."""
    yield form
    for member in form.members:
        yield from subforms(member) if member.shape is form.shape else (member,)


def heading(span: Span) -> Span:
    """A part's first line, up to its block."""
    return Span(span.source, span.start, span.start + len(span.text.partition("\n")[0].partition("{")[0].rstrip()))


def _names_a_shape(expr: Expr) -> bool:
    return expr.op == "const" and expr.type == SHAPE and expr.value >= 0


def _bodies(game: typed.CheckedGame, answers: Iterable[typed.CheckedAnswer]) -> Iterator[typed.Body]:
    yield from (each.body for each in game.functions)
    yield from (zone.refill for zone in game.zones)
    for move in game.moves:
        yield move.body
        yield from (trigger.body for trigger in move.triggers)
    yield from (trigger.body for triggers in game.triggers.values() for trigger in triggers)
    yield from (answer.body for answer in answers)
    yield from (ask.otherwise or () for ask in game.asks)


def _declared_values(game: typed.CheckedGame, answers: Iterable[typed.CheckedAnswer]) -> Iterator[Expr | None]:
    yield from (game.score, game.target)
    yield from (each.value for each in game.functions)
    yield from (zone.shown_when for zone in game.zones)
    yield from (form.condition for shape in game.shapes for form in subforms(shape.form))
    yield from (parameter.source for move in game.moves for parameter in move.parameters)
    yield from (ask.condition for ask in game.asks)
    for needs in (*(move.requirements for move in game.moves), *(answer.requirements for answer in answers)):
        yield from (expr for need in needs for expr in (need.test, need.message))
    for conditions in game.conditions.values():
        yield from (expr for each in conditions for expr in (each.test, each.text))
