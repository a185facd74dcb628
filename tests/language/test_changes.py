"""Options that are lists, named amendments, and wraps that change a message or an action's values."""

import pytest

import shedding
from tests.language.support import GAME, POSITION, holds_both_ways, only_error

NAMED = GAME + 'toll: amend lay {\n require small: card.rank < 5  else "Too big."\n n += 10\n}\n'


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("rules", "steps"),
    [
        (GAME + "option bad: ranks = [2, J to K]", "expect bad == [2, J, Q, K]"),
        (GAME + "option bad: ranks = []\nset bad = 8", "expect bad == [8]"),
        (GAME + "option bad: cards = [QS, 2C]\noption best: card = AS", "expect bad == [2C, QS] and best == AS"),
        (GAME + "option sizes: numbers = [-1, 3 to 5] in -1 to 9", "expect sizes == [-1, 3, 4, 5]"),
        (GAME + "option stop: rank = 8 in 3 to K", "refuse set stop = A"),
        (GAME + 'wrap lay.low = base and n == 1  else "Pass first."', 'refuse lay 2C because "Pass first."'),
        (
            GAME + "action add(x: number) { n = n * 10 + x }\nwrap add(x) { base(x + 1); base }\non pass { add(3) }",
            "play pass; expect n == 143",
        ),
        (NAMED, "refuse lay 5C by small; play lay 2C; expect n == 10"),
        (NAMED + "remove toll", "play lay 5C; expect n == 0"),
        (NAMED + "remove lay.small", "play lay 5C; expect n == 10"),
        (NAMED + "wrap toll { n = 1; base; n = n * 2 }", "refuse lay 5C; play lay 2C; expect n == 22"),
        (NAMED + "replace toll: amend lay { n = 7 }", "play lay 5C; expect n == 7"),
        (GAME + "twice: amend bump { n = n * 2 }\namend twice { n += 5 }", "play pass; expect n == 7"),
    ],
)
def test_it_plays_as_the_reference_says(rules, steps):
    holds_both_ways(rules, steps if steps.startswith("refuse set") else f"{POSITION}\n{steps}")


def test_a_game_can_remove_a_house_rule_s_named_amendment(tmp_path):
    (tmp_path / "tax.shed").write_text('house rule "Tax."\nlevy: amend play { deal 2 from stock to hand }')
    for line, held in (("", 3), ("remove tax.levy", 1)):
        (tmp_path / "ours.shed").write_text(f'game "Ours" extends president\nuse "tax.shed"\n{line}')
        game = shedding.load(tmp_path / "ours.shed").position(3, {"hand[0]": "3C 4C", "hand[1]": "5C", "hand[2]": "6C"})
        game.play("open 3C")
        assert len(game.zones()["hand[0]"]) == held


@pytest.mark.parametrize("given", [["2", 8, "j"], "2 8 J", "[2, 8, J]", "2,8,J"])
def test_a_host_sets_a_list_as_a_list_or_as_text(given):
    rules = shedding.loads(GAME + "option bad: ranks = [2]", options={"bad": given})
    option = rules.options["bad"]
    assert (option.kind, option.value, option.default) == ("list", ("2", "8", "J"), ("2",))
    assert shedding.restore(rules.new_game().save()).rules.options["bad"].value == option.value
    assert shedding.loads(rules._linked.text()).options["bad"].value == option.value


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("option bad = [2, 8]", "not clear"),
        ("option bad: ranks = [2, Z]", "lacks that rank"),
        ("option bad: ranks = [K to 2]", "no range"),
        ("option bad: suits = [C] in C to H", "has a range"),
        ("option sizes: numbers = [1 to 99999]", "limit"),
        ("option stop: rank = 2 in 3 to K", "not `2`"),
        ('wrap bonus = base + 1  else "No."', "no message"),
    ],
)
def test_a_mistake_is_refused(line, words):
    assert words in only_error(GAME + line).message
