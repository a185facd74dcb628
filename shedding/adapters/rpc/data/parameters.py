"""What several methods take."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from shedding.adapters.rpc.schemas import Minimum

TableId = Annotated[int, "The table's number."]
SeatNumber = Annotated[int, Minimum(0), "A seat, counting from 0."]
Reader = Annotated[Annotated[int, Minimum(0)] | None, "A seat, counting from 0; or null for a spectator."]
Ply = Annotated[int | None, "If given, the move is refused unless the round is at this ply."]
MoveText = Annotated[str, "Such as `beat 5C 5D`: one of a view's moves, an offer's `text`, or what a person typed."]
Players = Annotated[int | None, "The number of seats. By default, the fewest that the rules allow."]
Seed = Annotated[int | str | None, "Makes chance repeatable. By default it is random."]
Positive = Annotated[int, Minimum(1)]
CardList = list[str] | str
Variables = Annotated[dict[str, Any] | None, "Values by name, written as in a view, to be set before the deal."]


class RuleText(TypedDict):
    """A rule file given as text. It may build on bundled names only."""

    text: str
    name: NotRequired[Annotated[str, "What findings call it, and the prefix of a house rule's options."]]


class TableReference(TypedDict):
    table: TableId


GameChoice = Annotated[
    str | RuleText | TableReference,
    "A bundled name, a path that ends in `.shed`, a text, or a table whose present rules are meant.",
]
HouseRules = Annotated[list[str | RuleText] | None, "House rules to add: bundled names, paths or texts."]
Settings = Annotated[dict[str, bool | int | str | list[int | str]] | None, "Options' values, by name."]


class PositionData(TypedDict, total=False):
    """Cards laid out by hand, in place of a deal. The others go, shuffled, under those in `rest`."""

    zones: Annotated[dict[str, CardList], "Cards by zone's key, such as `hand[0]`."]
    to_move: SeatNumber
    rest: Annotated[str | None, "A zone's key. By default, the first zone."]


BotName = Literal["random", "greedy", "search"]
BotLevel = Literal["easy", "normal", "hard"]


class BotSettings(TypedDict):
    """A bot's choice depends only on these, its view, and the round and ply. Only `search` takes a budget."""

    name: BotName
    level: NotRequired[BotLevel | None]
    iterations: NotRequired[Positive | None]
    seed: NotRequired[Annotated[int | str | None, "By default, a hash of the match's seed."]]


BotChoice = BotName | BotSettings


class TranslationsData(TypedDict):
    """A gettext catalogue."""

    messages: Annotated[dict[str, str | list[str]], "For each `msgid`, its translation or its plural forms."]
    plural: NotRequired[Annotated[str, "The formula that picks a form. By default, `n != 1`."]]


class TableSettings(TypedDict, total=False):
    bots: Annotated[list[BotChoice | None] | None, "By seat, with null for a person. By default there are none."]
    names: Annotated[list[str | None] | None, "By seat. A seat without one is given a colour."]
    translations: TranslationsData | None
    skip_declines: Annotated[
        bool | None,
        "Whether `advance` answers for a person whose only move is `decline`. Null: if they are alone. Default: false.",
    ]
    open_cards: Annotated[bool, "Whether a spectator's scene and log show every card. Default: false."]
