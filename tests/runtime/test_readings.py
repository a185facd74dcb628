"""Cards keep their reading wherever the reference says that they do."""

import pytest

import shedding

STAGED = """game "X" extends president
use jokers-wild, runs
zone staged: public, holds combination
move stage(cards: combination from hand) { put cards in staged; keep turn }
move lead(cards: combination from staged) { put cards in active }
move push { put staged in active }
move pour { deal all from staged to active }
"""
ECHOED = """game "X" extends president
use jokers-wild, runs
asked move nod { }
on play { ask next player to nod { say "{cards} is a {cards.shape} to {cards.rank}" } }
"""
HANDS = {"hand[0]": "5H 6H BJ 3C", "hand[1]": "9C", "hand[2]": "10C"}


@pytest.mark.parametrize("move", ["lead 5H 6H BJ=7H", "push", "pour"])
def test_a_reading_goes_from_one_zone_that_holds_a_shape_to_another(move):
    game = shedding.loads(STAGED).position(3, HANDS)
    game.play("stage 5H 6H BJ=7H")
    game.play(move)
    reading = game.view(None).readings["active"]
    assert (reading.shape, reading.rank, list(map(str, reading.faces))) == ("run", "7", ["5H", "6H", "7H"])


def test_an_ask_keeps_the_reading_of_the_cards_that_it_carries(said):
    rules = shedding.loads(ECHOED)
    game = rules.position(3, HANDS)
    game.play("open 5H 6H BJ=7H")
    sample = shedding.View.from_dict(rules, game.view(1).to_dict()).sample(1)
    for each in (game, sample):
        each.play("nod")
        assert said(each) == ["5H 6H BJ=7H is a run to 7"]


def test_a_carried_reading_that_does_not_fit_its_cards_is_refused():
    rules = shedding.loads(ECHOED)
    game = rules.position(3, HANDS)
    game.play("open 5H 6H BJ=7H")
    data = game.view(1).to_dict()
    data["flow"]["asks"][0]["readings"][0]["faces"].pop()
    with pytest.raises(shedding.SaveError, match="do not fit their cards"):
        shedding.View.from_dict(rules, data)
