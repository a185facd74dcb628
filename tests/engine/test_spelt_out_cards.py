"""Cards typed as people say them."""

import re

import pytest

import shedding

EIGHTS, RUMMY = shedding.load("crazy-eights"), shedding.load("rummy", ["jokers-wild"])
TEN_OF_HEARTS = [
    *("10 of hearts", "10 h", "10 ♥", "10 ♥\ufe0f", "ten of hearts", "TEN OF HEARTS", "the 10 of heart", "t of h"),
    *("10 hearts", "10hearts", "hearts 10", "♥10", "♥ 10", "１０Ｈ", "10\u200bH", "10\u00a0of\u00a0♡"),
]


def following(hand="10H 10S KH 4D"):
    return EIGHTS.position(2, {"hand[0]": hand, "hand[1]": "10C 10D", "pile": "5H"}, seed=1)


@pytest.mark.parametrize("text", TEN_OF_HEARTS)
def test_every_call_that_takes_a_card_understands_it(text):
    game = following()
    view = game.view(0)
    assert game.why_not(text) is None
    assert str(view.parse_move(text)) == "play 10H"
    assert [str(move) for move in (*view.moves_with(text), *view.moves_with([text]))] == ["play 10H"] * 2
    assert following(f"{text}, 10S KH 4D").zones() == game.zones()
    game.play(f"play {text}")
    assert str(game.history[-1]) == "play 10H"


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("meld 4 of diamonds, 5 of diamonds and 6 of diamonds", "meld 4D 5D 6D"),
        ("4 d 5D six ♦", "meld 4D 5D 6D"),
        ("meld 5 d 6 d BJ = 7 of diamonds as run", "meld 5D 6D BJ=7D"),
        ("meld 2 s a s 3 s", "meld AS 2S 3S"),
        ("layoff 6 of diamonds 0", "layoff 6D 0"),
        ("6 d 0", "layoff 6D 0"),
    ],
)
def test_cards_are_spelt_out_among_other_arguments(text, move):
    zones = {"hand[0]": "4D 5D 6D AS 2S 3S BJ", "hand[1]": "4C", "melds[0]": "7D 8D 9D"}
    game = RUMMY.position(2, zones, variables={"melded": [True, True]}, seed=1)
    assert str(game.view(0).parse_move(text)) == move


@pytest.mark.parametrize(
    ("text", "move"), [("red 5", "5R"), ("five of red", "5R"), ("d red", "DR"), ("r d", "DR"), ("s r", "SR")]
)
def test_a_deck_of_its_own_lends_its_labels(text, move):
    game = shedding.load("uno-style").position(2, {"hand[0]": "5R 5G DR SR W", "hand[1]": "1B", "pile": "2R"})
    assert str(game.view(0).parse_move(text)) == f"play {move}"
    assert game.why_not("5 of hearts").code == game.why_not("W red").code == "bad-arguments"


def test_words_that_named_a_move_one_by_one_still_name_it(tiny):
    rules = tiny("move lay(card from hand) {}\nmove call(r: rank, s: suit) { require low: r < 6 }")
    game = rules.position(2, {"hand[0]": "5H 6H"})
    assert [str(game.view(0).parse_move(text)) for text in ("5 h", "5 of h", "lay 5 h")] == [
        "call 5 H",
        *["lay 5H"] * 2,
    ]
    assert game.why_not("6 h").rule == "low"


def test_a_suit_is_kept_where_suits_never_matter():
    game = shedding.load("president").position(3, {"hand[0]": "10C 10H 3C", "hand[1]": "4C", "hand[2]": "5C"})
    assert str(game.view(0).parse_move("10 of hearts")) == "open 10H"
    assert game.why_not("10 of spades").message == "There is no 10S in your hand."


def test_a_move_with_two_cards_does_not_hide_the_move_with_one(tiny):
    rules = tiny("move swap(a from table, b from hand) {}\nmove lay(card from hand) {}")
    assert str(rules.position(2, {"hand[0]": "5H"}).view(0).parse_move("5 h")) == "lay 5H"


@pytest.mark.parametrize(
    ("text", "code", "named"),
    [
        ("play 10", "bad-arguments", ["10H", "10S"]),
        ("ten", "bad-arguments", ["10H", "10S"]),
        ("play 7", "bad-arguments", []),
        ("king of hearts", "bad-arguments", ["KH"]),
        ("play 11 of diamonds", "bad-arguments", ["4D"]),
        ("play 10 of clubs", "not-held", ["10C"]),
        ("4 of diamonds", "requirement", ["4D", "5H"]),
        ("the", "not-a-move", []),
    ],
)
def test_advice_names_only_cards_that_are_held(text, code, named):
    refusal = following().why_not(text)
    assert (refusal.code, re.findall(r"\b(?:10|[2-9JQKA])[CDHS]\b", refusal.message)) == (code, named)


def test_the_terminal_takes_them_too(run, tmp_path):
    save = tmp_path / "save.json"
    save.write_text(following().save())
    output = run("play", "--resume", save, "--humans", 2, typed="moves K of hearts\n１０\n10 ♥\n").output
    listed = output.partition("> moves K of hearts")[2].partition("Seat 0>")[0]
    assert "play KH" in listed and "play 10H" not in listed
    assert "The list has no move `10`" in output
    assert [str(move) for move in shedding.restore(save.read_text()).history] == ["play 10H"]
