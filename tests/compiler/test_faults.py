"""A shortcut neither skips a fault that the rules come to, nor meets one that they guard against."""

import pytest

import shedding

HAND = {"hand[0]": "5C 5D", "hand[1]": "6C"}
PARTS = """
option off = no
define spare(unused: number) = 1
define signs = [x == 0 or 6 / table.count > 0 for x in [0, 1]]
action idle(unused: number) { }
move wait { }
"""


def shed(tiny, body):
    return tiny(f"{PARTS}move shed(cards: 1 or more of a rank from hand) {{ {body} }}").position(2, HAND)


def test_a_requirement_guards_a_later_one_that_reads_no_card(tiny, legal):
    game = shed(tiny, "require a: cards.count > 2; require b: 6 / table.count > 0")
    assert legal(game) == {"wait"}
    assert game.why_not("shed 5C").rule == "a"


@pytest.mark.parametrize(
    "body",
    [
        "require a: 6 / (cards.count - 2) < 9; require b: table is not empty",
        "require a: 6 / table.count > 0 and off",
        "require a: spare(6 / table.count) == 1",
        "require a: any(signs)",
        "require a: table.top.rank < at(ranks, 6 / table.count)",
    ],
)
def test_listing_meets_the_fault_that_trying_the_move_would(tiny, body):
    with pytest.raises(shedding.RulesError, match="divides by zero"):
        shed(tiny, body)


@pytest.mark.slow
@pytest.mark.parametrize("body", ["for x in [6 / table.count] { }", "idle(6 / table.count)"])
def test_a_statement_that_does_nothing_still_works_out_its_values(tiny, body):
    game = shed(tiny, body)
    with pytest.raises(shedding.RulesError, match="divides by zero"):
        game.play("shed 5C")


def test_any_and_all_stop_at_the_item_that_settles_them(tiny, legal):
    game = shed(tiny, "require a: any(6 / x > 0 for x in [1, table.count]) and not all(6 / x < 0 for x in [1, 0])")
    assert legal(game) == {"shed 5C", "shed 5C 5D", "wait"}


def test_moves_are_not_listed_once_the_move_limit_is_reached(tiny):
    rules = tiny("var n = 1\nmove step { require r: 6 / n > 0; n = 0 }")
    game = rules.new_game(move_limit=1)
    game.play("step")
    assert game.result.reason == "move limit"
    with pytest.raises(shedding.RulesError, match="divides by zero"):
        rules.new_game().play("step")
