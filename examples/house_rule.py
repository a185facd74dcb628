"""Check a house rule's file with President, then play it: python -m examples.house_rule [FILE]"""

import sys
from pathlib import Path

import shedding

GAME, PLAYERS = "president", 3


def main(file: Path) -> int:
    report = shedding.check(GAME, use=[file], players=PLAYERS)
    for diagnostic in report.diagnostics:
        print(diagnostic, file=sys.stderr)
    if not report.ok:
        return 1

    game = shedding.load(GAME, use=[file]).new_game(PLAYERS, seed=7)
    bot = shedding.bot("greedy", seed=1)
    while (seat := game.to_move) is not None:
        game.play(bot.choose(game.view(seat)))
    for event in game.events(None):
        if event.kind in ("move", "out", "end"):
            print(f"Seat {event.seat}: {event.text}" if event.kind == "move" else event.text)
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "house-rules/ten-discards.shed"))
