import random

import pytest

import shedding
from tests.games.durak_referee import Referee

RULES = shedding.load("durak")


def texts(game, key):
    return [str(card) for card in game.zones()[key]]


def hands(game):
    return [sorted(texts(game, f"hand[{seat}]")) for seat in range(game.players)]


def turned_up(game):
    return next(event.cards[0] for event in game.events(None) if event.target == "upturned")


@pytest.mark.sweep
@pytest.mark.parametrize("players", RULES.players)
@pytest.mark.parametrize(("limit", "throwers"), [(6, "everyone"), (3, "neighbours")])
def test_matches_agree_with_the_referee(players, limit, throwers, legal):
    rules = shedding.load("durak", options={"attack_limit": limit, "throwers": throwers})
    for seed in range(8):
        game, chance, fool = rules.new_game(players, seed), random.Random(seed), None
        for _ in range(3):
            stock = texts(game, "upturned") + texts(game, "stock")
            referee = Referee(hands(game), stock, turned_up(game).suit, fool, limit, throwers == "neighbours")
            assert {len(hand) for hand in referee.hands} == {6}
            while referee.to_move is not None:
                assert (game.to_move, legal(game)) == (referee.to_move, referee.legal())
                moves = sorted(referee.legal())
                move = chance.choice(moves + [each for each in moves if " " in each] * 3)
                game.play(move)
                referee.play(move)
                assert hands(game) == [sorted(hand) for hand in referee.hands]
            fool = referee.playing[0] if referee.playing else None
            assert game.result.places == tuple(referee.places)
            assert game.result.scores == tuple(int(seat == fool) for seat in range(players))
            game = game.next_round()


@pytest.mark.parametrize("seed", range(5))
def test_with_the_whole_pack_dealt_trumps_are_known_and_play_starts(seed):
    game = RULES.new_game(6, seed)
    assert [len(hand) for hand in hands(game)] == [6] * 6
    assert turned_up(game) in game.zones()["hand[5]"]
    assert game.view(None).variables["trumps"] == turned_up(game).suit
    assert [move.name for move in game.legal_moves()] == ["attack"] * 6


def ending(*held):
    zones = {f"hand[{seat}]": cards for seat, cards in enumerate(held)}
    return RULES.position(len(held), zones, variables={"trumps": "H"}, rest="discards")


def test_the_last_card_beating_the_last_card_is_a_drawn_game(play):
    game = ending("9C", "6H")
    assert play(game, "attack 9C", "defend 6H") == [1, None]
    assert (game.result.reason, game.result.places, game.result.scores) == ("drawn game", (1, 1), (0, 0))


def test_a_draw_between_the_last_two_leaves_no_fool(play):
    game = ending("6C", "7C 9D", "10D")
    play(game, "attack 6C", "defend 7C", "decline", "attack 9D", "defend 10D")
    assert (game.result.reason, game.result.places, game.result.scores) == ("drawn game", (1, 2, 2), (0, 0, 0))


def test_no_more_is_thrown_in_than_the_defender_could_answer(play, cards):
    game = ending("9C 9D 9S", "6C 7C")
    play(game, "attack 9C", "take", "throw_in 9D")
    assert cards(game, "hand[1]") == "6C 7C 9C 9D"
    assert [str(move) for move in game.legal_moves()] == ["attack 9S"]


def test_a_player_with_nothing_to_throw_in_is_still_asked(play, legal):
    game = ending("9C KD", "10C AS")
    assert play(game, "attack 9C", "defend 10C") == [1, 0]
    assert legal(game) == {"decline"}
