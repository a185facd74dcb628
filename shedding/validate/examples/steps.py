"""Taking an example's steps, one by one."""

import re
from collections.abc import Callable, Collection

from shedding.engine.game import Game
from shedding.engine.internals import (
    Opening,
    Recorder,
    Setup,
    as_recorded,
    declarations_of,
    linked_of,
    program_of,
    recipe_of,
    state_of,
    steps_in,
)
from shedding.engine.rules import Rules
from shedding.language.linking.library import scope_of
from shedding.language.syntax import tree
from shedding.model.diagnostics import Source, Span
from shedding.model.errors import IllegalMove, RulesError, SheddingError
from shedding.model.moves import Move, Refusal
from shedding.model.text import quoted, suggestion
from shedding.model.traces import DONE, Trace
from shedding.validate.examples.starting import start_of
from shedding.validate.looking import acting_seat
from shedding.validate.probes import Probe, Vantage
from shedding.validate.shelf import Shelf

UNREADABLE = ("not-a-move", "bad-arguments", "ambiguous")
_SETTING = re.compile(r"(?i)(?:set ([\w.-]+)|players)=(\S+)")
_STEPS_TOLD, _MOST_DECLINES = 30, 200


class StepFailed(Exception):
    def __init__(self, span: Span, message: str) -> None:
        self.span, self.message = span, message


