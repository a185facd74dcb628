"""Changing a table. Each method says where that leaves it."""

from typing import Annotated, Any, TypedDict

from shedding.adapters.rpc.data.parameters import (
    GameChoice,
    HouseRules,
    MoveText,
    Ply,
    Positive,
    Reader,
    SeatNumber,
    Settings,
    TableId,
    Variables,
)
from shedding.adapters.rpc.declaring import method
from shedding.adapters.rpc.errors import ErrorCode
from shedding.adapters.rpc.hall import ServerHall
from shedding.adapters.rpc.schemas import Minimum
from shedding.model.errors import SheddingError
from shedding.present.table import Table

_Mover = Annotated[int, Minimum(0), "Who moves. If it is left out, whoever decides."]
_WHOEVER_DECIDES: Any = None  # Null itself is refused, so that a spectator's request cannot move for a player.


class TableStatus(TypedDict):
    round: int
    ply: int
    to_move: Annotated[int | None, "Null once the round is over."]
    waiting_for: Annotated[
        int | None,
        "The person who must decide; null if `advance` has a move to make, or the round is over. "
        "With `skip_declines` it tells who had a choice, so it is for the host alone.",
    ]
    round_over: bool
    match_over: bool


class Advance(TableStatus):
    moves: Annotated[int, "How many were made."]


@method()
def status(hall: ServerHall, table: TableId) -> TableStatus:
    """Say whose move it is, and whether the round or the match is over."""
    return _status(hall[table])


@method(ErrorCode.REFUSED)
def play(
    hall: ServerHall, table: TableId, move: MoveText, seat: _Mover = _WHOEVER_DECIDES, ply: Ply = None
) -> TableStatus:
    """Make a move, or an any-time move out of turn.

    Give `seat` and `ply`, so that a move which comes late or twice is refused. Bots do not answer until `advance`.
    """
    at = hall[table]
    at.play(_mover(at, seat), move, ply)
    return _status(at)


@method(ErrorCode.REFUSED)
def play_default(hall: ServerHall, table: TableId, seat: _Mover = _WHOEVER_DECIDES, ply: Ply = None) -> TableStatus:
    """Make the passive move that is the view's `default_move`, as for a time-out."""
    at = hall[table]
    # Without one it is not this seat's move, and the refusal of no move at all says so.
    mover = _mover(at, seat)
    at.play(mover, at.game.view(mover).default_move or "", ply)
    return _status(at)


@method()
def advance(hall: ServerHall, table: TableId, limit: Annotated[Positive, "The most moves to make."] = 1) -> Advance:
    """Make moves that need no person: bots' moves, and declines if the table skips them.

    It also stops after a move that opens an any-time move to a person.
    """
    at, moves = hall[table], 0
    while moves < limit and not (moves and any(map(at.has_new_chance, at.people))) and at.advance():
        moves += 1
    return {**_status(at), "moves": moves}


@method()
def undo(
    hall: ServerHall, table: TableId, seat: Annotated[Reader, "Null takes back the last `leave` or `signal`."]
) -> TableStatus:
    """Take back a person's last decision in this round, and every move since."""
    hall[table].undo(seat)
    return _status(hall[table])


@method()
def take_back(hall: ServerHall, table: TableId) -> TableStatus:
    """Take back this round's last step, whoever made it: a move, a forfeit, a signal or a player's leaving."""
    hall[table].game.undo()
    return _status(hall[table])


@method()
def next_round(
    hall: ServerHall,
    table: TableId,
    game: Annotated[GameChoice | None, "Other rules to go on under. By default, the table's own."] = None,
    use: HouseRules = None,
    options: Settings = None,
    variables: Variables = None,
) -> TableStatus:
    """Deal the next round."""
    rules = hall.rules({"table": table} if game is None else game, use, options)
    hall[table].next_round(rules=rules, variables=variables)
    return _status(hall[table])


@method(ErrorCode.REFUSED)
def leave(hall: ServerHall, table: TableId, seat: SeatNumber) -> TableStatus:
    """Take a player out of the match. The others play on."""
    hall[table].leave(seat)
    return _status(hall[table])


@method(ErrorCode.REFUSED)
def forfeit(hall: ServerHall, table: TableId, seat: SeatNumber) -> TableStatus:
    """End the round with this seat last."""
    hall[table].game.forfeit(seat)
    return _status(hall[table])


@method(ErrorCode.REFUSED)
def signal(hall: ServerHall, table: TableId, name: Annotated[str, "The move's name."]) -> TableStatus:
    """Make one of the rules' host moves."""
    hall[table].signal(name)
    return _status(hall[table])


@method()
def seek(
    hall: ServerHall, table: TableId, step: Annotated[int, Minimum(0), "From 0 to the replay's `last`."]
) -> TableStatus:
    """Put a table that `replay` opened at a step of its save. Each deal and each move is a step."""
    at, _, steps = hall.entry(table)
    if not steps:
        raise SheddingError(f"Table {table} was not opened by `replay`, so it has no steps.")
    if step >= len(steps):
        raise SheddingError(f"There is no step {step}: the steps are 0 to {len(steps) - 1}.")
    at.game = steps[step].copy()
    return _status(at)


def _mover(table: Table, seat: int | None) -> int:
    return (table.game.to_move or 0) if seat is None else seat


def _status(table: Table) -> TableStatus:
    game = table.game
    return {
        "round": game.round,
        "ply": game.ply,
        "to_move": game.to_move,
        "waiting_for": table.waiting_for,
        "round_over": game.is_over,
        "match_over": game.match_over,
    }
