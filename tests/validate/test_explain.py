import json
import re
import subprocess
import sys

import pytest

import shedding
from shedding.engine.loading import Recipe
from shedding.language.linking.library import Library
from shedding.validate.explain import explain_recipe


def explained(game, *use, **options):
    library = Library(files=True)
    return explain_recipe(Recipe(library, library.open(game).key).changed(use, options))


def failures(header, example):
    report = shedding.check(shedding.loads(f"{header}\n{example}"), examples=True)
    return [each for each in report.diagnostics if each.severity == "error"]


def titles(found):
    return [each.title for each in found.situations]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rule", "words"),
    [
        (
            "crazy-eights",
            "queen-skips",
            [
                "another player is next",
                "with two players, the player goes again",
                "with a last card, nothing comes of it",
            ],
        ),
        (
            "uno-style",
            "two-draws",
            ["with a last card, another hand has more cards and the result differs", "an empty stock"],
        ),
        ("mau-mau", "call-last-card", ["the answer is call", "catch", "a question waiting"]),
        ("president", "revolution", ["beat is allowed", "beat is refused"]),
        ("president", "fallen-champion", ["a later round"]),
        ("president", "jokers-wild", ["a wild card"]),
        ("rummy", "going-rummy", ["the result differs"]),
        ("durak", "open-small-hands", ["who sees hand differs"]),
    ],
)
def test_each_situation_is_an_example_that_tells_the_rules_apart(game, rule, words):
    found, header = explained(game, rule), f'game "Ours" extends {game}'
    assert [word for word in words if not any(word in title for title in titles(found))] == []
    assert len(set(titles(found))) == len(found.situations) <= 10
    for each in found.situations:
        assert "  use " not in each.example
        assert failures(f"{header}\nuse {rule}", each.example) == []
        assert bool(failures(header, each.example)) != each.near_miss, each.example


@pytest.mark.slow
def test_a_situation_is_shrunk_to_a_few_cards():
    plain = explained("uno-style", "hands-rotate").situations[0].example
    assert sum(len(fact.split()) - 2 for fact in plain.splitlines()[1].split(", ")[1:]) <= 6


@pytest.mark.slow
def test_a_last_card_that_escapes_a_trigger_is_a_near_miss(rule_file):
    rule = rule_file(
        'house rule "Cover an ace."\non play if cards.rank == A { ask me to play else { deal 1 from stock to hand } }'
    )
    (miss,) = [each for each in explained("mau-mau", rule).situations if each.near_miss and "last card" in each.title]
    assert "the trigger does not run" in miss.story and "expect over" in miss.example


@pytest.mark.slow
def test_the_other_rules_and_settings_come_into_the_examples():
    found = explained("crazy-eights", "play-several", "queen-skips", packs=2)
    example = next(each.example for each in found.situations if "play-several" in each.title)
    assert "\n  use play-several\n  set packs = 2\n" in example
    assert failures('game "Ours" extends crazy-eights\nuse queen-skips', example) == []


@pytest.mark.slow
def test_it_seeks_a_round_that_play_never_reaches(rule_file):
    rule = rule_file('house rule "Late."\nwrap score = if round >= 8 then 2 * base else base')
    assert "round = " in explained("crazy-eights", rule).situations[0].example


@pytest.mark.slow
def test_a_rule_alone_is_explained_on_its_examples_game_and_its_examples_can_be_pasted(run, rule_file):
    text = """house rule "Pay, then play."
    wrap draw { let penalty = in_debt; base; if penalty { drawn = most_draws; keep turn } }
    example "x" for mau-mau { given pile = 7C, owed = 2, hand[0] = KC, hand[1] = 7H; play draw; expect to_move == 0 }
    """
    data = json.loads(run("explain", rule_file(text), "--json").output)
    owed = re.search(r"owed = (\d+)", data["situations"][0]["example"])[1]
    assert f"`owed` at {owed}," in data["situations"][0]["story"]
    assert "It also loads on `crazy-eights`, where no difference was found." in data["notes"]
    pasted = rule_file(text + "\n".join(each["example"] for each in data["situations"]))
    assert shedding.check(pasted, examples=True).diagnostics == ()


@pytest.mark.slow
def test_a_rule_that_does_nothing_says_so(run):
    done = run("explain", "mau-mau", "--use", "stack-draws")
    assert done.exit_code == 0 and "No difference in play was found on `mau-mau`." in done.output


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["cheat"], 1, "--use RULE"),
        (["rummy", "--use", "bombs"], 1, "lacks"),
        (["bombs", "--players", 9], 2, "3 to 7 players"),
        (["nothing.shed"], 2, "no such file"),
    ],
)
def test_bad_input_says_what_is_wrong(run, arguments, status, words):
    done = run("explain", *arguments)
    assert done.exit_code == status and words in done.output


@pytest.mark.slow
def test_two_processes_give_the_same_output():
    command = [sys.executable, "-m", "shedding", "explain", "ill-be-back", "--use", "suit-lock"]
    first, second = (subprocess.check_output(command, env={"PYTHONHASHSEED": seed}) for seed in "12")
    assert first == second and b"example " in first


@pytest.mark.slow
def test_a_story_tells_of_a_hand_that_holds_the_rest_of_the_pack():
    found = [each for each in explained("uno-style", "two-draws").situations if "rest = hand[" in each.example]
    assert found
    assert all("the rest of the pack in `hand[" in each.story for each in found)


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["seven-swaps", "hands-rotate"])
def test_hands_that_change_places_are_one_kind_whatever_their_sizes(rule):
    assert [each.near_miss for each in explained("uno-style", rule).situations] == [False, True]


@pytest.mark.slow
def test_a_switch_that_is_on_is_no_near_miss_of_each_refusal():
    assert not [title for title in titles(explained("uno-style", "stack-draws")) if "refused all the same" in title]
