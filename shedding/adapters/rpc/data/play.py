"""Views, events, refusals and sentences, as their `to_dict` gives them."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict, cast

SeenCards = Annotated[list[str | None], "From bottom to top, with null for an unseen card."]


class NumberArgument(TypedDict):
    kind: Literal["player", "number"]
    value: int | None


class FlagArgument(TypedDict):
    kind: Literal["flag"]
    value: bool | int


class NameArgument(TypedDict):
    kind: Literal["card", "rank", "suit", "zone", "move", "shape", "word", "literal", "unseen"]
    value: str | None


class CardsArgument(TypedDict):
    kind: Literal["cards"]
    value: list[str | None]


class TextArgument(TypedDict):
    kind: Literal["text"]
    value: "SentenceData"


class ListArgument(TypedDict):
    kind: Literal["list", "and", "or"]
    value: "list[SentenceArgument]"


SentenceArgument = NumberArgument | FlagArgument | NameArgument | CardsArgument | TextArgument | ListArgument


class SentenceData(TypedDict):
    """`tell` words it for a reader."""

    id: Annotated[str, "Its template."]
    text: Annotated[str, "In English, with seats by number."]
    args: dict[str, SentenceArgument]


class RefusalData(TypedDict):
    """Why a move is not legal. `rule`, `file` and `line` name the requirement, where one refused it."""

    code: Literal[
        "round-over",
        "wrong-seat",
        "stale-ply",
        "not-a-move",
        "not-now",
        "bad-arguments",
        "not-a-choice",
        "not-held",
        "wrong-shape",
        "requirement",
        "ambiguous",
    ]
    message: str
    rule: str | None
    file: str | None
    line: int | None
    sentence: SentenceData


class ResultData(TypedDict):
    """How a round came out, by seat. Place 1 is best."""

    places: list[int]
    scores: list[int]
    reason: str
    truncated: Annotated[bool, "Whether the move limit ended it."]
    winners: list[int]
    payoffs: list[float]


class ZoneReadingData(TypedDict):
    shape: str | None
    rank: str | None
    faces: Annotated[list[str], "What each card stands for."]


class AskData(TypedDict):
    """A decision outside the normal turn."""

    seat: int
    moves: list[str]
    may_decline: bool


class ViewSentences(TypedDict):
    question: SentenceData | None
    prompts: list[SentenceData]


class KnownGroup(TypedDict):
    zones: list[str]
    cards: list[str]


class KnownData(TypedDict):
    """What the seat's events prove about cards that it cannot see now."""

    stacks: Annotated[dict[str, list[str | None]], "Zones with cards that are known by position."]
    cards: Annotated[list[KnownGroup], "Groups of cards, each with the zones that they may be in."]
    others: Annotated[list[str], "The zones where all the remaining cards may be."]
    clues: NotRequired[Annotated[list[dict[str, Any]], "The engine's own bookkeeping."]]


class ViewData(TypedDict):
    """What one seat may know. It is safe to send to that seat."""

    format: Literal[1]
    game: str
    move_limit: int | None
    seat: int | None
    players: int
    round: int
    ply: int
    to_move: int | None
    legal_moves: Annotated[list[str], "Empty unless this seat decides."]
    any_time_moves: list[str]
    default_move: Annotated[str | None, "A passive move, for a time-out."]
    question: str | None
    prompts: list[str]
    sentences: ViewSentences
    ask: AskData | None
    zones: dict[str, SeenCards]
    readings: dict[str, ZoneReadingData]
    shown: Annotated[dict[str, list[str]], "The zones that the rules show at the round's end."]
    variables: Annotated[dict[str, Any], "`schema` gives each one's kind."]
    players_out: list[int]
    players_gone: list[int]
    teams: list[list[int]]
    totals: list[int]
    standings: list[int]
    result: ResultData | None
    results: list[ResultData]
    match_over: bool
    match_winners: list[int]
    known: KnownData
    flow: Annotated[dict[str, Any], "The engine's own bookkeeping."]


_CHANGED_ZONES = Annotated[dict[str, SeenCards | None], "Only those that differ, with null for a pile that has gone."]
ViewChanges: Any = cast(Any, TypedDict)(
    "ViewChanges", ViewData.__annotations__ | {"zones": _CHANGED_ZONES}, total=False
)


class EventData(TypedDict):
    """Something that happened, as one seat saw it."""

    kind: Literal[
        "deal",
        "position",
        "cut",
        "move",
        "cards",
        "shuffle",
        "reveal",
        "say",
        "reverse",
        "skip",
        "out",
        "team",
        "signal",
        "leave",
        "end",
        "total",
        "eliminated",
    ]
    seat: int | None
    text: Annotated[str, "For a programmer's log."]
    source: str | None
    target: str | None
    zone: str | None
    cards: list[str | None]
    sentence: SentenceData
    quiet: Annotated[bool, "Whether a log for players leaves the sentence out."]
    remarks: list[SentenceData]
    changes: Annotated[ViewChanges, "On the last event of a step, the members of the view that it changed."]


class TraceValue(TypedDict):
    text: str
    value: str


class TraceStepData(TypedDict):
    """One rule that ran."""

    kind: str
    name: str
    file: str
    line: int
    outcome: str
    values: list[TraceValue]
    depth: int
    text: Annotated[str, "All of that, as a line."]
