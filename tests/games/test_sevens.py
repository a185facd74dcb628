import random

import pytest

import shedding

RULES = shedding.load("sevens")
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def height(card):
    return RANKS.index(card[:-1]) + 1


def playable(hand, rows):
    """The referee's moves, each with its card. `rows` has the heights laid in each suit, in the order started."""
    moves = {f"meld {card}": card for card in hand if height(card) == 7}
    for pile, (suit, laid) in enumerate(rows.items()):
        ends = (min(laid) - 1, max(laid) + 1)
        moves |= {f"layoff {card} {pile}": card for card in hand if card[-1] == suit and height(card) in ends}
    return moves or {"pass": None}


@pytest.mark.sweep
@pytest.mark.parametrize("players", range(2, 9))
def test_rounds_agree_with_a_referee(players, legal):
    chance, game = random.Random(players), RULES.new_game(players, players)
    for number in range(10):
        hands = [set(map(str, game.zones()[f"hand[{seat}]"])) for seat in range(players)]
        seat, rows = number % players, {}
        assert sum(map(len, hands)) == 52
        assert len(hands[seat]) == -(-52 // players)
        while all(hands):
            moves = playable(hands[seat], rows)
            assert (game.to_move, legal(game)) == (seat, set(moves))
            move = chance.choice(sorted(moves))
            game.play(move)
            if card := moves[move]:
                hands[seat].remove(card)
                rows.setdefault(card[-1], []).append(height(card))
            seat = (seat + 1) % players
        assert game.result.scores == tuple(sum(min(height(card), 10) for card in hand) for hand in hands)
        game = game.next_round()


@pytest.mark.parametrize(("ace", "move"), [("low", "pass"), ("either", "layoff AH 0")])
def test_an_ace_follows_the_king_only_by_option(ace, move, legal):
    rules = shedding.load("sevens", options={"ace": ace})
    game = rules.position(2, {"hand[0]": "AH", "hand[1]": "2C", "melds[0]": "7H 8H 9H 10H JH QH KH"})
    assert legal(game) == {move}


def test_another_rank_can_start_the_rows(legal):
    rules = shedding.load("sevens", options={"middle": "9"})
    assert legal(rules.position(2, {"hand[0]": "7H 9C", "hand[1]": "2C"})) == {"meld 9C"}
