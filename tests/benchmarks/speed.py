"""Decisions per second beside other engines: uniform random rounds, deals included, interleaved in one process.

Run it as `python tests/benchmarks/speed.py`.
"""

import argparse
import compileall
import copy
import itertools
import random
import statistics
import subprocess
import sys
import time
import timeit
from pathlib import Path

import pyspiel
from rlcard.games.doudizhu.game import DoudizhuGame
from rlcard.games.uno.game import UnoGame

import shedding


def ours(name, players, move_limit=10_000, **options):
    rules, seeds = shedding.load(name, options=options), itertools.count()

    def play_round(choose):
        game, decisions = rules.new_game(players, next(seeds), move_limit), 0
        while not game.is_over:
            game.play(choose(game.legal_moves()))
            decisions += 1
        return decisions

    return play_round


def open_spiel(name, by_outcomes=True):
    """`chance_outcomes` is the documented way to deal. `legal_actions` is quicker, and right if all are as likely."""
    rules = pyspiel.load_game(name)

    def play_round(choose):
        state, decisions = rules.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.apply_action(choose(state.legal_actions()))
                decisions += 1
            elif by_outcomes:
                state.apply_action(choose(state.chance_outcomes())[0])
            else:
                state.apply_action(choose(state.legal_actions()))
        return decisions

    return play_round


def rlcard_doudizhu():
    game = DoudizhuGame()

    def play_round(choose):
        (state, _), decisions = game.init_game(), 0
        while not game.is_over():
            state, _ = game.step(choose(state["actions"]))
            decisions += 1
        return decisions

    return play_round


def comparisons():
    eights = {"OpenSpiel": open_spiel("crazy_eights"), "dealt by legal_actions": open_spiel("crazy_eights", False)}
    gin = {"OpenSpiel": open_spiel("gin_rummy"), "dealt by legal_actions": open_spiel("gin_rummy", False)}
    return {
        "crazy-eights": (ours("crazy-eights", 5, draw_limit=5, reshuffle=False), eights),
        "ill-be-back": (ours("ill-be-back", 4, 500), eights),
        "dou-dizhu": (ours("dou-dizhu", 3), {"RLCard": rlcard_doudizhu()}),
        "gin-rummy": (ours("gin-rummy", 2), gin),
    }


def rate(play_round, choose, seconds):
    decisions, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        decisions += play_round(choose) + play_round(choose)
    return decisions / elapsed


def compare(names, slices, seconds, warm_up):
    choose = random.Random(1).choice
    for name, (mine, peers) in comparisons().items():
        if names and name not in names:
            continue
        engines = [mine, *peers.values()]
        cold = rate(mine, choose, warm_up)
        rows = [[rate(engine, choose, seconds) for engine in engines] for _ in range(slices)]
        print(f"{name}: {statistics.median(row[0] for row in rows):,.0f}/s ({cold:,.0f}/s in the first {warm_up:g} s)")
        for index, peer in enumerate(peers, 1):
            low, middle, high = statistics.quantiles([row[0] / row[index] for row in rows], n=4)
            speed = statistics.median(row[index] for row in rows)
            print(f"    {peer}: {speed:,.0f}/s, so {middle:.2f}x (quartiles {low:.2f} to {high:.2f})")


def copying():
    game, peer = shedding.load("uno-style").new_game(2, 1), UnoGame()
    peer.init_game()
    mine, theirs = (min(timeit.repeat(call, number=200)) / 200 for call in (game.copy, lambda: copy.deepcopy(peer)))
    print(f"copy: {mine * 1e6:.2f} µs; deepcopy of RLCard's uno: {theirs * 1e6:.0f} µs, so {theirs / mine:,.0f}x")


def cold_start():
    def wall(code):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", code], check=True)
        return time.perf_counter() - start

    compileall.compile_dir(Path(shedding.__file__).parent, quiet=1)  # as pip has done for RLCard
    first = "import shedding; shedding.load({!r}).new_game().legal_moves()"
    rows = [(wall(first.format("ill-be-back")), wall("import rlcard; rlcard.make('uno')")) for _ in range(9)]
    mine, theirs = map(statistics.median, zip(*rows, strict=True))
    print(f"cold start: {mine * 1000:.0f} ms; RLCard's uno: {theirs * 1000:.0f} ms, so {mine / theirs:.2f}x as long")
    seconds, name = max((min(wall(first.format(name)) for _ in range(2)), name) for name in shedding.variants())
    print(f"slowest cold start: {name}, {seconds * 1000:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="only these games, and no other figures")
    parser.add_argument("--slices", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.3, help="CPU time of each slice")
    parser.add_argument("--warm-up", type=float, default=2, help="CPU time before the first slice")
    arguments = parser.parse_args()
    compare(arguments.games, arguments.slices, arguments.seconds, arguments.warm_up)
    if not arguments.games:
        copying()
        cold_start()
