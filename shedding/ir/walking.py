"""Going through the typed rules. A node's operands are those of its fields that hold expressions."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeVar, assert_never, cast

from shedding.ir import typed
from shedding.ir.operations import SINGLE
from shedding.ir.properties import Operation, Reads
from shedding.ir.typed import Body, Expr, Statement

_Node = TypeVar("_Node", bound=typed.Expression | typed.Instruction)


def _fields(node: Any) -> Iterator[tuple[str, Any]]:
    return ((name, getattr(node, name)) for name in node.__match_args__)


def _holds_operands(value: object) -> bool:
    return type(value) is tuple and len(value) > 0 and isinstance(value[0], typed.Expression)


def operands(node: Expr | Statement) -> list[Expr]:
    found: list[Any] = []
    for name in node.__match_args__:
        value = getattr(node, name)
        if isinstance(value, typed.Expression):
            found.append(value)
        elif type(value) is tuple and value and isinstance(value[0], typed.Expression):  # spelt out, for speed
            found += value
    return found


def with_operands(node: _Node, change: Callable[[Expr], Expr]) -> _Node:
    """The node with `change` applied to each operand. It is the same object if none changes."""
    changed: dict[str, Any] = {}
    for name, value in _fields(node):
        if isinstance(value, typed.Expression):
            if (new := change(value)) is not value:  # type: ignore[arg-type]
                changed[name] = new
        elif _holds_operands(value) and (several := tuple(map(change, value))) != value:
            changed[name] = several
    return cast(_Node, node.replaced(**changed)) if changed else node


def renamed(expr: Expr, names: Mapping[typed.Local, typed.Local]) -> Expr:
    if isinstance(expr, typed.LocalValue):
        return expr.replaced(local=names.get(expr.local, expr.local))
    return with_operands(expr, lambda operand: renamed(operand, names))


def subexpressions(expr: Expr) -> Iterator[Expr]:
    """The expression and all within it, but not the values of the defines that it calls."""
    waiting = [expr]
    while waiting:
        expr = waiting.pop()
        yield expr
        waiting += operands(expr)


def expressions_reached(roots: Iterable[Expr]) -> Iterator[Expr]:
    """All within these, and within the defines that they call."""
    waiting, seen = list(roots), set()
    while waiting:
        for expr in subexpressions(waiting.pop()):
            yield expr
            if isinstance(expr, typed.DefineCall) and expr.define not in seen:
                seen.add(expr.define)
                waiting.append(expr.define.value)


def locals_read(expr: Expr) -> set[typed.Local]:
    return {each.local for each in subexpressions(expr) if isinstance(each, typed.LocalValue)}


def uses_me(expr: Expr) -> bool:
    return any(isinstance(each, typed.Me) for each in subexpressions(expr))


def reads_the_game(expr: Expr) -> bool:
    """Whether this node itself, apart from its operands and any define that it calls, looks at the game in play."""
    match expr:
        case typed.Apply(operation):
            return operation.reads not in (Reads.NOTHING, Reads.POINTS, Reads.WILD)
        case (
            typed.VariableValue()
            | typed.ZoneCards()
            | typed.PileCards()
            | typed.RowCards()
            | typed.RowPiles()
            | typed.CanMove()
        ):
            return True
        case (
            typed.Const()
            | typed.Setting()
            | typed.Me()
            | typed.LocalValue()
            | typed.And()
            | typed.Or()
            | typed.IfElse()
            | typed.ListOf()
            | typed.Mapped()
            | typed.Filtered()
            | typed.Quantified()
            | typed.Phrase()
            | typed.DefineCall()
            | typed.IsShape()
            | typed.SplitInto()
            | typed.Revealed()
        ):
            return False
        case _:
            assert_never(expr)


def applies(expr: Expr, *operations: Operation) -> tuple[Expr, ...] | None:
    """The arguments, if the expression is one of these operations."""
    return expr.arguments if isinstance(expr, typed.Apply) and expr.operation in operations else None


def unconverted(cards: Expr) -> Expr:
    """The one card that was written, if it has only been converted to cards; otherwise the cards."""
    (written,) = applies(cards, SINGLE) or (cards,)
    return written


def holder_of(held: typed.VariableValue | typed.Place | typed.RowPiles) -> typed.Variable | typed.CheckedZone:
    return held.variable if isinstance(held, typed.VariableValue) else held.zone


def identity(expr: Expr) -> Hashable:
    """Equal for two expressions that say the same thing, wherever they stand."""

    def part(value: Any) -> Any:
        if isinstance(value, Expr):
            return identity(value)
        return tuple(map(identity, value)) if _holds_operands(value) else value

    return type(expr).__name__, expr.type, tuple(part(value) for _, value in _fields(expr))


def alike(first: Expr, second: Expr) -> bool:
    return identity(first) == identity(second)


def blocks(statement: Statement) -> tuple[Body, ...]:
    """Those that run as part of it. An ask's run later, and an action's belong to the action."""
    if isinstance(statement, typed.Branch):
        return statement.then, statement.otherwise
    return (statement.body,) if isinstance(statement, typed.ForEach | typed.RepeatWhile) else ()


def substatements(body: Iterable[Statement]) -> Iterator[Statement]:
    for statement in body:
        yield statement
        for block in blocks(statement):
            yield from substatements(block)


def statements_run(body: Iterable[Statement]) -> Iterator[Statement]:
    """The substatements of a body and of every action that it uses."""
    waiting, seen = [body], set()
    while waiting:
        for statement in substatements(waiting.pop()):
            yield statement
            if isinstance(statement, typed.RunAction) and statement.action not in seen:
                seen.add(statement.action)
                waiting.append(statement.action.body)


def may_keep_turn(body: Iterable[Statement]) -> bool:
    return any(isinstance(statement, typed.KeepTurn) for statement in statements_run(body))


def expressions_in(body: Iterable[Statement]) -> Iterator[Expr]:
    for statement in substatements(body):
        for operand in operands(statement):
            yield from subexpressions(operand)


def joined_bodies(triggers: Iterable[typed.CheckedTrigger]) -> Body:
    return tuple(statement for trigger in triggers for statement in trigger.body)


def subforms(form: typed.CheckedForm) -> Iterator[typed.CheckedForm]:
    """A shape's own forms, and the outermost form of each shape that it names."""
    yield form
    for member in form.inner:
        yield from subforms(member) if member.shape is form.shape else (member,)


