"""A player may leave a melding game at any decision, theirs or another's."""

import random
from collections import Counter

import pytest

import shedding

TABLES = [("rummy", 3), ("rummy-classic", 3), ("rummy-500", 3), ("contract-rummy", 4)]


def held(game, seat):
    return game.zones()[f"hand[{seat}]"]


def step(game, chance):
    moves = game.legal_moves()
    game.play(chance.choice([move for move in moves if move.name in ("meld", "layoff")] or moves))


def decisions(rules, players, seed, share):
    game, chance = rules.new_game(players, seed), random.Random(seed)
    while not game.is_over:
        if game.ply < 6 or chance.random() < share:
            yield game
        step(game, chance)


def play_on(game, leaver, chance):
    while not game.is_over:
        assert game.to_move != leaver
        step(game, chance)
    assert game.result.reason in ("went out", "the stock ran out", "everyone passed")
    assert Counter(card for cards in game.zones().values() for card in cards) == Counter(game.rules.deck)
    assert game.result.places[leaver] == game.standings[leaver] == game.players


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_the_rest_play_on_and_then_play_another_round(name, players):
    chance = random.Random(name)
    share = 0.005 if name == "contract-rummy" else 0.05
    for number, position in enumerate(decisions(shedding.load(name), players, 2, share)):
        game, leaver = position.copy(), (position.to_move + number) % players
        hands = [held(game, seat) for seat in range(players)]
        game.leave(leaver)
        assert [held(game, seat) for seat in range(players)] == hands
        play_on(game, leaver, chance)
    assert number >= players
    game = game.next_round()
    assert not held(game, leaver)
    play_on(game, leaver, chance)
    assert game.result.scores[leaver] == 0


def test_a_deep_discard_that_a_leaver_owed_is_not_owed_by_the_next_player(legal):
    zones = {"hand[0]": "7H 8H", "hand[1]": "KC", "hand[2]": "KD", "discards": "9H 2C", "stock": "3C"}
    game = shedding.load("rummy-500").position(3, zones)
    game.play("take 9H")
    game.leave(0)
    assert (game.to_move, legal(game)) == (1, {"draw"})
    game.play("draw")
    assert legal(game) == {"discard 3C", "discard KC"}


def test_a_blocked_round_still_ends_after_a_player_leaves():
    zones = {"hand[0]": "2C", "hand[1]": "9C"}
    game = shedding.load("rummy").position(3, zones, rest="hand[2]")
    game.leave(2)
    for _ in range(3):
        game.play("pass")
    assert (game.result.reason, game.result.places) == ("everyone passed", (1, 2, 3))


@pytest.mark.parametrize("leaver", [0, 1])
def test_leaving_gin_rummy_wins_the_other_player_the_match_and_at_least_the_bonus(leaver):
    rules = shedding.load("gin-rummy", options={"max_deadwood": 100})
    for position in (each for seed in range(6) for each in decisions(rules, 2, seed, 1)):
        game = position.copy()
        game.leave(leaver)
        assert game.match_winners == game.result.winners == (1 - leaver,)
        assert game.result.scores[leaver] == 0 and game.result.scores[1 - leaver] >= 25


def test_a_gin_knocker_may_leave_while_choosing_melds():
    zones = {"hand[0]": "5C 6C 7C 5D 6D 7D 5S 6S 7S 9H KS", "hand[1]": "2H"}
    game = shedding.load("gin-rummy").position(2, zones, variables={"drew": True, "begun": True})
    game.play("knock KS")
    game.leave(0)
    assert game.result.scores == (0, 25 + 9)
