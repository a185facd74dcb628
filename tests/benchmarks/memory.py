"""Memory over many rounds, and the cost of a move early and late in one long round.

Run it as `python tests/benchmarks/memory.py crazy-eights --rounds 100000`. It reads peak memory as Linux reports it.
"""

import argparse
import random
import resource
import time

import shedding


def over_rounds(name, rounds):
    rules, choose, peaks = shedding.load(name), random.Random(1).choice, []
    for seed in range(1, rounds + 1):
        game = rules.new_game(seed=seed, move_limit=500)
        while not game.is_over:
            game.play(choose(game.legal_moves()))
        if seed % (rounds // 10) == 0:
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
    print(f"{name}: peak MB after each tenth of {rounds:,} rounds: {peaks}")


def within_a_round(moves=100_000):
    """Nobody plays their last cards, so the round never ends."""
    game, choose, costs = shedding.load("ill-be-back").new_game(4, 1, move_limit=None), random.Random(1).choice, []
    for _ in range(10):
        spent = 0
        for _ in range(moves // 10):
            held = len(game.zones()[f"hand[{game.to_move}]"])
            move, start = choose([each for each in game.legal_moves() if len(each.cards) < held]), time.process_time()
            game.play(move)
            spent += time.process_time() - start
        costs.append(round(spent / (moves // 10) * 1e6, 1))
    print(f"µs a move, timer included, in each tenth of a round of {moves:,} moves: {costs}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", help="with no game, measure one long round instead")
    parser.add_argument("--rounds", type=int, default=100_000)
    arguments = parser.parse_args()
    if arguments.game:
        over_rounds(arguments.game, arguments.rounds)
    else:
        within_a_round()
