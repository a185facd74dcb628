"""The typed rules: every name resolved and every value typed.

Take an `Expr` or a `Statement` apart with `match`, and end with `assert_never`, so that mypy names each place that a
new class must be taught to. Nodes are compared by identity; `walking.alike` compares what they say.
"""

from __future__ import annotations

from typing import Any, Literal

from attrs import Factory, define, field, frozen

from shedding.ir.properties import Operation, Situation
from shedding.ir.types import Type
from shedding.model.cards import Deck
from shedding.model.diagnostics import Span
from shedding.model.frozen_nodes import FrozenNode
from shedding.model.old_behaviours import OldBehaviours
from shedding.model.options import Option

Visibility = Literal["public", "hidden", "owner", "top"]
Lifetime = Literal["turn", "round", "match"]
Moment = Literal["deal", "turn start", "turn end", "out", "round end", "player leaves"]
MOMENTS: tuple[Moment, ...] = ("deal", "turn start", "turn end", "out", "round end", "player leaves")
Timing = Literal["turn", "asked", "any time", "host"]
Splitting = Literal["split", "unmatched", "groups"]
DECLINE = "decline"


# Expressions


class Expression(FrozenNode, kw_only=True):
    type: Type
    span: Span
    home: Place | None = None  # where the checker saw these cards lie


class Const(Expression):
    value: Any


class Setting(Expression):
    """An option's value. The static checks do not take it for granted, as they do a `Const`."""

    name: str
    value: Any


class Me(Expression):
    pass


class LocalValue(Expression):
    local: Local


class VariableValue(Expression):
    variable: Variable
    owner: Expr | None


class ZoneCards(Expression):
    zone: CheckedZone
    owner: Expr | None


class PileCards(Expression):
    zone: CheckedZone
    pile: Expr


class RowCards(Expression):
    """All the cards of a row of piles, or of one owner's piles in it."""

    zone: CheckedZone
    owner: Expr | None = None


class RowPiles(Expression):
    """A row's piles, or one owner's, as a list of their numbers."""

    zone: CheckedZone
    owner: Expr | None = None


class Apply(Expression):
    operation: Operation
    arguments: tuple[Expr, ...]

    def situation(self, deck: Deck, points: tuple[int, ...] = ()) -> Situation:
        """What its meaning may use, short of a game in play."""
        return Situation(self.span, tuple(each.type for each in self.arguments), self.type, deck, points)


class And(Expression):
    tests: tuple[Expr, ...]


class Or(Expression):
    tests: tuple[Expr, ...]


class IfElse(Expression):
    test: Expr
    then: Expr
    otherwise: Expr


class ListOf(Expression):
    """A list of cards leaves out any `none`, as does `Mapped`."""

    items: tuple[Expr, ...]


class Mapped(Expression):
    local: Local
    items: Expr
    value: Expr


class Filtered(Expression):
    local: Local
    items: Expr
    test: Expr


class Quantified(Expression):
    """`any(TEST for ...)`, or with `every`, `all(...)`. It stops at the first item that settles it."""

    local: Local
    items: Expr
    test: Expr
    every: bool


class Phrase(Expression):
    pieces: tuple[Expr, ...]  # one for each blank
    template: str


class DefineCall(Expression):
    define: Definition
    me: Expr
    arguments: tuple[Expr, ...]


class CanMove(Expression):
    moves: tuple[CheckedMove, ...]
    me: Expr


class IsShape(Expression):
    cards: Expr
    shape: CheckedShape


class SplitInto(Expression):
    cards: Expr
    shape: CheckedShape
    function: Splitting
    points: Expr | None = None  # by card, where they vary


class Revealed(Expression):
    value: Expr


Stack = ZoneCards | PileCards
Place = Stack | RowCards
Loop = Mapped | Filtered | Quantified
Expr = (
    Const
    | Setting
    | Me
    | LocalValue
    | VariableValue
    | Place
    | RowPiles
    | Apply
    | And
    | Or
    | IfElse
    | ListOf
    | Loop
    | Phrase
    | DefineCall
    | CanMove
    | IsShape
    | SplitInto
    | Revealed
)


# Statements


class Instruction(FrozenNode, kw_only=True):
    span: Span


