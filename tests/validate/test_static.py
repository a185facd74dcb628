import pytest

import shedding
from shedding.validate.examples import check_examples


def findings(lines, base="crazy-eights"):
    return shedding.check(shedding.loads(f'game "Mine" extends {base}\n{lines}'), static=True).diagnostics


def test_ten_cards_each_is_too_many_for_six_players_only():
    [fault] = shedding.check("ill-be-back", options={"hand_size": 10}).diagnostics
    assert (fault.severity, fault.code) == ("error", "deal-too-large")
    assert all(words in fault.message for words in ("10 cards each", "6 players", "60 cards", "52"))
    assert shedding.check("ill-be-back", options={"hand_size": 10}, players=range(2, 6), static=True).ok


def test_a_deal_that_fails_at_several_counts_is_one_finding():
    [fault] = findings("set hand_size = 14", "ill-be-back")
    assert "4 players needs 56" in fault.message and "5 and 6 players" in fault.message


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("test", "verdict"),
    [
        ("hand.count >= 0", "true"),
        ("hand.count != hand.count", "false"),
        ("hand.count > 52", "false"),
        ("hand.count > 3 and hand.count < 4", "false"),
        ("hand.count > 3 or hand.count <= 3", "true"),
        ("round != 0", "true"),
        ("hand.count >= 52", None),
        ("hand.count >= 3 and hand.count <= 3", None),
        ("hand.count > 3 or hand.count < 3", None),
        ("count(players) == 5", None),
        ("draw_limit > 100", None),
        ("stacking and hand is empty", None),
    ],
)
def test_a_condition_is_constant_only_if_no_position_or_option_could_change_it(test, verdict):
    found = findings(f'prompt "Look." if {test}')
    assert [f"always {verdict}:" in each.message for each in found] == [True] * bool(verdict)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("form", "more", "possible"),
    [
        ("4 of a rank", "", True),
        ("5 of a rank", "", False),
        ("5 of a rank", "set packs = 2", True),
        ("13 in sequence, one suit", "", True),
        ("14 in sequence", "", False),
        ("13 of a suit", "", True),
        ("14 of a suit", "", False),
        ("1 card or 5 of a rank", "", False),
        ("n of a rank for n in [1 to 8]", "", True),
    ],
)
def test_a_shape_is_held_to_what_the_pack_has(form, more, possible):
    found = findings(f"replace shape playable = {form}\n{more}")
    assert [each.code for each in found] == ["impossible-shape"] * (not possible)


def test_wild_cards_can_fill_a_shape():
    assert findings("use jokers-wild\nreplace shape group = 1 of a rank or 5 of a rank", "ill-be-back") == ()


def test_a_mention_in_a_comment_or_a_text_is_no_use():
    assert [each.code for each in findings('option bonus = 5 "The bonus."  # bonus')] == ["unused-part"]
    assert findings('option bonus = 5\nprompt "# {bonus}"') == ()


def test_house_rules_that_ask_opposite_things_of_a_move_clash(tmp_path):
    rules = {tmp_path / "early.shed": "stock.count > 20", tmp_path / "late.shed": "stock.count < 10"}
    for path, test in rules.items():
        path.write_text(f'house rule "When to meld."\namend meld {{ require {path.stem}: {test} }}', encoding="utf-8")
    [fault] = shedding.check("rummy", use=list(rules)).diagnostics
    assert fault.code == "clash" and {fault.file, fault.related[0].file} == set(map(str, rules))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("test", "actual"),
    [("hand.count == 3", "`hand.count` is 8"), ("over", "`over` is no"), ("over or round > 1", "`round` is 1")],
)
def test_a_failed_example_shows_expected_beside_actual(test, actual):
    rules = shedding.loads(f'game "Mine" extends ill-be-back\nexample "x" {{ deal; expect {test} }}')
    [fault] = check_examples(rules)
    assert f"expected `{test}`" in fault.message and actual in fault.message
