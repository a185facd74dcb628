"""How loading a rule file and restoring a save grow with their size: `python tests/benchmarks/sizes.py`."""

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
    main()
