import io
import json
import os
import sys
from importlib import import_module

import pytest

import shedding

FAULTY = 'game "Faulty" extends rummy\nprompt "x" if stok is empty\n'


@pytest.mark.slow
def test_list_gives_each_bundled_name_a_line(run):
    names = [line.split()[0] for line in run("list").output.splitlines() if line.startswith("  ")]
    assert sorted(names) == sorted(shedding.variants() + shedding.house_rules())


@pytest.mark.slow
def test_list_says_which_house_rules_fit_which_game(run):
    listed = json.loads(run("list", "--json").stdout)
    fits = {rule["name"]: rule["games"] for rule in listed["house_rules"]}
    assert fits["oklahoma"] == ["gin-rummy"]
    assert "ill-be-back" in fits["revolution"] and "rummy" not in fits["revolution"]
    assert "House rules for gin-rummy\n  oklahoma" in run("list").output


@pytest.mark.slow
def test_list_as_json_gives_player_counts_and_options(run):
    games = {game["name"]: game for game in json.loads(run("list", "--json").stdout)["games"]}
    assert games["ill-be-back"]["players"] == [2, 3, 4, 5, 6]
    assert {option["name"]: option["default"] for option in games["ill-be-back"]["options"]}["hand_size"] == 8


def test_show_prints_a_file_that_loads_with_the_settings_applied(run):
    rules = shedding.loads(run("show", "rummy", "--set", "hand_size=4").stdout)
    assert len(rules.new_game(seed=1).zones()["hand[0]"]) == 4


def test_check_passes_sound_games(run):
    result = run("check", "rummy", "ill-be-back", "--static")
    assert result.exit_code == 0
    assert "rummy: ok" in result.output and "ill-be-back: ok" in result.output


def test_check_goes_on_after_a_faulty_game(run, rule_file):
    result = run("check", rule_file(FAULTY), "rummy", "--static")
    assert result.exit_code == 1
    assert "mine.shed:2:15: error" in result.output and "^^^^" in result.output and "rummy: ok" in result.output


def test_check_as_json_places_each_fault(run, rule_file):
    path = rule_file(FAULTY)
    data = json.loads(run("check", path, "--json").stdout)
    [fault] = data["diagnostics"]
    assert data["ok"] is False
    assert (fault["severity"], fault["file"], fault["line"], fault["column"]) == ("error", str(path), 2, 15)


@pytest.mark.slow
def test_a_note_takes_one_line_and_is_no_fault(run, rule_file):
    path = rule_file('game "Long runs" extends rummy\nreplace shape run = 5 or more in sequence\n')
    result = run("check", path, "--players", 2)
    *notes, summary = result.output.splitlines()
    assert result.exit_code == 0 and ": ok, " in summary
    assert notes and all("note[" in line for line in notes)
    assert any("`mine.shed` changes the outcome of `" in line for line in notes)


@pytest.mark.slow
@pytest.mark.parametrize(("expected", "status"), [(1, 0), (0, 1)])
def test_check_runs_a_house_rules_examples(run, rule_file, expected, status):
    example = f"given hand[0] = QS KS AS, hand[1] = 9C; expect choices(meld) == {expected}"
    path = rule_file(f'house rule "High aces."\nset ace = either\nexample "high" for rummy {{ {example} }}\n')
    assert run("check", path, "--seed", 1, "--players", 2).exit_code == status


def test_check_tries_the_deal_for_the_players_given(run):
    assert run("check", "rummy", "--set", "hand_size=20", "--players", 2, "--static").exit_code == 0
    assert run("check", "rummy", "--set", "hand_size=20", "--players", 3).exit_code == 1


def test_a_warning_fails_only_a_strict_check(run, rule_file):
    path = rule_file('game "Mine" extends rummy\noption bonus = 10\n')
    assert run("check", path, "--static").exit_code == 0
    strict = run("check", path, "--static", "--strict")
    assert strict.exit_code == 1 and strict.output.endswith(": 1 warning\n")
    assert json.loads(run("check", path, "--static", "--strict", "--json").stdout)["ok"] is False


def test_a_static_check_runs_no_example(run, rule_file):
    path = rule_file('game "Mine" extends rummy\nexample "wrong" { deal; expect over }\n')
    assert run("check", path, "--static").exit_code == 0
    assert run("check", path).exit_code == 1
    assert run("check", path, "--static", "--prove").exit_code == 2


