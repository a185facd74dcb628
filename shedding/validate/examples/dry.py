"""Checking the names in an example, for a check that plays nothing."""

from shedding.language.syntax import tree
from shedding.model.text import quoted, suggestion
from shedding.runtime.interruptions import LEAVE
from shedding.validate.examples.steps import UNREADABLE, StepFailed, Walkthrough
from shedding.validate.interruptions import without_maker
from shedding.validate.probes import Probe

_CODES = (*UNREADABLE, "requirement", "not-a-choice", "not-held", "wrong-shape", "not-now", "round-over", "wrong-seat")


class DryRun(Walkthrough):
    """It lays out each position, but runs no rule."""

    def run(self) -> None:
        is_laid_out = False
        for step in self._example.steps:
            if isinstance(step, tree.Given):
                self._facts, is_laid_out = [*(() if is_laid_out else self._facts), *step.facts], False
            elif isinstance(step, tree.Attempt | tree.Expect):
                self._opening(isinstance(step, tree.Attempt) and step.verb == "deal")
                is_laid_out = True
            if isinstance(step, tree.Expect) or (isinstance(step, tree.Attempt) and step.move):
                self._step(step)
        self._opening(False)

    def _expect(self, probe: Probe) -> None:
        pass

    def _any(self, step: tree.Attempt) -> None:
        self._named(step)

    def _attempt(self, step: tree.Attempt) -> None:
        game, text = self._program.game, without_maker(step.move)
        word, needs = text.split()[0], [tuple(game.duties), *(move.requirements for move in game.moves)]
        needs += [answer.requirements for ask in game.asks for answer in ask.answers]
        known = [*(each.name for listed in needs for each in listed), *_CODES]
        known += [duty.name.rpartition(".")[2] for duty in game.duties]
        if step.verb == "refuse" and step.rule and step.rule not in known:
            raise StepFailed(
                step.span, f"no requirement is called `{step.rule}`. {suggestion(step.rule, known)}".strip()
            )
        # A move's name may be left out, and its cards spelt in several ways.
        is_other = game.deck.find_face(word.partition("=")[0]) is not None or game.deck.find_suit(word) is not None
        is_other |= any(word.lower() in each.local.type.words for move in game.moves for each in move.parameters)
        is_other |= word.isdigit() or " of " in step.move.lower()
        names = list(self._program.move_names)
        if step.move.startswith("host: "):
            is_other, names = False, [LEAVE, *(rule.name for rule in self._program.signals)]
            names += [move.name for move in game.moves if move.timing == "host"]
        near = suggestion(word, names)
        if not (word.partition("=")[0].lower() in names or is_other or step.rule in UNREADABLE):
            raise StepFailed(step.span, f"no move is called {quoted(word)}. {near}".strip())
