"""Rules that load, pass their examples and are wrong; and rules that are right. The catalogue has one more of each."""

import pytest

import shedding
from tests.validate.support import codes, complaints


def checked(rule_file, game, *rules, players=3):
    paths = [rule_file(f'house rule "Sample."\n{text}\n', f"rule-{'ab'[n]}.shed") for n, text in enumerate(rules)]
    return shedding.check(game, use=paths, players=players)


COUNTDOWN = """var left = 0, reset each turn
asked move throw(card from hand) { put card in past; left -= 1 }
on play if cards.rank == 10 { left = 2; repeat 2 times { offer me to throw while left > 0 } }"""
CUT_IN = "on open { offer other players to beat { take turn } }"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "game", "rules"),
    [
        (
            "misses-last-card",
            "mau-mau",
            ["on play if cards.rank == A { ask me to play else { deal 1 from stock to hand } }"],
        ),
        ("misses-last-card", "crazy-eights", ["on play if cards == QS { deal 5 from stock to hand[next player] }"]),
        (
            "misses-last-card",
            "president",
            ["on play if cards.rank == 2 and past is not empty { deal 1 from past to hand }"],
        ),
        (
            "misses-last-card",
            "rummy",
            ["var bonus = 0, per player\non meld if cards.count > 3 { bonus += 5 }\nwrap score = base - bonus"],
        ),
        ("move-did-nothing", "president", ["wrap beat { if reveal(cards.rank != 9) { base } }"]),
        ("turn-variable-lost", "president", [CUT_IN, COUNTDOWN]),
        (
            "part-idle",
            "crazy-eights",
            [
                "wrap skips(card) = base or card.rank == Q\n"
                "wrap reverses(card) = base or (card.rank == A and card != pile.top)"
            ],
        ),
        ("empty-top", "president", ["var seen: card = none\non turn start { seen = active.top }"]),
        ("empty-top", "palace", ["wrap fits(r) = base and (special(r) or r != after(pile.top.rank))"]),
        ("winner-placed-last", "crazy-eights", ["replace score points(hand), highest wins"]),
        ("winner-placed-last", "president", ["replace score place, highest wins"]),
        (
            "cards-stay-put",
            "crazy-eights",
            ["asked move give(card from hand) { put card in me.hand }\non draw { offer me to give }"],
        ),
        (
            "unused-parameter",
            "crazy-eights",
            ["asked move aim(victim in other players) { skip }\non draw { ask me to aim }"],
        ),
    ],
)
def test_a_wrong_rule_gets_its_warning_in_its_own_file(rule_file, code, game, rules):
    (warning,) = [each for each in complaints(checked(rule_file, game, *rules)) if each.code == code]
    assert warning.severity == "warning" and "rule-" in warning.file and warning.line > 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("crazy-eights", ['on play if cards.rank == 7 { skip; say "Seven!" }']),
        ("crazy-eights", ["amend play { if cards == QS { deal 5 from stock to hand[next player] } }"]),
        ("president", [CUT_IN]),
        ("palace", ["wrap fits(r) = base and (pile.top.rank != 7 or r <= 7)"]),
        ("president", ["wrap clears(cards) = base or (cards == [3S] and round == 2)"]),
        ("crazy-eights", ['move wave { require late: round >= 8; say "Hello!" }']),
        ("crazy-eights", ['move wave { require behind: total > 400; say "Help!" }']),
        ("sevens", ["set middle = 7\namend layoff { require eight_first: after(middle) in (pile + cards).ranks }"]),
    ],
)
def test_a_right_rule_gets_none(rule_file, game, rules):
    assert complaints(checked(rule_file, game, *rules)) == []


def test_a_rule_that_fixes_the_players_is_not_blamed_for_its_games_tests_of_them(rule_file):
    assert (
        shedding.check("uno-style", use=[rule_file('house rule "Four."\nreplace players 4')], static=True).diagnostics
        == ()
    )


