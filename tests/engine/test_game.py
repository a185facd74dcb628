import pytest

import shedding
from shedding.testing.invariants import snapshot

RACE = """
var n = 0
move shed(card from hand) { require low: card.rank < 7; put card in table }
out when hand is empty
end when count(players still in) <= 1
"""
HANDS = {"hand[0]": "2C", "hand[1]": "3C 3D 3H", "hand[2]": "4C 4D", "hand[3]": "7C"}


def start(tiny, more="", **settings):
    return tiny(RACE + more).position(4, HANDS, seed=1, **settings)


def test_the_move_limit_places_those_still_in_by_fewest_cards(tiny, play):
    game = start(tiny, move_limit=2)
    play(game, "shed 2C", "shed 3C")
    assert (game.result.reason, game.result.truncated, game.result.places) == ("move limit", True, (1, 3, 3, 2))


def test_a_player_with_no_move_ends_the_round_as_stuck(tiny, play):
    game = start(tiny)
    play(game, "shed 2C", "shed 3C", "shed 4C")
    assert (game.result.reason, game.result.truncated, game.result.places) == ("stuck", False, (1, 4, 2, 2))


def test_a_forfeit_ends_the_round_with_that_seat_last(tiny):
    game = start(tiny)
    game.forfeit(0)
    assert (game.result.places, game.why_not("shed 2C").code) == ((4, 3, 2, 1), "round-over")


@pytest.mark.parametrize(("check", "code"), [({"seat": 1}, "wrong-seat"), ({"seat": 0, "ply": 1}, "stale-ply")])
def test_a_wrong_seat_or_ply_is_refused(tiny, check, code):
    with pytest.raises(shedding.IllegalMove) as caught:
        start(tiny).play("shed 2C", **check)
    assert caught.value.refusal.code == code


def test_a_move_from_another_position_is_checked_again(tiny):
    game = start(tiny)
    (move,) = game.legal_moves()
    game.play(move)
    with pytest.raises(shedding.IllegalMove):
        game.play(move)


def test_undo_goes_back_to_the_start_and_leaves_copies_alone(tiny, play):
    game = start(tiny)
    before = snapshot(game), game.events(0)
    play(game, "shed 2C", "shed 3C")
    twin, events = game.copy(), game.events(0)
    game.undo()
    game.undo()
    assert (snapshot(game), game.events(0)) == before
    assert (list(map(str, twin.history)), twin.events(0)) == (["shed 2C", "shed 3C"], events)
    for call in (game.undo, game.next_round):
        with pytest.raises(shedding.SheddingError):
            call()


@pytest.mark.parametrize(
    "effect",
    [
        "repeat 2000 times { repeat 2000 times { n += 1 } }",
        "n = 2; repeat 70 times { n = n * 2 }",
        "repeat 5000 times { ask seat(1) to shed }",
    ],
    ids=["steps", "64 bits", "waiting asks"],
)
def test_a_limit_reached_in_play_leaves_the_game_as_it_was(tiny, effect):
    game = start(tiny, f"amend shed {{ {effect} }}")
    before = snapshot(game), game.events(0), game.history
    with pytest.raises(shedding.RulesError, match="limit"):
        game.play("shed 2C")
    assert (snapshot(game), game.events(0), game.history) == before


def test_turns_that_never_reach_a_decision_hit_the_limit(tiny):
    with pytest.raises(shedding.RulesError, match="limit"):
        start(tiny, "on turn start { end turn }")


def test_a_deal_that_needs_too_many_cards_fails_only_at_that_player_count(tiny):
    rules = tiny(RACE + "on deal { deal 7 from stock to each hand }")
    assert len(rules.new_game(3, 1).zones()["stock"]) == 3
    with pytest.raises(shedding.RulesError):
        rules.new_game(4, 1)


def test_a_position_puts_unnamed_cards_under_those_named_in_rest(tiny, cards):
    game = tiny(RACE).position(2, {"hand[0]": "2C", "hand[1]": "3C", "table": "5C 4C"}, 1, "table", {"n": 3})
    assert cards(game, "table").endswith("5C 4C") and len(game.zones()["table"]) == 22
    assert (game.to_move, game.view(None).variables) == (1, {"n": 3})


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"zones": {"tabel": "2C"}}, "table"),
        ({"zones": {"hand[2]": "2C"}}, "2 players"),
        ({"zones": {"table": "2C 2C"}}, "2C"),
        ({"zones": {"table": "KC"}}, "KC"),
        ({"to_move": 2}, "to_move"),
        ({"variables": {"m": 1}}, "no variable"),
        ({"variables": {"n": "many"}}, "many"),
    ],
)
def test_a_bad_position_is_refused_with_the_cause(tiny, settings, words):
    with pytest.raises(shedding.SheddingError, match=words):
        tiny(RACE).position(2, **settings)
