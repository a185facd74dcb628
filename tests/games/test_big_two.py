import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import shedding

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
SUITS = "DCHS"
FIVES = ["straight", "flush", "full_house", "four_single", "straight_flush"]
# Each straight's ranks, with its top rank.
STRAIGHTS = {
    poker: {frozenset(line[low : low + 5]): line[low + 4] for low in range(len(line) - 4)}
    for poker, line in ((True, [11, 12, *range(12)]), (False, list(range(13))))
}


@cache
def rules(poker=True, by_suit=True):
    return shedding.load("big-two", options={"poker_straights": poker, "flush_by_suit": by_suit})


def numbered(cards):
    return tuple(sorted((RANKS.index(card.rank), SUITS.index(card.suit)) for card in cards))


def strength(cards, poker, by_suit):
    """A key that orders plays of one size, or None for cards that are no play."""
    ranks = Counter(rank for rank, _ in cards)
    if len(cards) < 5:
        return cards[-1] if len(ranks) == 1 else None
    flush, top = len({suit for _, suit in cards}) == 1, STRAIGHTS[poker].get(frozenset(ranks))
    if top is not None:
        return (4 if flush else 0, top, dict(cards)[top])
    if flush:
        return (1, *(reversed(cards[-1]) if by_suit else cards[-1]))
    rank, most = ranks.most_common(1)[0]
    return (most - 1, rank) if len(ranks) == 2 else None


@pytest.mark.slow
def test_the_pack_holds_the_known_numbers_of_five_card_hands():
    counts = [10_200, 5_108, 3_744, 624, 40]
    probes = [f"move {name}(cards: combination from hand) {{ require it_is: cards.shape == {name} }}" for name in FIVES]
    text = "\n".join(['game "Whole pack" extends big-two', "remove ending", *probes])
    game = shedding.loads(text).position(2, {}, rest="hand[0]")
    found = Counter(move.name for move in game.legal_moves())
    assert [found[name] for name in FIVES] == counts
    assert found["open"] == 52 + 78 + 52 + sum(counts)


@pytest.mark.slow
@pytest.mark.parametrize(("poker", "by_suit"), [(True, True), (False, False)])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_rounds_agree_with_a_referee(players, poker, by_suit):
    for seed in range(25):
        chance, game = random.Random(seed), rules(poker, by_suit).new_game(players, seed)
        hands = [set(numbered(game.zones()[f"hand[{seat}]"])) for seat in range(players)]
        assert [len(hand) for hand in hands] == [13] * players
        plays = [
            {
                cards: key
                for size in (1, 2, 3, 5)
                for cards in combinations(sorted(hand), size)
                if (key := strength(cards, poker, by_suit))
            }
            for hand in hands
        ]
        lowest, seat = min((min(hand), seat) for seat, hand in enumerate(hands))
        table, to_beat, passes = (), None, 0
        while all(hands):
            allowed = [cards for cards in plays[seat] if hands[seat].issuperset(cards)]
            if table:
                allowed = [(), *(c for c in allowed if len(c) == len(table) and plays[seat][c] > to_beat)]
            elif lowest in hands[seat]:
                allowed = [cards for cards in allowed if lowest in cards]
            assert game.to_move == seat
            assert sorted(numbered(move.cards) for move in game.legal_moves()) == sorted(allowed)
            move = chance.choice(game.legal_moves())
            game.play(move)
            if cards := numbered(move.cards):
                hands[seat] -= set(cards)
                table, to_beat, passes = cards, plays[seat][cards], 0
            elif (passes := passes + 1) == players - 1:
                table = ()
            seat = (seat + 1) % players
        assert game.result.scores == tuple(len(hand) * (1 + (len(hand) > 9) + (len(hand) > 12)) for hand in hands)


@pytest.mark.parametrize(
    ("lower", "higher"),
    [
        ("2H", "2S"),
        ("AS", "2D"),
        ("9C 9H", "9D 9S"),
        ("AS 2S 3H 4H 5S", "2D 3D 4C 5C 6D"),
        ("2S 3H 4H 5S 6S", "3D 4C 5C 6D 7D"),
        ("AS 2S 3H 4H 5D", "AD 2D 3D 4C 5C"),
        ("2D AD KD QD 9D", "3C 4C 5C 6C 8C"),
        ("2S AS KS QS 9S", "3D 3C 3H 4D 4C"),
        ("3D 3C 3H 2D 2C", "4D 4C 4H 5D 5C"),
        ("2D 2C 2H AD AC", "3D 3C 3H 3S 4D"),
        ("KD KC KH KS QD", "AD 2D 3D 4D 5D"),
    ],
)
def test_the_order_of_plays(lower, higher):
    def answers(active, cards):
        game = rules().position(2, {"active": active, "hand[0]": cards}, rest="hand[1]", variables={"leader": 1})
        return game.why_not(f"beat {cards}") is None

    assert answers(lower, higher)
    assert not answers(higher, lower)


def test_a_card_used_twice_is_refused():
    game = rules().position(2, {"hand[0]": "6C 6D", "hand[1]": "3C"})
    before = (game.zones(), game.ply, game.to_move)
    with pytest.raises(shedding.IllegalMove):
        game.play("open 6C 6C")
    assert (game.zones(), game.ply, game.to_move) == before


@pytest.mark.parametrize(("left", "penalty"), [(9, 9), (10, 20), (12, 24), (13, 39)])
def test_penalties_rise_at_ten_cards_and_at_thirteen(left, penalty):
    zones = {"hand[0]": "2S", "hand[1]": " ".join(rank + "C" for rank in RANKS[:left])}
    game = shedding.load("big-two", options={"target": 24}).position(2, zones)
    game.play("open 2S")
    assert (game.result.scores, game.match_over) == ((0, penalty), penalty >= 24)


@pytest.mark.parametrize(
    ("answer", "allowed"), [("3D 4C 5C 6C 7C", True), ("9D 10C JC QC KC", False), ("3H 4H 5H JH KH", True)]
)
def test_a_revolution_turns_the_ranks_over_but_not_the_grades(answer, allowed):
    zones = {"active": "6D 7S 8S 9S 10S", "hand[0]": answer, "hand[1]": "2S"}
    game = shedding.load("big-two", use=["revolution"]).position(2, zones, variables={"revolution.in_force": True})
    assert (game.why_not(f"beat {answer}") is None) == allowed


@pytest.mark.parametrize(("answer", "allowed"), [("7D 8C 9C 10C BJ=J", True), ("5D 6C 7C 8C BJ=9", False)])
def test_a_joker_can_end_a_straight(answer, allowed):
    zones = {"active": "6D 7S 8S 9S 10S", "hand[0]": answer.split("=")[0], "hand[1]": "2S"}
    game = shedding.load("big-two", use=["jokers-wild"]).position(2, zones)
    assert (game.why_not(f"beat {answer}") is None) == allowed