@pytest.mark.slow
def test_a_counterexample_is_written_for_replay(run, rule_file, tmp_path):
    path, saved = rule_file('game "No pass" extends crazy-eights\nremove move pass\n'), tmp_path / "stuck.json"
    for _ in range(2):
        assert run("check", path, "--players", 2, "--counterexample", saved).exit_code == 1
    assert shedding.restore(saved.read_text(encoding="utf-8")).result.reason == "stuck"
    assert "stuck" in run("replay", saved).output


SMALL = """game "Small"
players 2
deck { ranks 1 2 3 4 }
zone stock: hidden
zone hand: per player, seen by owner
zone pile: public
var waits = 0
on deal { deal 1 from stock to each hand }
out when hand is empty
end when any(p is out for p in players)
"""
PLAY = "move play(card from hand) { require in_time: waits < LIMIT; put card in pile }\n"
STUCK = PLAY + "move wait { require patience: waits < LIMIT; waits += 1 }"
DEAD_END = PLAY + "move wait { if waits < LIMIT { waits += 1 } }"
FAULT = PLAY + "move wait { waits += 1; if 60 / (LIMIT - waits) > 60 { waits = 0 } }"


@pytest.mark.sweep
@pytest.mark.parametrize("ranks", ["4", "4 5 6 7 8 9"], ids=["small", "large"])
@pytest.mark.parametrize(
    ("moves", "limit", "code", "shown"),
    [
        (STUCK, 2, "stuck", "(patience)"),
        (STUCK, 30, "proof-stuck", "(patience)"),
        (DEAD_END, 2, "endless-round", "can `wait`"),
        (DEAD_END, 30, "proof-dead-end", "can `wait`"),
        (FAULT, 2, "rule-fault", "plays `wait`, and the rule fails"),
        (FAULT, 30, "proof-fault", "plays `wait`, and the rule fails"),
    ],
    ids=["stuck", "proof-stuck", "dead-end", "proof-dead-end", "fault", "proof-fault"],
)
def test_each_kind_of_counterexample_replays(run, rule_file, tmp_path, ranks, moves, limit, code, shown):
    path = rule_file(SMALL.replace("3 4", f"3 {ranks}") + moves.replace("LIMIT", str(limit)))
    saved, flags = tmp_path / "round.json", ["--prove"] * code.startswith("proof")
    checked = run("check", path, "--counterexample", saved, *flags)
    assert checked.exit_code == 1 and f"Wrote the round for {code}." in checked.output
    replayed = run("replay", saved)
    assert shown in " ".join(replayed.output.split())
    assert replayed.exit_code == (1 if moves == FAULT else 0)


def test_a_replay_gives_a_stuck_rounds_refusals_once(run, rule_file, tmp_path):
    moves = STUCK.replace("LIMIT;", 'LIMIT else "Too late.";').replace("LIMIT", "2")
    path, found, plain = rule_file(SMALL + moves), tmp_path / "fault.json", tmp_path / "plain.json"
    run("check", path, "--counterexample", found)
    game = shedding.load(path).new_game(seed=0)
    game.play("wait")
    game.play("wait")
    plain.write_text(game.save(), encoding="utf-8")
    for arguments in ([found], [found, "--seat", 0], [plain]):
        output = run("replay", *arguments).output
        assert output.count(" no move") == 1
        assert output.count("Too late.") == 2  # for `play` and for `wait`


@pytest.mark.slow
def test_outdated_examples_take_one_note_for_each_file(run):
    found = json.loads(run("check", "rummy", "--set", "hand_size=10", "--players", 2, "--json").stdout)["diagnostics"]
    files = [each["file"] for each in found if each["code"] == "example-outdated"]
    assert files and len(files) == len(set(files))


@pytest.mark.slow
def test_examples_that_a_bundled_game_outdates_get_no_note(run, rule_file):
    for game in ("rummy-classic", rule_file('game "Mine" extends rummy-classic')):
        assert run("check", game, "--players", 2).output == f"{game}: ok\n"


@pytest.mark.parametrize("command", ["simulate", "compare"])
def test_help_gives_each_way_to_name_a_bot(run, command):
    assert "search, search:LEVEL or search:ITERATIONS" in " ".join(run(command, "--help").output.split())