class Bind(Instruction):
    local: Local
    value: Expr


class Store(Instruction):
    target: VariableValue
    value: Expr


class RunAction(Instruction):
    action: Routine
    me: Expr
    arguments: tuple[Expr, ...]


class Branch(Instruction):
    test: Expr
    then: Body
    otherwise: Body


class ForEach(Instruction):
    local: Local
    items: Expr
    body: Body


class RepeatWhile(Instruction):
    count: Expr
    test: Expr
    body: Body


class PutCards(Instruction):
    cards: Expr
    source: Place
    target: Place
    under: bool
    from_top: bool  # the rule's text shows that these are the source's last cards


class DealCards(Instruction):
    count: Expr
    source: Stack
    target: Place


class DealRound(Instruction):
    count: Expr | None  # None shares out all of them
    source: Stack
    zone: CheckedZone


class Shuffle(Instruction):
    stack: Stack


class Rotate(Instruction):
    zone: CheckedZone
    seats: Expr


class Cut(Instruction):
    stack: Stack
    winner: Local | None  # None gives the winner the turn


class Roll(Instruction):
    """A number from 0 to one less than `count`, at random. `random(LIST)` is that item of the list."""

    local: Local
    count: Expr


class ShowCards(Instruction):
    cards: Expr
    place: Place | None
    viewers: Expr | None = None  # None is everyone


class Say(Instruction):
    text: Expr
    voice: Literal["say", "say quietly", "tell"]


class RaiseAsk(Instruction):
    ask: CheckedAsk
    seats: Expr
    raiser: Expr
    carried: tuple[Expr, ...]  # a value for each of the ask's `carried`


class KeepTurn(Instruction):
    pass


class EndTurn(Instruction):
    pass


class TakeTurn(Instruction):
    player: Expr


class TurnTo(Instruction):
    player: Expr


class Skip(Instruction):
    count: Expr


class Reverse(Instruction):
    pass


class Retire(Instruction):
    seats: Expr


class Finish(Instruction):
    seats: Expr


class TeamUp(Instruction):
    seats: Expr


class EndRound(Instruction):
    reason: Expr


class Redeal(Instruction):
    pass


# These touch no card.
Steering = KeepTurn | EndTurn | TakeTurn | TurnTo | Skip | Reverse | Retire | Finish | TeamUp | EndRound | Redeal
Statement = (
    Bind
    | Store
    | RunAction
    | Branch
    | ForEach
    | RepeatWhile
    | PutCards
    | DealCards
    | DealRound
    | Shuffle
    | Rotate
    | Cut
    | Roll
    | ShowCards
    | Say
    | RaiseAsk
    | Steering
)
Body = tuple[Statement, ...]


# The parts of a game. They refer to one another, so the checker fills some fields after it has made them.


@define(eq=False, repr=False, slots=False)
class Local:
    name: str
    type: Type
    has_reading: bool = False  # always: it is a move's group of cards, or what a shape's condition is given
    shape: CheckedShape | None = None  # of a move's group of cards


class Variable(FrozenNode):
    name: str
    type: Type
    initial: Any
    per_player: bool
    lasts: Lifetime
    visibility: Visibility
    span: Span
    per_team: bool = False  # then `per_player` too: a team keeps it at its first seat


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


@define(eq=False, repr=False, slots=False)
class CheckedForm:
    """A sum of `parts`; or a union of `members`, or with `several` one of each.

    `condition` reads `names`: all the cards, then each part. A `link` has only a condition, on two cards in a row.
    """

    shape: CheckedShape
    parts: tuple[ShapePart, ...] = ()
    members: tuple[CheckedForm, ...] = ()
    first_only: bool = False
    condition: Expr | None = None
    names: tuple[Local, ...] = ()
    size: int = 1
    several: bool = False
    in_order: bool = False
    link: CheckedForm | None = None

    @property
    def inner(self) -> tuple[CheckedForm, ...]:
        return (self.link,) if self.link else self.members


@define(eq=False, repr=False, slots=False)
class CheckedShape:
    name: str
    index: int
    span: Span
    form: CheckedForm = field(init=False)


@define(eq=False, repr=False, slots=False)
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
    per_team: bool = False  # a team keeps it at its first seat
    owners: Variable | None = None  # A row that is per player or per team is one row, whose piles have owners.


