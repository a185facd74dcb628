"""A player leaves a matching game, and nobody else pays for it."""

import random
from functools import cache

import pytest

import shedding

GAMES = ["crazy-eights", "mau-mau", "uno-style", "switch"]


@cache
def loaded(game, use):
    return shedding.load(game, use=use.split())


def after(game, use, pile, hands, steps, **more):
    zones = {f"hand[{seat}]": hand for seat, hand in enumerate(hands.split(", "))}
    game = loaded(game, use).position(len(zones), zones | {"pile": pile}, seed=1, **more)
    for step in steps.split(", "):
        if step.startswith("leave"):
            game.leave(int(step[-1]))
        else:
            game.play(step)
    return game


def sizes(game):
    zones = game.zones()
    return [len(zones[f"hand[{seat}]"]) for seat in range(game.players)]


def owed(game):
    return game.view(None).variables["owed"]


MAU = "7C 8C KD QD, 7H 10C KH, 9S KS, 9H AH"
UNO = "W4 DR 1R, 2B 3B, W4 4B 5B, 6B 7B"
BACK = "7C KD QD, 10C KH, 9S, 9H"
CALL = "7C 8C, 9D KH, 9S KS, 9H AH"


@pytest.mark.parametrize(
    ("game", "use", "pile", "hands", "steps", "turn", "debt"),
    [
        # The debtor, the player who charged them, and a bystander.
        ("mau-mau", "", "9C", MAU, "play 7C, leave 1", 2, 0),
        ("mau-mau", "", "9C", MAU, "play 7C, leave 0", 1, 2),
        ("mau-mau", "", "9C", MAU, "play 7C, leave 2", 1, 2),
        ("mau-mau", "", "9C", MAU, "play 7C, play 7H, leave 2", 3, 0),
        ("switch", "", "9C", "JC 4D 5D, 3H, 4H, 5H", "play JC, leave 1", 2, 0),
        # While the mover names a colour.
        ("uno-style", "", "5R", UNO, "play W4, leave 1, name B", 2, 0),
        ("uno-style", "", "5R", UNO, "play W4, leave 2, name B", 1, 4),
        ("uno-style", "", "5R", UNO, "play W4, leave 0", 1, 4),
        ("uno-style", "", "5R", UNO, "play W4, leave 1, leave 0", 2, 0),
        ("uno-style", "", "5R", UNO, "play W4, leave 2, leave 1, name B", 3, 0),
        # While a last card is called: about to be charged, or skipped.
        ("mau-mau", "call-last-card", "9C", CALL, "play 7C, leave 1, call", 2, 0),
        ("mau-mau", "call-last-card", "9C", CALL, "play 8C, leave 1, call", 2, 0),
        ("mau-mau", "call-last-card", "9C", CALL, "play 8C, leave 2, call", 3, 0),
        ("mau-mau", "call-last-card", "9C", CALL, "play 7C, decline, leave 1, decline, decline", 2, 0),
        ("switch", "", "9C", "8C 8D 4D, 3H, 4H, 5H", "play 8C 8D, leave 1, call", 3, 0),
        # A jump-in moves the debt before the leaver goes.
        ("uno-style", "jump-in", "5R", UNO, "play W4, name B, leave 1, decline, decline", 2, 0),
        ("uno-style", "jump-in", "5R", UNO, "play W4, name B, leave 1, play W4, name G, decline, decline", 3, 8),
        # A debt that is on its way back.
        ("mau-mau", "parry-draws", "9C", MAU, "play 7C, play 10C, leave 0", 3, 0),
        ("mau-mau", "parry-draws call-last-card", "9C", BACK, "play 7C, play 10C, leave 0, call", 3, 0),
        ("mau-mau", "parry-draws call-last-card", "9C", BACK, "play 7C, play 10C, leave 2, call", 0, 2),
        # With no cards, and an ace still to cover.
        ("mau-mau", "cover-ace", "9C", "AC, KH, 9S", "play AC, leave 0", 1, 0),
    ],
)
def test_a_debt_or_a_skip_goes_with_the_player_who_faced_it(game, use, pile, hands, steps, turn, debt):
    game = after(game, use, pile, hands, steps)
    assert (game.to_move, owed(game)) == (turn, debt)
    held, zones = hands.split(", "), game.zones()
    for seat in range(game.players):
        kept = set() if seat in game.players_gone else set(held[seat].split())
        assert set(map(str, zones[f"hand[{seat}]"])) <= kept


