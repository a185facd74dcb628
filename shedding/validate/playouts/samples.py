"""Secret variables and revealed facts that still matter when `View.sample` has stopped following them."""

from collections.abc import Iterator, Sequence
from itertools import compress

from shedding.engine.game import Game
from shedding.engine.internals import (
    Clue,
    clue_rules_out_deals,
    clues_of,
    grounded,
    linked_of,
    played,
    program_of,
    restarted,
    rule_of,
    secret_slots,
    state_of,
    tellings,
    working_copy,
)
from shedding.engine.rules import Rules
from shedding.engine.view import View
from shedding.language.linking.library import is_file
from shedding.model.diagnostics import Diagnostic, Span, diagnose
from shedding.model.errors import RulesError
from shedding.model.moves import Move
from shedding.model.readings import by_value
from shedding.runtime.program import Program
from shedding.runtime.records import Record
from shedding.runtime.state import DECIDER, FUEL, State
from shedding.validate.playouts.playing import Playout

_MOVES_A_ROUND, _MOVES = 200, 3_000
_FACTS_TRIED, _DEALS_A_FACT = 40, 6


def unfollowed_secrets(rules: Rules, playouts: Sequence[Playout]) -> Iterator[Diagnostic]:
    if tellings(program_of(rules)):
        watcher = _Spectator(program_of(rules))
        budget = _MOVES
        for game in (game for playout in playouts for game in playout.games):
            if budget > 0:
                watcher.watch(game)
                budget -= min(game.ply, _MOVES_A_ROUND)
        help = "Play is not affected. Only the `search` bot and `View.sample` may suppose what cannot be so."
        has_author = bool(linked_of(rules).users_files)
        for span, message in watcher.found.items():
            if is_file(span.source.key) or not has_author:  # An author can do nothing about a bundled line.
                yield diagnose("sample-forgets", message, span.heading, help, "note")


class _Spectator:
    """Replays rounds, and sets what a spectator's samples would follow beside the truth."""

    def __init__(self, program: Program) -> None:
        self._program, self._facts_left = program, _FACTS_TRIED
        self.found: dict[Span, str] = {}

    def watch(self, finished: Game) -> None:
        game = restarted(finished)
        view = game.view(None)
        secrets = secret_slots(self._program, state_of(game), None)
        # For each secret value: the view's state before the move that last set it, or None for the deal.
        set_at: dict[int, State | None] = dict.fromkeys(secrets)
        self._judge_new_fact(game, view, None)
        for move in finished.history[:_MOVES_A_ROUND]:
            before, earlier = state_of(game), view
            self._judge_variables(before, view, move, set_at)
            game.play(move)
            view = game.view(None)
            set_at |= {slot: state_of(earlier) for slot in secrets if self._sets(move, slot, before, state_of(game))}
            if not game.is_over:
                self._judge_new_fact(game, view, rule_of(move).name)
                self._judge_old_facts(earlier, view)

    def _sets(self, move: Move, slot: int, before: State, after: State) -> bool:
        """It may set the value that was there already."""
        variable = secret_slots(self._program, before, None)[slot]
        if after[slot] != before[slot] or after[slot] == variable.initial:
            return True
        forgotten = working_copy(before)
        forgotten[slot] = variable.initial
        try:
            return bool(played(self._program, forgotten, move, False)[0][slot] == after[slot])
        except RulesError:
            return False

    def _tested(self, view: View) -> list[Clue]:
        return list(compress(clues_of(view), grounded(self._program, clues_of(view))))

    def _judge_variables(self, state: State, view: View, move: Move, set_at: dict[int, State | None]) -> None:
        followed = [None if clue.move is None else clue.before for clue in self._tested(view)]
        for slot, variable in secret_slots(self._program, state, None).items():
            if state[slot] == variable.initial or variable.span in self.found:
                continue
            if not any(set_at[slot] is start for start in followed):
                forgotten = working_copy(state)
                forgotten[slot] = variable.initial
                if self._effect(forgotten, move) != self._effect(working_copy(state), move):
                    self.found[variable.span] = (
                        f"A sample cannot follow the secret variable `{variable.name}`: "
                        "it still matters when the moves that gave it its value are forgotten."
                    )

    def _effect(self, state: State, move: Move) -> object:
        """The legal moves, and all that is not secret of what this one does."""
        log: list[Record] = []
        try:
            legal = self._program.menu(state).listing(state, state[DECIDER])
            after, following = played(self._program, state, move, False, log)
        except RulesError:
            return None
        for slot in (FUEL, *secret_slots(self._program, after, None)):
            after[slot] = None
        return legal, following, log, by_value(after)

    def _judge_new_fact(self, game: Game, view: View, move_name: str | None) -> None:
        """A step that cuts or rotates cards leaves no clue, and one that reads a forgotten secret is not tested."""
        telling, clues = tellings(self._program).get(move_name), clues_of(view)
        if telling and telling.reveal and not game.is_over and not (clues and grounded(self._program, clues)[-1]):
            self._note_fact(telling.reveal)

    def _judge_old_facts(self, earlier: View, view: View) -> None:
        old, kept = clues_of(earlier), [clue.before for clue in self._tested(view)]
        for index, (clue, known) in enumerate(zip(old, grounded(self._program, old), strict=True)):
            reveal = clue.telling(self._program).reveal
            if known and reveal and reveal not in self.found and not any(clue.before is each for each in kept):
                self._facts_left -= 1
                if self._facts_left >= 0 and clue_rules_out_deals(earlier, index, _DEALS_A_FACT):
                    self._note_fact(reveal)

    def _note_fact(self, reveal: Span) -> None:
        self.found[reveal] = "A sample cannot always follow this revealed fact, and may then deal cards that deny it."