class Definition(FrozenNode):
    """A `define`."""

    name: str
    parameters: tuple[Local, ...]
    value: Expr
    uses_me: bool
    span: Span


class Routine(FrozenNode):
    """An `action`."""

    name: str
    parameters: tuple[Local, ...]
    body: Body
    uses_me: bool
    span: Span


class CheckedParameter(FrozenNode):
    """It is taken from a zone, chosen in a list, or given by an ask. Only the last has no `source`."""

    local: Local
    mode: Literal["from", "in", "given"]
    source: Expr | None
    shape: CheckedShape | None
    span: Span
    sizes: Expr | None = None  # the numbers of cards that the group may have, where they are not known at load


class Requirement(FrozenNode):
    name: str
    test: Expr
    message: Expr
    span: Span


class CheckedTrigger(FrozenNode):
    name: str
    body: Body
    span: Span


@define(eq=False, repr=False, slots=False)
class CheckedMove:
    name: str
    kinds: tuple[str, ...]
    timing: Timing
    description: str
    span: Span
    parameters: tuple[CheckedParameter, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    body: Body = ()
    triggers: tuple[CheckedTrigger, ...] = ()

    @property
    def asked(self) -> bool:
        return self.timing == "asked"


class CheckedAnswer(FrozenNode):
    """A move as one ask allows it. Its terms know the move's parameters as `parameters`.

    `given` has one of the ask's carried names for each of the move's given parameters.
    """

    move: CheckedMove
    parameters: tuple[CheckedParameter, ...]
    given: tuple[Local, ...]
    requirements: tuple[Requirement, ...]
    body: Body


class CheckedAsk(FrozenNode):
    offer: bool
    answers: tuple[CheckedAnswer, ...]
    condition: Expr | None
    otherwise: Body | None  # or, if it is answered `at_once`, its `then`
    carried: tuple[Local, ...]  # the names whose values are kept from where it was raised
    span: Span
    at_once: bool = False

    @property
    def may_decline(self) -> bool:
        return self.offer or (self.otherwise is not None and not self.at_once)


class CheckedCondition(FrozenNode):
    """An `out when`, `end when` or the like; or a prompt or a `total becomes`, which gives `value` when it holds."""

    name: str
    test: Expr
    span: Span
    reason: str = ""
    value: Expr | None = None


@define(eq=False, repr=False, slots=False)
class CheckedGame:
    title: str
    span: Span
    players: range
    deck: Deck
    old: OldBehaviours
    about: str = ""
    points: tuple[int | None, ...] | None = None  # by card
    options: dict[str, Option] = Factory(dict)
    zones: list[CheckedZone] = Factory(list)
    variables: list[Variable] = Factory(list)
    shapes: list[CheckedShape] = Factory(list)
    defines: list[Definition] = Factory(list)
    actions: list[Routine] = Factory(list)
    moves: list[CheckedMove] = Factory(list)
    asks: list[CheckedAsk] = Factory(list)
    triggers: dict[Moment, list[CheckedTrigger]] = Factory(dict)
    outs: list[CheckedCondition] = Factory(list)
    endings: list[CheckedCondition] = Factory(list)
    sit_outs: list[CheckedCondition] = Factory(list)
    prompts: list[CheckedCondition] = Factory(list)
    match_endings: list[CheckedCondition] = Factory(list)
    new_totals: list[CheckedCondition] = Factory(list)
    eliminations: list[CheckedCondition] = Factory(list)
    duties: list[Requirement] = Factory(list)
    wild_when: list[Definition] = Factory(list)  # each of one card
    worth: Definition | None = None  # of one card, where `points` is wrapped
    team_size: int = 1
    score: Expr | None = None
    score_per_team: bool = False
    lowest_wins: bool = True
    places_by_score: bool = False
    target: int | None = None

    @property
    def possible_wilds(self) -> frozenset[int]:
        return frozenset(self.deck.pack) if self.wild_when else self.deck.wild

    @property
    def card_points(self) -> tuple[int, ...]:
        """By card, with 0 for one that has no value, and for NONE."""
        return (*(value or 0 for value in self.points or ()), 0)
