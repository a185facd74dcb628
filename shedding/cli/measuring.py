"""What `simulate` and `compare` share: their flags, the run, and the file of its report."""

import json
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import click

from shedding.cli import status
from shedding.cli.figures import print_outcomes
from shedding.cli.options import Command, json_option
from shedding.cli.progress import games_bar
from shedding.cli.saving import check_replaceable, taken, write_file
from shedding.cli.terminal import Terminal
from shedding.engine.rules import Rules
from shedding.lab import running
from shedding.lab.cluster import dask_executor
from shedding.lab.extras import required
from shedding.lab.plan import GAMES, MOVE_LIMIT, STRONG_BOT, BadPlan, chosen_seed
from shedding.lab.report import OPENING, page
from shedding.lab.results import Comparison, Simulation
from shedding.model.errors import SheddingError
from shedding.model.text import printable


def lab_options(command: Command) -> Command:
    def count(name: str, default: int | None, help: str, least: int = 1) -> Callable[[Command], Command]:
        return click.option(name, type=click.IntRange(min=least), default=default, metavar="N", help=help)

    bots = "Who plays: random, greedy, search, search:LEVEL or search:ITERATIONS.  [default: greedy]"
    strong = f"Who meets greedy in the test of skill.  [default: {STRONG_BOT}]"
    html_file = click.Path(dir_okay=False, path_type=Path)
    options = (
        count("--games", GAMES, f"Games to play.  [default: {GAMES}]"),
        count("--rounds", 1, "Rounds in each game, unless its match is won sooner.  [default: 1]"),
        click.option("--bots", default="greedy", metavar="A,B", help=bots),
        count("--skill", None, "Rounds for each test of skill; 0 for none.  [default: up to a fifth of the games]", 0),
        click.option("--strong", default=STRONG_BOT, metavar="BOT", help=strong),
        count("--move-limit", MOVE_LIMIT, f"Cut a round short after this many moves.  [default: {MOVE_LIMIT}]"),
        count("--jobs", None, "Processes to use.  [default: one for each core]"),
        click.option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster."),
        click.option("--report", type=html_file, metavar="FILE.html", help="Also write a page with charts."),
        json_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


def measure(
    experiment: Callable[..., Simulation | Comparison],
    sides: Sequence[Rules],
    players: int | tuple[int, ...] | None,
    seed: int | None,
    as_json: bool,
    report: Path | None,
    scheduler: str | None,
    **flags: Any,
) -> None:
    if scheduler is not None and flags["jobs"] is not None:
        raise click.UsageError("A cluster has its own workers, so --jobs cannot go with --scheduler.")
    if report:
        check_replaceable(report, "report", _is_disposable)
        _check_extra("report")
    if scheduler is not None:
        _check_extra("dask")
    counts = players if isinstance(players, tuple) else (players,)
    for count in counts[1:]:
        for rules in sides:
            rules.new_game(count, seed=0)  # If the pack is too small, say so before the other counts are played.
    flags["seed"] = chosen_seed() if seed is None else seed
    try:
        workers = nullcontext() if scheduler is None else dask_executor(scheduler)
        with workers as executor, games_bar(flags["games"] * len(counts)) as progress:
            outcomes, interrupted = _outcomes(partial(experiment, *sides, executor=executor, **flags), counts, progress)
    except BadPlan as error:
        raise click.UsageError(str(error)) from None
    try:
        if as_json:
            data = [outcome.to_dict() for outcome in outcomes]
            click.echo(json.dumps(data if isinstance(players, tuple) else data[0], indent=2))
        else:
            print_outcomes(Terminal(), outcomes)
    finally:
        if report:  # A closed pipe should not cost the page.
            _write_report(report, page(*outcomes))
    click.get_current_context().exit(status.INTERRUPTED if interrupted else status.OK)


def _outcomes(
    experiment: Callable[..., Simulation | Comparison], counts: Sequence[int | None], progress: running.Progress | None
) -> tuple[list[Simulation | Comparison], bool]:
    """One for each player count as far as Ctrl-C, and whether that came."""
    outcomes: list[Simulation | Comparison] = []

    def advance(done: int, games: int) -> None:
        if progress:
            progress(len(outcomes) * games + done, len(counts) * games)

    try:
        for count in counts:
            outcomes.append(experiment(players=count, progress=advance))
            if outcomes[-1].interrupted:
                return outcomes, True
    except KeyboardInterrupt:
        if not outcomes:
            raise
        return outcomes, True
    return outcomes, False


def _check_extra(extra: str) -> None:
    try:
        required(extra)
    except SheddingError as error:
        raise click.UsageError(str(error)) from None


def _is_disposable(content: bytes) -> bool:
    """Only an earlier report may be written over. One that was written on Windows may have its line ends."""
    return content.replace(b"\r\n", b"\n").startswith(OPENING.encode())


def _write_report(path: Path, html: str) -> None:
    if aside := write_file(path, html.encode(), _is_disposable, private=False):
        raise taken(path, f"The report is in {aside}.")
    click.echo(printable(f"Wrote {path}"), err=True)
