"""Spreading a plan over workers. Games are taken in order, whoever plays them and whenever they finish."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager, suppress
from itertools import islice

from shedding.lab.entrants import GREEDY, RANDOM
from shedding.lab.ledger import Ledger
from shedding.lab.plan import BadPlan, Plan, check_count
from shedding.lab.playing import Tally, tallies
from shedding.model.errors import SheddingError
from shedding.model.text import printable

try:
    from shedding.lab import pool
except ImportError:
    _HAS_PROCESSES = False
else:
    _HAS_PROCESSES = True

Progress = Callable[[int, int], None]
Played = Generator[tuple[Tally, ...], None, None]
_BATCH, _BATCHES_AHEAD = 10, 512
_MOST_WORKERS = 61 if os.name == "nt" else _BATCHES_AHEAD


def run(plan: Plan, jobs: int | None, executor: Executor | None, progress: Progress | None) -> list[Ledger]:
    """A ledger for each rule set. After Ctrl-C they hold the games up to the first that was unfinished."""
    ledgers = [Ledger() for _ in plan.sides]
    try:
        with closing(_played(plan, jobs, executor)) as games:
            for game in games:
                for ledger, tally in zip(ledgers, game, strict=True):
                    ledger.add(tally)
                if progress:
                    progress(ledgers[-1].games, plan.games)
    except KeyboardInterrupt:
        if not ledgers[-1].games:
            raise
        ledgers[0].keep(ledgers[-1].games)
    return ledgers


def _played(plan: Plan, jobs: int | None, executor: Executor | None) -> Played:
    if executor is not None:
        if jobs is not None:
            raise BadPlan("Give `jobs` or `executor`, not both: an executor has its own workers.")
        if not callable(getattr(executor, "submit", None)):
            raise BadPlan(f"`executor` is a concurrent.futures.Executor, not {type(executor).__name__}.")
        if _HAS_PROCESSES and (obstacle := _obstacle(plan, executor)):
            raise BadPlan(obstacle)
        yield from _on_executor(plan, executor)
        return
    if own := _own_pool(plan, jobs):
        with own:
            if not (obstacle := _obstacle(plan, own)):
                yield from _on_executor(plan, own)
                return
        if jobs is not None:
            raise BadPlan(obstacle)
    for number in range(plan.games):
        yield tallies(plan, number, _checkpoint)


def _own_pool(plan: Plan, jobs: int | None) -> Executor | None:
    """None if the games are to be played in this process."""
    jobs = _cores() if jobs is None else jobs
    check_count("jobs", jobs)
    workers = len(list(islice(_batches(plan), min(jobs, _MOST_WORKERS))))
    if workers == 1 or not _HAS_PROCESSES:
        return None
    try:
        return pool.Pool(workers)
    except (OSError, NotImplementedError):
        return None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(plan: Plan) -> Iterator[range]:
    size = max(1, _BATCH // plan.rounds) if set(plan.bots) <= {RANDOM, GREEDY} else 1
    return (range(start, min(start + size, plan.games)) for start in range(0, plan.games, size))


def _obstacle(plan: Plan, executor: Executor) -> str | None:
    with _failures_named():
        return pool.obstacle(executor, plan.entrants)


def _on_executor(plan: Plan, executor: Executor) -> Played:
    waiting: deque[Future[list[tuple[Tally, ...]]]] = deque()
    batches = _batches(plan)
    try:
        with _failures_named():
            while True:
                for batch in islice(batches, _BATCHES_AHEAD - len(waiting)):
                    waiting.append(executor.submit(_play_batch, plan, batch))
                if not waiting:
                    return
                yield from waiting[0].result()
                waiting.popleft()
    finally:
        for future in reversed(waiting):
            with suppress(Exception):  # A lost cluster cannot be told, and that is not the error to report.
                future.cancel()


@contextmanager
def _failures_named() -> Iterator[None]:
    try:
        yield
    except SheddingError:
        raise
    except Exception as error:
        raise SheddingError(printable(f"The workers failed with {type(error).__name__}: {error}")) from error


def _play_batch(plan: Plan, numbers: range) -> list[tuple[Tally, ...]]:
    played = []
    for number in numbers:
        _checkpoint()
        played.append(tallies(plan, number, _checkpoint))
    return played


def _checkpoint() -> None:
    if _HAS_PROCESSES:
        pool.checkpoint()
