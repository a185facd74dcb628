import pytest

import shedding

RULES = shedding.load("cheat")
OTHERS = [1, 2, None]


def table(hand="AC AD 5S 9H KD", pile="3C 4C"):
    return RULES.position(3, {"hand[0]": hand, "hand[1]": "2C 7D", "hand[2]": "8C 8D", "pile": pile})


def given_to(game, seat):
    view = game.view(seat)
    tries = () if seat is None else ("lay AC", "lay 9H", "claim A", "challenge")
    refusals = [game.why_not(text, seat=seat) for text in tries]
    return view.zones, view.variables, view.ask, view.prompts, view.legal_moves, list(game.events(seat)), refusals


@pytest.mark.parametrize("players", RULES.players)
def test_the_whole_pack_is_shared_out(players):
    sizes = [len(RULES.new_game(players, 1).zones()[f"hand[{seat}]"]) for seat in range(players)]
    assert sum(sizes) == 52
    assert max(sizes) - min(sizes) <= 1


@pytest.mark.parametrize("seat", OTHERS)
def test_a_lie_and_the_truth_look_the_same_to_others(seat):
    honest, liar = table(), table()
    for truth, lie in [("lay AC", "lay 5S"), ("lay AD", "lay 9H"), ("claim A",) * 2, *[("decline",) * 2] * 2]:
        honest.play(truth)
        liar.play(lie)
        assert given_to(honest, seat) == given_to(liar, seat)
        assert given_to(honest, 0) != given_to(liar, 0)
    assert honest.view(seat).zones["pile"] == (None,) * 4


@pytest.mark.parametrize("seat", OTHERS)
def test_a_challenge_shows_the_claim_and_no_more_of_the_pile(seat, play, cards):
    game = table()
    play(game, "lay AC", "lay 9H", "claim A", "challenge")
    assert {str(card) for event in game.events(seat) for card in event.cards if card} == {"AC", "9H"}
    assert cards(game, "hand[0]") == "AC AD 3C 4C 5S 9H KD"


def test_only_the_wrong_challenger_sees_the_pile(play):
    game = table()
    play(game, "lay AC", "claim A", "decline", "challenge")
    seen = [{str(card) for event in game.events(seat) for card in event.cards if card} for seat in range(3)]
    assert seen == [{"AC"}, {"AC"}, {"AC", "3C", "4C"}]


def test_everyone_else_may_challenge_in_order(play, legal):
    game = table()
    assert play(game, "lay AC", "claim A", "decline", "decline", "lay 2C", "claim 2") == [0, 1, 2, 1, 1, 2]
    assert play(game, "decline") == [0]
    assert legal(game) == {"challenge", "decline"}


def test_a_claim_holds_at_most_four_cards(play, legal):
    game = table()
    play(game, "lay AC", "lay AD", "lay 5S", "lay 9H")
    assert legal(game) == {"claim A"}


@pytest.mark.parametrize(("answer", "over"), [("decline", True), ("challenge", False)])
def test_a_last_lie_wins_only_if_nobody_challenges(play, answer, over):
    game = table("9H")
    play(game, "lay 9H", "claim A", "decline", answer)
    assert game.is_over == over