@pytest.mark.parametrize("command", ["rules", "show", "messages"])
def test_a_command_that_deals_nothing_accepts_a_seed_and_says_that_it_has_no_effect(run, command):
    assert "--seed N Has no effect" in " ".join(run(command, "--help").output.split())
    seeded = run(command, "crazy-eights", "--seed", 1)
    assert (seeded.exit_code, seeded.output) == (0, run(command, "crazy-eights").output)


def test_help_gives_each_commands_own_default_for_players(run):
    assert "[default: every count]" in " ".join(run("check", "--help").output.split())
    assert "[default: the fewest allowed]" in " ".join(run("play", "--help").output.split())


@pytest.mark.parametrize(
    ("is_terminal", "delay", "shown"), [(True, -1, True), (True, float("inf"), False), (False, -1, False)]
)
def test_only_a_slow_check_in_a_terminal_shows_progress(monkeypatch, capsys, rule_file, is_terminal, delay, shown):
    class Screen(io.StringIO):
        def isatty(self):
            return is_terminal

    screen, command = Screen(), import_module("shedding.cli.check")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr("shedding.cli.progress._SECONDS_BEFORE_BAR", delay)
    monkeypatch.chdir(rule_file(SMALL + "move play(card from hand) { put card in pile }").parent)
    assert command.check.main(["mine.shed"], standalone_mode=False) == 0
    assert ("mine.shed: Playing" in screen.getvalue()) == shown
    assert "Playing" not in capsys.readouterr().out


def test_a_counterexample_is_written_over_no_other_file(run, rule_file):
    for text in (FAULTY, shedding.load("rummy").new_game(seed=1).save()):
        path = rule_file(text)
        assert run("check", "rummy", "--counterexample", path).exit_code == 2
        assert path.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("command", "flag"), [("check", "--counterexample"), ("play", "--save"), ("simulate", "--report")]
)
def test_a_folder_that_cannot_be_written_to_is_refused_before_any_work(run, monkeypatch, tmp_path, command, flag):
    # Permissions would not stop an administrator, nor anyone on Windows.
    monkeypatch.setattr(os, "access", lambda path, mode: (path, mode) != (tmp_path.resolve(), os.W_OK))
    result = run(command, "crazy-eights", flag, tmp_path / "out")
    assert (result.exit_code, result.stdout) == (2, "")
    assert flag in result.output and "cannot be written to" in result.output


def test_no_counterexample_is_written_for_a_clean_check(run, tmp_path):
    result = run("check", "rummy", "--static", "--counterexample", tmp_path / "none.json")
    assert "not written" in result.output and not (tmp_path / "none.json").exists()


@pytest.mark.parametrize("command", ["play", "show", "check"])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rumy"], "Did you mean `rummy`?"),
        (["missing.shed"], "no such file"),
        (["rummy", "--players", "9"], "2 to 6 players"),
        (["rummy", "--players", "two"], "--players"),
        (["rummy", "--set", "hand_size"], "OPTION=VALUE"),
        (["rummy", "--set", "hand_sise=3"], "no option `hand_sise`"),
        (["rummy", "--set", "hand_size=99"], "from 1 to 26"),
        (["rummy", "--use", "nothing-known"], "`nothing-known`"),
        (["rummy", "--seed", "9" * 2000], "100 digits"),
        ([], "GAME"),
    ],
)
def test_a_wrong_call_exits_2_and_names_its_cause(run, command, arguments, cause):
    result = run(command, *arguments)
    assert result.exit_code == 2 and cause in result.output


@pytest.mark.parametrize("arguments", [["melding"], ["rummy", "--humans", 7], ["rummy", "--bot", "nobody"]])
def test_play_refuses_a_table_that_cannot_be_seated(run, arguments):
    assert run("play", *arguments).exit_code == 2


@pytest.mark.parametrize("command", ["play", "show", "check"])
@pytest.mark.parametrize("text", [FAULTY, "", 'game "Lost" extends "gone.shed"'])
def test_faulty_rules_exit_1(run, rule_file, command, text):
    result = run(command, rule_file(text))
    assert result.exit_code == 1 and "error[" in result.output


def test_a_path_needs_no_suffix(run, rule_file):
    assert run("show", rule_file('game "Mine" extends rummy', "mine.txt")).exit_code == 0
