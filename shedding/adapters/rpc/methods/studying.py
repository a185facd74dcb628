"""Checking, explaining and measuring rules. The code for each is imported only when it is asked for."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, TypedDict, Unpack, cast

import shedding
from shedding.adapters.rpc.data.findings import (
    ComparisonData,
    DiagnosticData,
    ExplanationData,
    ReportData,
    SimulationData,
)
from shedding.adapters.rpc.data.parameters import GameChoice, HouseRules, Players, Positive, Seed, Settings
from shedding.adapters.rpc.declaring import method
from shedding.adapters.rpc.hall import ServerHall
from shedding.adapters.rpc.schemas import Minimum
from shedding.model.errors import RulesError

_Progress = Callable[[str, int, int], None] | None


class CheckSettings(TypedDict, total=False):
    players: Annotated[int | list[int] | None, "The player counts to check. By default, all."]
    seed: Annotated[int, "Chooses the playouts. Default: 0."]
    static: Annotated[bool, "Only read the rules."]
    examples: Annotated[bool, "Stop before the playouts."]
    mutate: Annotated[bool, "Name the lines that can be broken without an example noticing."]
    prove: Annotated[bool, "Also search every deal and move of a shrunk game."]


class LabSettings(TypedDict, total=False):
    players: Players
    seed: Seed
    games: Annotated[Positive, "Default: 1,000."]
    rounds: Annotated[Positive, "In each game. Default: 1."]
    bots: Annotated[str | list[str], "`random`, `greedy`, `search` or `search:BUDGET`. Default: `greedy`."]
    skill: Annotated[Annotated[int, Minimum(0)] | None, "Rounds for each test of skill."]
    strong: Annotated[str, "The bot that meets `greedy` in that test."]
    move_limit: Annotated[Positive, "Default: 1,000."]


@method()
def check(
    hall: ServerHall,
    game: GameChoice,
    use: HouseRules = None,
    options: Settings = None,
    progress: _Progress = None,
    **settings: Unpack[CheckSettings],
) -> ReportData:
    """Look for faults in a game or a house rule. They are the result, not an error."""
    from shedding.validate import Report, check_recipe

    try:
        report = check_recipe(hall.rules.recipe(game, use, options), progress=progress, **settings)
    except RulesError as error:
        report = Report(error.diagnostics)
    return {"ok": report.ok, "diagnostics": [cast(DiagnosticData, each.to_dict()) for each in report.diagnostics]}


@method()
def explain(
    hall: ServerHall,
    game: GameChoice,
    use: HouseRules = None,
    options: Settings = None,
    players: Annotated[int | None, "Look only at this player count."] = None,
    seed: Annotated[int, "Chooses the positions."] = 0,
    progress: _Progress = None,
) -> ExplanationData:
    """Show the situations in which a house rule changes play: the last in `use`, or else the one given as `game`."""
    from shedding.validate.explain import explain_recipe

    found = explain_recipe(hall.rules.recipe(game, use, options), players, seed, progress)
    return cast(ExplanationData, found.to_dict())


@method()
def simulate(
    hall: ServerHall,
    game: GameChoice,
    use: HouseRules = None,
    options: Settings = None,
    progress: _Progress = None,
    **settings: Unpack[LabSettings],
) -> SimulationData:
    """Measure a game over many rounds between bots."""
    return cast(
        SimulationData, _measured(partial(shedding.simulate, hall.rules(game, use, options)), settings, progress)
    )


@method()
def compare(
    hall: ServerHall,
    first: GameChoice,
    game: GameChoice,
    use: HouseRules = None,
    options: Settings = None,
    progress: _Progress = None,
    **settings: Unpack[LabSettings],
) -> ComparisonData:
    """Measure how `game`, with its house rules and options, differs from `first` over the same seeds."""
    run = partial(shedding.compare, hall.rules(first), hall.rules(game, use, options))
    return cast(ComparisonData, _measured(run, settings, progress))


def _measured(run: Callable[..., Any], settings: LabSettings, progress: _Progress) -> Any:
    found = run(**settings, jobs=1, progress=progress and partial(progress, "games"))
    if found.interrupted:  # Ctrl-C was meant for the whole server.
        raise KeyboardInterrupt
    return found.to_dict()
