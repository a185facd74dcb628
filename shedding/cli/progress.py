"""A bar for the commands that play many rounds."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from shedding.language.linking.library import Reference
from shedding.model.text import printable
from shedding.validate import progress

_SECONDS_BEFORE_BAR = 0.5


@contextmanager
def progress_bar(game: Reference) -> Iterator[progress.Progress | None]:
    """A bar on standard error, which appears once a run has taken a while and is wiped at its end."""
    console = Console(stderr=True)
    if not (console.file.isatty() and console.is_interactive):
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
