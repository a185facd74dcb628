import pytest

import shedding

RULES = shedding.load("rummy-classic")


def table(hand, other="KC", rules=RULES, rest=None, **zones):
    return rules.position(2, {"hand[0]": hand, "hand[1]": other, **zones}, rest=rest, seed=1)


def test_one_card_is_turned_up_after_the_deal():
    zones = RULES.new_game(2, 1).view(None).zones
    assert (len(zones["stock"]), len(zones["discards"])) == (37, 1)
    assert None not in zones["discards"]


def test_a_turn_is_a_draw_or_a_take_then_any_plays_then_a_discard(play, legal, cards):
    game = table("2H 4D 5D 6D 9C 9D 9H QS", discards="3S 7D")
    assert legal(game) == {"draw", "take"}
    assert play(game, "take", "meld 4D 5D 6D", "meld 9C 9D 9H", "layoff 7D 0") == [0, 0, 0, 0]
    assert legal(game) == {"discard 2H", "discard QS"}
    assert play(game, "discard QS") == [1]
    assert cards(game, "discards") == "3S QS"


def test_there_is_no_pass():
    assert table("2H").why_not("pass").code == "not-a-move"


def test_a_card_just_taken_may_be_discarded_only_on_a_later_turn(play):
    game = table("2H", discards="KH", stock="5C 4C")
    game.play("take")
    assert game.why_not("discard KH").rule == "not_taken"
    play(game, "discard 2H", "draw", "discard 4C", "draw")
    assert game.why_not("discard KH") is None


@pytest.mark.parametrize(
    ("top", "moves"),
    [("7H", ["meld 7C 7D 7H 7S"]), ("7H", ["meld 7C 7D 7S", "layoff 7H 0"]), ("KH", ["meld 7C 7D 7S", "discard KH"])],
)
def test_any_move_goes_out_even_discarding_an_only_card_just_taken(play, top, moves):
    game = table("7C 7D 7S", discards=top)
    play(game, "take", *moves)
    assert game.result.scores == (0, 10)


@pytest.mark.parametrize(("options", "reshuffles"), [({}, 1), ({"reshuffles": 0}, 0), ({"reshuffles": 3}, 3)])
def test_all_but_the_top_discard_are_reshuffled_at_most_so_often(options, reshuffles):
    rules = shedding.load("rummy-classic", options=options)
    game = table("2H", rules=rules, stock="4C", discards="5C", rest="hand[1]")
    for _ in range(reshuffles + 1):
        (card,) = game.zones()["stock"]
        game.play("draw")
        game.play(f"discard {card}")
        assert game.zones()["discards"][-1] == card
    assert (game.result.scores[0], game.result.places) == (2, (1, 2))


def test_a_stock_that_is_still_empty_ends_the_round_on_points():
    assert table("2H", discards="5C", rest="hand[1]").result.places == (1, 2)


@pytest.mark.parametrize(("held", "first"), [("8S", []), ("8S 8C 8D 2H", ["meld 8C 8D 8S"])])
def test_the_twin_of_a_card_just_taken_may_be_discarded(held, first):
    rules = shedding.loads('game "Two packs" extends rummy-classic\namend deck { copies 2 }')
    game = rules.position(2, {"hand[0]": held, "hand[1]": "9C", "discards": "8S"})
    for move in ("take", *first):
        game.play(move)
    assert game.why_not("discard 8S") is None
