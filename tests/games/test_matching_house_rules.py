import pytest

import shedding


def table(use, pile, *hands, game="crazy-eights", **more):
    zones = {f"hand[{seat}]": hand for seat, hand in enumerate(hands)}
    return shedding.load(game, use=use.split()).position(len(hands), zones | {"pile": pile}, seed=1, **more)


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def legal(game):
    return sorted(map(str, game.legal_moves()))


def sizes(game):
    return [len(game.zones()[f"hand[{seat}]"]) for seat in range(game.players)]


@pytest.mark.parametrize(("rule", "last"), [("seven-swaps", "7C"), ("hands-rotate", "9C"), ("jump-in", "6C")])
def test_a_last_cards_effect_does_not_hide_the_win(rule, last):
    game = played(table(rule, "5C", last, "4H", "4S"), f"play {last}")
    assert game.result.winners == (0,)


def test_a_lone_wild_card_with_nothing_to_draw_can_pass():
    assert legal(table("no-wild-finish", "5C", "8C", "4H", rest="hand[1]")) == ["pass"]


def test_drawing_until_playable_stops_when_the_cards_run_out():
    game = played(table("draw-until-playable", "2H 3H 4H 6H 5C", "9D", "KS", rest="hand[1]"), *["draw"] * 4)
    assert legal(game) == ["pass"]


def test_stacked_twos_add_up():
    game = table("two-draws stack-draws", "5C", "2C 9D", "2H 8S", "4S")
    assert legal(played(game, "play 2C")) == ["draw", "play 2H"]
    assert sizes(played(game, "play 2H", "draw")) == [1, 1, 5]
    assert game.to_move == 0


def test_each_of_several_cards_has_its_effect():
    game = played(table("play-several two-draws", "5C", "2C 2D 9D", "4H", "4S"), "play 2C 2D")
    assert (sizes(game), game.to_move) == ([1, 5, 1], 2)
    game = played(table("play-several queen-skips", "5C", "QC QD 9D", "4H", "4S", "4D"), "play QC QD")
    assert game.to_move == 3


def test_several_draw_cards_survive_the_reshuffle_that_they_cause():
    game = played(table("play-several two-draws", "5S", "2C 2S 9D", "4H", "4S", rest="hand[2]"), "play 2C 2S")
    assert list(map(str, game.zones()["pile"])) == ["2C"]
    assert list(map(str, game.zones()["hand[1]"])) == ["2S", "4H", "5S"]


def test_hands_rotate_in_the_direction_of_play():
    game = played(table("hands-rotate ace-reverses", "5C", "AC 2D", "3D", "9C 4D"), "play AC", "play 9C")
    assert [str(game.zones()[f"hand[{seat}]"][0]) for seat in range(3)] == ["3D", "4D", "2D"]


def test_a_silent_player_is_safe_once_nobody_has_caught_them():
    game = played(table("call-last-card", "5C", "6C KD", "4H", "4S"), "play 6C", "decline", "decline", "decline")
    assert (sizes(game), game.to_move, legal(game)) == ([1, 1, 1], 1, ["draw"])


def test_a_card_drawn_by_the_holder_does_not_bar_a_jump_in():
    rules = shedding.load("uno-style", use=["jump-in"])
    zones = {"pile": "5R", "stock": "3R", "hand[0]": "1G", "hand[1]": "4B", "hand[2]": "3R 3B"}
    game = played(rules.position(3, zones, seed=1), "draw", "play 3R", "decline")
    assert legal(game) == ["decline", "play 3R"]


def test_jumping_in_brings_a_second_pack_to_a_game_with_one():
    assert len(shedding.load("crazy-eights", use=["jump-in"]).deck) == 104


def test_a_hand_is_shown_only_while_it_is_small():
    game = table("open-small-hands", "5C", "6C 9D KD", "4H 4S 4D")
    assert game.view(1).zones["hand[0]"] == (None,) * 3
    assert list(map(str, played(game, "play 6C").view(1).zones["hand[0]"])) == ["9D", "KD"]
    played(game, "draw", "draw", "draw", "pass", "draw")
    assert game.view(1).zones["hand[0]"] == (None,) * 3