class Walkthrough:
    def __init__(self, rules: Rules, example: tree.Example, shelf: Shelf, strangers: Collection[Source]) -> None:
        self._rules, self._program, self._example = rules, program_of(rules), linked_of(rules).resolved(example)
        self._shelf, self._strangers = shelf, strangers
        self._game: Game | None = None
        self._facts: list[tree.Fact] = []
        self._events_before = 0
        self.tried: list[tuple[Span, Game, str]] = []
        self._last_change: tuple[str, Callable[[], Trace]] | None = None
        self._suspect: tuple[str, Callable[[], Trace]] | None = None  # what a failure now would come from

    def run(self) -> None:
        for step in self._example.steps:
            self._suspect = None
            try:
                self._step(step)
            except RulesError:
                raise
            except SheddingError as error:
                raise StepFailed(step.span, str(error)) from None
        self._current()

    def trace(self) -> tuple[str, ...]:
        if self._suspect is None:
            return ()
        what, trace = self._suspect
        try:
            steps = trace()
        except IllegalMove:
            return ()
        # An author seldom needs the bundled rules' routine, so that goes first if there is too much.
        own = {file.name for file in linked_of(self._rules).users_files}
        routine = [step for step in steps if step.file not in own and step.outcome in (DONE, "held", "no", "0")]
        kept = [step for step in steps if len(steps) <= _STEPS_TOLD or step not in routine]
        left_out = len(steps) - len(kept[:_STEPS_TOLD])
        lines = [f"  {step}" for step in kept[:_STEPS_TOLD]] + ([f"  ({left_out} more steps)"] if left_out else [])
        return (f"What {what} ran:", *lines) if lines else ()

    def _step(self, step: tree.Node) -> None:
        match step:
            case tree.Given(facts):
                self._facts = [*(self._facts if self._game is None else ()), *facts]
                self._game = None
            case tree.Attempt("deal"):
                self._start(dealt=True)
            case tree.Attempt("next round"):
                self._game, self._events_before, self._last_change = self._current().next_round(), 0, None
                self._decline_strangers(self._game)
            case tree.Attempt(_, move) if (setting := _SETTING.fullmatch(move)) and not self._is_move(move):
                self._refuse_setting(step, setting[1], setting[2])
            case tree.Attempt(verb) if verb != "refuse" and step.words:
                raise StepFailed(step.span, "only `refuse` takes `because`.")
            case tree.Attempt(_, move) if move.lower().split()[0] == "any" and not self._is_move(move):
                self._any(step)
            case tree.Attempt():
                self._attempt(step)
            case tree.Expect(test):
                self._expect(Probe(declarations_of(self._rules), linked_of(self._rules), test))

    def _is_move(self, text: str) -> bool:
        return re.split("[ =]", text)[0].lower() in self._program.move_names

    def _current(self) -> Game:
        return self._game or self._start(dealt=False)

    def _opening(self, dealt: bool) -> tuple[Setup, Opening]:
        try:
            return start_of(self._rules, self._facts, dealt)
        except RulesError:
            raise
        except SheddingError as error:
            raise StepFailed(self._facts[0].span if self._facts else self._example.span, str(error)) from None

    def _start(self, dealt: bool) -> Game:
        setup, opening = self._opening(dealt)
        what = "the deal" if dealt else "the start of the turn"
        self._last_change = self._suspect = (
            what,
            lambda: steps_in(Recorder(self._program).start(opening), self._program),
        )
        self._game, self._events_before = Game(self._rules, setup, opening), 0
        self._decline_strangers(self._game)
        return self._game

    def _decline_strangers(self, game: Game) -> None:
        for _ in range(_MOST_DECLINES if self._strangers else 0):
            ask = None if game.is_over else self._program.menu(state_of(game)).ask
            if not ask or ask.span.source not in self._strangers or not ask.may_decline:
                return
            # Declining an ask has its price, which an answer that names nothing may avoid.
            plain = [] if ask.offer else [move for move in game.legal_moves() if not move.args]
            game.play(plain[0] if plain else "decline")

    def _play(self, game: Game, move: Move | str) -> None:
        self._blame(game, move)
        self._last_change, self._events_before = self._suspect, len(game.events(None))
        game.play(move)
        self._decline_strangers(game)

    def _blame(self, game: Game, move: Move | str) -> None:
        before = game.copy()
        self._suspect = quoted(move), lambda: before.trace(move)

    def _attempt(self, step: tree.Attempt) -> None:
        game = self._current()
        self._blame(game, step.move)
        self.tried.append((step.span, game.copy(), step.move))
        refusal = game.why_not(as_recorded(step.move))
        if step.verb == "refuse":
            _judge_refusal(step, refusal)
        elif refusal is not None:
            by = f" by `{refusal.rule}`" if refusal.rule else ""
            raise StepFailed(step.span, f"expected {quoted(step.move)} to be legal, but it was refused{by}: {refusal}")
        elif step.verb == "play":
            self._play(game, as_recorded(step.move))

    def _named(self, step: tree.Attempt) -> set[str] | None:
        """The moves that `any NAME` means."""
        words = step.move.lower().split()[1:]
        if step.rule or step.words or len(words) > 1:
            raise StepFailed(step.span, f"write this as `{step.verb} any` or `{step.verb} any NAME`.")
        if not words:
            return None
        labels = self._program.move_names
        found = {labels[move.name] for move in self._program.game.moves if words[0] in (labels[move.name], *move.kinds)}
        found |= {labels[words[0]]} if words[0] in labels else set()
        if not found:
            raise StepFailed(
                step.span, f"no move or kind is called {quoted(words[0])}. {suggestion(words[0], labels)}".strip()
            )
        return found

    def _any(self, step: tree.Attempt) -> None:
        names, game = self._named(step), self._current()
        move = next((each for each in game.legal_moves() if names is None or each.name in names), None)
        self._suspect = self._last_change
        if step.verb == "refuse" and move:
            self._blame(game, move)
            raise StepFailed(step.span, f"expected no such move to be legal, but {quoted(move)} is.")
        if step.verb != "refuse" and not move:
            raise StepFailed(step.span, "expected such a move to be legal, but none is.")
        if step.verb == "play" and move:
            self._play(game, move)

    def _refuse_setting(self, step: tree.Attempt, name: str | None, value: str) -> None:
        if step.verb != "refuse" or step.rule:
            raise StepFailed(step.span, f"write this as `refuse {step.move.replace('=', ' = ')}`.")
        own, options = f"{scope_of(step.span.source)}.{name}".lower(), self._rules.options
        if name and own not in options and name.lower() not in options:
            raise StepFailed(step.span, f"the game has no option {quoted(name)}. {suggestion(name, options)}".strip())
        try:
            if name:
                self._shelf.rules(recipe_of(self._rules).changed((), {own if own in options else name: value}))
            else:
                self._rules.new_game(int(value[:9]) if value.isdecimal() else 0, 0)
        except RulesError as error:
            _judge_refusal(step, Refusal("setting", error.diagnostics[0].message))
        else:
            raise StepFailed(
                step.span, f"expected {quoted(step.move.replace('=', ' = '))} to be refused, but it is allowed."
            )

    def _expect(self, probe: Probe) -> None:
        game = self._current()
        state, self._suspect = state_of(game), self._last_change
        events = game.events(None, self._events_before) if "said" in probe.reads else ()
        said = tuple(event.text for event in events if event.kind == "say")
        if broken := probe.broken(Vantage(self._program, state, acting_seat(state), None, said)):
            part, found = broken
            raise StepFailed(part.span, f"expected {quoted(part.span.text)}, but {found or 'it is not so'}.")


def _judge_refusal(step: tree.Attempt, refusal: Refusal | None) -> None:
    if refusal is None:
        raise StepFailed(step.span, f"expected {quoted(step.move)} to be refused, but it is legal.")
    if refusal.code in UNREADABLE and step.rule != refusal.code:
        raise StepFailed(step.span, f"{quoted(step.move)} is refused only because it cannot be read: {refusal}")
    if step.rule not in (None, refusal.rule, (refusal.rule or "").rpartition(".")[2], refusal.code):
        actual = refusal.rule or refusal.code
        raise StepFailed(step.span, f"expected a refusal by `{step.rule}`, but it came from `{actual}`: {refusal}")
    if step.words not in refusal.message:
        raise StepFailed(step.span, f'expected the refusal to say "{step.words}", but it says "{refusal}"')
