"""`shedding replay`"""

import sys
from pathlib import Path

import click

from shedding.cli.cards import Painter
from shedding.cli.saving import SAVE_TO_READ, max_steps_option, read_save
from shedding.cli.table import show_result, show_table
from shedding.cli.terminal import Terminal
from shedding.engine.game import Game
from shedding.engine.restoring import FaultInReplay, opened
from shedding.engine.sightings import HOST, Sighting
from shedding.engine.view import View
from shedding.narration.account import Narrator
from shedding.narration.wording import counted


@click.command()
@click.argument("file", type=SAVE_TO_READ)
@click.option(
    "--seat", type=click.IntRange(min=0), metavar="N", help="See only what this seat saw.  [default: every card]"
)
@max_steps_option
@click.help_option("-h", "--help")
def replay(file: Path, seat: int | None, max_steps: int) -> None:
    """Step through a save, or a counterexample from `check`.

    In a terminal, Enter shows the next move. Otherwise all the moves are printed.
    """
    saved, terminal = opened(read_save(file), max_steps), Terminal()
    if seat is not None and seat >= saved.players:
        raise click.BadParameter(f"The seats are 0 to {saved.players - 1}.", param_hint="'--seat'")
    terminal.say(f"{saved.rules.name}, for {counted(saved.players, 'player')}", style="bold")
    viewer = _Viewer(terminal, Painter(saved.rules, terminal), seat)
    try:
        for game in saved.steps():
            if not viewer.show(game):
                return
        viewer.finish(game)
    except FaultInReplay:
        viewer.finish(None)
        raise
    finally:
        # A counterexample's story tells of every hand.
        for line in (saved.note or "").splitlines() if seat is None else ():
            terminal.say(line, style="yellow")


class _Viewer:
    def __init__(self, terminal: Terminal, paint: Painter, seat: int | None) -> None:
        self._terminal, self._paint, self._seat = terminal, paint, seat
        self._stepping = terminal.is_screen and bool(sys.stdin and sys.stdin.isatty())
        self._game: Game | None = None
        self._told = 0

    def show(self, game: Game) -> bool:
        """False if the viewer has had enough."""
        terminal, starting = self._terminal, game is not self._game
        if self._game is not None and self._stepping and not self._wants_more():
            return False
        if starting:
            self._game, self._told = game, 0
            terminal.heading(f"Round {game.round}")
        events = game._events(HOST if self._seat is None else self._seat, self._told)
        self._told += len(events)
        for line in map(self._paint.line, Narrator(game.rules, self._seat).lines(events)):
            terminal.say(line)
        if game.result:
            terminal.heading(f"Round {game.round} is over: {game.result.reason}")
        if starting or self._stepping or game.is_over:
            self._table(game)
        if game.is_over:
            show_result(terminal, game.view(self._seat), game.match_over)
        return True

    def finish(self, game: Game | None) -> None:
        game = game or self._game
        if game and not game.is_over:
            self._terminal.heading(f"The save ends here, with seat {game.to_move} to move")
            self._table(game)

    def _table(self, game: Game) -> None:
        host = self._seat is None
        view = (
            View(game.rules, None, Sighting(None, [], game._state), game.ply, None) if host else game.view(self._seat)
        )
        self._terminal.say()
        show_table(self._terminal, self._paint, view, whole=host)
        self._terminal.say()

    def _wants_more(self) -> bool:
        try:
            answer = self._terminal.ask("Enter for the next move, `all` for the rest, or `quit`: ").lower()
        except EOFError:
            return False
        self._stepping = answer not in ("a", "all")
        return answer not in ("q", "quit", "exit")
