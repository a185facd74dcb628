import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import shedding
from examples import house_rule
from examples.custom_bot import SetKeeper
from examples.mini_game import Inn

ROOT = Path(__file__).parents[2]
RULES = shedding.load("ill-be-back")


def run(name, typed=""):
    command = [sys.executable, "-m", f"examples.{name}"]
    return subprocess.run(command, cwd=ROOT, input=typed, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.name)
def test_a_host_uses_only_public_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Attribute(value=ast.Name(id="shedding")):
                assert node.attr in shedding.__all__
            case ast.Attribute() if node.attr.startswith("_"):
                assert ast.unparse(node.value) == "self"
            case ast.ImportFrom() if node.module.startswith("shedding"):
                assert node.module == "shedding" and {each.name for each in node.names} <= set(shedding.__all__)


def test_the_game_loop_has_at_most_fifteen_lines():
    assert len((ROOT / "examples/game_loop.py").read_text(encoding="utf-8").splitlines()) <= 15


@pytest.mark.slow
def test_the_custom_bot_beats_random_play():
    assert int(re.search(r"Won (\d+) of 100 rounds against random", run("custom_bot"))[1]) > 75


def test_the_custom_bot_keeps_a_pair_whole():
    view = RULES.position(zones={"active": "3C", "hand[0]": "5C 5D 9H", "hand[1]": "4C"}).view(0)
    assert str(SetKeeper().choose(view)) == "beat 9H"


def test_the_custom_bots_suits_tell_nothing():
    view = RULES.position(zones={"active": "3C", "hand[0]": "5C 5D 5S", "hand[1]": "4C"}).view(0)
    assert {str(SetKeeper(seed).choose(view)) for seed in range(30)} == {"beat 5C", "beat 5D", "beat 5S"}


@pytest.mark.slow
def test_a_sound_house_rule_is_played():
    output = run("house_rule")
    assert ": throw " in output and "The round is over" in output


def test_a_faulty_house_rule_is_reported_and_not_played(tmp_path, capsys):
    path = tmp_path / "typo.shed"
    path.write_text('house rule "A typo."\non play { put hnad in past }\n')
    assert house_rule.main(path) == 1
    output = capsys.readouterr()
    assert output.out == "" and "typo.shed:2" in output.err and "hnad" in output.err


@pytest.mark.slow
def test_the_inn_reacts_to_each_event_once_and_pays_the_winner(capsys):
    inn = Inn()
    inn.sit_down(RULES.position(zones={"active": "KC", "hand[0]": "KD", "hand[1]": "4C", "stock": "3S 3H 2S"}))
    for line in ("beat KD", "draw", "add KD", "restart 2S"):
        inn.command(line)
    output = capsys.readouterr().out
    for reaction in ("frowns", "You pick up 2S", '"I\'ll be back." The room', "The room cheers."):
        assert output.count(reaction) == 1
    assert "4C" not in output
    assert inn.gold == 15


@pytest.mark.slow
def test_leaving_the_inns_table_loses_the_stake():
    assert run("mini_game", "cards\nleave\npurse\n").endswith("You have 5 gold.\n")


def test_an_innkeeper_who_loses_changes_the_rules_for_the_next_round(capsys):
    inn = Inn()
    inn.sit_down(RULES.position(zones={"hand[0]": "KD", "hand[1]": "4C"}, seed=1))
    inn.command("open KD")
    assert "sign" not in capsys.readouterr().out
    for _ in range(2):  # Giving up the second round earns no further rule.
        inn.command("cards")
        assert re.findall('sign: "(.*)"', capsys.readouterr().out) == [
            "An equal rank answers a play, as a higher one does."
        ]
        inn.command("leave")
    game = inn._game
    assert (game.round, [result.winners for result in game.results], inn.gold) == (3, [(0,), (1,), (1,)], 5)
    equal = {"active": "9C", "hand[0]": "9D 3C", "hand[1]": "4C"}
    assert RULES.position(zones=equal).why_not("beat 9D") and not game.rules.position(zones=equal).why_not("beat 9D")
