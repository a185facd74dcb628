"""Checked rules: every name resolved and every value typed. The compiler and the validator read these."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from attrs import Factory, define, frozen

from shedding.ir.types import Type
from shedding.model.cards import Deck
from shedding.model.diagnostics import Span
from shedding.model.old_behaviours import OldBehaviours
from shedding.model.options import Option

Visibility = Literal["public", "hidden", "owner", "top"]


@frozen
class ShapePart:
    """`lengths` different ranks with `widths` cards of each; or, when `loose`, `widths` cards of any ranks."""

    lengths: range
    widths: range
    track: tuple[int, ...]  # the ranks that it may use, in the order in which they follow one another
    loose: bool = False
    consecutive: bool = False
    one_suit: bool = False

    @property
    def fewest(self) -> int:
        return self.lengths[0] * self.widths[0]

    @property
    def most(self) -> int:
        return self.lengths[-1] * self.widths[-1]

    @property
    def is_group(self) -> bool:
        return self.lengths[-1] == 1 and not (self.loose or self.consecutive or self.one_suit)


class Expr(NamedTuple):
    """`op` names an operation of `compiler.templates`, or a special form whose subject is `value`."""

    op: str
    type: Type
    args: tuple["Expr", ...]
    value: Any
    span: Span
    source: "Expr | None" = None  # the zone or pile in which these cards lie, where that is known


class Stmt(NamedTuple):
    op: str
    args: tuple[Expr, ...]
    value: Any
    span: Span
    body: tuple["Stmt", ...] = ()
    otherwise: tuple["Stmt", ...] = ()


Body = tuple[Stmt, ...]


@define(eq=False, repr=False)
class Local:
    name: str
    type: Type


@define(eq=False, repr=False)
class Variable:
    name: str
    type: Type
    initial: Any
    per_player: bool
    lasts: str  # "turn", "round" or "match"
    visibility: Visibility
    span: Span


@define(eq=False, repr=False)
class CheckedForm:
    """A sum of `parts`, or a union of `members`. `condition` reads `names`: all the cards, then each part."""

    shape: "CheckedShape"
    parts: tuple[ShapePart, ...] = ()
    members: tuple["CheckedForm", ...] = ()
    first_only: bool = False
    condition: Expr | None = None
    names: tuple[Local, ...] = ()
    size: int = 1


@define(eq=False, repr=False)
class CheckedShape:
    name: str
    index: int
    span: Span
    form: CheckedForm = None  # type: ignore[assignment]  # A form refers to its shape, so it comes second.


@define(eq=False, repr=False)
class CheckedZone:
    name: str
    visibility: Visibility
    per_player: bool
    piles: bool
    ordered: bool
    span: Span
    holds: CheckedShape | None = None
    refill: Body = ()
    shown_when: Expr | None = None


@define(eq=False, repr=False)
class Function:
    """A `define`, which has a value, or an `action`, which has a body."""

    name: str
    parameters: tuple[Local, ...]
    value: Expr | None
    body: Body
    uses_me: bool
    span: Span


@define(eq=False, repr=False)
class CheckedParameter:
    """`mode` is "from" a zone, "in" a list, or "given" by an ask."""

    local: Local
    mode: str
    source: Expr | None
    shape: CheckedShape | None
    span: Span


@define(eq=False, repr=False)
class Requirement:
    name: str
    test: Expr
    message: Expr
    span: Span


@define(eq=False, repr=False)
class CheckedTrigger:
    name: str
    body: Body
    span: Span


@define(eq=False, repr=False)
class CheckedMove:
    name: str
    kinds: tuple[str, ...]
    asked: bool
    description: str
    span: Span
    parameters: tuple[CheckedParameter, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    body: Body = ()
    triggers: tuple[CheckedTrigger, ...] = ()


@define(eq=False, repr=False)
class CheckedAnswer:
    """A move as one ask allows it. `given` stands beside the move's given parameters."""

    move: CheckedMove
    parameters: tuple[CheckedParameter, ...]
    given: tuple[Local, ...]
    requirements: tuple[Requirement, ...]
    body: Body


@define(eq=False, repr=False)
class CheckedAsk:
    """The statement's arguments are the seats, the raiser, then a value for each of `carried`."""

    offer: bool
    answers: tuple[CheckedAnswer, ...]
    condition: Expr | None
    otherwise: Body | None
    carried: tuple[Local, ...]
    span: Span


@define(eq=False, repr=False)
class CheckedCondition:
    """An `out when`, `end when` or `sit out when`; or a prompt, whose words are `text`."""

    name: str
    test: Expr
    span: Span
    reason: str = ""
    text: Expr | None = None


@define(eq=False, repr=False)
class CheckedGame:
    title: str
    span: Span
    players: range
    deck: Deck
    about: str = ""
    points: tuple[int | None, ...] | None = None  # by card
    options: dict[str, Option] = Factory(dict)
    zones: list[CheckedZone] = Factory(list)
    variables: list[Variable] = Factory(list)
    shapes: list[CheckedShape] = Factory(list)
    functions: list[Function] = Factory(list)
    moves: list[CheckedMove] = Factory(list)
    asks: list[CheckedAsk] = Factory(list)
    triggers: dict[str, list[CheckedTrigger]] = Factory(dict)  # by moment
    conditions: dict[str, list[CheckedCondition]] = Factory(dict)  # by keyword, "prompt" among them
    score: Expr | None = None
    lowest_wins: bool = True
    places_by_score: bool = False
    target: Expr | None = None
    old: OldBehaviours = frozenset()


def subexpressions(expr: Expr) -> Iterator[Expr]:
    waiting = [expr]
    while waiting:
        expr = waiting.pop()
        yield expr
        waiting += expr.args


def substatements(body: Iterable[Stmt]) -> Iterator[Stmt]:
    """Every statement of a body, but not those of its asks, which run later."""
    for statement in body:
        yield statement
        yield from substatements(statement.body + statement.otherwise)


def statements_run(body: Iterable[Stmt]) -> Iterator[Stmt]:
    """The substatements of a body and of every action that it uses."""
    waiting, seen = [body], set()
    while waiting:
        for statement in substatements(waiting.pop()):
            yield statement
            if statement.op == "do" and statement.value not in seen:
                seen.add(statement.value)
                waiting.append(statement.value.body)


def expressions_in(body: Iterable[Stmt]) -> Iterator[Expr]:
    return (each for statement in substatements(body) for expr in statement.args for each in subexpressions(expr))


def needs_me(body: Iterable[Stmt]) -> bool:
    for statement in substatements(body):
        args = statement.args[1:] if statement.op == "do" and not statement.value.uses_me else statement.args
        if statement.op == "ask":
            ask = statement.value
            args = (args[0], *args[2:], *([ask.condition] if ask.condition else []))
            if needs_me(ask.otherwise or ()):
                return True
        if any(each.op == "me" for arg in args for each in subexpressions(arg)):
            return True
    return False


def short_names(names: Iterable[str]) -> list[str]:
    """A house rule's move or shape is written without its prefix, unless another has the same name."""
    full = list(names)
    short = [name.rpartition(".")[2] for name in full]
    shared = {name for name, count in Counter(short).items() if count > 1}
    return [whole if name in shared else name for whole, name in zip(full, short, strict=True)]
