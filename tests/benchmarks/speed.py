"""Speed beside other engines: uniform random rounds, deals included, interleaved in one process.

Run it as `python tests/benchmarks/speed.py`, with the names of some rows if those are all that you want.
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
from functools import partial
from pathlib import Path

import pyspiel
import rlcard
from open_spiel.python import rl_environment
from rlcard.games.doudizhu.game import DoudizhuGame
from rlcard.games.uno.game import UnoGame

import shedding
from shedding.adapters.pettingzoo import env

EIGHTS = {"draw_limit": 5, "reshuffle": False}  # as OpenSpiel plays it


def ours(name, players, move_limit=10_000, **options):
    rules, seeds = shedding.load(name, options=options), itertools.count()

    def play_round(choose):
        game, decisions = rules.new_game(players, next(seeds), move_limit), 0
        while not game.is_over:
            game.play(choose(game.legal_moves()))
            decisions += 1
        return decisions

    return play_round


def hosted(work):
    """Crazy Eights, with a host's work before each decision. `work` is given each new game."""
    rules, seeds = shedding.load("crazy-eights", options=EIGHTS), itertools.count()

    def play_round(choose):
        game, decisions = rules.new_game(5, next(seeds)), 0
        step = work(game)
        while not game.is_over:
            step()
            game.play(choose(game.legal_moves()))
            decisions += 1
        return decisions

    return play_round


def zones(game, **settings):
    return lambda: game.view(game.to_move, **settings).zones


def view_data(game, **settings):
    return lambda: game.view(game.to_move, **settings).to_dict()


def events_data(game):
    sent = [0] * game.players

    def step():
        for seat in range(game.players):
            sent[seat] += len([event.to_dict() for event in game.events(seat, sent[seat])])

    return step


def pettingzoo(name, players, **settings):
    """Counts whole moves, as the peers do, though a move may take several actions."""
    table, seeds = env(name, players, **settings), itertools.count()

    def play_round(choose):
        table.reset(next(seeds))
        for _ in table.agent_iter():
            observation, _, ended, cut_short, _ = table.last()
            table.step(None if ended or cut_short else choose(observation["action_mask"].nonzero()[0].tolist()))
            play_round.actions += not (ended or cut_short)
        play_round.moves += (moves := table.game.ply)
        return moves

    play_round.actions = play_round.moves = 0
    return play_round


def open_spiel_observed(name):
    rules = pyspiel.load_game(name)

    def play_round(choose):
        state, decisions = rules.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                decisions += 1
            state.apply_action(choose(state.legal_actions()))
        return decisions

    return play_round


def open_spiel_environment(name):
    table = rl_environment.Environment(name)

    def play_round(choose):
        step, decisions = table.reset(), 0
        while not step.last():
            seen = step.observations
            step = table.step([choose(seen["legal_actions"][seen["current_player"]])])
            decisions += 1
        return decisions

    return play_round


def rlcard_environment(name):
    table = rlcard.make(name)

    def play_round(choose):
        (state, _), decisions = table.reset(), 0
        while not table.is_over():
            state, _ = table.step(choose(list(state["legal_actions"])))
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


def bare_peers(name):
    return {"OpenSpiel dealt by legal_actions": open_spiel(name, False), "by chance_outcomes": open_spiel(name)}


def comparisons():
    """For each row, what makes our player and its peers."""

    def observed():
        return {"OpenSpiel with observation_tensor": open_spiel_observed("crazy_eights")}

    def environment(name="crazy_eights"):
        return {"OpenSpiel's rl_environment": open_spiel_environment(name)}

    def landlord():
        return {"RLCard's environment": rlcard_environment("doudizhu")}

    learners = {
        "crazy-eights": (partial(pettingzoo, "crazy-eights", 5, options=EIGHTS), environment),
        "gin-rummy": (partial(pettingzoo, "gin-rummy", 2), partial(environment, "gin_rummy")),
        "dou-dizhu": (partial(pettingzoo, "dou-dizhu", 3), landlord),
    }
    return {
        "crazy-eights": (partial(ours, "crazy-eights", 5, **EIGHTS), partial(bare_peers, "crazy_eights")),
        "ill-be-back": (partial(ours, "ill-be-back", 4, 500), partial(bare_peers, "crazy_eights")),
        "dou-dizhu": (partial(ours, "dou-dizhu", 3), lambda: {"RLCard": rlcard_doudizhu()}),
        "gin-rummy": (partial(ours, "gin-rummy", 2), partial(bare_peers, "gin_rummy")),
        "zones": (partial(hosted, zones), observed),
        "zones-no-history": (partial(hosted, partial(zones, history=False)), observed),
        "view-data": (partial(hosted, view_data), environment),
        "view-data-no-history": (partial(hosted, partial(view_data, history=False)), environment),
        "events": (partial(hosted, events_data), environment),
        **{f"zoo-{name}": row for name, row in learners.items()},
        **{f"zoo-{name}-no-history": (partial(mine, history=False), peers) for name, (mine, peers) in learners.items()},
    }


def rate(play_round, choose, seconds):
    decisions, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        decisions += play_round(choose) + play_round(choose)
    return decisions / elapsed


def compare(name, mine, peers, slices, seconds, warm_up):
    choose = random.Random(1).choice
    cold = rate(mine, choose, warm_up)
    rows = [[rate(engine, choose, seconds) for engine in (mine, *peers.values())] for _ in range(slices)]
    speed = statistics.median(row[0] for row in rows)
    print(f"{name}: {speed:,.0f}/s, or {1e6 / speed:.1f} µs ({cold:,.0f}/s in the first {warm_up:g} s)")
    for index, peer in enumerate(peers, 1):
        low, middle, high = statistics.quantiles([row[0] / row[index] for row in rows], n=4)
        speed = statistics.median(row[index] for row in rows)
        print(
            f"    {peer}: {speed:,.0f}/s, so {middle:.2f}x its rate (quartiles {low:.2f} to {high:.2f}), "
            f"or {1 / middle:.2f}x its time"
        )
        if hasattr(mine, "actions"):
            each = mine.actions / mine.moves
            print(f"    a move takes {each:.2f} actions, and each of those {1 / middle / each:.2f}x its time")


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
    known = comparisons()
    parser.add_argument("rows", nargs="*", help=f"only these, and no other figures: {', '.join(known)}")
    parser.add_argument("--slices", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.3, help="CPU time of each slice")
    parser.add_argument("--warm-up", type=float, default=2, help="CPU time before the first slice")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(known):
        parser.error(f"there is no row {min(unknown)}")
    for row in arguments.rows or known:
        compare(row, *(make() for make in known[row]), arguments.slices, arguments.seconds, arguments.warm_up)
    if not arguments.rows:
        copying()
        cold_start()
