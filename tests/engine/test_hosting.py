"""What a server relies on: guarded moves, shared rules, honest samples and pickles."""

import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import shedding


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_a_stale_ply_or_a_wrong_seat_is_refused(name):
    game, chance = shedding.load(name).new_game(seed=1, move_limit=25), random.Random(1)
    while not game.is_over:
        seat, ply, move, before = game.to_move, game.ply, chance.choice(game.legal_moves()), game.save()
        for wrong in [((seat + 1) % game.players, ply), (-1, ply), (str(seat), ply), (seat, ply - 1), (seat, ply + 1)]:
            with pytest.raises(shedding.IllegalMove):
                game.play(move, *wrong)
        assert game.save() == before
        game.play(move, seat=seat, ply=ply)


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_games_in_many_threads_share_one_rules(name):
    def play(rules, seed):
        game, chance = rules.new_game(seed=seed, move_limit=25), random.Random(seed)
        while not game.is_over:
            game.play(str(chance.choice(game.legal_moves())))
        return game.save(), game.view(0).to_dict()

    shared, alone, interval = shedding.load(name), shedding.load(name), sys.getswitchinterval()
    seeds = [0, 0, 1, 1, 2, 3]
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(len(seeds)) as pool:
            together = list(pool.map(play, [shared] * len(seeds), seeds))
    finally:
        sys.setswitchinterval(interval)
    assert together == [play(alone, seed) for seed in seeds]


def sampled(game, seat, key):
    """The cards that the zone holds in every sample, and those that it holds in any."""
    found = [set(map(str, game.view(seat).sample(seed).zones()[key])) for seed in range(30)]
    return set.intersection(*found), set.union(*found)


def test_samples_differ_and_keep_a_taken_discard_in_the_takers_hand():
    game = shedding.load("gin-rummy").new_game(seed=1)
    upcard = str(game.zones()["discards"][-1])
    game.play("take")
    always, ever = sampled(game, 1, "hand[0]")
    assert always == {upcard}
    assert len(ever) > 30


def test_samples_keep_exchanged_cards_with_whoever_was_given_them():
    game = shedding.load("president").new_game(4, seed=1)
    while not game.is_over:
        game.play(game.legal_moves()[0])
    loser, game = game.result.places.index(4), game.next_round()
    winner, given = game.to_move, set()
    while game.view(winner).ask and game.to_move == winner:
        given.add(str(game.legal_moves()[0].cards[0]))
        game.play(game.legal_moves()[0])
    assert len(given) == 2
    assert sampled(game, winner, f"hand[{loser}]")[0] == given


def test_samples_keep_a_swapped_hand_with_its_new_holder(play):
    zones = {"pile": "5C", "hand[0]": "7C 9D KD", "hand[1]": "4H 6H", "hand[2]": "4S"}
    game = shedding.load("crazy-eights", use=["seven-swaps"]).position(3, zones, seed=1)
    play(game, "play 7C", "swap 2")
    assert sampled(game, 0, "hand[2]") == ({"9D", "KD"}, {"9D", "KD"})
    assert sampled(game, 1, "hand[2]")[0] == set()


def test_samples_refill_the_stock_only_with_the_recycled_cards():
    zones = {"pile": "2S 3S 4S 5C", "hand[0]": "9D", "hand[1]": "4H"}
    game = shedding.load("crazy-eights").position(3, zones, rest="hand[2]", seed=1)
    game.play("draw")
    assert sampled(game, 1, "stock") == (set(), {"2S", "3S", "4S"})


def test_rules_and_moves_pickle():
    rules = shedding.load("rummy", use=["jokers-wild"], options={"hand_size": 15})
    game, twin = rules.new_game(seed=1), pickle.loads(pickle.dumps(rules)).new_game(seed=1)
    for move in game.legal_moves():
        sent = pickle.loads(pickle.dumps(move))
        assert (sent, sent.name, sent.cards, sent.args) == (move, move.name, move.cards, move.args)
        assert twin.why_not(sent) is None
    assert twin.save() == game.save()


@pytest.mark.parametrize(
    "fail",
    [
        lambda: shedding.loads('game "G"\nplayers'),
        lambda: shedding.load("rummy").new_game().play("pass"),
        lambda: shedding.load("rummy").new_game().undo(),
        lambda: shedding.restore("{}"),
    ],
)
def test_errors_pickle(fail):
    with pytest.raises(shedding.SheddingError) as raised:
        fail()
    sent = pickle.loads(pickle.dumps(raised.value))
    assert (type(sent), str(sent), vars(sent)) == (raised.type, str(raised.value), vars(raised.value))
