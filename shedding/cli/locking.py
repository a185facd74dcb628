"""A lock on a file's name, held for the moment of one write. The system frees it if its holder is killed."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

_Result = TypeVar("_Result")
PATIENCE = 5.0  # seconds


class Busy(Exception):
    """Another process has the file."""


def patiently(attempt: Callable[[], _Result]) -> _Result:
    """Tries again while `attempt` raises Busy, and in the end lets that through."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(Busy):
            return attempt()
        time.sleep(0.005)
    return attempt()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The lock is a file of its own, because each write puts a new file under the name. Raises Busy."""
    lock = path.with_name(f".{path.name[:50]}.lock")
    handle = patiently(lambda: _take(lock))
    try:
        yield
    finally:
        _release(lock, handle)


if sys.platform == "win32":
    import msvcrt

    def _take(lock: Path) -> int:
        try:
            handle = os.open(lock, os.O_RDWR | os.O_CREAT)
        except PermissionError:  # It is being deleted.
            raise Busy from None
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except OSError:
            os.close(handle)
            raise Busy from None
        return handle

    def _release(lock: Path, handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_UNLCK, 1)
        os.close(handle)
        with suppress(OSError):  # Windows keeps a file that someone else has open.
            lock.unlink()

else:
    import fcntl

    def _take(lock: Path) -> int:
        handle = os.open(lock, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Its last holder may have deleted it since it was opened.
            held = os.path.samestat(os.fstat(handle), lock.stat())
        except (BlockingIOError, FileNotFoundError):
            held = False
        except OSError:  # Some network drives have no locks, which is no reason not to save.
            held = True
        if not held:
            os.close(handle)
            raise Busy
        return handle

    def _release(lock: Path, handle: int) -> None:
        with suppress(OSError):
            lock.unlink()
        os.close(handle)
