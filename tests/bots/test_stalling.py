"""A bot that is ahead, or behind, still brings the round to an end."""

import pytest

import shedding
from tests.benchmarks.strength import Plodder


@pytest.mark.slow
def test_search_reaches_the_move_limit_no_more_often_than_greedy():
    rules = shedding.load("ill-be-back", options={"free_pass": False})

    def stalls(seed, name, **budget):
        game = rules.new_game(2, seed, move_limit=600)
        players = [shedding.bot(name, seed, **budget), Plodder(rules, seed, bluffs=0.22)]
        while not game.is_over:
            game.play(players[game.to_move].choose(game.view(game.to_move)))
        return game.result.truncated

    seeds = range(16)
    assert sum(stalls(seed, "search", iterations=40) for seed in seeds) <= sum(stalls(seed, "greedy") for seed in seeds)
