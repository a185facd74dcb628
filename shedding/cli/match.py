"""Rounds at one keyboard."""

import time
from collections.abc import Callable, Mapping

from shedding.bots.simple import Bot
from shedding.cli import guide
from shedding.cli.cards import Painter
from shedding.cli.menu import MoveMenu
from shedding.cli.table import show_result, show_table
from shedding.cli.terminal import Terminal
from shedding.engine.game import Game
from shedding.engine.view import View
from shedding.model.errors import IllegalMove
from shedding.model.moves import Move
from shedding.model.text import listing
from shedding.narration.account import Narrator
from shedding.narration.wording import counted, spoken

_QUIT = ("quit", "exit")
_SILENCE = 0.5  # seconds for which bots may play on untold


class _Quit(Exception):
    pass


class Match:
    """Every seat without a bot is a human's."""

    def __init__(
        self,
        terminal: Terminal,
        game: Game,
        bots: Mapping[int, Bot],
        advise: Callable[[View], Move],
        keep: Callable[[Game], None],
    ) -> None:
        """`advise` answers `hint`. `keep` is given the game after every change, before anyone is told of it."""
        self._advise, self._keep = advise, keep
        self._terminal, self._game, self._bots = terminal, game, bots
        self._paint = Painter(game.rules, terminal)
        self._humans = [seat for seat in range(game.players) if seat not in bots]
        self._shared = len(self._humans) > 1
        # Whose view is fit for everyone at the screen.
        self._audience = self._humans[0] if len(self._humans) == 1 else None
        self._on_screen: int | None = None  # the seat whose cards are showing, at a shared keyboard
        self._told: dict[int | None, int] = {}  # how many events each seat has been told
        self._decisions: list[Game] = []  # the round before each human move

    def run(self, rounds: int | None) -> None:
        """Play that many rounds, or offer another after each if it is None."""
        try:
            self._welcome()
            last = rounds and self._game.round + rounds - (not self._game.is_over)
            while True:
                self._play_round()
                if self._game.match_over or self._game.round == last or not (rounds or self._wants_another()):
                    return
                self._game = self._game.next_round()
        except (EOFError, KeyboardInterrupt):
            self._terminal.say()
        except _Quit:
            pass
        self._terminal.say("Goodbye.")

    def _welcome(self) -> None:
        rules, say = self._game.rules, self._terminal.say
        say(f"{rules.name}, for {counted(self._game.players, 'player')}", style="bold")
        if rules.about:
            say(rules.about)
        if self._humans:
            seats = listing(map(str, self._humans), "and", most=len(self._humans))
            say(f"You are seat{'s' if self._shared else ''} {seats}. Type `help` for the moves of this game.")

    def _play_round(self) -> None:
        self._told, self._decisions = {}, []
        self._keep(self._game)
        self._terminal.heading(f"Round {self._game.round}")
        last_told = time.monotonic()
        while (seat := self._game.to_move) is not None:
            if seat in self._bots:
                self._game.play(self._bots[seat].choose(self._game.view(seat)))
                self._keep(self._game)
                if not self._shared and time.monotonic() - last_told > _SILENCE:
                    self._tell(self._audience)
                    last_told = time.monotonic()
            else:
                self._decide(seat)
        if self._shared and self._decisions:
            self._hide_cards()
            self._told[None] = len(self._decisions[-1].events(None))
        self._tell(self._audience)
        view = self._game.view(self._audience)
        assert view.result is not None
        self._terminal.heading(f"Round {view.round} is over: {view.result.reason}")
        show_table(self._terminal, self._paint, view)
        self._terminal.say()
        show_result(self._terminal, view, self._game.match_over)

    def _tell(self, seat: int | None) -> None:
        told = self._told.get(seat, 0)
        events = self._game.events(seat, told)
        self._told[seat] = told + len(events)
        for line in Narrator(self._game.rules, seat).lines(events):
            self._terminal.say(self._paint.line(line))

    def _decide(self, seat: int) -> None:
        """Return once the seat has moved, or has gone back."""
        terminal, view = self._terminal, self._game.view(seat)
        self._hand_over(seat)
        self._tell(seat)
        menu = MoveMenu(terminal, self._paint, view)
        self._show_decision(view, menu)
        while True:
            line = self._ask(f"Seat {seat}> " if self._shared else "> ")
            command, _, rest = line.lower().partition(" ")
            if not line:
                terminal.say(guide.reminder(view), style="dim")
            elif command in ("help", "?"):
                guide.show_help(terminal, self._paint, view)
            elif command == "moves":
                menu.show_page(rest)
            elif line.lower() == "table":
                self._show_decision(view, menu, whole=True)
            elif line.lower() == "hint":
                guide.show_hint(terminal, self._advise(view))
            elif command == "why" and not any(move.name == command for move in view.legal_moves):
                guide.show_why(terminal, self._paint, view, menu, line[len(command) :].strip())
            elif line.lower() == "undo":
                if self._undo(seat):
                    return
            elif self._try_move(menu, line):
                return

    def _show_decision(self, view: View, menu: MoveMenu, whole: bool = False) -> None:
        terminal = self._terminal
        terminal.heading(f"Your move, seat {view.seat}")
        show_table(terminal, self._paint, view, whole)
        terminal.say()
        if ask := view.ask:
            answers = listing([*map(spoken, ask.moves), *(["decline"] if ask.may_decline else [])])
            terminal.say(f"You are asked to {answers}.", style="bold")
        for prompt in view.prompts:
            terminal.say(self._paint(prompt, "bold"))
        menu.show_first()
        terminal.say(guide.reminder(view), style="dim")

    def _try_move(self, menu: MoveMenu, line: str) -> bool:
        before = self._game.copy()
        try:
            self._game.play(menu.read(line))
        except IllegalMove as refused:
            self._terminal.say(refused.refusal.message, style="yellow")
            return False
        self._keep(self._game)
        self._decisions.append(before)
        self._terminal.say()
        return True

    def _undo(self, seat: int) -> bool:
        own = [index for index, game in enumerate(self._decisions) if game.to_move == seat]
        if not own:
            self._terminal.say("There is nothing to undo: you have not moved in this round.", style="yellow")
            return False
        self._game = self._decisions[own[-1]]
        del self._decisions[own[-1] :]
        self._keep(self._game)
        self._told = {each: min(told, len(self._game.events(each))) for each, told in self._told.items()}
        self._terminal.say("Your last move is taken back, with every move since.")
        return True

    def _hand_over(self, seat: int) -> None:
        if self._shared and self._terminal.is_screen and seat != self._on_screen:
            self._hide_cards()
            self._ask(f"Pass the keyboard to seat {seat}, then press Enter. ")
            self._on_screen = seat

    def _hide_cards(self) -> None:
        if self._on_screen is not None:
            self._terminal.clear()
            self._on_screen = None

    def _wants_another(self) -> bool:
        self._terminal.say()
        while True:
            answer = self._ask("Play the next round? [Y/n] ").lower()
            if answer in ("", "y", "yes", "n", "no"):
                return not answer.startswith("n")

    def _ask(self, prompt: str) -> str:
        line = self._terminal.ask(prompt)
        if line.lower() in _QUIT:
            raise _Quit
        return line
