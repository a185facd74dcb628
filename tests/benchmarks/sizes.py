"""How loading a rule file and restoring a save grow with their size: `python tests/benchmarks/sizes.py`.

With `GAME PLAYERS ROUNDS [OPTION=VALUE...]`, it plays one long match at random, and stores it in every way.
"""

import pickle
import random
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import shedding

REPEATS = 3


def rule_file(moves):
    return 'game "Long" extends crazy-eights\n' + "".join(
        f"var used{n} = 0, per player\n"
        f"move extra{n}(card from hand) {{\n"
        f'  require rare: used{n} < 1 and card.rank == pile.top.rank  else "{{card}} will not do."\n'
        f"  put card in pile\n  used{n} += 1\n}}\n"
        for n in range(moves)
    )


def save(rounds):
    bot, game = shedding.bot("greedy", 1), shedding.load("crazy-eights").new_game(4, seed=1)
    while True:
        while not game.is_over:
            game.play(bot.choose(game.view(game.to_move)))
        if game.round == rounds:
            return game.save()
        game = game.next_round()


def cost(read, text, memory):
    """Processor seconds, or peak bytes, once the parser is built and the bundled game compiled."""
    shedding.restore(save(1))
    if memory:
        tracemalloc.start()
    start = time.process_time()
    read(text)
    return tracemalloc.get_traced_memory()[1] if memory else time.process_time() - start


def timed(name, call):
    start = time.process_time()
    result = call()
    sys.stdout.write(f"{name}: {(time.process_time() - start) * 1000:,.1f} ms\n")
    return result


def long_match(name, players, rounds, *settings):
    rules, chance = shedding.load(name, options=dict(each.split("=") for each in settings)), random.Random(1)
    game = rules.new_game(int(players), seed=1)
    store, spent, dealing = list(game.records()), [], []
    while True:
        spent.append([0, 0])
        while not game.is_over:
            game.play(chance.choice(game.legal_moves()))
            start = time.process_time()
            store += game.records(after=store[-1])
            spent[-1] = [spent[-1][0] + time.process_time() - start, game.ply]
        if game.round == int(rounds) or game.match_over:
            break
        start, game = time.process_time(), game.next_round()
        dealing.append(time.process_time() - start)
    tenth = max(1, game.round // 10)
    for label, part in (("first", slice(tenth)), ("last", slice(-tenth, None))):
        each, deal = sum(s for s, _ in spent[part]) / sum(n for _, n in spent[part]), sum(dealing[part]) / tenth
        sys.stdout.write(f"{label} tenth: records {each * 1e6:.0f} us a move, next_round {deal * 1e6:.0f} us\n")
    timed("view's data", lambda: game.view(0).to_dict())
    text = timed("save", game.save)
    timed("pickle and back", lambda: pickle.loads(pickle.dumps(game)))
    restored = [timed("restore the save", lambda: shedding.restore(text))]
    restored += [timed("restore the records", lambda: shedding.restore(store))]
    assert [each.save() for each in restored] == [text, text]
    timed("free both", restored.clear)
    sizes = f"save {len(text) / 2**20:.1f} MiB, records {sum(map(len, store)) / 2**20:.1f} MiB"
    sys.stdout.write(f"{game.round:,} rounds, {sum(n for _, n in spent):,} moves, {sizes}\n")


def main():
    jobs = [(f"{moves} added moves", shedding.loads, rule_file(moves)) for moves in (20, 200)]
    jobs += [(f"{rounds} rounds", shedding.restore, save(rounds)) for rounds in (20, 200)]
    # A new process for each, so that no cache is warm.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name, read, text in jobs:
            seconds = min(pool.submit(cost, read, text, False).result() for _ in range(REPEATS))
            peak = pool.submit(cost, read, text, True).result()
            sys.stdout.write(f"{name}: {len(text) / 1024:.1f} KiB, {seconds * 1000:.0f} ms, {peak / 2**20:.1f} MiB\n")


if __name__ == "__main__":
    long_match(*sys.argv[1:]) if sys.argv[1:] else main()
