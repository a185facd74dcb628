"""Scripts that start workers, however Python starts them and where it cannot."""

import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.platforms import posix_only

ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
IMPORTING = [each for each in multiprocessing.get_all_start_methods() if each != "fork"]
MEASURE = """
def measure(**workers):
    return shedding.simulate("ill-be-back", games=30, move_limit=4, skill=0, seed=1, **workers)
"""


def script(folder, method, body):
    start = f"import multiprocessing, shedding\nmultiprocessing.set_start_method({method!r}, force=True)\n"
    (folder / "script.py").write_text(start + MEASURE + body, encoding="utf-8")
    return folder / "script.py"


def python(*arguments, **more):
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, timeout=120, check=False, **more)


@pytest.mark.slow
@pytest.mark.parametrize("method", IMPORTING)
@pytest.mark.parametrize("workers", ["jobs=3", "executor=ProcessPoolExecutor(2)"])
def test_a_script_without_a_guard_gets_one_message(tmp_path, method, workers):
    done = python(script(tmp_path, method, f"from concurrent.futures import ProcessPoolExecutor\nmeasure({workers})"))
    assert (done.returncode, done.stderr.count("Traceback")) == (1, 1), done.stderr
    assert done.stderr.count('under `if __name__ == "__main__":`') == 1


@pytest.mark.slow
@pytest.mark.parametrize("method", IMPORTING)
def test_workers_get_a_scripts_bots_unless_they_are_under_its_guard(tmp_path, method):
    body = """
class First:
    def choose(self, view):
        return view.legal_moves[0]

if __name__ == "__main__":
    class Hidden(First): ...

    print(measure(bots=First(), jobs=2) == measure(bots=First(), jobs=1), measure(bots=Hidden()).games)
    try:
        measure(bots=Hidden(), jobs=2)
    except shedding.SheddingError as error:
        print(error)
"""
    done = python(script(tmp_path, method, body))
    assert done.stdout.startswith("True 30\nThe bot `Hidden` cannot be sent"), done.stderr
    assert done.stderr == ""


@pytest.mark.slow
def test_a_script_from_a_pipe_is_played_without_workers(tmp_path):
    done = python("-", input=script(tmp_path, "spawn", "print(measure(jobs=2).games)").read_text(encoding="utf-8"))
    assert (done.stdout, done.stderr) == ("30\n", "")


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("method", IMPORTING)
def test_ctrl_c_while_a_worker_starts_is_a_clean_stop(tmp_path, method):
    body = """
import os, signal
from shedding.cli import main

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    main(["simulate", "ill-be-back", "--games", "9000000", "--jobs", "2"])
else:
    os.killpg(0, signal.SIGINT)
"""
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    done = python(script(tmp_path, method, body), start_new_session=True, preexec_fn=restore)
    assert (done.returncode, done.stderr) == (130, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "lack",
    [
        'sys.modules["_multiprocessing"] = None',
        "import multiprocessing.synchronize as locks\ndef fail(*_, **__): raise OSError(38)\nlocks.Lock = fail",
    ],
    ids=["processes", "locks"],
)
def test_it_runs_where_there_can_be_no_workers(lack):
    body = "print(measure(jobs=1) == measure() == measure(jobs=2))"
    done = python("-c", f"import sys\n{lack}\nimport shedding\n{MEASURE}{body}")
    assert (done.stdout, done.stderr) == ("True\n", "")