def test_one_who_has_drawn_and_is_about_to_miss_the_turn_takes_the_miss_along():
    game = after("uno-style", "call-last-card", "5R", "DR 1R, 2B, 3B, 4B", "play DR, leave 1, call")
    assert (game.to_move, sizes(game)) == (2, [1, 0, 1, 1])


@pytest.mark.parametrize(("held", "turn", "left"), [("1R", 1, [0, 1, 1]), ("1G", 2, [0, 7, 1])])
def test_a_challenge_outlasts_the_player_who_is_challenged(held, turn, left):
    game = after("uno-style", "", "5R", f"W4 {held}, 2B, 3B", "play W4, name B, leave 0, challenge")
    assert (game.to_move, owed(game), sizes(game)) == (turn, 0, left)


def test_the_right_to_challenge_is_not_inherited():
    game = after("uno-style", "", "5R", "W4 1R, 2B, 3B", "play W4, name B, leave 1")
    assert sorted(map(str, game.legal_moves())) == ["draw", "play 3B"]


def test_catching_a_player_who_leaves_costs_nobody_else():
    game = after("mau-mau", "call-last-card", "9C", "KC KD, 9D, 9S", "play KC, decline, leave 0, catch")
    assert (game.to_move, sizes(game)) == (1, [0, 1, 1])


def test_hands_pass_over_an_empty_seat():
    game = after("crazy-eights", "hands-rotate", "5C", "9C KD, 4H, 4S 5S, 6S 7S 8S", "leave 1, play 9C")
    assert sizes(game) == [3, 0, 1, 2]
    game = after("crazy-eights", "seven-swaps", "5C", "7C KD, 4H, 4S, 6S", "leave 1, play 7C")
    assert list(map(str, game.legal_moves())) == ["swap 2", "swap 3"]


def test_a_leavers_cards_unblock_the_round():
    game = after("crazy-eights", "", "5C", "9D, 9H, 9S", "pass, pass, leave 0", rest="hand[2]")
    assert game.to_move == 2
    game.play("draw")
    assert "9D" in map(str, game.zones()["hand[2]"])


def test_a_first_card_acts_on_whoever_starts_in_place_of_an_empty_seat():
    rules, met = shedding.load("uno-style", options={"action_starts": True}), 0
    for seed in range(40):
        game = rules.new_game(4, seed)
        game.leave(1)
        game.forfeit(0)
        game = game.next_round()
        if game.zones()["pile"][-1].rank == "D":
            met += 1
            assert (sizes(game), game.to_move) == ([7, 0, 9, 7], 3)
    assert met


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_rest_play_on_under_any_house_rules(name):
    chance, fitting = random.Random(name), shedding.house_rules(shedding.load(name))
    for mix in (fitting[::2], fitting[1::2]):
        rules = shedding.load(name, use=mix)
        for seed in range(5):
            game = rules.new_game(4, seed, move_limit=60)
            for _ in range(chance.randrange(40)):
                if not game.is_over:
                    game.play(chance.choice(game.legal_moves()))
            if game.is_over:
                continue
            leaver, before, debt = chance.randrange(4), sizes(game), owed(game)
            on_turn, debtor = game.view(None).ask is None, game.to_move
            game.leave(leaver)
            if on_turn and not game.is_over:
                assert sizes(game) == [0 if seat == leaver else size for seat, size in enumerate(before)]
                assert owed(game) == (0 if leaver == debtor else debt)
            for _ in range(2):
                while not game.is_over:
                    assert game.to_move != leaver
                    assert game.view(None).ask or not game.zones()[f"hand[{leaver}]"]
                    game.play(chance.choice(game.legal_moves()))
                assert game.result.reason != "stuck"
                assert sorted(map(str, sum(game.zones().values(), ()))) == sorted(map(str, rules.deck))
                if game.match_over:
                    break
                game = game.next_round()
