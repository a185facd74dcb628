"""Crazy Eights in lock-step with OpenSpiel, which is fed our cards as its chance outcomes."""

import random
from collections import Counter

import pytest

import shedding

pytestmark = pytest.mark.slow
pyspiel = pytest.importorskip("pyspiel")

CARDS = [rank + suit for rank in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] for suit in "CDHS"]
ACTIONS = [f"play {card}" for card in CARDS] + ["draw", "pass"] + [f"name {suit}" for suit in "CDHS"]
ROUNDS = 160  # for each player count; every other one is stacked
RULES = shedding.load("crazy-eights", options={"draw_limit": 5, "reshuffle": False})

# Each sorts a shuffled pack, whose front is then dealt out a hand at a time.
STACKINGS = [
    lambda card: card[0] != "8",
    lambda card: card[0] == "8",
    lambda card: card[-1],
    lambda card: card[:-1],
]


def stacked(players, chance):
    pack = sorted(chance.sample(CARDS, 52), key=chance.choice(STACKINGS))
    size = 7 if players == 2 else 5
    zones = {f"hand[{seat}]": " ".join(pack[seat * size : (seat + 1) * size]) for seat in range(players)}
    stock = pack[players * size :]
    zones["pile"] = next(card for card in stock if card[0] != "8")
    zones["stock"] = " ".join(card for card in reversed(stock) if card != zones["pile"])
    return RULES.position(players, zones, to_move=chance.randrange(players), seed=0)


def ids(game, zone):
    return [CARDS.index(str(card)) for card in game.zones()[zone]]


def dealt_alike(game):
    players = game.players
    peer = pyspiel.load_game("crazy_eights", {"players": players, "max_turns": 1000}).new_initial_state()
    peer.apply_action(52 + (game.to_move - 1) % players)
    hands = [ids(game, f"hand[{(game.to_move + offset) % players}]") for offset in range(players)]
    for one_each in zip(*hands, strict=True):
        for card in one_each:
            peer.apply_action(card)
    peer.apply_action(ids(game, "pile")[-1])
    return peer


def peer_hand(peer, seat):
    """The tensor opens with two flags for each card: not held, held."""
    flags = peer.observation_tensor(seat)
    return [card for card in range(52) if flags[2 * card + 1]]


def play_out(game, chance, draw_rate):
    peer = dealt_alike(game)
    while not game.is_over:
        moves = [str(move) for move in game.legal_moves()]
        assert peer.current_player() == game.to_move
        assert sorted(map(ACTIONS.index, moves)) == peer.legal_actions()
        idle = [move for move in moves if move in ("draw", "pass")]
        move = idle[0] if idle and chance.random() < draw_rate else chance.choice(moves)
        peer.apply_action(ACTIONS.index(move))
        if move == "draw":
            peer.apply_action(ids(game, "stock")[-1])
        game.play(move)
    if game.result.reason == "blocked":
        assert not peer.is_terminal()
        peer.apply_action(ACTIONS.index("pass"))  # OpenSpiel waits for one pass more
    assert peer.is_terminal()
    for seat in range(game.players):
        assert peer_hand(peer, seat) == ids(game, f"hand[{seat}]")
    return game.result.reason


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_decision_has_the_same_legal_moves_as_in_open_spiel(players):
    chance, endings = random.Random(players), Counter()
    for seed in range(ROUNDS):
        game = stacked(players, chance) if seed % 2 else RULES.new_game(players, seed)
        endings[play_out(game, chance, draw_rate=chance.choice([0, 0, 0.3]))] += 1
    assert set(endings) == {"went out", "blocked"}
