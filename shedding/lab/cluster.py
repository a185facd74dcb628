"""A Dask cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from shedding.lab.extras import required
from shedding.lab.plan import BadPlan
from shedding.model.text import printable, quoted

_SECONDS_TO_CONNECT = 10


@contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    """The scheduler plays a lost worker's games again elsewhere, and they come out the same."""
    distributed = required("dask")
    if not address.strip():
        raise BadPlan("A scheduler's address looks like tcp://HOST:PORT.")
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadPlan(f"No Dask scheduler answers at {quoted(address)}: {printable(str(error))}") from None
    try:
        yield client.get_executor(pure=False)
    finally:
        client.close()
