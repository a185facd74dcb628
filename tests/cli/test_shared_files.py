"""Two writers of one file."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import click
import pytest

import shedding
from shedding import validate
from shedding.cli import locking, measuring
from shedding.cli.saving import SaveFile
from tests.platforms import posix_only

COUNTING = """
game "Counting"; players 2; deck { ranks 2 3; suits C D }
zone stock: hidden; zone hand: per player, seen by owner
move up {}; move down {}
"""


def moves_in(path):
    return [str(move) for move in shedding.restore(path.read_bytes()).history]


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.slow
def test_the_second_of_two_games_on_one_save_is_refused_and_keeps_its_move(tmp_path):
    save = tmp_path / "my match.json"
    save.write_text(shedding.loads(COUNTING).new_game().save())
    command = [sys.executable, "-u", "-m", "shedding", "play", "--humans", "2", "--resume", save]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with ExitStack() as stack:
        games = first, second = [stack.enter_context(subprocess.Popen(command, text=True, **pipes)) for _ in range(2)]
        assert all(any("Your move" in line for line in game.stdout) for game in games)
        first.communicate("up\n" * 8)
        message = second.communicate("down\ndown\n")[1]
    aside = tmp_path / "my match-2.json"
    assert (first.returncode, second.returncode) == (0, 1)
    assert (moves_in(save), moves_in(aside)) == (["up"] * 8, ["down"])
    assert f"--resume '{aside}'" in message.replace('"', "'")
    assert set(tmp_path.iterdir()) == {save, aside}


@pytest.mark.parametrize("start", [b"", b"start"], ids=["a new file", "a resumed file"])
def test_of_writers_who_race_one_wins_and_none_loses_its_text(start, tmp_path, monkeypatch):
    save, writers, replace = tmp_path / "save.json", 4, os.replace
    together = threading.Barrier(writers)
    if start:
        save.write_bytes(start)

    def slow_replace(source, target):
        threading.Event().wait(0.02)  # Without a lock, every writer would look at the file before any replaced it.
        replace(source, target)

    def refused(number):
        together.wait()
        try:
            SaveFile(save, start).keep(f"match {number}")
        except click.ClickException:
            return True
        return False

    monkeypatch.setattr(os, "replace", slow_replace)
    with ThreadPoolExecutor(writers) as pool:
        outcomes = list(pool.map(refused, range(writers)))
    assert outcomes.count(False) == 1
    assert save.read_text() == f"match {outcomes.index(False)}"
    assert sorted(contents(tmp_path).values()) == [f"match {number}" for number in range(writers)]


@posix_only
def test_a_change_is_noticed_through_a_link_and_no_neighbour_is_written_over(tmp_path):
    save, link = tmp_path / "save.json", tmp_path / "link.json"
    link.symlink_to(save)
    (tmp_path / "save-2.json").write_text("older")
    mine = SaveFile(link)
    mine.keep("one")
    SaveFile(save, b"one").keep("theirs")
    with pytest.raises(click.ClickException, match=r"save-3\.json"):
        mine.keep("two")
    assert contents(tmp_path) == {
        "save.json": "theirs",
        "link.json": "theirs",
        "save-2.json": "older",
        "save-3.json": "two",
    }


def test_a_look_a_deleted_save_and_a_dead_writers_lock_stop_nobody(tmp_path):
    save = tmp_path / "save.json"
    mine = SaveFile(save)
    mine.keep("one")
    SaveFile(save, b"one").keep("one")
    mine.keep("two")
    save.unlink()
    (tmp_path / ".save.json.lock").touch()
    mine.keep("three")
    assert contents(tmp_path) == {"save.json": "three"}


def test_a_writer_that_hangs_costs_the_next_one_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(locking, "PATIENCE", 0)
    with locking.locked(tmp_path / "save.json"), pytest.raises(click.ClickException):
        SaveFile(tmp_path / "save.json").keep("mine")
    assert contents(tmp_path) == {"save-2.json": "mine"}


def test_a_file_that_is_briefly_held_open_as_on_windows_is_waited_for(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, os.replace

    def held_open(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", held_open)
    SaveFile(tmp_path / "save.json").keep("mine")
    assert contents(tmp_path) == {"save.json": "mine"}


def meanwhile(monkeypatch, owner, name, path):
    """Makes a match appear at `path` once the command has looked there."""
    original = getattr(owner, name)

    def interrupted(*arguments, **keywords):
        path.write_text("a match")
        return original(*arguments, **keywords)

    monkeypatch.setattr(owner, name, interrupted)


def test_a_counterexample_spares_a_file_that_appeared_during_the_check(run, rule_file, tmp_path, monkeypatch):
    target = tmp_path / "fault.json"
    meanwhile(monkeypatch, validate, "check", target)
    stuck = rule_file('game "No way out" extends crazy-eights\nremove pass')
    result = run("check", stuck, "--players", 2, "--counterexample", target)
    assert (result.exit_code, target.read_text()) == (1, "a match")
    assert "fault-2.json" in result.output
    assert run("replay", tmp_path / "fault-2.json").exit_code == 0


@pytest.mark.slow
@pytest.mark.extra
def test_a_report_spares_a_file_that_appeared_during_the_run(run, tmp_path, monkeypatch):
    target = tmp_path / "page.html"
    meanwhile(monkeypatch, measuring, "print_outcomes", target)
    result = run("simulate", "mau-mau", "--games", 2, "--skill", 0, "--jobs", 1, "--report", target)
    assert (result.exit_code, target.read_text()) == (1, "a match")
    assert "</html>" in (tmp_path / "page-2.html").read_text(encoding="utf-8")
