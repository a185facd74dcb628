"""Looking at a table. Each method that takes a seat gives only what that seat may know."""

from copy import copy
from typing import Annotated, Literal, TypedDict, cast

from shedding.adapters.rpc.data.parameters import BotChoice, CardList, MoveText, Ply, Reader, SeatNumber, TableId
from shedding.adapters.rpc.data.play import EventData, RefusalData, SentenceData, TraceStepData, ViewData
from shedding.adapters.rpc.declaring import method
from shedding.adapters.rpc.errors import ErrorCode
from shedding.adapters.rpc.hall import ServerHall
from shedding.adapters.rpc.schemas import Minimum
from shedding.adapters.rpc.seating import SteadyBot
from shedding.model.errors import IllegalMove
from shedding.model.traces import Trace
from shedding.present.data import LogLine, Offer, Offers, Scene
from shedding.present.narrator import Narrator


class HostView(TypedDict):
    zones: Annotated[dict[str, list[str]], "Every card, exactly once."]
    history: Annotated[list[str], "This round's moves."]


@method()
def view(
    hall: ServerHall,
    table: TableId,
    seat: Reader,
    history: Annotated[bool, "Without it the view is cheaper, and `known` goes only by the cards in sight."] = True,
) -> ViewData:
    """Give what a seat may know, with its legal moves."""
    return cast(ViewData, hall[table].game.view(seat, history=history).to_dict())


@method()
def events(
    hall: ServerHall,
    table: TableId,
    seat: Reader,
    since: Annotated[int, Minimum(0), "How many of this round's events to leave out."] = 0,
) -> list[EventData]:
    """Give this round's events as a seat saw them."""
    return [cast(EventData, each.to_dict()) for each in hall[table].game.events(seat, since)]


@method()
def scene(hall: ServerHall, table: TableId, seat: Reader) -> Scene:
    """Give what to draw for a seat, in its reader's words."""
    return hall[table].scene(seat)


@method()
def log(hall: ServerHall, table: TableId, seat: Reader) -> list[LogLine]:
    """Tell this round so far, with a line for each move."""
    return hall[table].log(seat)


@method()
def offers(
    hall: ServerHall,
    table: TableId,
    seat: SeatNumber,
    cards: Annotated[CardList | None, "The cards that the player has picked so far."] = None,
) -> Offers:
    """Give the moves that a selection of cards makes, and the cards that could join it."""
    return hall[table].offers(seat, cards or ())


@method()
def combinations(hall: ServerHall, table: TableId, seat: SeatNumber) -> dict[str, list[str]]:
    """Give a seat's legal moves that take a group of cards, by what the group's shape is called."""
    return {label: list(map(str, moves)) for label, moves in hall[table].combinations(seat).items()}


@method()
def has_new_chance(hall: ServerHall, table: TableId, seat: SeatNumber) -> bool:
    """Say whether the last step opened an any-time move to a seat that is not deciding."""
    hall[table].game.view(seat)  # It refuses a seat that the game lacks.
    return hall[table].has_new_chance(seat)


@method(ErrorCode.REFUSED)
def describe(hall: ServerHall, table: TableId, move: MoveText, seat: SeatNumber) -> Offer:
    """Give the offer that `play` would take a text for."""
    return hall[table].describe(seat, move)


@method()
def why_not(hall: ServerHall, table: TableId, move: MoveText, seat: SeatNumber, ply: Ply = None) -> RefusalData | None:
    """Give the refusal that `play` would give, or null."""
    try:
        copy(hall[table]).play(seat, move, ply)
    except IllegalMove as refused:
        return cast(RefusalData, refused.refusal.to_dict())
    return None


@method(ErrorCode.REFUSED)
def why(hall: ServerHall, table: TableId, move: MoveText, seat: SeatNumber) -> list[TraceStepData]:
    """List the rules that decide what a move does, as far as this seat can know."""
    return _steps(hall[table].why(seat, move))


@method()
def hint(hall: ServerHall, table: TableId, seat: SeatNumber) -> Offer:
    """Give the offer that the bot `search` would choose from this seat's view."""
    return hall[table].hint(seat)


@method()
def choose(hall: ServerHall, table: TableId, seat: SeatNumber, bot: BotChoice) -> str:
    """Give the move that a bot would make from this seat's view. It is not made."""
    game = hall[table].game
    return str(SteadyBot(bot, game).choose(game.view(seat)))


@method()
def tell(hall: ServerHall, table: TableId, seat: Reader, sentence: SentenceData) -> str:
    """Word a sentence from a view or an event for a reader, with the table's names and translations."""
    return _narrator(hall, table, seat).tell(sentence)


@method()
def label(
    hall: ServerHall,
    table: TableId,
    category: Literal["rank", "suit", "card", "zone", "var", "move", "shape", "word"],
    name: str,
) -> str:
    """Say what a part of the game is called, in the table's language."""
    return _narrator(hall, table, None).label(category, name)


@method()
def host_view(hall: ServerHall, table: TableId) -> HostView:
    """Give every card's place, and this round's moves. It is for the host alone."""
    game = hall[table].game
    zones = {key: list(map(str, cards)) for key, cards in game.zones().items()}
    return {"zones": zones, "history": list(map(str, game.history))}


@method(ErrorCode.REFUSED)
def trace(hall: ServerHall, table: TableId, move: Annotated[str, "In notation."]) -> list[TraceStepData]:
    """List the rules that a move would run. It shows hidden cards, so it is for the host alone."""
    return _steps(hall[table].game.trace(move))


def _narrator(hall: ServerHall, table: int, seat: int | None) -> Narrator:
    hall[table].game.view(seat)  # It refuses a seat that the game lacks.
    return hall[table].narrator(seat)


def _steps(steps: Trace) -> list[TraceStepData]:
    return [
        {
            "kind": step.kind,
            "name": step.name,
            "file": step.file,
            "line": step.line,
            "outcome": step.outcome,
            "values": [{"text": text, "value": value} for text, value in step.values],
            "depth": step.depth,
            "text": str(step),
        }
        for step in steps
    ]
