"""How often a bot wins, with the seats changed round on each deal; how often it stalls, and how long it thinks.

Run it as `python tests/benchmarks/strength.py ill-be-back --deals 500`.
"""

import argparse
import math
import random
import statistics
import time

import shedding
from shedding.lab.estimates import Ratio, share


class Plodder:
    """For I'll Be Back: sheds its largest, lowest group, and otherwise passes. It draws if it must, or to bluff."""

    def __init__(self, rules, seed, bluffs):
        self._ranks = list(dict.fromkeys(card.rank for card in rules.deck))
        self._random, self._bluffs = random.Random(seed), bluffs

    def choose(self, view):
        plays = [move for move in view.legal_moves if move.cards]
        others = {move.name: move for move in view.legal_moves if not move.cards}
        if "draw" in others and self._random.random() < self._bluffs:
            return others["draw"]
        if not plays:
            return others.get("pass") or others["draw"]
        return min(plays, key=lambda move: (-len(move.cards), self._ranks.index(move.cards[0].rank)))


def played(rules, name, seed, seat, given, waits):
    """The bot plays for the seat's whole team. Returns its share of first place, and whether the round stalled."""
    game = rules.new_game(given.players, seed, given.move_limit)
    budget = {"level": given.level, "iterations": given.iterations} if given.bot == "search" else {}
    measured = shedding.bot(given.bot, f"{seed}/{seat}", **budget)
    opponent = Plodder(rules, seed, given.bluffs) if name == "ill-be-back" else shedding.bot("greedy", seed)
    ours = next(team for team in game.teams if seat in team)
    while not game.is_over:
        view, start = game.view(game.to_move), time.process_time()
        game.play((measured if view.seat in ours else opponent).choose(view))
        if view.seat in ours:
            waits.append(time.process_time() - start)
    return len(set(ours) & set(game.result.winners)) / len(game.result.winners), game.result.truncated


def measure(name, given):
    rules, waits = shedding.load(name, options=dict(each.split("=") for each in given.set)), []
    table = rules.new_game(given.players, 0)
    seats, seeds = [team[0] for team in table.teams], range(given.first_seed, given.first_seed + given.deals)
    deals = [[played(rules, name, seed, seat, given, waits) for seat in seats] for seed in seeds]
    # The rounds of one deal are not independent, so the intervals are over deals.
    shares = [statistics.mean(won for won, _ in deal) for deal in deals]
    mean, margin = statistics.mean(shares), 1.96 * statistics.stdev(shares) / math.sqrt(len(deals))
    stalled = share(Ratio.of([sum(cut for _, cut in deal) for deal in deals], [len(seats)] * len(deals)))
    outright = statistics.mean(0 if cut else won for deal in deals for won, cut in deal)
    waits.sort()
    print(
        f"{name}, {table.players} players, {len(deals) * len(seats)} rounds: won {mean:.1%} "
        f"(95% interval {mean - margin:.1%} to {mean + margin:.1%}; an equal player wins {1 / len(seats):.0%}), "
        f"and {outright:.1%} before the move limit. "
        f"Reached the limit in {stalled.value:.1%} ({stalled.low:.1%} to {stalled.high:.1%}). "
        f"Seconds a move: mean {statistics.mean(waits):.3f}, 99th percentile {waits[len(waits) * 99 // 100]:.3f}, "
        f"longest {waits[-1]:.3f}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--players", type=int)
    parser.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--move-limit", type=int, default=10_000)
    parser.add_argument("--bot", default="search")
    parser.add_argument("--level", default="normal")
    parser.add_argument("--iterations", type=int)
    parser.add_argument("--bluffs", type=float, default=0, help="how often the opponent in I'll Be Back draws as one")
    arguments = parser.parse_args()
    for game_name in arguments.games:
        measure(game_name, arguments)
