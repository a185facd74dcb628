"""The syntax tree. Two nodes are equal when they say the same thing, wherever they stand."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from shedding.ir.typed import Timing
from shedding.model.diagnostics import Span
from shedding.model.frozen_nodes import FrozenNode

ANY_MOVE = "move"
# `builtin.WORD` passes over any local or part of that name, and `part.WORD` over any local. A game that has its own use
# for one of these prefixes writes underscores after it.
BUILTIN, PART = "builtin", "part"


class Node(FrozenNode, kw_only=True):
    span: Span

    def fields(self) -> dict[str, Any]:
        names: tuple[str, ...] = self.__match_args__
        return {name: getattr(self, name) for name in names}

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

    return node.replaced(**{name: changed(value) for name, value in node.fields().items()})


# Expressions


class Number(Node):
    value: int


class Agreement(Node):
    """`{is|are}` in a text."""

    one: str
    other: str


class Text(Node):
    parts: tuple[str | Node, ...]


class Name(Node):
    id: str


class Attribute(Node):
    of: Node
    name: str


class Index(Node):
    of: Node
    index: Node


class Call(Node):
    name: str
    arguments: Block


class Unary(Node):
    operator: str
    operand: Node


class Binary(Node):
    operator: str
    left: Node
    right: Node


class Logic(Node):
    operator: str
    operands: Block


class Test(Node):
    of: Node
    shape: Node
    negated: bool


class Conditional(Node):
    test: Node
    then: Node
    otherwise: Node


class List(Node):
    items: Block


class Each(Node):
    value: Node
    name: str
    items: Node


class Literal(Node):
    text: str
    quoted: bool = False


# Shapes


class ShapeName(Node):
    name: str


class Piece(Node):
    grouping: str  # "of a rank", "of a suit", "cards", "in sequence" or "times"
    least: Node
    most: Node | None
    or_more: bool
    width: Node | None
    label: str | None = None
    one_suit: bool = False
    within: Node | None = None
    in_order: bool = False
    link: Node | None = None


class Pieces(Node):
    pieces: tuple[Piece, ...]


class SeveralShapes(Node):
    members: Block


class Alternatives(Node):
    members: Block
    first_only: bool


# Statements


class Require(Node):
    name: str
    test: Node
    message: Text | None


class Let(Node):
    name: str
    value: Node


class Assign(Node):
    target: Node
    operator: str
    value: Node


class Do(Node):
    action: Node


class If(Node):
    test: Node
    then: Block
    otherwise: Block


class For(Node):
    name: str
    items: Node
    body: Block


class Repeat(Node):
    count: Node
    condition: Node | None
    body: Block


class Put(Node):
    cards: Node
    source: Node | None
    target: Node
    under: bool


class Deal(Node):
    count: Node
    source: Node
    target: Node
    each: bool


class Answer(Node):
    move: str
    arguments: Block


class AskStatement(Node):
    offer: bool
    seats: Node
    answers: tuple[Answer, ...]
    terms: Block
    condition: Node | None
    otherwise: Block | None  # or, after an ask that is answered at once, its `then`
    at_once: bool = False


class Command(Node):
    verb: str
    arguments: Block


# Parts of a game


class Part(Node):
    """A named part. A part that a game has only one of is named by its keyword; "" is a name yet to be given."""

    name: str


class About(Part):
    text: str


class Players(Part):
    fewest: int
    most: int


class Teams(Part):
    size: Node


class OptionDeclaration(Part):
    type: tuple[str, ...]
    default: Literal
    least: Literal | None
    most: Literal | None
    description: str


class Trait(Node):
    word: str
    value: Node | None = None
    condition: Node | None = None


class Var(Part):
    type: tuple[str, ...]
    initial: Node
    traits: tuple[Trait, ...]


class ZoneDeclaration(Part):
    traits: tuple[Trait, ...]


class DeckLine(Node):
    word: str
    items: tuple[Literal, ...]


class DeckDeclaration(Part):
    lines: tuple[DeckLine, ...]


class PointEntry(Node):
    cards: tuple[Literal, ...]
    value: Literal


class Points(Part):
    entries: tuple[PointEntry, ...]
    wraps: Block = ()  # from the innermost: values that read `card` and `base`


class ShapeDeclaration(Part):
    form: Node | None
    counter: str | None
    counts: Node | None
    condition: Node | None


class Parameter(Node):
    name: str
    mode: str  # "from", "in", "typed" or "given"
    type: tuple[str, ...] = ()
    shape: Node | None = None
    source: Node | None = None


class Define(Part):
    parameters: tuple[Parameter, ...]
    value: Node


class Action(Part):
    parameters: tuple[Parameter, ...]
    body: Block


class MoveDeclaration(Part):
    timing: Timing
    parameters: tuple[Parameter, ...]
    kinds: tuple[str, ...]
    description: str
    body: Block


class Trigger(Part):
    events: tuple[str, ...]
    condition: Node | None
    body: Block


class Condition(Part):
    kind: str
    value: Node
    reason: str
    message: Text | None = None
    total: Node | None = None  # what it becomes


class Amendment(Part):
    """An `amend` with a name of its own."""

    target: str
    body: Block


class Prompt(Part):
    text: Text
    condition: Node | None


class Score(Part):
    value: Node
    winner: str
    per_team: bool = False


class Places(Part):
    pass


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


class Language(Node):
    version: int


class Header(Node):
    kind: str
    title: str
    base: Literal | None


class Use(Node):
    rules: tuple[Literal, ...]


class Set(Node):
    name: str
    value: Literal


class Needs(Node):
    names: tuple[str, ...]
    description: str


class IfHas(Node):
    name: str
    then: Block
    otherwise: Block


class Intended(Node):
    code: str
    subjects: tuple[str, ...]
    reason: str


class Replace(Node):
    part: Part | Require


class Remove(Node):
    category: str | None
    name: str


class Wrap(Node):
    name: str
    parameters: tuple[str, ...]
    value: Node | None
    body: Block
    message: Text | None = None


class Amend(Node):
    name: str
    body: Block


class Extend(Node):
    part: Part


# Words for players


class Words(Node):
    """A line that only says how the game is put to its players."""


class Labelled(Node):
    name: str
    text: str


class Labelling(Words):
    category: str
    entries: tuple[Labelled, ...]
    condition: Node | None


class CardPattern(Words):
    text: str


class Retelling(Words):
    """How a move or a prompt is told; or, with a `target`, the cards that go from one zone to another."""

    name: str
    target: str | None
    text: Text | None
    quiet: bool
    condition: Node | None


class Reckoning(Words):
    text: Text
    condition: Node | None


class Question(Words):
    move: str | None
    text: Text
    condition: Node | None


class Showing(Words):
    zones: tuple[str, ...]


class Description(Words):
    subjects: tuple[str, ...]
    text: Text
    condition: Node | None


# Properties and examples


class Property(Node):
    name: str
    binding: bool  # on the files that build on this one, too
    events: tuple[str, ...]  # what it is tested after: moves, "deal" or "round end"; with none, at each decision
    value: Node
    message: Text | None


class Fact(Node):
    name: str
    index: int | None
    value: str


class Given(Node):
    facts: tuple[Fact, ...]


class Attempt(Node):
    verb: str
    move: str
    rule: str | None
    words: str  # that the refusal must have


class Expect(Node):
    test: Node


class Example(Node):
    title: str
    game: Literal | None
    steps: Block


class File(Node):
    declarations: Block
