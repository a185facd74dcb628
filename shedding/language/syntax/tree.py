"""The syntax tree. Two nodes are equal when they say the same thing, wherever they stand."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from shedding.model.diagnostics import Span

ANY_MOVE = "move"
# `builtin.WORD` passes over any local or part of that name, and `part.WORD` over any local. A game that has its own use
# for one of these prefixes writes underscores after it.
BUILTIN, PART = "builtin", "part"


# Equality and repr are written once, here: generating them for each class slows every start-up.
@frozen(eq=False, repr=False, slots=False)
class Node:
    span: Span = field(kw_only=True)

    def fields(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "span"}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and type(other) is type(self) and other.fields() == self.fields()

    def __hash__(self) -> int:
        return hash((type(self), *self.fields().values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.fields().values()))})"


Block = tuple[Node, ...]
_Node = TypeVar("_Node", bound=Node)


def children(node: Node) -> Iterator[Node]:
    for value in node.fields().values():
        yield from (item for item in (value if isinstance(value, tuple) else (value,)) if isinstance(item, Node))


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(list(children(node)))


def rebuilt(node: _Node, change: Callable[[Node], Node | Block]) -> _Node:
    """The node with `change` applied to each child. In a block, a child may become several statements."""

    def changed(value: object) -> Any:
        if isinstance(value, tuple):
            items = [change(item) if isinstance(item, Node) else item for item in value]
            return tuple([each for item in items for each in (item if isinstance(item, tuple) else (item,))])
        return change(value) if isinstance(value, Node) else value

    return evolve(node, **{name: changed(value) for name, value in node.fields().items()})


# Expressions


@frozen(eq=False, repr=False, slots=False)
class Number(Node):
    value: int


@frozen(eq=False, repr=False, slots=False)
class Text(Node):
    parts: tuple[str | Node, ...]


@frozen(eq=False, repr=False, slots=False)
class Name(Node):
    id: str


@frozen(eq=False, repr=False, slots=False)
class Attribute(Node):
    of: Node
    name: str


@frozen(eq=False, repr=False, slots=False)
class Index(Node):
    of: Node
    index: Node


@frozen(eq=False, repr=False, slots=False)
class Call(Node):
    name: str
    arguments: Block


@frozen(eq=False, repr=False, slots=False)
class Unary(Node):
    operator: str
    operand: Node


@frozen(eq=False, repr=False, slots=False)
class Binary(Node):
    operator: str
    left: Node
    right: Node


@frozen(eq=False, repr=False, slots=False)
class Logic(Node):
    operator: str
    operands: Block


@frozen(eq=False, repr=False, slots=False)
class Test(Node):
    of: Node
    shape: Node
    negated: bool


@frozen(eq=False, repr=False, slots=False)
class Conditional(Node):
    test: Node
    then: Node
    otherwise: Node


@frozen(eq=False, repr=False, slots=False)
class List(Node):
    items: Block


@frozen(eq=False, repr=False, slots=False)
class Each(Node):
    value: Node
    name: str
    items: Node


@frozen(eq=False, repr=False, slots=False)
class Literal(Node):
    text: str
    quoted: bool = False


# Shapes


@frozen(eq=False, repr=False, slots=False)
class ShapeName(Node):
    name: str


@frozen(eq=False, repr=False, slots=False)
class Piece(Node):
    grouping: str  # "of a rank", "of a suit", "cards", "in sequence" or "times"
    least: Node
    most: Node | None
    or_more: bool
    width: Node | None
    label: str | None = None
    one_suit: bool = False
    within: Node | None = None


@frozen(eq=False, repr=False, slots=False)
class Pieces(Node):
    pieces: tuple[Piece, ...]


@frozen(eq=False, repr=False, slots=False)
class Alternatives(Node):
    members: Block
    first_only: bool


# Statements


@frozen(eq=False, repr=False, slots=False)
class Require(Node):
    name: str
    test: Node
    message: Text | None


@frozen(eq=False, repr=False, slots=False)
class Let(Node):
    name: str
    value: Node


@frozen(eq=False, repr=False, slots=False)
class Assign(Node):
    target: Node
    operator: str
    value: Node


@frozen(eq=False, repr=False, slots=False)
class Do(Node):
    action: Node


@frozen(eq=False, repr=False, slots=False)
class If(Node):
    test: Node
    then: Block
    otherwise: Block


@frozen(eq=False, repr=False, slots=False)
class For(Node):
    name: str
    items: Node
    body: Block


@frozen(eq=False, repr=False, slots=False)
class Repeat(Node):
    count: Node
    condition: Node | None
    body: Block


@frozen(eq=False, repr=False, slots=False)
class Put(Node):
    cards: Node
    source: Node | None
    target: Node
    under: bool


@frozen(eq=False, repr=False, slots=False)
class Deal(Node):
    count: Node
    source: Node
    target: Node
    each: bool


@frozen(eq=False, repr=False, slots=False)
class Answer(Node):
    move: str
    arguments: Block


@frozen(eq=False, repr=False, slots=False)
class AskStatement(Node):
    offer: bool
    seats: Node
    answers: tuple[Answer, ...]
    terms: Block
    condition: Node | None
    otherwise: Block | None


@frozen(eq=False, repr=False, slots=False)
class Command(Node):
    verb: str
    arguments: Block


# Parts of a game


@frozen(eq=False, repr=False, slots=False)
class Part(Node):
    """A named part. A part that a game has only one of is named by its keyword; "" is a name yet to be given."""

    name: str


@frozen(eq=False, repr=False, slots=False)
class About(Part):
    text: str


@frozen(eq=False, repr=False, slots=False)
class Players(Part):
    fewest: int
    most: int


@frozen(eq=False, repr=False, slots=False)
class OptionDeclaration(Part):
    type: tuple[str, ...]
    default: Literal
    least: Literal | None
    most: Literal | None
    description: str


@frozen(eq=False, repr=False, slots=False)
class Trait(Node):
    word: str
    value: Node | None = None
    condition: Node | None = None


@frozen(eq=False, repr=False, slots=False)
class Var(Part):
    type: tuple[str, ...]
    initial: Node
    traits: tuple[Trait, ...]


@frozen(eq=False, repr=False, slots=False)
class ZoneDeclaration(Part):
    traits: tuple[Trait, ...]


@frozen(eq=False, repr=False, slots=False)
class DeckLine(Node):
    word: str
    items: tuple[Literal, ...]


@frozen(eq=False, repr=False, slots=False)
class DeckDeclaration(Part):
    lines: tuple[DeckLine, ...]


@frozen(eq=False, repr=False, slots=False)
class PointEntry(Node):
    cards: tuple[Literal, ...]
    value: Literal


@frozen(eq=False, repr=False, slots=False)
class Points(Part):
    entries: tuple[PointEntry, ...]


@frozen(eq=False, repr=False, slots=False)
class ShapeDeclaration(Part):
    form: Node | None
    counter: str | None
    counts: Node | None
    condition: Node | None


@frozen(eq=False, repr=False, slots=False)
class Parameter(Node):
    name: str
    mode: str  # "from", "in", "typed" or "given"
    type: tuple[str, ...] = ()
    shape: Node | None = None
    source: Node | None = None


@frozen(eq=False, repr=False, slots=False)
class Define(Part):
    parameters: tuple[Parameter, ...]
    value: Node


@frozen(eq=False, repr=False, slots=False)
class Action(Part):
    parameters: tuple[Parameter, ...]
    body: Block


@frozen(eq=False, repr=False, slots=False)
class MoveDeclaration(Part):
    asked: bool
    parameters: tuple[Parameter, ...]
    kinds: tuple[str, ...]
    description: str
    body: Block


@frozen(eq=False, repr=False, slots=False)
class Trigger(Part):
    events: tuple[str, ...]
    condition: Node | None
    body: Block


@frozen(eq=False, repr=False, slots=False)
class Condition(Part):
    kind: str
    value: Node
    reason: str


@frozen(eq=False, repr=False, slots=False)
class Prompt(Part):
    text: Text
    condition: Node | None


@frozen(eq=False, repr=False, slots=False)
class Score(Part):
    value: Node
    winner: str


@frozen(eq=False, repr=False, slots=False)
class Places(Part):
    pass


@frozen(eq=False, repr=False, slots=False)
class MatchTarget(Part):
    value: Node


def choice_words(part: Part) -> Iterator[str]:
    """The words of each type such as `low or high` that the part declares."""
    types: list[tuple[str, ...]] = []
    if isinstance(part, OptionDeclaration | Var):
        types = [part.type]
    elif isinstance(part, Define | Action | MoveDeclaration):
        types = [parameter.type for parameter in part.parameters]
    return (word for words in types if len(words) > 1 for word in words)


# Building on other files


@frozen(eq=False, repr=False, slots=False)
class Language(Node):
    version: int


@frozen(eq=False, repr=False, slots=False)
class Header(Node):
    kind: str
    title: str
    base: Literal | None


@frozen(eq=False, repr=False, slots=False)
class Use(Node):
    rules: tuple[Literal, ...]


@frozen(eq=False, repr=False, slots=False)
class Set(Node):
    name: str
    value: Literal


@frozen(eq=False, repr=False, slots=False)
class Needs(Node):
    names: tuple[str, ...]
    description: str


@frozen(eq=False, repr=False, slots=False)
class IfHas(Node):
    name: str
    then: Block
    otherwise: Block


@frozen(eq=False, repr=False, slots=False)
class Replace(Node):
    part: Part | Require


@frozen(eq=False, repr=False, slots=False)
class Remove(Node):
    category: str | None
    name: str


@frozen(eq=False, repr=False, slots=False)
class Wrap(Node):
    name: str
    parameters: tuple[str, ...]
    value: Node | None
    body: Block


@frozen(eq=False, repr=False, slots=False)
class Amend(Node):
    name: str
    body: Block


@frozen(eq=False, repr=False, slots=False)
class Extend(Node):
    part: Part


# Examples


@frozen(eq=False, repr=False, slots=False)
class Fact(Node):
    name: str
    index: int | None
    value: str


@frozen(eq=False, repr=False, slots=False)
class Given(Node):
    facts: tuple[Fact, ...]


@frozen(eq=False, repr=False, slots=False)
class Attempt(Node):
    verb: str
    move: str
    rule: str | None


@frozen(eq=False, repr=False, slots=False)
class Expect(Node):
    test: Node


@frozen(eq=False, repr=False, slots=False)
class Example(Node):
    title: str
    game: Literal | None
    steps: Block


@frozen(eq=False, repr=False, slots=False)
class File(Node):
    declarations: Block
