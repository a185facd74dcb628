"""A save holds all that is needed to go on, and one that replays differently is refused."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import shedding

FIXTURES = Path(__file__).parent.parent / "fixtures"
SAVE = (FIXTURES / "format-1.json").read_text(encoding="utf-8")
PLAY_ON = """
import shedding, sys
game = shedding.restore(sys.stdin.read())
while not game.is_over:
    game.play(game.legal_moves()[game.ply % len(game.legal_moves())])
print(game.save())
"""


def played_on(game, until=None):
    while not game.is_over and game.ply != until:
        game.play(game.legal_moves()[game.ply % len(game.legal_moves())])
    return game


def in_another_process(save, folder, hash_seed):
    """With `folder` first on the module path."""
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    command = [sys.executable, "-c", PLAY_ON]
    return subprocess.check_output(command, input=save, text=True, cwd=folder, env=environment).strip()


@pytest.mark.slow
def test_the_rule_file_of_format_1_loads_and_passes_its_example():
    rules = shedding.load(FIXTURES / "format-1.shed")
    assert (rules.name, rules.players, len(rules.deck)) == ("Marché", range(2, 5), 32)
    assert shedding.check(rules).ok


def test_the_save_of_format_1_opens_and_is_written_back_whole():
    game = shedding.restore(SAVE)
    assert (game.players, game.round, game.ply) == (3, 3, 5)
    assert json.loads(game.save()) == json.loads(SAVE) | {"format": 2, "old_behaviours": []}


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_save_plays_on_the_same_in_another_process_after_its_files_are_deleted(hash_seed, tmp_path):
    folder = tmp_path / "rules"
    folder.mkdir()
    (folder / "base.shed").write_text('game "Base" extends rummy\nuse jokers-wild')
    (folder / "mine.shed").write_text('game "Mine" extends "base.shed"\nset hand_size = 9')
    game = played_on(shedding.load(folder / "mine.shed").new_game(3, move_limit=60), until=20)
    shutil.rmtree(folder)
    save = game.save()
    assert tmp_path.name not in save
    assert in_another_process(save, tmp_path, hash_seed) == played_on(game).save()


def test_a_save_keeps_its_own_copy_of_a_bundled_game_that_has_changed_since():
    data = json.loads(shedding.load("crazy-eights").new_game(2, seed=1).save())
    data["sources"] = {key: text.replace("then 7 else", "then 3 else") for key, text in data["sources"].items()}
    data["note"], data["rounds"][0]["digest"] = "As an earlier release dealt.", None
    earlier = shedding.restore(json.dumps(data)).save()
    assert len(shedding.restore(earlier).zones()["hand[0]"]) == 3
    assert len(shedding.load("crazy-eights").new_game(2).zones()["hand[0]"]) == 7


def test_a_position_a_forfeit_and_the_round_after_are_saved(cards):
    zones = {"hand[0]": "9C 4D", "hand[1]": "4H", "pile": "5D"}
    game = shedding.load(FIXTURES / "format-1.shed").position(2, zones, variables={"named": "C", "gifts": [3, 0]})
    game.play("play 9C")
    game.forfeit(1)
    restored = shedding.restore(game.save())
    assert (cards(restored, "pile"), restored.result.places, restored.totals) == ("5D 9C", (1, 2), game.totals)
    assert restored.view(0).variables["gifts"] == (3, 0)
    later = played_on(game.next_round(), until=3)
    assert shedding.restore(later.save()).zones() == played_on(restored.next_round(), until=3).zones()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data["rounds"][2]["moves"].pop(), "round 3 does not come out"),
        (lambda data: data["rounds"][1].update(forfeit=None), "round 2 does not come out"),
        (lambda data: data["rounds"][2]["moves"].append("fly"), "move 6 of round 3, `fly`"),
        (lambda data: data["rounds"][0].update(digest=None), r"`rounds\[0\].digest` must be text"),
        (lambda data: data.update(seed="other"), "does not replay"),
        (lambda data: data.update(format=3), "format `3`"),
        (lambda data: data.update(players=9), "2 to 4 players"),
        (lambda data: data.update(sources={}), "`sources` lacks"),
        (lambda data: data.update(shuffles=["2C"]), "other cards than are being shuffled"),
        (lambda data: data.update(sources={"format-1.shed": 'game "G" extends "a.shed"'}), "files-refused"),
        (lambda data: data.pop("seed"), "`seed` is missing"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(damage, cause):
    data = json.loads(SAVE)
    damage(data)
    with pytest.raises(shedding.SaveError, match=cause):
        shedding.restore(json.dumps(data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_save_opens_however_an_editor_wrote_it_back(encoding):
    data = json.loads(SAVE) | {"players": 3.0, "comment": "ours"}
    text = json.dumps(data, indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert shedding.restore(text.encode(encoding)).save() == shedding.restore(SAVE).save()


def test_a_save_in_a_legacy_encoding_is_refused_by_name():
    with pytest.raises(shedding.SaveError, match="encoding"):
        shedding.restore(json.dumps(json.loads(SAVE), ensure_ascii=False).encode("cp1252"))


def test_the_caller_sets_the_step_budget():
    with pytest.raises(shedding.SaveError, match="1,000 steps"):
        shedding.restore(SAVE, max_steps=1000)
    assert shedding.restore(SAVE, max_steps=10**6).round == 3
