from collections import Counter
from statistics import mean

import pytest

import shedding

RULES = shedding.load("ill-be-back")


def played(rules, name, players, seed):
    game, bot = rules.new_game(players, seed), shedding.bot(name, seed)
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def view(hand, active=""):
    return RULES.position(2, {"hand[0]": hand, "hand[1]": "AS", "active": active}, seed=1).view(0)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "expected"), [(2, 15), (4, 48), (6, 92)])
def test_greedy_rounds_are_as_long_as_in_a_separate_model_of_the_rules(players, expected):
    lengths = [played(RULES, "greedy", players, seed).ply for seed in range(200)]
    assert mean(lengths) == pytest.approx(expected, rel=0.1)


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_greedy_finishes_a_round_of_every_game(name):
    assert played(shedding.load(name), "greedy", None, 1).result.reason not in ("move limit", "stuck")


def test_greedy_sheds_most_then_lowest_and_passes_rather_than_draws():
    bot = shedding.bot("greedy", 1)
    assert str(bot.choose(view("3C 5C 5D 9C 9D"))) == "open 5C 5D"
    assert str(bot.choose(view("3C", active="KC"))) == "pass"


def test_random_picks_each_listed_move_about_equally():
    bot, seen = shedding.bot("random", 1), view("3C 4C 5C")
    counts = Counter(bot.choose(seen) for _ in range(800))
    assert set(counts) == set(seen.legal_moves)
    assert all(150 < count < 250 for count in counts.values())


def test_suits_that_never_matter_are_chosen_at_random():
    bot, seen = shedding.bot("greedy", 1), view("9C 9D 9H", active="4C")
    assert {str(bot.choose(seen)) for _ in range(50)} == {"beat 9C", "beat 9D", "beat 9H"}


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_a_seed_fixes_a_bots_moves(name):
    assert played(RULES, name, 2, 3).history == played(RULES, name, 2, 3).history


def test_a_bot_refuses_a_view_with_no_move():
    with pytest.raises(shedding.SheddingError, match="no move"):
        shedding.bot("random").choose(RULES.new_game(2, 1).view(None))


def test_an_unknown_bot_is_refused_with_the_choices():
    with pytest.raises(shedding.SheddingError, match="greedy"):
        shedding.bot("clever")


@pytest.mark.parametrize(
    ("leader", "hand", "expected"), [(2, "9C 4D", "pass"), (3, "9C 4D", "beat 9C"), (2, "9C", "beat 9C")]
)
def test_greedy_beats_a_partner_only_to_go_out(leader, hand, expected):
    rules = shedding.loads('game "Pairs" extends president\nteams of 2')
    zones = {"hand[0]": hand, "hand[1]": "3C", "hand[2]": "3D", "hand[3]": "3H", "active": "5C"}
    game = rules.position(4, zones, variables={"leader": leader})
    assert str(shedding.bot("greedy", 1).choose(game.view(0))) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("require once: not called; called = yes", "call"),
        ("called = yes", "open 3C"),
        ("require once: not called; called = yes; deal 2 from stock to hand", "open 3C"),
    ],
)
def test_greedy_makes_an_any_time_move_that_is_free_and_cannot_be_repeated(body, expected):
    rules = shedding.loads(f'game "Calls" extends ill-be-back\nvar called = no\nany time move call {{ {body} }}')
    game = rules.position(2, {"hand[0]": "3C 4C", "hand[1]": "AS"})
    assert str(shedding.bot("greedy", 1).choose(game.view(0))) == expected
