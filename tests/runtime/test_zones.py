RULES = """
var shown = no
var note = 0, per player, seen by owner
zone pile: top card only
zone blind: hidden
zone kitty: hidden, public when shown
move bury(card from hand) { put card in blind }
move shed(card from hand) { put card in table }
move tuck(card from hand) { put card under table }
move flip { shown = yes }
move jot { note = 5 }
move grab { deal 3 from kitty to hand }
"""
ZONES = {"hand[0]": "5C 2C", "hand[1]": "3C", "table": "7C 4C", "pile": "6C 6D", "blind": "7S", "kitty": "4S 5S"}


def start(tiny):
    return tiny(RULES).position(2, ZONES, seed=1)


def test_each_seat_sees_what_the_zones_declare(tiny, cards):
    game = start(tiny)
    for seat, hands in [(0, ["2C 5C", "?"]), (1, ["? ?", "3C"]), (None, ["? ?", "?"])]:
        assert [cards(game.view(seat), key) for key in ZONES] == [*hands, "7C 4C", "? 6D", "?", "? ?"]


def test_a_zone_may_be_public_on_a_condition_and_a_view_is_a_snapshot(tiny, cards):
    game = start(tiny)
    earlier = game.view(1)
    game.play("flip")
    assert (cards(earlier, "kitty"), cards(game.view(1), "kitty")) == ("? ?", "4S 5S")


def test_a_secret_variable_is_seen_by_its_owner_alone(tiny):
    game = start(tiny)
    game.play("jot")
    assert [game.view(seat).variables["note"] for seat in (0, 1, None)] == [(5, None), (None, 0), (None, None)]


def test_a_moves_card_is_seen_only_at_its_source_or_destination(tiny, play):
    game = start(tiny)
    play(game, "bury 5C", "shed 3C")
    assert [event.text for event in game.events(0) if event.kind == "move"] == ["bury 5C", "shed 3C"]
    for seat in (1, None):
        told = str([event.to_dict() for event in game.events(seat)])
        assert "5C" not in told and "3C" in told


def test_cards_go_on_top_of_a_stack_or_under_it(tiny, play, cards):
    game = start(tiny)
    play(game, "shed 5C", "tuck 3C")
    assert cards(game, "table") == "3C 7C 4C 5C"


def test_a_draw_takes_what_there_is(tiny, cards):
    game = start(tiny)
    game.play("grab")
    assert cards(game, "hand[0]") == "2C 4S 5C 5S"
