"""Measuring how rule sets play."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor

from shedding.bots import Bot
from shedding.engine.internals import recipe_of
from shedding.engine.rules import Rules, load
from shedding.lab.plan import GAMES, MOVE_LIMIT, STRONG_BOT, planned
from shedding.lab.results import Comparison, Simulation, comparison_of, simulation_of
from shedding.lab.running import Progress, run
from shedding.language.linking.library import Reference
from shedding.model.options import OptionValue


def simulate(
    game: Reference | Rules,
    use: Iterable[Reference] = (),
    options: Mapping[str, OptionValue] | None = None,
    *,
    players: int | None = None,
    seed: int | str | None = None,
    games: int = GAMES,
    rounds: int = 1,
    bots: str | Bot | Sequence[str | Bot] = "greedy",
    skill: int | None = None,
    strong: str | Bot = STRONG_BOT,
    move_limit: int = MOVE_LIMIT,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play many games between bots. After Ctrl-C it returns what it has measured, marked `interrupted`."""
    plan = planned((_rules(game, use, options),), players, seed, games, rounds, bots, skill, strong, move_limit)
    return simulation_of(plan, run(plan, jobs, executor, progress))


def compare(
    first: Reference | Rules,
    second: Reference | Rules,
    use: Iterable[Reference] = (),
    options: Mapping[str, OptionValue] | None = None,
    *,
    players: int | None = None,
    seed: int | str | None = None,
    games: int = GAMES,
    rounds: int = 1,
    bots: str | Bot | Sequence[str | Bot] = "greedy",
    skill: int | None = None,
    strong: str | Bot = STRONG_BOT,
    move_limit: int = MOVE_LIMIT,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play the same seeds under two rule sets. `use` and `options` apply to the second."""
    sides = _rules(first, (), None), _rules(second, use, options)
    plan = planned(sides, players, seed, games, rounds, bots, skill, strong, move_limit)
    return comparison_of(plan, run(plan, jobs, executor, progress))


def _rules(game: Reference | Rules, use: Iterable[Reference], options: Mapping[str, OptionValue] | None) -> Rules:
    if not isinstance(game, Rules):
        return load(game, use, options)
    return Rules(recipe_of(game).changed(use, options)) if use or options else game
