"""Searching every deal, shuffle and move of a small version of a game."""

from collections.abc import Iterable, Iterator, Sequence

from shedding.engine.internals import compiled, linked_of, program_of, recipe_of
from shedding.engine.rules import Rules
from shedding.language.linking.library import is_file
from shedding.language.linking.linked import Linked
from shedding.model.diagnostics import Diagnostic, Span
from shedding.model.errors import RulesError
from shedding.model.text import counted
from shedding.validate.progress import Progress
from shedding.validate.proof.branching import MOST_CARDS
from shedding.validate.proof.confirming import confirmed
from shedding.validate.proof.findings import Trial, broken_property, doubted, failed, proved, unproved
from shedding.validate.proof.search import search
from shedding.validate.proof.shrinking import cards_by_need, shrunk
from shedding.validate.properties import Properties, properties_of

BUDGET = 250_000  # steps for each player count
_FEWEST_CARDS = 4
_MOST_DEALT = 3
_GROWTH = 4  # one more card multiplies the steps by more than this, as a rule


def prove(
    rules: Rules, players: Sequence[int] | None = None, progress: Progress | None = None, budget: int = BUDGET
) -> Iterable[Diagnostic]:
    """One finding for each player count, by default the two lowest, and one for each broken property.

    The first other error ends the list.
    """
    broken: set[Span] = set()
    for count in players or rules.players[:2]:
        prover = _Prover(rules, count, progress, budget)
        finding = prover.finding()
        if progress:
            progress(f"Proving for {counted(count, 'player')}", budget, budget)
        yield finding
        for span, breach in prover.breaches():
            yield from [] if span in broken else [breach]
            broken.add(span)
        if finding.severity == "error":
            return


class _Prover:
    def __init__(self, rules: Rules, players: int, progress: Progress | None, budget: int) -> None:
        self.rules, self.players, self.progress, self.budget = rules, players, progress, budget
        self.spent = 0
        self._last: Trial | None = None  # the largest search that came to a conclusion
        self.obstacle = f"the game cannot be shrunk to {MOST_CARDS} cards or fewer and still be dealt and played out"

    def finding(self) -> Diagnostic:
        if len(self.rules.deck) <= MOST_CARDS:
            whole = self._trial(None, self.budget * 3 // 4)
            self._last = whole
            if whole.found.failure:
                return failed(whole, whole.found.failure)
            if whole.found.complete:
                return proved(whole)
        last: Trial | None = None
        sought: set[object] = set()
        for last in self._sizes():
            self._last, failure = last, last.found.failure
            if failure and (cause := (failure.kind, str(failure.error))) not in sought:
                sought.add(cause)
                if confirmed(self.rules, self.players, failure):
                    return failed(last, failure)
        if last is None:
            return unproved(self.players, self.obstacle)
        if last.found.failure:
            return doubted(last, last.found.failure)
        # A failure that neither the full game nor a larger pack shows is put down to shrinking.
        return proved(last)

    def breaches(self) -> Iterator[tuple[Span, Diagnostic]]:
        trial = self._last
        for span, failure in trial.found.breaches.items() if trial else ():
            assert trial is not None
            is_sure = not trial.shrunk or confirmed(self.rules, self.players, failure)
            # A bundled property may name the size of the real deal, which would be a note on every proof.
            if is_sure or is_file(span.source.key):
                yield span, broken_property(trial, failure, is_sure)

    def _sizes(self) -> Iterator[Trial]:
        """Searches that came to a conclusion, of larger and larger packs."""
        game = program_of(self.rules).game
        order = cards_by_need(game)
        for size in range(max(min(_FEWEST_CARDS, len(order)), self.players + 1), min(MOST_CARDS, len(order)) + 1):
            for dealt in range(min(_MOST_DEALT, (size - 1) // self.players), 0, -1):
                try:
                    trial = self._trial(
                        shrunk(linked_of(self.rules), game, order[:size], dealt), self.budget - self.spent
                    )
                except RulesError:
                    break  # The rules name a card that this pack lacks.
                found = trial.found
                if not found.complete and not found.failure:
                    self.obstacle = (
                        f"the budget of {self.budget:,} steps ran out after {found.states:,} states of {trial.bounds}"
                    )
                    return
                if _playable(trial):
                    yield trial
                    if found.steps * _GROWTH > self.budget - self.spent:
                        return
                    break

    def _trial(self, smaller: Linked | None, budget: int) -> Trial:
        def report(steps: int) -> None:
            if self.progress:
                self.progress(f"Proving for {counted(self.players, 'player')}", self.spent + steps, self.budget)

        if smaller:
            declared, program = compiled(smaller)
            claims = Properties(recipe_of(self.rules), smaller, declared, program).claims
        else:
            program, claims = program_of(self.rules), properties_of(self.rules).claims
        # Testing a property costs as much as the search. What a bundled game only `normally` does is left to playouts.
        claims = [each for each in claims if each.node.binding or is_file(each.node.span.source.key)]
        found = search(program, self.players, budget, report, claims)
        self.spent += found.steps
        return Trial(self.rules, smaller, program, self.players, found, len({claim.node.span for claim in claims}))


def _playable(trial: Trial) -> bool:
    """False if shrinking has left no game: too few cards for the deal, no move to make, or no way to end."""
    found = trial.found
    if found.failure and found.failure.error and not found.failure.line.moves:
        return bool(found.dealt) and found.failure.error.diagnostics[0].code != "deal-too-large"
    return not found.complete or (found.can_end and bool(found.played))
