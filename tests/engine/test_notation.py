import pytest

import shedding

CLIMBING, MELDING = shedding.load("ill-be-back"), shedding.load("rummy")


def answering():
    return CLIMBING.position(2, {"hand[0]": "3C 3D 10C 10D 10H", "hand[1]": "4C", "active": "5C 5D"}, seed=1)


@pytest.mark.parametrize("text", ["beat 10D 10H", "BEAT 10h, 10d", "beat TH TD", "beat 10♥ 10♦", " 10D  10H "])
def test_input_takes_any_case_order_and_spelling(text):
    assert str(answering().view(0).parse_move(text)) == "beat 10D 10H"


def test_suits_may_be_left_out_only_where_they_never_matter():
    assert answering().why_not("10 10") is None
    game = MELDING.position(2, {"hand[0]": "7C 7D 7H", "hand[1]": "4C"}, seed=1)
    assert game.why_not("meld 7 7 7").code == "bad-arguments"


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("", "not-a-move"),
        ("fly", "not-a-move"),
        (None, "not-a-move"),
        ("beat", "bad-arguments"),
        ("beat 1X", "bad-arguments"),
        ("pass 3C", "bad-arguments"),
        ("beat 4C", "not-held"),
        ("beat 10C 10C", "not-held"),
        ("beat 3C 10C", "wrong-shape"),
        ("beat 3C 3D", "requirement"),
        ("give 3C", "not-now"),
    ],
)
def test_a_refusal_names_its_cause(move, code):
    with pytest.raises(shedding.IllegalMove) as caught:
        answering().play(move)
    assert caught.value.refusal.code == code


def test_a_refusal_gives_the_requirements_own_words_and_line(tiny):
    game = tiny('move wait { }\nmove go {\n require full: table.count > 1 else "Only {table.count}."\n}').new_game(2, 1)
    refusal = game.why_not("go")
    assert (refusal.message, refusal.rule, refusal.line) == ("Only 0.", "full", 9)


def test_a_refusal_does_not_tell_where_a_card_is():
    games = [CLIMBING.position(2, {"hand[0]": "3C", "hand[1]": other}, seed=1) for other in ("4C", "5C")]
    assert games[0].why_not("open 4C") == games[1].why_not("open 4C")


def test_text_that_fits_several_moves_lists_them(play):
    game = CLIMBING.position(2, {"hand[0]": "5C 5H", "hand[1]": "4C"}, seed=1)
    play(game, "open 5C", "pass")
    refusal = game.why_not("5H")
    assert refusal.code == "ambiguous" and "add 5H" in refusal.message and "restart 5H" in refusal.message


def test_a_moves_text_says_what_a_wild_card_stands_for(tiny, legal):
    run = "shape run = 3 in sequence, one suit\nmove lay(cards: run from hand) { put cards in table }"
    game = tiny(run, "ranks 2 3 4 5; suits C D; unsuited BJ; wild BJ").position(2, {"hand[0]": "3C 4C BJ"}, seed=1)
    assert legal(game) == {"lay BJ=2C 3C 4C", "lay 3C 4C BJ=5C"}
    assert game.why_not("lay 3C 4C BJ").code == "ambiguous"


def test_a_click_interface_gets_moves_with_these_very_cards():
    view = answering().view(0)
    assert [str(move) for move in view.moves_with("10D 10H")] == ["beat 10D 10H"]
    assert (len(view.moves_with("10H")), len(view.moves_with("10H", partial=True))) == (0, 1)


@pytest.mark.parametrize("text", ["meld 2S AS 3S", "meld 2s as 3s", "meld 2S 3S AS as run", "meld 2S AS 3S as run"])
def test_the_ace_of_spades_is_not_the_word_as(text):
    game = MELDING.position(2, {"hand[0]": "AS 2S 3S", "hand[1]": "4C"}, seed=1)
    assert str(game.view(0).parse_move(text)) == "meld AS 2S 3S"
