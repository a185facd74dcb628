"""Opening, keeping and closing tables."""

from copy import copy as copied
from typing import Annotated, TypedDict, Unpack

from shedding import replay as replayed
from shedding import restore as restored
from shedding.adapters.rpc.data.parameters import (
    CardList,
    GameChoice,
    HouseRules,
    Players,
    PositionData,
    Positive,
    Reader,
    Seed,
    Settings,
    TableId,
    TableReference,
    TableSettings,
    Variables,
)
from shedding.adapters.rpc.declaring import method
from shedding.adapters.rpc.errors import BadRequest, ErrorCode, Findings, findings_of
from shedding.adapters.rpc.hall import OpenTable, ServerHall
from shedding.adapters.rpc.seating import seated
from shedding.engine.game import Game
from shedding.model import limits
from shedding.model.errors import RulesError, SaveError

_Stored = Annotated[str | list[str], "What `save` gave, or all that `records` has given, in order."]
_MaxSteps = Annotated[Positive | None, "Bounds the work of playing the moves again, in place of the usual budget."]


class TableSeats(TypedDict):
    names: list[str]
    people: Annotated[list[int], "The seats without a bot."]


class ReplayData(TableReference):
    last: Annotated[int, "The last step that `seek` can go to."]
    note: Annotated[str | None, "What a counterexample shows."]
    fault: Annotated[Findings | None, "How the rules fail after the last step, if they do."]


@method()
def new_game(
    hall: ServerHall,
    game: GameChoice,
    use: HouseRules = None,
    options: Settings = None,
    players: Players = None,
    seed: Seed = None,
    move_limit: Annotated[Positive | None, "Ends a round after so many moves. Null lifts the limit."] = (
        limits.DEFAULT_MOVE_LIMIT
    ),
    variables: Variables = None,
    stacked: Annotated[CardList | None, "The top of the shuffled pack, with the top card last."] = None,
    position: PositionData | None = None,
    **settings: Unpack[TableSettings],
) -> TableReference:
    """Open a table and deal its first round.

    By default it seats no bot and answers no question by itself. A server should give no `seed`.
    """
    rules = hall.rules(game, use, options)
    if position is None:
        return _opened(hall, rules.new_game(players, seed, move_limit, variables=variables, stacked=stacked), settings)
    if stacked is not None:
        raise BadRequest(ErrorCode.INVALID_PARAMS, "Give `stacked` or `position`, not both: a position has no deal.")
    laid_out = rules.position(players, variables=variables, seed=seed, move_limit=move_limit, **position)
    return _opened(hall, laid_out, settings)


@method()
def configure(hall: ServerHall, table: TableId, **settings: Unpack[TableSettings]) -> TableSeats:
    """Change a table's bots, names or other settings. Those that are left out stay."""
    entry = hall.entry(table)
    if settings:
        settings = entry.settings | settings
        hall.replace(table, OpenTable(seated(entry.table.game, settings), settings, entry.steps))
    return {"names": list(hall[table].names), "people": list(hall[table].people)}


@method(ErrorCode.FAULTY_SAVE)
def save(hall: ServerHall, table: TableId) -> str:
    """Give the whole match as text, for `restore`. It shows every card, so it is for the host alone."""
    return hall[table].game.save()


@method(ErrorCode.FAULTY_SAVE)
def records(
    hall: ServerHall, table: TableId, after: Annotated[str | None, "The last record that is stored, if any."] = None
) -> list[str]:
    """Give the short records that bring a store up to date, for `restore`. They are for the host alone."""
    return list(hall[table].game.records(after))


@method(ErrorCode.FAULTY_SAVE, ErrorCode.WRONG_CALL)
def restore(
    hall: ServerHall, save: _Stored, max_steps: _MaxSteps = None, **settings: Unpack[TableSettings]
) -> TableReference:
    """Open a table where a save left off.

    A save does not hold the table's settings, so give them again.
    """
    return _opened(hall, restored(save, max_steps), settings)


@method(ErrorCode.FAULTY_SAVE, ErrorCode.WRONG_CALL)
def replay(
    hall: ServerHall, save: _Stored, max_steps: _MaxSteps = None, **settings: Unpack[TableSettings]
) -> ReplayData:
    """Open a table at the start of a save or a counterexample, to step through with `seek`."""
    saved, steps, fault = replayed(save, max_steps), list[Game](), None
    try:
        for game in saved.steps():
            steps.append(game.copy())
    except SaveError as error:
        if not (steps and isinstance(error.__cause__, RulesError)):
            raise
        fault = findings_of(error.__cause__)
    table = hall.open(OpenTable(seated(steps[0].copy(), settings), settings, tuple(steps)))
    return {"table": table, "last": len(steps) - 1, "note": saved.note, "fault": fault}


@method()
def copy(hall: ServerHall, table: TableId) -> TableReference:
    """Open an independent table with the same settings and the same future."""
    entry = hall.entry(table)
    return {"table": hall.open(entry._replace(table=copied(entry.table)))}


@method()
def sample(
    hall: ServerHall, table: TableId, seat: Reader, seed: Seed = None, **settings: Unpack[TableSettings]
) -> TableReference:
    """Open a table at which this seat has the same view, and the cards that it does not know are dealt at random."""
    return _opened(hall, hall[table].game.view(seat).sample(seed), settings)


@method()
def tables(hall: ServerHall) -> list[int]:
    """List the open tables."""
    return hall.numbers()


@method()
def close(hall: ServerHall, table: TableId) -> None:
    """Forget a table. Its number is never used again."""
    hall.close(table)


def _opened(hall: ServerHall, game: Game, settings: TableSettings) -> TableReference:
    return {"table": hall.open(OpenTable(seated(game, settings), settings))}
