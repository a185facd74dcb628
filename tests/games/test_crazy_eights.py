import pytest

import shedding

RULES = shedding.load("crazy-eights")


def table(pile, *hands, rules=RULES, **more):
    zones = {f"hand[{seat}]": hand for seat, hand in enumerate(hands)}
    return rules.position(len(hands), zones | {"pile": pile}, seed=1, **more)


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def plays(game):
    return [move.cards[0] for move in game.legal_moves() if move.name == "play"]


@pytest.mark.parametrize(("players", "size"), [(2, 7), (3, 5), (5, 5)])
def test_the_deal_never_turns_up_an_eight(players, size):
    for seed in range(60):
        game = RULES.new_game(players, seed)
        zones = game.zones()
        assert [len(zones[f"hand[{seat}]"]) for seat in range(players)] == [size] * players
        assert [card.rank != "8" for card in zones["pile"]] == [True]
        assert game.to_move == 0


def test_a_last_eight_ends_the_round_and_asks_nothing():
    game = played(table("5C", "8D", "8H 10S KS AS 2S"), "play 8D")
    assert game.is_over
    assert game.result.scores == (0, 50 + 10 + 10 + 1 + 2)


def test_a_named_suit_does_not_outlive_its_round():
    game = played(table("5C", "8D 2C", "9S"), "play 8D", "name H")
    for _ in range(20):
        game.forfeit(0)
        game = game.next_round()
        (top,), hand = game.zones()["pile"], game.zones()[f"hand[{game.to_move}]"]
        assert set(plays(game)) == {card for card in hand if card.rank in ("8", top.rank) or card.suit == top.suit}


def test_a_reshuffle_keeps_the_top_card_and_the_named_suit():
    game = played(table("3C 4C 5C", "8D 2C", "9H 9D", "KS", rest="hand[2]"), "play 8D", "name H", "draw")
    assert list(map(str, game.zones()["pile"])) == ["8D"]
    assert len(game.zones()["stock"]) == 2
    assert list(map(str, plays(game))) == ["9H"]


def test_without_reshuffle_an_empty_stock_stays_empty():
    rules = shedding.load("crazy-eights", options={"reshuffle": False})
    game = table("3C 4C 5C", "9D", "KS", rules=rules, rest="hand[1]")
    assert list(map(str, game.legal_moves())) == ["pass"]


@pytest.mark.parametrize("moves_before", [1, 2], ids=["in an ask", "before a reshuffle"])
def test_a_save_a_copy_or_an_undo_leaves_the_future_alone(moves_before):
    moves = ["play 8D", "name H", "draw", "draw"]
    game = played(table("2S 3S 4S 5S 6S 3C 4C 5C", "8D 2C", "9H", "KS", rest="hand[2]"), *moves[:moves_before])
    restored = shedding.restore(game.save())
    copied, legal, rest = game.copy(), list(map(str, game.legal_moves())), moves[moves_before:]
    future = {key: list(map(str, zone)) for key, zone in played(game, *rest).zones().items()}
    for _ in rest:
        game.undo()
    for again in (game, copied, restored):
        assert list(map(str, again.legal_moves())) == legal
        assert {key: list(map(str, zone)) for key, zone in played(again, *rest).zones().items()} == future
