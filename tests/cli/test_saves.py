"""`play --save`, `play --resume` and `replay`."""

import json
import os
import random
import re
import subprocess
import sys
import time

import pytest

import shedding

COUNTING = """
game "Counting"; players 2; deck { ranks 2 3; suits C D }
zone stock: hidden; zone hand: per player, seen by owner
var n = 0
move count { n += 1; say "Counted {n}." }
"""


@pytest.mark.slow
def test_a_killed_game_resumes_with_every_move_that_was_told(rule_file, tmp_path):
    save, chance, kept = tmp_path / "save.json", random.Random(1), 0
    arguments = [rule_file(COUNTING), "--save", save]
    for _ in range(4):
        command = [sys.executable, "-u", "-m", "shedding", "play", "--humans", "2", *arguments]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
            os.write(child.stdin.fileno(), b"count\n" * 500)
            assert any(f"Counted {kept + 2}." in line for line in child.stdout)
            # What can be read at any moment is what a kill at that moment would leave.
            for _ in range(chance.randrange(50, 100)):
                assert json.loads(save.read_text())["rounds"]
                time.sleep(chance.random() / 1000)
            child.kill()
            told = max(map(int, re.findall(r"Counted (\d+)\.", child.stdout.read())), default=kept + 2)
        kept, arguments = shedding.restore(save.read_text()).ply, ["--resume", save]
        assert told <= kept <= told + 1


def test_a_failed_write_leaves_the_last_save_whole(run, tmp_path, monkeypatch):
    save = tmp_path / "save.json"
    run("play", "rummy", "--save", save)
    before = save.read_text()

    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupted)
    run("play", "--resume", save, typed="draw\n")
    assert (save.read_text(), list(tmp_path.iterdir())) == (before, [save])


def test_save_never_overwrites_and_resume_never_changes_the_rules(run, tmp_path):
    save = tmp_path / "save.json"
    run("play", "rummy", "--save", save, "--humans", 2, typed="draw\n")
    before = save.read_text()
    assert shedding.restore(before).ply == 1
    for arguments in (["rummy", "--save"], ["cheat", "--resume"], ["--set", "hand_size=3", "--resume"]):
        assert run("play", *arguments, save).exit_code == 2
    assert save.read_text() == before


@pytest.mark.parametrize("command", [["replay"], ["play", "--resume"]])
def test_a_faulty_or_costly_save_exits_with_1_and_is_left_alone(command, run, tmp_path):
    save, text = tmp_path / "save.json", shedding.load("rummy").new_game().save()
    for content, flags, cause in [(text[:99], [], "not JSON"), (text, ["--max-steps", 5], "--max-steps")]:
        save.write_text(content)
        result = run(*command, save, *flags)
        assert (result.exit_code, cause in result.output, save.read_text()) == (1, True, content)


def named(labels, output):
    return {label for label in labels if re.search(rf"\b{re.escape(label)}\b", output)}


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_a_replay_shows_the_host_every_hand_and_a_seat_only_what_it_saw(name, run, tmp_path):
    game, bot = shedding.load(name).new_game(seed=2), shedding.bot("random", 1)
    dealt, seen = game.zones()["hand[0]"], set()
    while True:
        seen |= {card for cards in game.view(1).zones.values() for card in cards}
        if game.ply == 4 or game.is_over:
            break
        game.play(bot.choose(game.view(game.to_move)))
    seen |= {card for event in game.events(1) for card in event.cards}
    label = shedding.Narrator(game.rules).tell
    hidden = {label(card) for card in set(game.rules.deck) - seen if card.suit}
    save = tmp_path / "save.json"
    save.write_text(json.dumps(json.loads(game.save()) | {"note": " ".join(hidden)}))
    host, seat = run("replay", save), run("replay", save, "--seat", 1)
    assert (host.exit_code, seat.exit_code) == (0, 0)
    assert named(map(label, dealt), host.output.rpartition("The save ends")[0]) == set(map(label, dealt))
    assert hidden
    assert not named(hidden, re.sub(r" as \w+", "", seat.output))  # What a wild card stands for is no secret.


def test_control_characters_in_a_save_never_reach_the_terminal(run, tmp_path):
    odd = "\x1b]0;x\x07\x9b\x08\u202e"
    text = COUNTING.replace("Count", "Count" + odd) + f'about "{odd}"; prompt "{odd}"; end when n > 1 because "{odd}"'
    game, save = shedding.loads(text).new_game(), tmp_path / "save.json"
    game.play("count")
    data = json.loads(game.save()) | {"note": f"Noted{odd}"}
    save.write_text(json.dumps(data))
    output = run("replay", save).output + run("play", "--resume", save, typed=f"help\n{odd}\ncount\n").output
    data["sources"] = {odd: odd}
    save.write_text(json.dumps(data | {"game": odd}))
    output += run("replay", save).output
    assert all(word in output for word in ("Noted", "is over", "cannot be opened"))
    assert not set(output) & set("\x1b\x07\x9b\x08\u202e")