def leaf_shapes(form: typed.CheckedForm) -> set[typed.CheckedShape]:
    """The shapes that its readings can have."""
    if form.parts or form.several:
        return {form.shape}
    return {shape for member in form.members for shape in leaf_shapes(member)}


def every_statement(game: typed.CheckedGame) -> Iterator[Statement]:
    bodies = [*(action.body for action in game.actions), *(zone.refill for zone in game.zones)]
    bodies += [move.body + joined_bodies(move.triggers) for move in game.moves]
    bodies += map(joined_bodies, game.triggers.values())
    bodies += [answer.body for ask in game.asks for answer in ask.answers]
    bodies += [ask.otherwise or () for ask in game.asks]
    return (statement for body in bodies for statement in substatements(body))


def root_expressions(game: typed.CheckedGame) -> Iterator[Expr]:
    """Every expression of the game that is not part of another."""
    answers = [answer for ask in game.asks for answer in ask.answers]
    found = [game.score, *(define.value for define in game.defines), *(zone.shown_when for zone in game.zones)]
    found += [form.condition for shape in game.shapes for form in subforms(shape.form)]
    found += [expr for move in game.moves for each in move.parameters for expr in (each.source, each.sizes)]
    found += [define.value for define in (*game.wild_when, game.worth) if define]
    found += [ask.condition for ask in game.asks]
    for needs in (game.duties, *(move.requirements for move in game.moves), *(each.requirements for each in answers)):
        found += [expr for need in needs for expr in (need.test, need.message)]
    for condition in (
        *game.outs,
        *game.endings,
        *game.sit_outs,
        *game.match_endings,
        *game.new_totals,
        *game.eliminations,
        *game.prompts,
    ):
        found += [condition.test, condition.value]
    found += [operand for statement in every_statement(game) for operand in operands(statement)]
    return (expr for expr in found if expr is not None)
