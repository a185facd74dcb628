"""Rounds at one keyboard."""

import time
from collections.abc import Callable

from shedding import Game, IllegalMove, SheddingError, Table
from shedding.cli import guide
from shedding.cli.cards import Painter
from shedding.cli.menu import MoveMenu
from shedding.cli.table import show_heading, show_result, show_table
from shedding.cli.terminal import Terminal
from shedding.model.text import listing

_QUIT, _YES = ("quit", "exit"), ("y", "yes")
_SILENCE = 0.5  # seconds for which bots may play on untold


class _Quit(Exception):
    pass


class Match:
    def __init__(self, terminal: Terminal, table: Table, keep: Callable[[Game], None]) -> None:
        """`keep` is given the game after every change, before anyone is told of it."""
        self._terminal, self._table, self._keep = terminal, table, keep
        self._paint = Painter(table, terminal)
        self._shared = len(table.people) > 1
        # Whose view is fit for everyone at the screen.
        self._audience = table.people[0] if len(table.people) == 1 else None
        self._on_screen: int | None = None  # the seat whose cards are showing, at a shared keyboard
        self._last_person = self._audience
        self._told: dict[int | None, int] = {}  # how many lines of its log each seat has been told

    def run(self, rounds: int | None) -> None:
        """Play that many rounds, or offer another after each if it is None."""
        table = self._table
        try:
            self._welcome()
            finished = table.game.round if table.game.is_over else table.game.round - 1
            last = finished + rounds if rounds else None
            while True:
                self._play_round()
                has_people = not table.people or not set(table.people) <= set(table.game.players_gone)
                if (
                    table.game.match_over
                    or not has_people
                    or table.game.round == last
                    or not (rounds or self._wants_another())
                ):
                    return
                table.next_round()
        except (EOFError, KeyboardInterrupt):
            self._terminal.say()
        except _Quit:
            pass
        self._terminal.say("Goodbye.")

    def _welcome(self) -> None:
        table, say = self._table, self._terminal.say
        show_heading(self._terminal, table.game.rules, table.game.players)
        if table.game.rules.about:
            say(table.game.rules.about)
        people = [table.names[seat] for seat in table.people]
        others = [name for seat, name in enumerate(table.names) if seat not in table.people]
        here = f"At the keyboard: {listing(people, 'and', most=len(people))}. " if self._shared else ""
        machine = f"The machine plays {listing(others, 'and', most=len(others))}. " if others else ""
        say(here + machine + "Type `help` to learn how to play." if people else machine.strip())

    def _play_round(self) -> None:
        table, self._told = self._table, {}
        self._keep(table.game)
        self._terminal.heading(f"Round {table.game.round}")
        last_told = time.monotonic()
        while not table.game.is_over:
            if (person := self._last_person) is not None and table.has_new_chance(person) and self._cut_in(person):
                continue
            if (seat := table.waiting_for) is not None:
                self._decide(seat)
                continue
            table.advance()
            self._keep(table.game)
            if not self._shared and time.monotonic() - last_told > _SILENCE:
                self._tell(self._audience)
                last_told = time.monotonic()
        if self._shared:
            self._hide_cards()
            self._last_person = None
        self._tell(self._audience)
        scene = table.scene(self._audience)
        assert scene["result"] is not None
        self._terminal.heading(f"Round {scene['round']} is over: {scene['result']['reason']}")
        show_table(self._terminal, self._paint, scene)
        self._terminal.say()
        show_result(self._terminal, self._paint, scene)

    def _tell(self, seat: int | None) -> None:
        lines = self._table.log(seat)
        for line in lines[self._told.get(seat, 0) :]:
            self._terminal.say(self._paint(line["text"]))
        self._told[seat] = len(lines)

    def _decide(self, seat: int) -> None:
        """Return once the seat has moved, or has gone back."""
        terminal, table = self._terminal, self._table
        self._hand_over(seat)
        self._last_person = seat
        self._tell(seat)
        if self._shared:
            self._told[None] = len(table.log(None))
        menu = MoveMenu(terminal, self._paint, table, seat)
        self._show_decision(menu)
        while True:
            line = self._ask(f"{table.names[seat]}> " if self._shared else "> ")
            command, _, rest = line.lower().partition(" ")
            if not line:
                terminal.say(guide.reminder(menu.view), style="dim")
            elif command in ("help", "?"):
                guide.show_help(terminal, self._paint, menu.view)
            elif command == "moves":
                menu.show_page(rest)
            elif line.lower() == "table":
                self._show_decision(menu, whole=True)
            elif line.lower() == "hint":
                terminal.say(f"Try `{table.hint(seat)['text']}`.", style="green")
            elif command == "why" and not any(move.name == command for move in menu.view.legal_moves):
                guide.show_why(terminal, self._paint, table, menu, line[len(command) :].strip())
            elif line.lower() == "undo":
                if self._undo(seat):
                    return
            elif command in ("leave", "host") and command not in menu.view.rules.moves:
                if self._step_in(seat, command, rest.strip()):
                    return
            elif self._try_move(menu, line):
                return

    def _cut_in(self, seat: int) -> bool:
        """Offer the any-time moves, and say whether one was made."""
        terminal, table = self._terminal, self._table
        self._tell(seat)
        moves = listing((f"`{move}`" for move in table.game.view(seat).any_time_moves), "or")
        terminal.say(self._paint(f"Out of turn, you may now type {moves}. Enter lets play go on.", "bold"))
        while line := self._ask(f"{table.names[seat]}> " if self._shared else "> "):
            try:
                table.play(seat, line)
            except IllegalMove as refused:
                terminal.say(refused.refusal.message, style="yellow")
            else:
                self._keep(table.game)
                return True
        return False

    def _step_in(self, seat: int, command: str, name: str) -> bool:
        """Do what a host would."""
        if (
            command == "leave"
            and self._ask("Leave the match for good, and let the others play on? [y/N] ").lower() not in _YES
        ):
            return False
        try:
            if command == "leave":
                self._table.leave(seat)
            else:
                self._table.signal(name)
        except IllegalMove as refused:
            self._terminal.say(refused.refusal.message, style="yellow")
            return False
        self._keep(self._table.game)
        return True

    def _show_decision(self, menu: MoveMenu, whole: bool = False) -> None:
        terminal, scene = self._terminal, self._table.scene(menu.seat)
        terminal.heading(f"Your move, {self._table.names[menu.seat]}" if self._shared else "Your move")
        show_table(terminal, self._paint, scene, whole)
        terminal.say()
        terminal.say(self._paint(" ".join([scene["question"] or "", *scene["prompts"]]), "bold"))
        menu.show_first()
        terminal.say(guide.reminder(menu.view), style="dim")

    def _try_move(self, menu: MoveMenu, line: str) -> bool:
        try:
            self._table.play(menu.seat, menu.read(line))
        except IllegalMove as refused:
            if refused.refusal.code == "ambiguous" and menu.show_meant(line):
                self._terminal.say("That could be more than one move. Type its number.", style="yellow")
                return False
            self._terminal.say(refused.refusal.message, style="yellow")
            if refused.refusal.code == "bad-arguments":
                menu.show_meant(line)
            return False
        self._keep(self._table.game)
        self._terminal.say()
        return True

    def _undo(self, seat: int) -> bool:
        table = self._table
        try:
            table.undo(seat)
        except SheddingError as error:
            self._terminal.say(str(error), style="yellow")
            return False
        self._keep(table.game)
        self._told = {each: min(told, len(table.log(each))) for each, told in self._told.items()}
        self._terminal.say("Your last move is taken back, with every move since.")
        return True

    def _hand_over(self, seat: int) -> None:
        if self._shared and self._terminal.is_screen and seat != self._on_screen:
            self._hide_cards()
            self._ask(f"Pass the keyboard to {self._table.names[seat]}, then press Enter. ")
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
