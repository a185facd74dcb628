"""Whether a reader who has only the rulebook can name the legal moves.

`python -m tests.benchmarks.reading set FOLDER` writes a paper for each rule set. A reader answers in `NAME.txt`, with a
line such as `3: beat 9C; pass` for each position. `python -m tests.benchmarks.reading mark FOLDER` marks the answers.
"""

import argparse
import random
import re
from itertools import zip_longest
from pathlib import Path

import shedding

RULE_SETS = {game: (game, [], {}) for game in shedding.variants()} | {
    "ill-be-back-strict": ("ill-be-back", ["runs", "revolution"], {"free_pass": False, "opener_may_pass": False}),
    "president-house": ("president", ["jack-back", "equal-skips", "bombs", "no-two-finish", "suit-lock"], {}),
    "eights-house": ("crazy-eights", ["two-draws", "stack-draws", "play-several", "must-play"], {}),
    "rummy-house": ("rummy-classic", ["first-meld-minimum", "must-discard-last"], {}),
}
POSITIONS, MOST_MOVES, LINES = 6, 16, 14


def positions(name, seed):
    """Decisions with a short list of moves, and as many different sets of moves' names as can be had."""
    rules, chance, found = shedding.load(*RULE_SETS[name]), random.Random(f"{name} {seed}"), {}
    for deal in range(6):
        game = rules.new_game(min(max(3, rules.players[0]), rules.players[-1]), f"{seed} {deal}", 150)
        while not game.is_over:
            moves = game.legal_moves()
            if len(moves) <= MOST_MOVES:
                found.setdefault(frozenset(move.name for move in moves), []).append(game.copy())
            player = shedding.bot("greedy" if chance.random() < 0.7 else "random", chance.random().hex())
            game.play(player.choose(game.view(game.to_move)))
    kinds = chance.sample(list(found.values()), len(found))
    rounds = zip_longest(*(chance.sample(kind, len(kind)) for kind in kinds))
    return [game for games in rounds for game in games if game][:POSITIONS]


def shown(game):
    """What the player sees, less the question and the prompts, which could give the answer away."""
    table, seat = shedding.Table(game, skip_declines=False), game.to_move
    scene, log = table.scene(seat), [line["text"] for line in table.log(seat)]
    lines = ["Lately:" if len(log) > LINES else "So far:", *(f"    {text}" for text in log[-LINES:]), "Now:"]
    for owner, zones, notes in [("The table", scene["shared"], scene["notes"])] + [
        (each["name"], each["zones"], each["notes"]) for each in scene["seats"]
    ]:
        lines.append(f"    {owner}: " + "; ".join([*(f"{zone['label']}: {zone['text']}" for zone in zones), *notes]))
    ask = game.view(seat).ask
    asked = (
        f"You are {'offered' if ask.may_decline else 'asked for'}: {', '.join(ask.moves)}."
        if ask
        else "It is your turn."
    )
    return "\n".join([*lines, *filter(None, [scene["order"], asked])])


def paper(name, seed):
    games = positions(name, seed)
    asked = (f"## Position {number}\n\n{shown(game)}\n" for number, game in enumerate(games, 1))
    return "\n".join([games[0].rules.rulebook(), "# Positions\n", *asked])


def mistakes(game, answer):
    table, matters = shedding.Table(game), game.rules.to_dict()["suits_matter"]
    view, named, wrong = game.view(game.to_move), set(), []

    def key(move):
        return str(move) if matters else (move.name, *sorted(card.rank for card in move.cards))

    for text in filter(None, map(str.strip, answer.split(";"))):
        try:
            named.add(key(view.parse_move(table.describe(game.to_move, text)["text"])))
        except shedding.IllegalMove as refused:
            wrong.append(f"`{text}` is refused: {refused}")
    return wrong + [f"`{move}` was missed" for move in game.legal_moves() if key(move) not in named]


def mark(folder, seed):
    right = total = 0
    for name in RULE_SETS:
        answers = dict(re.findall(r"(?m)^(\d+):(.*)$", (folder / f"{name}.txt").read_text(encoding="utf-8")))
        for number, game in enumerate(positions(name, seed), 1):
            faults = mistakes(game, answers.get(str(number), ""))
            right, total = right + (not faults), total + 1
            print(*(f"{name} {number}: {fault}\n" for fault in faults), sep="", end="")
    print(f"Exactly the legal moves in {right} of {total} positions.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["set", "mark"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.action == "mark":
        mark(arguments.folder, arguments.seed)
    else:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        for each in RULE_SETS:
            (arguments.folder / f"{each}.md").write_text(paper(each, arguments.seed), encoding="utf-8")
