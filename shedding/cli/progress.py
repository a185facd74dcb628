"""Bars for the commands that play many rounds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from shedding.language.linking.library import Reference
from shedding.model.text import printable
from shedding.validate import progress

_SECONDS_BEFORE_BAR = 0.5


@contextmanager
def progress_bar(game: Reference) -> Iterator[progress.Progress | None]:
    """A bar on standard error, which appears once a run has taken a while and is wiped at its end."""
    if (console := _screen()) is None:
        yield None
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, console=console, transient=True)
    task, started = bar.add_task(""), monotonic()

    def advance(label: str, done: int, total: int) -> None:
        bar.update(task, description=printable(f"{game}: {label}"), completed=done, total=total)
        if monotonic() - started > _SECONDS_BEFORE_BAR:
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()


@contextmanager
def games_bar(games: int) -> Iterator[Callable[[int, int], None] | None]:
    """The same for a number of games, with the time that is left."""
    if (console := _screen()) is None:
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


def _screen() -> Console | None:
    console = Console(stderr=True)
    return console if console.file.isatty() and console.is_interactive else None
