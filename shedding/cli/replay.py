"""`shedding replay`"""

import sys
from pathlib import Path

import click

import shedding
from shedding import Game, Rules, SaveError, Table
from shedding.cli.cards import Painter
from shedding.cli.saving import SAVE_TO_READ, max_steps_option, save_or_records
from shedding.cli.table import show_heading, show_result, show_table
from shedding.cli.terminal import Terminal
from shedding.model.text import listing, option_text


@click.command()
@click.argument("file", type=SAVE_TO_READ)
@click.option(
    "--seat", type=click.IntRange(min=0), metavar="N", help="See only what this seat saw.  [default: every card]"
)
@max_steps_option
@click.help_option("-h", "--help")
def replay(file: Path, seat: int | None, max_steps: int | None) -> None:
    """Step through a save, a file with a record on each line, or a counterexample from `check`.

    In a terminal, Enter shows the next move. Otherwise all the moves are printed.
    """
    saved, terminal = shedding.replay(save_or_records(file), max_steps), Terminal()
    if seat is not None and seat >= saved.players:
        raise click.BadParameter(f"The seats are 0 to {saved.players - 1}.", param_hint="'--seat'")
    show_heading(terminal, saved.rules, saved.players)
    story = saved.note if seat is None else None  # A counterexample's story tells of every hand.
    viewer = _Viewer(terminal, seat, has_story=bool(story))
    try:
        for game in saved.steps():
            if not viewer.show(game):
                return
        viewer.finish()
    except SaveError:
        viewer.finish()
        raise
    finally:
        for line in (story or "").splitlines():
            terminal.say(line, style="yellow")


def _described(rules: Rules) -> str:
    changes = [each["name"] for each in rules.to_dict()["house_rules"]]
    changes += [
        f"{name} = {option_text(each.value)}" for name, each in rules.options.items() if each.value != each.default
    ]
    return f"{rules.name}, with {listing(changes, 'and', most=len(changes))}" if changes else rules.name


class _Viewer:
    def __init__(self, terminal: Terminal, seat: int | None, has_story: bool) -> None:
        self._terminal, self._seat, self._has_story = terminal, seat, has_story
        self._stepping = terminal.is_screen and bool(sys.stdin and sys.stdin.isatty())
        self._table: Table | None = None
        self._rules: Rules | None = None
        self._told, self._has_ended = 0, False

    def show(self, game: Game) -> bool:
        """False if the viewer has had enough."""
        terminal, table = self._terminal, self._table
        if table and self._stepping and not self._wants_more():
            return False
        starting = table is None or game is not table.game
        if table is None or starting:
            # Seats keep their numbers, since `--seat` and a counterexample's story go by them.
            names = [f"Seat {seat}" for seat in range(game.players)]
            table = self._table = Table(game, names=names, skip_declines=False, open_cards=self._seat is None)
            self._told, self._paint, self._has_ended = 0, Painter(table, terminal), False
            terminal.heading(f"Round {game.round}")
            if self._rules is not None and game.rules != self._rules:
                terminal.say(f"The rules change to {_described(game.rules)}.", style="bold")
            self._rules = game.rules
        lines = table.log(self._seat)
        for line in lines[self._told :]:
            terminal.say(self._paint(line["text"]))
        self._told = len(lines)
        if self._has_ended:  # Someone has left between rounds.
            if winners := [table.names[seat] for seat in game.match_winners]:
                terminal.say(f"The match goes to {listing(winners, 'and', most=len(winners))}.", style="bold green")
            return True
        self._has_ended = game.is_over
        if game.result:
            terminal.heading(f"Round {game.round} is over: {game.result.reason}")
        if starting or self._stepping or game.is_over:
            self._draw(table)
        return True

    def finish(self) -> None:
        if self._table and not self._table.game.is_over:
            self._terminal.heading(f"The save ends here, with seat {self._table.game.to_move} to move")
            self._draw(self._table)

    def _draw(self, table: Table) -> None:
        scene = table.scene(self._seat)
        self._terminal.say()
        show_table(self._terminal, self._paint, scene, whole=self._seat is None)
        self._terminal.say()
        # A stuck round has refusals in place of rows, and a counterexample's story goes on to give those.
        if scene["result"] and (scene["result"]["rows"] or not self._has_story):
            show_result(self._terminal, self._paint, scene)

    def _wants_more(self) -> bool:
        try:
            answer = self._terminal.ask("Enter for the next move, `all` for the rest, or `quit`: ").lower()
        except EOFError:
            return False
        self._stepping = answer not in ("a", "all")
        return answer not in ("q", "quit", "exit")
