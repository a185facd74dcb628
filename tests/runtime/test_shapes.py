"""Shapes against brute force over every subset of a hand."""

import random
from collections import Counter
from itertools import combinations, product

import pytest

import shedding

DECK = "ranks 2 3 4 5 6 7; suits C D H"
PACK = [rank + suit for rank in "234567" for suit in "CDH"]
# The requirement makes suits matter, so that every choice of cards is listed.
LAY = "\nmove lay(cards: it from hand) { require suited: cards.suits != [C, C, C, C, C, C, C, C, C] }\nmove wait { }"


def counts(cards):
    return sorted(Counter(card[0] for card in cards).values())


def consecutive(cards, width=1):
    ranks = sorted({int(card[0]) for card in cards})
    return set(counts(cards)) == {width} and ranks[-1] - ranks[0] == len(ranks) - 1


def flush(cards):
    return len({card[1] for card in cards}) == 1


def meld(cards):
    return len(cards) >= 3 and (len(counts(cards)) == 1 or (consecutive(cards) and flush(cards)))


def subsets(hand):
    return [cards for size in range(1, len(hand) + 1) for cards in combinations(hand, size)]


def hands(pack, size):
    return [sorted(random.Random(seed).sample(pack, size)) for seed in range(20)]


def listed(rules, hand):
    moves = rules.position(2, {"hand[0]": hand}, seed=1).legal_moves()
    return sorted(tuple(sorted(map(str, move.cards))) for move in moves if move.name == "lay")


MELD = "3 or more of a rank or 3 or more in sequence, one suit"
SHAPES = {
    "2 or more of a rank": lambda cards: len(cards) >= 2 and len(counts(cards)) == 1,
    "3 to 4 in sequence": lambda cards: len(cards) in (3, 4) and consecutive(cards),
    "3 in sequence, within [3 to 6]": lambda c: len(c) == 3 and consecutive(c) and c[0][0] > "2" and c[-1][0] < "7",
    "2 or more in sequence of 2 of a rank": lambda cards: len(cards) >= 4 and consecutive(cards, 2),
    "3 of a suit": lambda cards: len(cards) == 3 and flush(cards),
    "3 of a rank + 2 of a rank": lambda cards: counts(cards) == [2, 3],
    "2 of a rank + 2 of a rank": lambda cards: counts(cards) == [2, 2],
    "2 times 2 of a rank": lambda cards: counts(cards) == [2, 2],
    "2 cards where 7 in cards.ranks": lambda cards: len(cards) == 2 and cards[-1][0] == "7",
    "3 in sequence else 3 of a suit": lambda cards: len(cards) == 3 and (consecutive(cards) or flush(cards)),
    MELD: meld,
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_fitting_subset_is_listed_once(tiny, shape):
    expected = [sorted(filter(SHAPES[shape], subsets(hand))) for hand in hands(PACK, 8)]
    assert any(expected)
    assert [listed(tiny(f"shape it = {shape}{LAY}", DECK), hand) for hand in hands(PACK, 8)] == expected


def test_two_copies_of_a_card_never_give_two_moves(tiny):
    rules = tiny(f"shape it = 2 or more of a rank{LAY}", DECK + "; copies 2")
    for hand in hands(PACK * 2, 8):
        assert listed(rules, hand) == sorted(set(filter(SHAPES["2 or more of a rank"], subsets(hand))))


def test_a_wild_card_stands_for_any_card(tiny):
    rules = tiny(f"shape it = {MELD}{LAY}", DECK + "; unsuited BJ; wild BJ")

    def fits(cards):
        return any(map(meld, product(*(PACK if card == "BJ" else [card] for card in cards))))

    for hand in hands(PACK, 6):
        assert set(listed(rules, [*hand, "BJ"])) == set(filter(fits, subsets([*hand, "BJ"])))


@pytest.mark.parametrize(("joiner", "readings"), [("or", 2), ("else", 1)])
def test_a_union_keeps_every_reading_or_only_the_first(tiny, joiner, readings):
    rules = tiny(f"shape straight = 3 in sequence\nshape flush = 3 of a suit\nshape it = straight {joiner} flush{LAY}")
    assert listed(rules, "2C 3C 4C") == [("2C", "3C", "4C")] * readings


def test_a_split_leaves_the_fewest_points(tiny, said):
    rules = tiny(
        f'points others = face\nshape it = {MELD}\nmove show {{ say "{{reveal(points(unmatched(hand, it)))}}" }}'
    )

    def fewest(hand):
        rests = ([card for card in hand if card not in cards] for cards in subsets(hand) if meld(cards))
        return min(map(fewest, rests), default=sum(int(card[0]) for card in hand))

    for hand in hands(PACK, 9):
        game = rules.position(2, {"hand[0]": hand}, seed=1)
        game.play("show")
        assert said(game) == [str(fewest(hand))]


def test_a_shape_whose_wild_cards_vary_knows_that_it_has_no_order():
    rules = shedding.load("president", ["wild-rank"])._program.turn.rules
    assert {choice.shape.has_order for rule in rules for choice in rule.choices if choice.shape} == {False}
