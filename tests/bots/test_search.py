import json
import os
import subprocess
import sys

import pytest

import shedding

RULES = shedding.load("ill-be-back")
ASKING = [name for name in shedding.variants() if shedding.load(name)._program.flow.asks]
CLIMB = shedding.loads("""game "Climb" extends climbing
players 2
deck { ranks 3 4 5; suits C }
on deal { deal 1 from stock to each hand }
""")
CHOOSE = """
import json, sys, shedding
for name, data in json.load(sys.stdin):
    view = shedding.View.from_dict(shedding.load(name), data)
    print(*(shedding.bot("search", seed, iterations=8).choose(view) for seed in range(3)), sep="\\n")
"""


def choices(view, seeds=3, iterations=8):
    return [str(shedding.bot("search", seed, iterations=iterations).choose(view)) for seed in range(seeds)]


def open_decision(name):
    """A game in which the seat to move has a choice. With two players, the other hand may be no secret."""
    rules, bot = shedding.load(name), shedding.bot("random", 1)
    game = rules.new_game(3 if 3 in rules.players else None, seed=1)
    while game.ply < 4 or len(game.legal_moves()) < 2:
        game.play(bot.choose(game.view(game.to_move)))
    return game


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_every_move_is_legal(name):
    game, bot = shedding.load(name).new_game(seed=1), shedding.bot("search", 1, iterations=2)
    while not game.is_over and game.ply < 20:
        move = bot.choose(game.view(game.to_move))
        assert game.why_not(move) is None
        game.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("name", ASKING)
def test_every_answer_to_an_ask_is_legal(name):
    bot, others, answered = shedding.bot("search", 1, iterations=2), shedding.bot("random", 1), 0
    for seed in range(20):
        game = shedding.load(name).new_game(seed=seed)
        if name == "gin-rummy":  # Random play never knocks with a choice of melds.
            hands = {"hand[0]": "5C 6C 7C 5D 6D 7D 5S 6S 7S 9H KS", "hand[1]": "AC"}
            game = game.rules.position(2, hands, variables={"drew": True, "begun": True}, seed=seed, move_limit=20)
            game.play("knock KS")
        while not game.match_over and game.round < 4 and answered < 4:
            if game.is_over:  # Some games ask only when cards are exchanged before a later round.
                game = game.next_round()
                continue
            view = game.view(game.to_move)
            if view.ask and len(view.legal_moves) > 1:
                move = bot.choose(view)
                assert game.why_not(move) is None
                answered += 1
            else:
                move = others.choose(view)
            game.play(move)
    assert answered == 4


@pytest.mark.slow
def test_a_seed_and_a_view_fix_the_move_in_any_process():
    games = {name: open_decision(name) for name in ("ill-be-back", "rummy-classic", "crazy-eights", "cheat")}
    views = {name: game.view(game.to_move) for name, game in games.items()}
    here = [move for view in views.values() for move in choices(view)]
    sent = json.dumps([(name, view.to_dict()) for name, view in views.items()])
    for hash_seed in "12":
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        there = subprocess.check_output([sys.executable, "-c", CHOOSE], input=sent, text=True, env=env, timeout=120)
        assert there.splitlines() == here


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_a_view_gives_the_same_move_again_from_its_data_and_under_other_hidden_cards(name):
    game = open_decision(name)
    view = game.view(game.to_move)
    sent = shedding.View.from_dict(game.rules, json.loads(json.dumps(view.to_dict())))
    twin = view.sample(1)
    assert twin.zones() != game.zones()
    assert choices(view, 2) == choices(view, 2) == choices(sent, 2) == choices(twin.view(view.seat), 2)


def test_the_seed_changes_the_move_and_the_other_hand_does_not():
    first, *others = (
        choices(RULES.position(2, {"hand[0]": "5C 5D 9C KC", "hand[1]": hand}, seed=seed).view(0), seeds=20)
        for seed, hand in enumerate(["AC 4D", "AC AD", "3D 3H"])
    )
    assert others == [first, first] and len(set(first)) > 1


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("name", "budget", "winner"), [("greedy", {}, 1), ("search", {"iterations": 8}, 0)])
def test_search_finds_a_forced_win_that_greedy_misses(name, budget, winner, seed):
    # The 3 lets the 4 go out. The 5 cannot be beaten, and keeps the lead for the 3.
    game = CLIMB.position(2, {"hand[0]": "3C 5C", "hand[1]": "4C"})
    bots = [shedding.bot(name, seed, **budget), shedding.bot("greedy", seed)]
    while not game.is_over:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    assert game.result.payoffs[winner] > game.result.payoffs[1 - winner]


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("search", {"level": "expert"}, "no level `expert`.*easy.*normal.*hard"),
        *(("search", {"iterations": bad}, "`iterations` is a number from 1") for bad in (0, -1, 2.5, "9", True)),
        ("greedy", {"level": "hard"}, "Only `search`"),
        ("random", {"iterations": 5}, "Only `search`"),
    ],
)
def test_a_bad_argument_is_refused_with_the_cause(name, arguments, cause):
    with pytest.raises(shedding.SheddingError, match=cause):
        shedding.bot(name, 1, **arguments)


@pytest.mark.parametrize("seat", [1, None])
def test_a_view_with_no_move_is_refused(seat):
    with pytest.raises(shedding.SheddingError, match="no move"):
        shedding.bot("search").choose(CLIMB.position(2, {"hand[0]": "3C 5C", "hand[1]": "4C"}).view(seat))
