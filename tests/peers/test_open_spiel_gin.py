"""Gin's deadwood, as the rule file works it out, against OpenSpiel's."""

import random

import pytest

import shedding

pytestmark = pytest.mark.slow
pyspiel = pytest.importorskip("pyspiel")

# Only the score is changed, so that a finished position shows the game's own `deadwood`.
RULES = shedding.loads("""
game "Deadwood" extends gin-rummy
end when not begun
replace score deadwood(hand), lowest wins
""")
PEER = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
PACK = [rank + suit for suit in "SCDH" for rank in RANKS]  # in the order of the peer's ids


def text(hand):
    return " ".join(PACK[card] for card in hand)


def deadwood(hand):
    return RULES.position(2, {"hand[0]": text(hand)}).result.scores[0]


def rich_hand(chance, size):
    """Cards from a few neighbouring ranks, where sets and runs compete for them."""
    width = chance.randint(3, 6)
    low = chance.randint(0, 13 - width)
    return chance.sample([card for card in range(52) if low <= card % 13 < low + width], size)


def test_deadwood_agrees_on_ten_thousand_hands():
    chance = random.Random(1)
    plain = [chance.sample(range(52), 10) for _ in range(5000)]
    rich = [rich_hand(chance, 10) for _ in range(5000)]
    for hand in plain + rich:
        assert deadwood(hand) == PEER.min_deadwood(hand), text(hand)
    assert sum(PEER.min_deadwood(hand) <= 10 for hand in rich) > 1000


def test_the_worst_hand_has_98():
    hand = [PACK.index(card) for card in ["KS", "KC", "QD", "QH", "JS", "JC", "10D", "10H", "9S", "9C"]]
    assert deadwood(hand) == PEER.min_deadwood(hand) == 98


def test_a_knock_is_listed_for_each_discard_that_leaves_ten_or_less():
    rules, chance, knocks = shedding.load("gin-rummy"), random.Random(2), 0
    for _ in range(1000):
        hand = rich_hand(chance, 11)
        game = rules.position(2, {"hand[0]": text(hand)}, variables={"drew": True, "begun": True})
        allowed = [card for card in hand if PEER.min_deadwood([each for each in hand if each != card]) <= 10]
        listed = {str(move) for move in game.legal_moves() if move.name == "knock"}
        assert listed == {f"knock {PACK[card]}" for card in allowed}, text(hand)
        knocks += len(listed)
    assert knocks > 1000
