"""How long `shedding check` takes on each bundled game: `python tests/benchmarks/checking.py`."""

import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import shedding
import shedding.validate

REPEATS = 3


def static_seconds(name):
    """In a process that has only imported the package, so building the parser and loading both count."""
    start = time.perf_counter()
    assert shedding.check(name, static=True).ok
    return time.perf_counter() - start


def default_seconds(name):
    """The whole command, from a cold start."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "shedding", "check", "--strict", name], check=True, capture_output=True)
    return time.perf_counter() - start


def main():
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in sys.argv[1:] or shedding.variants():
            static = min(pool.submit(static_seconds, name).result() for _ in range(REPEATS))
            default = min(default_seconds(name) for _ in range(REPEATS))
            print(f"{name}: static {static * 1000:.0f} ms, default {default:.1f} s", flush=True)


if __name__ == "__main__":
    main()
