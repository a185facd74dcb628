"""Many tables at once in one `shedding serve`: its memory, and the moves that it makes in a second.

Run it as `python tests/benchmarks/serving.py`. The host goes round the tables making one random move at each, waits for
every reply before it sends the next request, and deals again where a round ends. It reads the server's memory and
processor time as Linux reports them.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path

# A step's name, whether its view has history, and whether every seat is sent its new events.
STEPS = (
    ("view without history, play", False, False),
    ("view, play", True, False),
    ("view, play, every seat's events", True, True),
)


class Engine:
    def __init__(self):
        command = [sys.executable, "-m", "shedding", "serve"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def call(self, method, **params):
        return self.batch(method, [params])[0]

    def batch(self, method, all_params):
        requests = [{"jsonrpc": "2.0", "id": 0, "method": method, "params": each} for each in all_params]
        self.process.stdin.write(json.dumps(requests).encode() + b"\n")
        self.process.stdin.flush()
        replies = json.loads(self.process.stdout.readline())
        assert all("result" in each for each in replies), replies
        return [each["result"] for each in replies]

    def megabytes(self):
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024

    def seconds(self):
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Match:
    def __init__(self, engine, game, players, seed):
        self.engine, self.game, self.players, self.chance = engine, game, players, random.Random(seed)
        self.deal()

    def deal(self):
        seed = self.chance.getrandbits(32)
        self.table = self.engine.call("new_game", game=self.game, players=self.players, seed=seed)["table"]
        self.status, self.seen = self.engine.call("status", table=self.table), [0] * self.players

    def step(self, history, events):
        call, table, seat = self.engine.call, self.table, self.status["to_move"]
        view = call("view", table=table, seat=seat, history=history)
        move = self.chance.choice(view["legal_moves"])
        self.status = call("play", table=table, move=move, seat=seat, ply=view["ply"])
        if events:
            asked = [{"table": table, "seat": each, "since": count} for each, count in enumerate(self.seen)]
            self.seen = [
                count + len(new) for count, new in zip(self.seen, self.engine.batch("events", asked), strict=True)
            ]
        if self.status["match_over"]:
            call("close", table=table)
            self.deal()
        elif self.status["round_over"]:
            self.status, self.seen = call("next_round", table=table), [0] * self.players


def measure(game, players, tables, moves, history, events):
    engine = Engine()
    with engine.process:
        first = Match(engine, game, players, -1)
        first.step(history, events)
        engine.call("close", table=first.table)
        empty = engine.megabytes()
        matches = [Match(engine, game, players, seed) for seed in range(tables)]
        dealt, spent, start = engine.megabytes(), engine.seconds(), time.perf_counter()
        for _ in range(moves):
            for match in matches:
                match.step(history, events)
        waited, spent, played = time.perf_counter() - start, engine.seconds() - spent, engine.megabytes()
        assert len(engine.call("tables")) == tables
    return tables * moves / waited, tables * moves / spent, empty, dealt, played


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="crazy-eights")
    parser.add_argument("--players", type=int, default=5)
    parser.add_argument("--tables", type=int, default=1_000)
    parser.add_argument("--moves", type=int, default=50, help="at each table")
    given = parser.parse_args()
    print(f"{given.game}, {given.players} seats, {given.tables:,} tables, {given.moves:,} moves at each\n")
    print("| Each move | Moves a second | Per second of the server's processor | MB, no table | Dealt | After play |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, *settings in STEPS:
        figures = measure(given.game, given.players, given.tables, given.moves, *settings)
        print(f"| {name} | {' | '.join(f'{each:,.0f}' for each in figures)} |", flush=True)
