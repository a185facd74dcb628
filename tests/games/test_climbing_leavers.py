"""A player leaves a climbing game at some decision, and the others finish the round and play the next."""

import random
from collections import Counter
from functools import cache

import pytest

import shedding

TABLES = [
    ("president", "", 4),
    ("president", "kings-pass five-peeks complete-four equal-skips pass-locks-out seven-gives fallen-champion", 5),
    ("big-two", "", 3),
    ("dou-dizhu", "", 3),
    ("ill-be-back", "", 3),
    ("tien-len", "", 3),
    ("daifugo", "", 5),
]


@cache
def load(game, use=""):
    return shedding.load(game, use=use.split())


def play_on(game, chance, moves=None):
    bot = shedding.bot("greedy", seed=1)
    while not game.is_over and moves != 0:
        assert game.to_move not in game.players_gone
        game.play(chance.choice(game.legal_moves()) if chance.random() < 0.4 else bot.choose(game.view(game.to_move)))
        moves = moves and moves - 1
    assert Counter(card for cards in game.zones().values() for card in cards) == Counter(game.rules.deck)


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "use", "players"), TABLES)
def test_the_rest_play_on(name, use, players):
    for seed in range(8):
        chance, game = random.Random(seed), load(name, use).new_game(players, seed)
        if seed % 4 == 3:
            play_on(game, chance)
            game = game if game.match_over else game.next_round()
        play_on(game, chance, seed % 3 if seed % 2 else chance.randrange(30))
        if game.is_over:
            continue
        seat = game.to_move if seed % 8 < 4 else chance.randrange(players)
        out = game.view(None).players_out
        ahead = [] if seat in out else [other for other in range(players) if other != seat and other not in out]
        game.leave(seat)
        play_on(game, chance)
        assert game.result.reason not in ("stuck", "move limit")
        assert all(game.result.places[seat] > game.result.places[other] for other in ahead)
        assert game.standings[seat] == players
        if not game.match_over:
            game = game.next_round()
            assert not game.zones()[f"hand[{seat}]"]
            play_on(game, chance)
            assert game.result.reason not in ("stuck", "move limit")


def test_presidents_exchange_goes_by_those_who_are_left(play):
    game = load("president").position(5, {f"hand[{seat}]": f"{seat + 4}C" for seat in range(5)})
    play(game, "open 4C", "beat 5C", "beat 6C")
    game.leave(0)
    game.play("beat 7C")
    game = game.next_round()
    assert [len(game.zones()[f"hand[{seat}]"]) for seat in range(5)] == [0, 15, 14, 12, 11]
    assert game.to_move == 1


@pytest.mark.parametrize("seat", [0, 3])
def test_an_exchange_is_finished_before_one_side_of_it_leaves(seat, play):
    game = load("president").position(4, {f"hand[{n}]": f"{n + 4}C" for n in range(4)})
    play(game, "open 4C", "beat 5C", "beat 6C")
    game = game.next_round()
    game.leave(seat)
    while game.legal_moves()[0].name == "give":
        assert game.to_move != seat
        game.play(game.legal_moves()[0])
    assert [len(game.zones()[f"hand[{n}]"]) for n in range(4)] == [13] * 4
    assert game.to_move == (1 if seat == 0 else 0)


def test_a_trick_ends_when_the_last_to_answer_leaves(play, legal):
    game = load("president").position(3, {"hand[0]": "9C 3C", "hand[1]": "4C", "hand[2]": "KC"})
    play(game, "open 9C", "pass")
    game.leave(2)
    assert (game.to_move, legal(game)) == (0, {"open 3C"})


@pytest.mark.parametrize(("name", "lead"), [("president", "open 4C"), ("ill-be-back", "restart 4C")])
def test_the_lead_of_a_player_who_left_goes_to_the_next(name, lead, play, legal):
    game = load(name).position(3, {"hand[0]": "9C 3C", "hand[1]": "4C", "hand[2]": "5C"})
    game.play("open 9C")
    game.leave(0)
    assert play(game, "pass", "pass") == [2, 1] and lead in legal(game)


def test_two_bidders_who_both_pass_get_a_new_deal(play):
    game = load("dou-dizhu").new_game(3, 1)
    before = game.zones()["hand[1]"]
    game.leave(0)
    assert play(game, "pass", "pass") == [2, 1]
    assert game.zones()["hand[1]"] != before and not game.zones()["hand[0]"]
