"""Many wild cards, in a pile or in a hand, stay within the step limits."""

import random
from functools import cache
from math import perm

import pytest

import shedding
from shedding.model import limits
from shedding.model.cards import NONE
from shedding.model.readings import reading
from shedding.runtime.forms import find, identity
from shedding.runtime.search import Search
from shedding.runtime.state import FUEL

WILD_TWOS = "use jokers-wild\namend deck { copies 2; copies 2 of BJ RJ; wild 2 }"


@cache
def with_wild_twos(base, text=""):
    return shedding.loads(f'game "Wild Twos" extends {base}\n{WILD_TWOS}\n{text}')


def test_a_run_grows_to_ten_wild_cards(legal):
    wilds = ["RJ", "BJ", "2S", "2S", "2H", "2H", "2D", "2C"]
    zones = {"hand[0]": "3H 2C 2D KS", "hand[1]": "9C", "stock": wilds[::-1]}
    game = with_wild_twos("rummy", "amend move { keep turn }").position(2, zones, rest="hand[1]", seed=1)
    game.play("meld 3H 2C=4H 2D=5H")
    for wild, rank in zip(wilds, ["6", "7", "8", "9", "10", "J", "Q", "K"], strict=True):
        game.play("draw")
        below = "layoff 2H 0" if wild == "2H" else f"layoff {wild}=2H 0"
        assert {move for move in legal(game) if move.startswith("layoff")} == {below, f"layoff {wild}={rank}H 0"}
        game.play(f"layoff {wild}={rank}H 0")
    assert len(game.zones()["melds[0]"]) == 11


def test_listing_runs_would_meet_the_move_limit_before_the_step_limit():
    program = with_wild_twos("rummy", "replace shape meld = 6 in sequence, one suit")._program
    hand = tuple(map(program.game.deck.find_card, ["2C", "2D", "2H", "2S", "7H", "8S", "BJ", "RJ"]))
    state = [limits.LIST_STEPS] * (FUEL + 1)
    runs = program.turn.rules[0].choices[0].shape.within(state, hand, 1)
    # Eight stretches of six ranks in each suit, filled in any order; six of them have a 7, and six an 8.
    assert len(runs) == 4 * 8 * perm(6) + (6 + 6) * perm(6, 5)
    assert (limits.LIST_STEPS - state[FUEL]) / len(runs) < limits.LIST_STEPS / limits.LEGAL_MOVES


@pytest.mark.slow
@pytest.mark.parametrize(("base", "text"), [("rummy", "set ace = around"), ("big-two", ""), ("president", "")])
def test_cards_with_faces_are_read_as_a_plain_search_reads_them(base, text):
    program = with_wild_twos(base, text)._program
    deck, shape = program.game.deck, program.turn.rules[0].choices[0].shape
    chance, verdicts = random.Random(base), set()

    def plainly(cards, size):
        return find(shape._form, Search(deck, cards, program.any_suits, shape._span), size)

    def spelt(readings):
        return [(tuple(each), each.faces, each.shape, each.rank) for each in readings]

    naturals = [card for card in deck.pack if card not in deck.wild][:32]
    for _ in range(5):
        hand = (*chance.sample(sorted(deck.wild), 3), *chance.sample(naturals, 5))
        for group in chance.sample(plainly(hand, None), 15):
            for faces in (group.faces, group.faces[::-1]):
                cards = reading(group, faces, NONE, NONE)
                expected = [each for each in plainly(cards, len(cards)) if identity(each) == identity(cards)]
                assert spelt(shape.readings([limits.LIST_STEPS] * (FUEL + 1), cards)) == spelt(expected)
                verdicts.add(bool(expected))
    assert verdicts == {True, False}
