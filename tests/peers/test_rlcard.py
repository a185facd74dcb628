"""Dou Dizhu against RLCard, which has no bidding and always makes seat 0 the landlord."""

import random
from collections import Counter
from itertools import groupby

import pytest

import shedding

pytestmark = pytest.mark.slow
DoudizhuGame = pytest.importorskip("rlcard.games.doudizhu.game").DoudizhuGame
CARD_TYPE = pytest.importorskip("rlcard.games.doudizhu.utils").CARD_TYPE

RULES = shedding.load("dou-dizhu")
LETTERS = {"10": "T", "BJ": "B", "RJ": "R"}
ORDER = "3456789TJQKA2BR"
ROUNDS = 101


def letter(card):
    return LETTERS.get(card.rank, card.rank)


def action(move):
    return "".join(sorted(map(letter, move.cards), key=ORDER.index)) or move.name


class Stack:
    """Stands in for RLCard's source of chance, to give it our deal."""

    def __init__(self, pack):
        self.pack = pack

    def shuffle(self, deck):
        by_name = {card.rank + card.suit: card for card in deck}
        deck[:] = [by_name[str(card).replace("10", "T")] for card in self.pack]


def shuffled(chance):
    return chance.sample(RULES.deck, 54)


def in_clumps(chance, size):
    """Neighbouring ranks stay together, `size` cards of each, so that hands hold long chains of that width."""
    by_rank = [list(cards) for _, cards in groupby(RULES.deck, letter)]
    clumps = []
    while by_rank:
        length = chance.randint(2, 12 // size + 2)
        stretch, by_rank = by_rank[:length], by_rank[length:]
        for start in range(0, 4, size):
            clump = [card for cards in stretch for card in cards[start : start + size]]
            clumps += [clump] if start + size <= 4 else [[card] for card in clump]
    chance.shuffle(clumps)
    pack = [card for clump in clumps for card in clump]
    for _ in range(chance.randrange(6)):
        a, b = chance.sample(range(54), 2)
        pack[a], pack[b] = pack[b], pack[a]
    return pack


def play_in_step(pack, chance):
    """Plays one round in both engines, and gives RLCard's name for the kind of each play."""
    zones = {f"hand[{seat}]": pack[17 * seat : 17 * seat + 17] for seat in range(3)} | {"kitty": pack[51:]}
    game = RULES.position(3, {key: " ".join(map(str, cards)) for key, cards in zones.items()})
    game.play("bid 3")
    peer = DoudizhuGame()
    peer.np_random = Stack(pack)
    state, seat = peer.init_game()
    kinds = []
    while not peer.is_over():
        moves = game.legal_moves()
        assert game.to_move == seat
        assert sorted(map(action, moves)) == sorted(state["actions"]), (state["current_hand"], state["trace"])
        # Short plays are favoured half the time, or the stacked hands would be gone in a few moves.
        move = chance.choice(moves if chance.random() < 0.5 else [m for m in moves if len(m.cards) <= 8])
        kinds += [CARD_TYPE[0][action(move)][0][0].rstrip("_0123456789")] if move.cards else []
        game.play(move)
        state, seat = peer.step(action(move))
    assert list(game.result.winners) == ([0] if peer.winner_id == 0 else [1, 2])
    return kinds


@pytest.mark.parametrize(
    ("size", "wanted"),
    [
        (None, ["solo", "pair", "trio", "trio_solo", "trio_pair", "solo_chain", "rocket"]),
        (1, ["solo_chain"]),
        (2, ["pair_chain"]),
        (3, ["trio_chain", "trio_solo_chain", "trio_pair_chain"]),
        (4, ["bomb", "four_two_solo", "four_two_pair"]),
    ],
)
def test_the_same_moves_are_legal_at_every_decision(size, wanted):
    chance, played = random.Random(f"rlcard:{size}"), Counter()
    for _ in range(ROUNDS):
        played.update(play_in_step(in_clumps(chance, size) if size else shuffled(chance), chance))
    assert all(played[kind] for kind in wanted), played


def test_the_whole_pack_holds_exactly_rlcards_plays():
    rules = shedding.loads('game "Whole pack" extends dou-dizhu\nremove ending')
    found = list(map(action, rules.position(3, {}, rest="hand[0]").legal_moves()))
    assert sorted(found) == sorted(CARD_TYPE[1])
