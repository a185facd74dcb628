"""The Java host, which uses nothing but the JDK, plays the match that Python plays."""

import subprocess
import sys
from pathlib import Path

import pytest

import shedding
from tests.hosts.matches import rounds_of_the_match

pytestmark = pytest.mark.hosts

HOST = Path(__file__).parents[2] / "examples/java/Host.java"


def test_a_match_ends_as_in_python(tmp_path):
    command = ["java", "-Dstdout.encoding=UTF-8", "-Dfile.encoding=UTF-8", HOST, sys.executable, "-m", "shedding"]
    done = subprocess.run([*command, "serve"], cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    refusal, *headlines, last = done.stdout.splitlines()
    rounds = rounds_of_the_match()
    with pytest.raises(shedding.IllegalMove) as refused:
        shedding.Table(rounds[0].rules.new_game(3, 7), names=["Zoë"]).play(0, "open AS AS")
    assert refusal == f"Refused ({refused.value.refusal.code}): {refused.value.refusal}"
    assert headlines == [shedding.Table(each, names=["Zoë"]).scene(None)["result"]["headline"] for each in rounds]
    assert last == f"Totals {list(rounds[-1].totals)}, won by {list(rounds[-1].match_winners)}"
