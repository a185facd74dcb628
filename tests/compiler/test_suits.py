"""When the compiler may list one move for each choice of ranks, and when it must not."""

import pytest

import shedding

ONLY_DRAWN = """game "X" extends ill-be-back
var got: cards = [], per player, seen by owner, reset each turn
wrap draw { let held = hand; base; got = hand - held }
amend play { require only_drawn: not drew or (cards - got) is empty }
"""
SHED = "var kept: cards = [], per player, seen by owner\nmove shed(card from hand) { %s }\nmove wait { %s }"


def test_a_card_that_was_just_drawn_is_listed_beside_a_lower_one_of_its_rank(legal):
    game = shedding.loads(ONLY_DRAWN).position(2, {"hand[0]": "5C 3D", "hand[1]": "KC", "active": "4C", "stock": "5S"})
    game.play("draw")
    assert legal(game) == {"beat 5S", "pass"}
    assert game.why_not("beat 5C").rule == "only_drawn"
    for seed in range(8):
        assert game.why_not(shedding.bot("greedy", seed).choose(game.view(0))) is None


@pytest.mark.parametrize(
    ("shed", "wait"),
    [
        ("require r: (card.cards - kept) is not empty; put card in table", "kept = hand"),
        ("put card in table", "put kept from hand in table"),
        ("deal 1 from hand to stock; put card in table", ""),
        ('require r: "{card}" != "{table.top}"; put card in table', ""),
        ("require r: [card.cards] != [kept]; put card in table", ""),
        ("put card in table", "put highest(table) in stock; deal 1 from table to hand"),
    ],
    ids=["subtracted", "remembered", "perhaps gone", "spelt out", "in a list", "from within a stack"],
)
def test_singling_out_a_card_makes_suits_matter(tiny, legal, shed, wait):
    game = tiny(SHED % (shed, wait)).position(2, {"hand[0]": "5C 5D"})
    assert legal(game) == {"shed 5C", "shed 5D", "wait"}


@pytest.mark.parametrize(
    ("shed", "wait"),
    [
        ("require r: (hand - card) is not empty; put card in table", ""),
        ("put card in table; put card in stock", "kept = hand"),
        ("put card in table", "let best = highest(hand); put best in table"),
        ("put card in table", "for c in last(hand, 2) { put c in table }"),
        ("put card in table", "put table.under in stock; put table.top in hand"),
        ("put card in table", "put highest(table) in stock"),
        ("lay(card)", "} action lay(these: cards) { put these from hand in table"),
    ],
    ids=["what is left", "moved twice", "named", "in a loop", "by position", "order unread", "in an action"],
)
def test_moving_cards_by_rank_or_position_does_not(tiny, legal, shed, wait):
    game = tiny((SHED % (shed, wait)).replace("} action", "}\naction")).position(2, {"hand[0]": "5C 5D"})
    assert legal(game) == {"shed 5C", "wait"}
    assert game.why_not("shed 5") is None


def test_the_card_taken_from_a_stack_is_chosen_by_suit_if_its_place_there_matters(tiny, legal):
    rules = tiny("move grab(card from table) { put card in hand }\nmove wait { deal 1 from table to hand }")
    assert legal(rules.position(2, {"table": "5C 6C 5D"})) == {"grab 5C", "grab 5D", "grab 6C", "wait"}


def test_wild_cards_of_one_rank_may_stand_for_things_in_either_order(tiny):
    rules = tiny(
        "move lay(cards: 3 in sequence from hand) { put cards in table }", "ranks 2 3 4 5 6; suits C D; wild 2"
    )
    for text in ("lay 2C=4 2D=5 6C", "lay 2D=4 2C=5 6C", "lay 2D 2C=3 4C"):
        game = rules.position(2, {"hand[0]": "2C 2D 4C 6C", "hand[1]": "3D 4D 5D"})
        game.play(text)
        assert str(game.history[-1]) == text


def test_two_players_may_each_give_up_a_copy_of_one_card(tiny, legal):
    text = "zone up: per player, public\nmove swap(a from up, b from up[next player]) { require r: a == b }"
    game = tiny(text, "ranks 2 3; suits C; copies 2").position(2, {"up[0]": "2C", "up[1]": "2C"})
    assert legal(game) == {"swap 2C 2C"}
    assert game.why_not("swap 2C 2C") is None
