"""What the compiler hands to the engine."""

from collections.abc import Callable
from typing import Any

from attrs import Factory, define, field, frozen

from shedding.ir import typed
from shedding.ir.types import Type
from shedding.model.cards import NONE, Card, Deck
from shedding.model.moves import Argument, Move, Wording
from shedding.model.readings import written
from shedding.runtime.caches import Memo
from shedding.runtime.display import Names
from shedding.runtime.flow import Flow
from shedding.runtime.places import PlaceIndex
from shedding.runtime.shapes import Shape
from shedding.runtime.state import ASKS, State
from shedding.runtime.wilds import Wilds
from shedding.runtime.zones import Zone

Values = tuple[Any, ...]
_WORKS = 64
_CACHED_MOVES = 20_000


@frozen
class Choice:
    """A parameter that the player fills. `among` gives the cards of its zone, or its possible values.

    It takes the state, the player, and the value of each earlier choice. So does `sizes`.
    """

    name: str
    type: Type
    kind: str  # "cards", or the kind of its type
    words: tuple[str, ...]
    zone: typed.CheckedZone | None
    shape: Shape | None
    among: Callable[..., Values]
    sizes: Callable[..., Values] | None = None  # how many cards, where play decides that

    def plain_values(self, among: Values) -> list[Any]:
        """Those that can be chosen, once each. NONE cannot, though -1 is a number like any other."""
        return [each for each in dict.fromkeys(among) if each != NONE or self.kind == "number"]


@define(eq=False, repr=False)
class MoveRule:
    """A move as it can be made on a turn, or in answer to one ask."""

    name: str
    checked: typed.CheckedMove | None  # None for `decline`
    requirements: tuple[typed.Requirement, ...]
    names: Names
    choices: tuple[Choice, ...] = ()
    # Changes the state. It returns the next legal moves if it has listed them.
    play: Callable[[State, Values], tuple[Move, ...] | None] = None  # type: ignore[assignment]
    # Takes the state, the player, and a value for each choice.
    broken: Callable[..., tuple[int, str] | None] = lambda *_: None  # the first requirement that fails, and its message
    open_to: Callable[[State, int], bool] = lambda *_: True  # whether the requirements that read no choice hold
    # These two are given only where the kernel makes the move itself. See `in_pieces`.
    legal: Callable[[State, int], tuple[Move, ...]] = None  # type: ignore[assignment]
    # It takes the state, the player, the values and any waiting ask. It runs the body, and returns the triggers.
    act: Callable[..., Callable[[], None]] = None  # type: ignore[assignment]
    may_keep_turn: bool = True
    idle_for: frozenset[int] = frozenset()  # the duties that it can neither meet nor put off
    is_held: bool = False  # an answer that no other seat sees until all have chosen
    by: int | None = None  # for a step that is no decision of the seat to move: its seat, or NONE for the host
    moves: Memo[Values, Move] = Factory(
        lambda self: Memo(lambda values: Move(self, values), _CACHED_MOVES), takes_self=True
    )

    @property
    def usage(self) -> str:
        return " ".join([self.name, *((each.kind if each.zone else each.name).upper() for each in self.choices)])

    def pool(self, number: int, state: State, seat: int, values: Values) -> Values:
        """What a choice is made among, given the move's values."""
        return self.choices[number].among(state, seat, *values[:number])

    def wording(self, values: Values) -> Wording:
        deck = self.names.deck
        args: list[Argument] = []
        cards: tuple[Card, ...] = ()
        for choice, value in zip(self.choices, values, strict=True):
            if choice.zone is None:
                args.append(choice.words[value] if choice.words else value)
            else:
                named = deck.public(value if choice.shape else (value,))
                args.append(named if choice.shape else named[0])
                cards += named
        return Wording(self.name, cards, tuple(args))

    def text(self, values: Values) -> str:
        words, ending = [self.name], []
        if self.by is not None:
            words.insert(0, "host:" if self.by == NONE else f"seat {self.by}:")
        for choice, value in zip(self.choices, values, strict=True):
            if choice.shape is None:
                words.append(choice.words[value] if choice.words else str(value))
            else:
                words.append(written(self.names.deck, value))
                ending = ["as", self.names.words("shape")[value.shape]] if choice.shape.is_ambiguous(value) else []
        return " ".join(words + ending)


def in_pieces(game: typed.CheckedGame, move: typed.CheckedMove, ask: typed.CheckedAsk | None) -> bool:
    """Whether the kernel needs the move's `legal` and `act`: to try it ahead, hold it back, or make it out of turn."""
    return ask.at_once if ask else move.timing != "turn" or bool(game.duties)


@frozen(eq=False, repr=False)
class Menu:
    """The moves among which a seat chooses: on its turn, or at one ask."""

    rules: tuple[MoveRule, ...]
    listing: Callable[[State, int], tuple[Move, ...]]
    ask: typed.CheckedAsk | None = None


@frozen(eq=False, repr=False)
class Program:
    game: typed.CheckedGame
    names: Names
    flow: Flow
    zones: dict[str, Zone]
    variables: dict[typed.Variable, int]  # the first slot of each
    move_names: dict[str, str]  # from each way to write a move's name to the way that it is printed
    turn: Menu
    asks: tuple[Menu, ...]
    prompts: Callable[[State, int], list[str]]
    any_suits: bool
    points: tuple[int, ...]
    split_shape: Shape | None  # the first shape that live rules split a hand into
    unmetered_steps: int  # a bound on what a move and the listing after it take outside their loops
    source: str
    any_time: tuple[MoveRule, ...] = ()  # They are on the menus too.
    signals: tuple[MoveRule, ...] = ()
    wilds: Wilds | None = None
    places: PlaceIndex = Factory(
        lambda self: PlaceIndex(self.flow.zones, self.variables, self.game.players[-1]), takes_self=True
    )
    # What each function of the program gives, for the layers above to work out once.
    once: Memo[Callable[["Program"], Any], Any] = field(
        init=False, default=Factory(lambda self: Memo(lambda work: work(self), _WORKS), takes_self=True)
    )

    @property
    def move_rules(self) -> dict[str, MoveRule]:
        """One for each move that can come up, by name."""
        return {rule.name: rule for menu in (self.turn, *self.asks) for rule in menu.rules} | {
            rule.name: rule for rule in self.turn.rules
        }

    def place(self, key: str) -> tuple[Zone, int]:
        """The inverse of `Zone.key`."""
        return self.places.by_key[key]

    def deck_now(self, state: State) -> Deck:
        return self.wilds.deck(state) if self.wilds else self.game.deck

    def menu(self, state: State) -> Menu:
        return self.asks[state[ASKS][0].site] if state[ASKS] else self.turn
