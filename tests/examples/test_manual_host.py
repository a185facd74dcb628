"""The complete host in docs/embedding.md, run as its reader would run it."""

import re
import subprocess
import sys

import pytest

import shedding
from tests.test_docs import ROOT, blocks

PAGE = ROOT / "docs/embedding.md"
# A terminal shows what is typed, but a pipe does not.
ECHOING = """
import builtins, runpy

def echoing(prompt, ask=input):
    print(typed := ask(prompt))
    return typed

builtins.input = echoing
runpy.run_path("host.py", run_name="__main__")
"""


def block(language, first_line):
    (text,) = (text for _, _, text in blocks(PAGE, language) if text.startswith(f"{first_line}\n"))
    return text.partition("\n")[2]


@pytest.fixture
def host(tmp_path):
    (tmp_path / "host.py").write_text(block("python-fragment", "# host.py"), encoding="utf-8")

    def run(*typed):
        command, lines = [sys.executable, "-c", ECHOING], "".join(f"{line}\n" for line in typed)
        done = subprocess.run(command, cwd=tmp_path, input=lines, capture_output=True, text=True, check=True)
        assert done.stderr == ""
        return done.stdout.rstrip()

    return run


@pytest.mark.slow
def test_the_host_goes_as_its_transcript_says_and_carries_on_later(host):
    shown = block("console", "$ python host.py").rstrip()
    assert host(*re.findall(r"(?m)or draw\. (.+)$", shown)) == shown
    assert host().endswith(shown[shown.index("You play") :])


@pytest.mark.slow
def test_the_host_finishes_a_round_and_deals_the_next_on_its_next_run(host, tmp_path):
    game = shedding.load("crazy-eights").new_game(players=3, seed=3)
    bot, typed = shedding.bot("greedy", seed=1), []
    while not game.is_over:
        if game.to_move == 0:
            typed.append(str(game.legal_moves()[0]))
        game.play(typed[-1] if game.to_move == 0 else bot.choose(game.view(game.to_move)))
    assert host(*typed).endswith(f"Totals: {' '.join(map(str, game.totals))}")
    host()
    assert shedding.restore((tmp_path / "eights.json").read_bytes()).round == 2
