import json
import re
from pathlib import Path

import pytest

import shedding
from shedding.model.diagnostics import subjects_of
from shedding.validate import altering
from shedding.validate.playouts import check_playouts, house_rules, influence
from shedding.validate.playouts.playing import play_out, seeking

PAGE = (Path(__file__).parents[2] / "docs/diagnostics/play.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```shed\n# (\S+)\n(.*?)```", PAGE, re.DOTALL))
PLAIN = FILES["plain.shed"]
DRY = 'remove blocked\namend draw { require stocked: stock is not empty else "The stock is empty." }'


@pytest.fixture
def plain(tmp_path):
    def load(lines="", use=(), **files):
        for name, text in (FILES | {f"{name}.shed": text for name, text in files.items()}).items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        (tmp_path / "mine.shed").write_text(f'game "Mine" extends "plain.shed"\n{lines}\n', encoding="utf-8")
        return shedding.load(tmp_path / "mine.shed", use=[tmp_path / name for name in use])

    return load


def only(rules, code, players=None):
    found = list(check_playouts(rules, players))
    assert [each.code for each in found] == [code]
    return found[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_a_sound_game_is_clean_whatever_the_seed(seed):
    assert list(check_playouts(shedding.loads(PLAIN), seed=seed)) == []


@pytest.mark.slow
def test_values_that_drag_or_over_deal_are_no_fault_until_they_are_set():
    assert list(check_playouts(shedding.load("ill-be-back"))) == []
    warning = only(shedding.load("ill-be-back", options={"free_pass": False}), "round-drags", [4])
    assert warning.severity == "warning"
    assert "a thousand moves or more" in warning.message
    error = only(shedding.load("ill-be-back", options={"hand_size": 10}), "deal-too-large")
    assert error.counterexample.story[0].startswith("6 players")


def test_a_stuck_counterexample_replays_and_gives_each_refusal(plain):
    example = only(plain(DRY), "stuck").counterexample
    assert shedding.restore(example.save).result.reason == "stuck"
    assert "does not match" in example.story[-2]
    assert example.story[-1] == "  `draw`: The stock is empty. (stocked)"


def test_a_counterexample_has_the_fewest_players_and_moves_and_a_short_seed(plain):
    rules = plain("amend play { require spade: card.suit == S }\namend draw { require few: hand.count < 4 }")
    (error,) = check_playouts(rules, seed=123456)
    game = shedding.restore(error.counterexample.save)
    assert (game.players, game.ply, len(json.loads(error.counterexample.save)["seed"])) == (2, 0, 1)


def test_only_the_given_player_counts_are_blamed(plain):
    rules = plain("score hand.count / (3 - count(players)), lowest wins")
    assert list(check_playouts(rules, [2])) == []
    only(rules, "rule-fault", [3])


def test_an_error_under_another_value_names_the_setting(plain):
    rules = plain("option drawing = yes\namend draw { require allowed: drawing }")
    assert "`drawing=no`" in only(rules, "stuck").message


def test_a_fault_in_the_second_deal_is_saved_with_the_first_round(plain):
    error = only(plain("var share = 0\nsecond: on deal { share = 6 / (2 - round) }"), "rule-fault")
    first, second = json.loads(error.counterexample.save)["rounds"]
    assert first["moves"]
    assert second["moves"] == []


@pytest.mark.slow
def test_a_trap_is_told_from_a_position_that_cannot_end(plain):
    game = shedding.restore(only(plain("remove blocked"), "endless-round").counterexample.save)
    for _ in range(200):
        game.play(game.legal_moves()[0])
    assert [str(move) for move in game.legal_moves()] == ["draw"]


def test_a_move_that_an_option_switches_on_is_not_missed(plain):
    rules = plain('option quitting = no\nmove quit { require allowed: quitting; end round "quit" }')
    assert list(check_playouts(rules)) == []


def test_the_order_of_the_callers_house_rules_is_tested_too(plain):
    found = check_playouts(plain(use=["seven-draws.shed", "seven-punishes.shed"]))
    assert [each.code for each in found] == ["misses-last-card", "house-rule-order"]


@pytest.mark.parametrize(("factor", "codes"), [(2, []), (1, ["house-rule-idle"])])
def test_a_rare_rule_is_idle_only_if_its_example_does_not_show_it(factor, codes):
    rules = shedding.load("rummy", use=["going-rummy"], options={"going-rummy.factor": factor})
    found = house_rules.idle_house_rules(rules, [], lambda counts, moves, limit: iter(()))
    assert [each.code for each in found] == codes


@pytest.mark.slow
def test_rules_that_only_speak_come_into_play_in_any_order(plain):
    rules = plain(
        'use "a.shed", "b.shed"', a='house rule "A"\non play { say "A" }', b='house rule "B"\non play { say "B" }'
    )
    assert list(check_playouts(rules)) == []


def test_a_replay_differs_in_just_the_matches_in_which_a_rule_acts(plain):
    rules = plain('use "a.shed"', a='house rule "A"\non draw { say "Again?" }')
    matches = [play_out(rules, 2, seed, seeking, 2, 1).games for seed in range(30)]
    drew = sum(any(move.name == "draw" for move in games[0].history) for games in matches)
    assert 0 < drew < 30
    other = altering.without(rules, rules._linked.house_rules[0])
    differing = [influence.first_difference(games, other) is not None for games in matches]
    assert (sum(differing), len(differing)) == (drew, 30)


def test_findings_repeat_and_progress_reaches_its_total(plain):
    calls = []
    assert list(check_playouts(plain(DRY), progress=lambda *call: calls.append(call))) == list(
        check_playouts(plain(DRY))
    )
    assert [done for _, done, _ in calls] == list(range(calls[0][2] + 1))


@pytest.mark.slow
def test_stuck_points_at_the_users_own_refusing_requirement():
    text = re.search(r'game "Lead low".*?(?=```)', PAGE, re.DOTALL).group()
    found = only(shedding.loads(text), "stuck", [2])
    assert (found.file, found.line) == ("<text>", 2)
    assert found.source_line[found.column - 1 :].startswith("require lead")


@pytest.mark.slow
def test_stuck_points_at_a_new_requirement_on_an_old_move_before_those_of_a_new_move():
    text = """game "Lead low" extends ill-be-back
move wave(card from hand) { require late: round > 9 }
amend open { require low: cards.rank < 9 }
set opener_may_pass = no
replace require pass.must_open: active is not empty
move shrug { require late: round > 9 }"""
    assert only(shedding.loads(text), "stuck", [2]).line in (3, 5)


@pytest.mark.slow
def test_the_pair_whose_order_matters_is_found_among_others(plain):
    talkers = {name: f'house rule "{name}"\non draw {{ say "{name}" }}' for name in "abcd"}
    talkers["c"] += "\ndefine shared = 1"
    talkers["d"] += "\nneeds c.shared"
    use = ["a.shed", "seven-draws.shed", "b.shed", "c.shed", "seven-punishes.shed", "d.shed"]
    found = [each for each in check_playouts(plain(use=use, **talkers), [2]) if each.code == "house-rule-order"]
    assert [subjects_of(each) for each in found] == [("seven-draws", "seven-punishes")]
