"""The command as a process, on pipes and on a pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

import shedding
from tests.platforms import posix_only

COMMAND = [sys.executable, "-m", "shedding"]
CLEAR = "\x1b[2J\x1b[3J"
pytestmark = posix_only


def environment(**changes):
    kept = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    return kept | {"TERM": "xterm", "COLUMNS": "100", "PYTHONIOENCODING": "utf-8"} | changes


@contextmanager
def on_screen(*arguments, **changes):
    """Yields the process, and a function that types a line and reads up to a prompt."""
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [*COMMAND, "play", *map(str, arguments)],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=environment(**changes),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def exchange(line, prompt):
        if line is not None:
            os.write(ours, f"{line}\n".encode())
        seen = b""
        while prompt.encode() not in seen:
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 65536)
        return seen.decode()

    try:
        yield process, exchange
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


@pytest.mark.slow
def test_a_suit_takes_the_colour_of_its_label(colours):
    with on_screen(colours, "--seed", 1) as (_, exchange):
        screen = exchange(None, "> ")
    for card in shedding.load(colours).new_game(seed=1).zones()["hand[0]"]:
        assert f"\x1b[1;{ {'R': 31, 'G': 32, 'B': 34}[card.suit] }m{card}\x1b" in screen


@pytest.mark.slow
def test_no_color_is_honoured():
    with on_screen("rummy", "--seed", 5, NO_COLOR="1") as (_, exchange):
        screen = exchange(None, "> ")
    assert re.search("[♥♦]", screen) and not re.search(r"\x1b\[(\d+;)*3\d", screen)


@pytest.mark.slow
def test_a_screen_without_suit_symbols_gets_letters():
    with on_screen("rummy", "--seed", 5, PYTHONIOENCODING="ascii") as (_, exchange):
        screen = exchange(None, "> ")
    assert all(str(card) in screen for card in shedding.load("rummy").new_game(seed=5).zones()["hand[0]"])


@pytest.mark.slow
def test_a_hand_is_wiped_before_the_keyboard_is_passed():
    zones = shedding.load("rummy").new_game(seed=5).zones()
    with on_screen("rummy", "--seed", 5, "--humans", 2, PYTHONIOENCODING="ascii") as (_, exchange):
        before = exchange(None, "press Enter")
        first = exchange("", "Indigo> ")
        _, wiped, passing = exchange("draw", "press Enter").partition(CLEAR)
        second = exchange("", "Teal> ")
    assert wiped and "Indigo draws 1 card." in second
    assert all(str(card) in first for card in zones["hand[0]"])
    assert not any(str(card) in before + passing + second for card in (*zones["hand[0]"], zones["stock"][-1]))


@pytest.mark.slow
def test_ctrl_c_ends_the_game_cleanly():
    with on_screen("rummy", "--bot", "greedy") as (process, exchange):
        exchange(None, "> ")
        # A signal that comes just before readline starts to wait is seen only with the next key.
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in exchange("", "Goodbye.")
        assert process.wait(60) == 0


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["list"], ["show", "rummy"], ["play", "rummy", "--humans", "0"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.slow
def test_an_ascii_pipe_takes_any_text_and_show_stays_utf8(colours):
    def output(*arguments):
        env = environment(PYTHONIOENCODING="ascii")
        return subprocess.check_output([*COMMAND, *arguments], stdin=subprocess.DEVNULL, env=env, timeout=60)

    assert b"f?r Tests ?." in output("play", colours)
    assert "für Tests ♥." in output("show", colours).decode()
