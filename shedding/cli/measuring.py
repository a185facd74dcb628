"""What `simulate` and `compare` share: their flags, the run, and its output."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from shedding.cli import status
from shedding.cli.options import Command, json_option
from shedding.cli.saving import read_save, taken, write_file
from shedding.cli.terminal import Terminal
from shedding.engine.rules import Rules
from shedding.lab import running, wording
from shedding.lab.cluster import dask_executor
from shedding.lab.extras import required
from shedding.lab.plan import GAMES, MOVE_LIMIT, STRONG_BOT, BadPlan, chosen_seed
from shedding.lab.report import OPENING, page
from shedding.lab.results import Comparison, Simulation
from shedding.model.errors import SheddingError
from shedding.model.text import printable, quoted

_MOST_CHANGES_WITH_TEXT = 12


def lab_options(command: Command) -> Command:
    def count(name: str, default: int | None, help: str, least: int = 1) -> Callable[[Command], Command]:
        return click.option(name, type=click.IntRange(min=least), default=default, metavar="N", help=help)

    bots = "Who plays: random, greedy, search or search:ITERATIONS.  [default: greedy]"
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
        _check_extra("report")
        _check_writable(report)
    if scheduler is not None:
        _check_extra("dask")
    counts = players if isinstance(players, tuple) else (players,)
    for count in counts[1:]:
        for rules in sides:
            rules.new_game(count, seed=0)  # If the pack is too small, say so before the other counts are played.
    flags["seed"] = chosen_seed() if seed is None else seed
    try:
        workers = nullcontext() if scheduler is None else dask_executor(scheduler)
        with workers as executor, _progress_bar(flags["games"] * len(counts)) as progress:
            outcomes, interrupted = _outcomes(partial(experiment, *sides, executor=executor, **flags), counts, progress)
    except BadPlan as error:
        raise click.UsageError(str(error)) from None
    try:
        if as_json:
            data = [outcome.to_dict() for outcome in outcomes]
            click.echo(json.dumps(data if isinstance(players, tuple) else data[0], indent=2))
        else:
            _print_all(Terminal(), outcomes)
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


def _check_writable(path: Path) -> None:
    """An earlier report may be written over. Nothing else may."""
    folder, problem = path.resolve().parent, ""
    if not folder.is_dir():
        problem = f"There is no folder {quoted(path.parent)}."
    elif not os.access(folder, os.W_OK):
        problem = f"The folder {quoted(path.parent)} cannot be written to."
    elif path.exists() and not (path.is_file() and _is_disposable(read_save(path))):
        problem = f"{quoted(path)} already exists, and is no report. Choose another name."
    if problem:
        raise click.BadParameter(problem, param_hint="'--report'")


def _is_disposable(content: bytes) -> bool:
    # A report that was written on Windows may have its line ends.
    return not content or content.replace(b"\r\n", b"\n").startswith(OPENING.encode())


def _write_report(path: Path, html: str) -> None:
    if aside := write_file(path, html.encode(), _is_disposable, private=False):
        raise taken(path, f"The report is in {aside}.")
    click.echo(printable(f"Wrote {path}"), err=True)


@contextmanager
def _progress_bar(games: int) -> Iterator[running.Progress | None]:
    console = Console(stderr=True)
    if not (console.file.isatty() and console.is_interactive):
        yield None
        return
    columns = "Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # Without auto_refresh there is no drawing thread, which could hold a lock as the workers are forked.
    with Progress(*columns, console=console, transient=True, auto_refresh=False) as bar:
        task, drawn = bar.add_task("", total=games), 0.0

        def advance(done: int, _total: int) -> None:
            nonlocal drawn
            if bar.get_time() - drawn > 0.1:
                drawn = bar.get_time()
                bar.update(task, completed=done, refresh=True)

        yield advance


def _print_all(terminal: Terminal, outcomes: Sequence[wording.Outcome]) -> None:
    for number, outcome in enumerate(outcomes):
        if number:
            terminal.say()
        _print(terminal, outcome)
    if len(outcomes) > 1:
        _print_table(terminal, wording.overview(outcomes))


def _print(terminal: Terminal, outcome: wording.Outcome) -> None:
    terminal.say(wording.title(outcome), "bold")
    terminal.say(wording.setting(outcome))
    if isinstance(outcome, Comparison):
        _print_changes(terminal, outcome)
    for table in wording.tables(outcome):
        _print_table(terminal, table)
    if isinstance(outcome, Comparison):
        terminal.heading("What that does to play")
        sentence, effects = wording.verdict(outcome)
        terminal.say(sentence)
        for effect in effects:
            terminal.say(f"* {effect}")
    for note in outcome.notes:
        terminal.say()
        terminal.say(note, "yellow")


def _print_changes(terminal: Terminal, comparison: Comparison) -> None:
    terminal.heading("How the second rules differ")
    if not comparison.rule_changes:
        terminal.say(wording.SAME_RULES)
    for change in comparison.rule_changes:
        terminal.say(change.text)
        if len(comparison.rule_changes) <= _MOST_CHANGES_WITH_TEXT:
            for line in wording.changed_lines(change):
                terminal.say(f"  {line}", {"+": "green", "-": "red"}.get(line[0], "dim"), wrap=False)


def _print_table(terminal: Terminal, table: wording.Grid) -> None:
    terminal.heading(table.title)
    terminal.say(table.caption, "dim")
    rows = [wording.Row(table.heads), *table.rows] if "Estimate" not in table.heads else table.rows
    lines = [[printable(cell) for cell in row.cells] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for row, (label, *cells) in zip(rows, lines, strict=True):
        numbers = "  ".join(cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        line = f"{label}{' ' * (widths[0] - cell_len(label))}  {numbers}"
        terminal.say(line.rstrip(), "bold" if row.marked else "", wrap=False)
