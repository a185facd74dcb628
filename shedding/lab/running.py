"""Spreading a plan over workers. Games are taken in order, whoever plays them and whenever they finish."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import closing, suppress
from itertools import islice
from multiprocessing.synchronize import Event

from shedding.lab.ledger import Ledger
from shedding.lab.plan import BadPlan, Plan, check_count
from shedding.lab.playing import Tally, tallies
from shedding.model.errors import SheddingError
from shedding.model.text import printable

Progress = Callable[[int, int], None]
Played = Generator[tuple[Tally, ...], None, None]
_BATCH, _BATCHES_AHEAD = 10, 512
_MOST_WINDOWS_WORKERS = 61
_given_up: Event | None = None  # set only in the processes of our own pool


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
        return _on_executor(plan, executor)
    if jobs is None:
        # A daemon process may have no children.
        jobs = 1 if multiprocessing.current_process().daemon else _cores()
    check_count("jobs", jobs)
    workers = len(list(islice(_batches(plan), min(jobs, _MOST_WINDOWS_WORKERS if os.name == "nt" else _BATCHES_AHEAD))))
    if workers == 1:
        return (tallies(plan, number, _checkpoint) for number in range(plan.games))
    return _on_own_pool(plan, workers)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(plan: Plan) -> Iterator[range]:
    size = max(1, _BATCH // plan.rounds) if set(plan.bots) <= {"random", "greedy"} else 1
    return (range(start, min(start + size, plan.games)) for start in range(0, plan.games, size))


def _on_own_pool(plan: Plan, workers: int) -> Played:
    given_up = multiprocessing.Event()
    with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(given_up,)) as pool:
        try:
            yield from _on_executor(plan, pool)
        finally:
            given_up.set()


def _on_executor(plan: Plan, executor: Executor) -> Played:
    waiting: deque[Future[list[tuple[Tally, ...]]]] = deque()
    batches = _batches(plan)
    try:
        while True:
            for batch in islice(batches, _BATCHES_AHEAD - len(waiting)):
                waiting.append(executor.submit(_play_batch, plan, batch))
            if not waiting:
                return
            yield from waiting[0].result()
            waiting.popleft()
    except SheddingError:
        raise
    except Exception as error:
        raise SheddingError(printable(f"The workers failed with {type(error).__name__}: {error}")) from error
    finally:
        for future in reversed(waiting):
            with suppress(Exception):  # A lost cluster cannot be told, and that is not the error to report.
                future.cancel()


def _play_batch(plan: Plan, numbers: range) -> list[tuple[Tally, ...]]:
    played = []
    for number in numbers:
        _checkpoint()
        played.append(tallies(plan, number, _checkpoint))
    return played


def _checkpoint() -> None:
    if _given_up is not None and _given_up.is_set():
        raise SheddingError("The run was given up.")


def _start_worker(given_up: Event) -> None:
    global _given_up
    _given_up = given_up
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A terminal sends Ctrl-C to the workers too.
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