@pytest.mark.slow
def test_an_example_that_sets_an_option_shows_its_rule(rule_file):
    path = rule_file("""house rule "No jack on a jack."
    needs jack_on_jack
    amend play { require not_on_jack: cards.rank != J or pile.top.rank != J }
    example "x" for mau-mau { set jack_on_jack = yes
      given pile = JD, hand[0] = JH, hand[1] = 9H; refuse JH by not_on_jack }""")
    assert codes(shedding.check(path, players=2)) == []


@pytest.mark.slow
def test_rounds_of_over_a_thousand_moves_drag():
    assert codes(shedding.check("ill-be-back", options={"free_pass": False}, players=3)) == ["round-drags"]


@pytest.mark.slow
def test_a_house_rule_that_makes_a_bundled_game_drag_is_told_in_its_own_file(rule_file):
    (found,) = checked(rule_file, "ill-be-back", "set free_pass = no").diagnostics[-1:]
    assert (found.code, found.source_line) == ("round-drags", 'house rule "Sample."')


PAY_AND_PLAY = """house rule "After a penalty, the player may still play."
wrap draw { let penalty = in_debt; base; if penalty { drawn = most_draws; keep turn } }
example "x" for mau-mau { given pile = 7C, owed = 2, hand[0] = KC, hand[1] = 7H; play draw; expect to_move == 0 }
"""


@pytest.mark.slow
def test_a_house_rule_is_checked_on_the_other_games_that_it_fits(rule_file):
    (warning,) = complaints(shedding.check(rule_file(PAY_AND_PLAY), players=2))
    assert (warning.code, warning.message[:18]) == ("house-rule-idle", "On `crazy-eights`:")
    assert codes(shedding.check(rule_file(PAY_AND_PLAY + "needs jack_on_jack"), players=2)) == []


@pytest.mark.slow
def test_a_fault_on_a_game_that_the_rule_does_not_name_is_only_a_warning(rule_file):
    path = rule_file("""house rule "No passing on a wild card."
    needs names_suit
    amend pass { require tame: named == none or most_draws == 1 }
    example "x" for mau-mau { given pile = 7C, hand[0] = KD, hand[1] = 7H; play draw; allow pass }""")
    report = shedding.check(path, players=2)
    assert report.ok
    assert [each.message[:18] for each in complaints(report) if each.code == "stuck"] == ["On `crazy-eights`:"]


@pytest.mark.slow
def test_a_house_rule_that_names_no_game_is_checked_where_it_fits(rule_file):
    assert (
        codes(shedding.check(rule_file('house rule "Queens."\nwrap skips(card) = base or card.rank == Q'), players=2))
        == []
    )
    (error,) = shedding.check(rule_file('house rule "Queens."\nwrap skips(card) = base or card.rnak == Q')).diagnostics
    assert "`rank`" in error.help


@pytest.mark.parametrize(
    ("mark", "severities"),
    [
        ('intended unused-part "For later."', ["note", "note"]),
        ('intended unused-part for spare "For later."', ["note", "warning"]),
        ('intended never-set "For later."', ["warning", "warning"]),
        ('intended unused-prat "For later."', ["warning", "warning", "error"]),
        ('intended unused-part for spare ""', ["note", "warning", "error"]),
    ],
)
def test_a_mark_covers_only_what_it_names(mark, severities):
    rules = shedding.loads(f'game "Mine" extends rummy\ndefine spare = 1\ndefine extra = 2\n{mark}')
    assert [each.severity for each in shedding.check(rules, static=True).diagnostics] == severities


def test_a_mark_covers_neither_an_error_nor_another_rules_warning(rule_file):
    marks = rule_file(
        'house rule "Marks."\nintended unused-part for spare "No."\nintended deal-too-large "No."', "a.shed"
    )
    other = rule_file('house rule "Other."\ndefine spare = 1', "b.shed")
    found = shedding.check("rummy", use=[marks, other], options={"hand_size": 20}, static=True).diagnostics
    assert [each.severity for each in found] == ["error", "warning"]
