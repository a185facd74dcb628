import json
import multiprocessing
import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import shedding
from tests.platforms import posix_only

CALL = {"game": "ill-be-back", "use": ["revolution"], "games": 45, "skill": 4, "strong": "search:3", "seed": 5}


@pytest.fixture(scope="module")
def alone():
    return shedding.simulate(**CALL, jobs=1)


@pytest.mark.slow
def test_any_number_of_workers_gives_the_same_results(alone):
    assert shedding.simulate(**CALL, jobs=3) == alone
    assert shedding.simulate(**CALL | {"seed": 6}, jobs=1).figures != alone.figures


@pytest.mark.slow
def test_any_executor_gives_the_same_results_and_stays_open(alone):
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))):
        with executor:
            assert shedding.simulate(**CALL, executor=executor) == alone
            assert executor.submit(abs, -1).result() == 1
        with pytest.raises(shedding.SheddingError, match="workers failed"):
            shedding.simulate(**CALL, executor=executor)


def test_a_fault_in_a_worker_names_the_rule_and_the_game(race_text):
    faulty = shedding.loads(race_text.replace('say "{card.suit}"', "if 6 / hand.count > 6 { keep turn }"))
    with pytest.raises(shedding.RulesError, match="game 1 with seed 3") as raised:
        shedding.simulate(faulty, games=40, seed=3, jobs=2)
    assert "6 / hand.count" in raised.value.diagnostics[0].source_line


def test_an_interrupted_run_equals_a_shorter_one(race):
    def interrupt(done, _total):
        if done == 25:
            raise KeyboardInterrupt

    cut = shedding.simulate(race, games=5000, skill=0, seed=1, jobs=2, progress=interrupt)
    assert (cut.games, cut.games_asked, cut.interrupted) == (25, 5000, True)
    assert cut.figures == shedding.simulate(race, games=25, skill=0, seed=1, jobs=1).figures


@pytest.mark.slow
@posix_only
def test_ctrl_c_in_a_terminal_prints_what_was_measured():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "shedding", "simulate", "ill-be-back", "--games", "9000000", "--jobs", "2"]
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=environment,
        start_new_session=True,
        text=True,
        # A suite started in the background ignores SIGINT, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            bar = b""
            while not re.search(rb"[1-9]\d+/9000000", bar):
                bar += os.read(screen, 4096)
            os.killpg(process.pid, signal.SIGINT)
            printed, _ = process.communicate(timeout=60)
        finally:
            process.kill()
            os.close(screen)
    assert process.returncode == 130
    assert "Wins by seat" in printed
    assert re.search(r"Interrupted after [\d,]+ of 9,000,000 games", printed)


@pytest.mark.slow
@pytest.mark.extra
def test_a_scheduler_that_does_not_answer_is_named(run, monkeypatch):
    monkeypatch.setattr("shedding.lab.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        printed = run("simulate", "ill-be-back", "--scheduler", address)
    assert printed.exit_code == 2
    assert f"No Dask scheduler answers at `{address}`" in printed.stderr


@pytest.fixture(scope="module")
def cluster():
    from distributed import LocalCluster

    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        yield cluster


def client_of(cluster):
    from distributed import Client

    return Client(cluster, set_as_default=False)


@pytest.mark.slow
@pytest.mark.extra
def test_a_cluster_plays_rule_files_that_it_does_not_have(cluster, run, race_text, rule_file):
    call = (
        "compare",
        rule_file(race_text),
        rule_file(race_text),
        "--set",
        "size=4",
        "--games",
        30,
        "--seed",
        2,
        "--json",
    )
    with client_of(cluster) as client:
        remote = run(*call, "--scheduler", cluster.scheduler_address)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) >= 3
    assert json.loads(remote.stdout) == json.loads(run(*call, "--jobs", 1).stdout)


@pytest.mark.slow
@pytest.mark.extra
@posix_only
def test_losing_a_worker_changes_nothing(cluster):
    call = {"game": "ill-be-back", "games": 1200, "skill": 0, "seed": 5}
    with client_of(cluster) as client:
        lost = []

        def kill_a_busy_worker(done, _total):
            if done == 1:
                busy = next(address for address, tasks in client.processing().items() if tasks)
                lost.append(busy)
                os.kill(client.run(os.getpid, workers=[busy])[busy], signal.SIGKILL)

        found = shedding.simulate(**call, executor=client.get_executor(), progress=kill_a_busy_worker)
        assert lost[0] not in client.nthreads()
    assert found == shedding.simulate(**call, jobs=1)
