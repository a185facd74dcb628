"""Worker processes on this machine. Importing this fails where Python has no processes, as under Pyodide."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from typing import ParamSpec, TypeVar

from shedding.lab.entrants import Entrant
from shedding.model.errors import SheddingError
from shedding.model.text import printable, quoted

Given = ParamSpec("Given")
Returned = TypeVar("Returned")
_NO_START = (
    "The worker processes could not start. They import your script, so call `simulate` and `compare` only "
    'under `if __name__ == "__main__":`, or give `jobs=1` to use no workers.'
)
_given_up: Event | None = None  # set only in our own workers


class Pool(ProcessPoolExecutor):
    """Its workers ignore Ctrl-C, which a terminal sends to them too. They stop with the run, or with this process."""

    def __init__(self, workers: int) -> None:
        """Raises OSError or NotImplementedError where processes cannot be had."""
        _leave_if_starting()
        # A fork server is the whole program's, and would pass on to all its children what `submit` does to Ctrl-C.
        context = multiprocessing.get_context("fork") if _forks() else multiprocessing.get_context("spawn")
        if multiprocessing.current_process().daemon or not (_forks() or _can_be_imported_again()):
            raise NotImplementedError("This process can start no workers.")
        self._given_up = context.Event()
        super().__init__(workers, context, _start_worker, (self._given_up,))

    def submit(self, fn: Callable[Given, Returned], /, *args: Given.args, **kwargs: Given.kwargs) -> Future[Returned]:
        with _ctrl_c_held():  # This is when workers are started.
            return super().submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._given_up.set()
        super().shutdown(wait, cancel_futures=cancel_futures)


def checkpoint() -> None:
    if _given_up is not None and _given_up.is_set():
        raise SheddingError("The run was given up.")


def _leave_if_starting() -> None:
    """A new worker that is still importing the script has come to an unguarded call. Its parent will say so."""
    if getattr(multiprocessing.current_process(), "_inheriting", False):
        raise SystemExit(1)


def obstacle(executor: Executor, entrants: tuple[Entrant, ...]) -> str | None:
    """Why a bot cannot reach the executor's processes, if so. One starts first, so that a fault is met only once."""
    if not isinstance(executor, ProcessPoolExecutor):
        return None
    _leave_if_starting()
    try:
        has_started = executor.submit(int).exception() is None
    except (ConnectionError, EOFError):  # The fork server itself has left.
        has_started = False
    if not has_started:
        raise SheddingError(_NO_START)
    for each in entrants:
        if not isinstance(each.bot, str):
            try:
                executor.submit(_unpickle, pickle.dumps(each.bot)).result()
            except Exception as error:
                return printable(
                    f"The bot {quoted(each.label)} cannot be sent to other processes ({error}). "
                    "Define its class at the top level of a file, with members that can be pickled; or give `jobs=1`."
                )
    return None


def _unpickle(data: bytes) -> None:
    pickle.loads(data)


def _forks() -> bool:
    return (multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]) == "fork"


def _can_be_imported_again() -> bool:
    """A frozen program would be run again whole, and a script that came through a pipe is gone."""
    main = sys.modules["__main__"]
    script = None if getattr(main, "__spec__", None) else getattr(main, "__file__", None)
    return not getattr(sys, "frozen", False) and (script is None or os.path.isfile(script))


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process that starts meanwhile inherits the block, so Ctrl-C cannot reach it before it is ready to ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, ())
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(given_up: Event) -> None:
    global _given_up
    _given_up = given_up
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
