"""Every shortcut that the compiler takes must play exactly as the plain rules do."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import shedding
from shedding.engine.rules import Rules

_MOVES = 120


def assert_same_play(quick, plain, players, seed):
    chance = random.Random(seed)
    games = [rules.new_game(players, seed, _MOVES) for rules in (quick, plain)]
    for _ in range(2):
        while True:
            first, second = games
            assert first.legal_moves() == second.legal_moves()
            assert first.zones() == second.zones()
            views = [game.view(game.to_move) for game in games]
            assert len({repr((v.to_move, v.variables, v.readings, v.ask, v.result, v.zones)) for v in views}) == 1
            if first.is_over:
                break
            # Mostly moves that use cards, so that rounds get to their ends.
            moves = first.legal_moves()
            index = chance.choices(range(len(moves)), [1 + 3 * len(move.cards) for move in moves])[0]
            for game in games:
                game.play(game.legal_moves()[index])
        assert first.events(0) == second.events(0)
        if first.match_over:
            break
        games = [game.next_round() for game in games]


@pytest.mark.parametrize("name", shedding.variants())
def test_optimised_games_play_as_plain_ones(name):
    quick = shedding.load(name)
    plain = Rules(quick._recipe, optimise=False)
    assert quick._program.source != plain._program.source

    @settings(max_examples=6, deadline=None, derandomize=True)
    @given(st.sampled_from(quick.players), st.integers(0, 10**6))
    def holds(players, seed):
        assert_same_play(quick, plain, players, seed)

    holds()


@pytest.mark.parametrize("rule", shedding.house_rules())
def test_optimised_house_rules_play_as_plain_ones(rule):
    fitted = 0
    for name in shedding.variants():
        try:
            quick = shedding.load(name, use=[rule])
        except shedding.RulesError:
            continue
        fitted += 1
        assert_same_play(quick, Rules(quick._recipe, optimise=False), min(quick.players[-1], 3), fitted)
    assert fitted


def test_a_fault_in_a_phrase_stops_the_move_even_when_no_events_are_read():
    rules = shedding.loads('game "x" extends ill-be-back\non pass { say "{6 / active.count}" }')
    game = rules.new_game(seed=1)
    with pytest.raises(shedding.RulesError, match="divides by zero"):
        game.play("pass")
    assert game.ply == 0
