"""Which cards a seat's events name."""

import re

import pytest

import shedding

OPEN_HANDS = """game "Open hands"
players 3
deck { ranks 2 3 4 5 6 7 8 9; suits C D }
zone stock: hidden
zone hand: per player, seen by owner, public when hand.count < 3
zone spare: hidden, public when spare.count == 2
"""
HANDS = {"hand[0]": "2C 2D", "hand[1]": "3C 3D 4C 4D 5C", "hand[2]": "6C 6D 7C", "stock": "8C 8D", "spare": "9C 9D"}


def told(game, move, seat):
    since = len(game.events(seat))
    game.play(move)
    return [event.text for event in game.events(seat, since)]


def named(texts):
    return set(re.findall(r"\b[2-9JQKA][CDHS]\b", " ".join(texts)))


@pytest.mark.parametrize(
    ("body", "cards"),
    [
        ("deal 1 from stock to hand", ""),
        ("rotate hand among players", "2C 2D"),
        ("deal 2 from stock to hand; deal 2 from hand to stock", ""),
        ("deal 1 from stock to hand; put lowest(hand) in stock", ""),
        ("put hand in stock; deal 3 from hand[1] to hand", "2C 2D"),
        ("deal 1 from hand to stock; deal 1 from hand[1] to hand", "2D 5C"),
        ("deal 1 from hand to spare; deal 3 from spare to stock", "2D 9C 9D"),
        ("shuffle spare; deal 1 from spare to stock", ""),
    ],
)
def test_a_zone_that_is_public_on_a_condition_shows_no_card_in_passing(body, cards):
    game = shedding.loads(f"{OPEN_HANDS}move go {{ {body} }}").position(zones=HANDS)
    assert named(told(game, "go", None)) == set(cards.split())


def test_cards_that_a_redeal_gathers_were_never_shown():
    text = (
        "move go { put hand in stock; deal 1 from hand[1] to hand; redeal }\non deal { deal 2 from stock to each hand }"
    )
    game = shedding.loads(OPEN_HANDS + text).position(zones=HANDS)
    assert told(game, "go", None)[1:3] == ["2C 2D from hand[0] to stock.", "1 card from hand[1] to hand[0]."]


def test_a_small_hand_that_is_handed_five_cards_does_not_show_them():
    rules = shedding.load("crazy-eights", use=["open-small-hands", "hands-rotate"])
    zones = {"pile": "9C", "hand[0]": "9D 3H 4H 5H 6H 7H", "hand[1]": "KS QS", "hand[2]": "2C 3C 4C"}
    assert named(told(rules.position(3, zones), "play 9D", 2)) == {"9D", "KS", "QS", "2C", "3C", "4C"}


COPIES = """game "Copies"
players 2
deck { ranks 2 3 4; suits C; copies 2 }
zone stock: hidden
zone hand: per player, seen by owner
zone table: public
move one(card from hand) { put highest(hand) in table; put card in stock }
move two(card from hand, other from hand) { put other in table }
move lay(card from hand) { put card in table; rotate hand among players }
"""


@pytest.mark.parametrize(("first", "second"), [("one 4C", "one 2C"), ("two 4C 4C", "two 2C 4C")])
def test_a_card_that_is_shown_does_not_give_away_its_copy(first, second):
    rules = shedding.loads(COPIES)
    games = [rules.position(zones={"hand[0]": hand, "hand[1]": "3C"}) for hand in ("4C 4C", "2C 4C")]
    assert told(games[0], first, 1) == told(games[1], second, 1)


def test_a_card_that_is_played_face_up_is_named_though_it_has_a_copy():
    game = shedding.loads(COPIES).position(zones={"hand[0]": "4C 4C", "hand[1]": "3C"})
    assert told(game, "lay 4C", None)[0] == "lay 4C"


@pytest.mark.parametrize(
    "test",
    ["count([p.hand.top for p in players]) == 2", "stock.top.cards is not empty", "count([c for c in stock]) == 3"],
)
def test_a_view_allows_a_move_that_counts_cards_it_cannot_see(test):
    rules = shedding.loads(f"{COPIES}move counted {{ require enough: {test} }}")
    view = rules.position(zones={"hand[0]": "4C 4C", "hand[1]": "3C"}).view(0)
    assert str(view.parse_move("counted")) == "counted"
    assert "counted" in map(str, shedding.View.from_dict(rules, view.to_dict()).legal_moves)


def test_a_prompt_shows_what_it_reveals_and_counts_cards_that_are_not_seen(tiny):
    rules = tiny('move wait { }\nprompt "{reveal(stock.top)} tops {count([c for c in stock])} cards."')
    game = rules.position(2, {"stock": "4C 5D", "hand[0]": "2C"}, rest="table")
    for seat in (0, 1, None):
        view = game.view(seat)
        assert view.prompts == shedding.View.from_dict(rules, view.to_dict()).prompts == ("5D tops 2 cards.",)
    rules = tiny('move wait { }\nprompt "{count([c for c in stock])} cards."')
    assert rules.position(2, {"stock": "4C 5D"}, rest="table").view(0).prompts == ("2 cards.",)
