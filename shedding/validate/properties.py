"""What rule files say must hold, as tests of a position."""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from shedding.engine.game import Game
from shedding.engine.internals import (
    Recipe,
    declarations_of,
    linked_of,
    program_of,
    recipe_of,
    rule_of,
    state_of,
    steps_of,
    values_of,
    words_of,
)
from shedding.engine.rules import Rules
from shedding.ir import typed
from shedding.ir.walking import uses_me
from shedding.language.checking.scope import Declarations
from shedding.language.linking.declarations import split_header
from shedding.language.linking.linked import Linked
from shedding.language.syntax import tree
from shedding.model.cards import Seat
from shedding.model.diagnostics import Diagnostic, Source, Span, diagnose
from shedding.model.errors import RulesError
from shedding.model.moves import Move
from shedding.model.results import FORFEIT, MOVE_LIMIT, STUCK
from shedding.model.text import quoted
from shedding.runtime.interruptions import as_mover
from shedding.runtime.program import Program, Values
from shedding.runtime.state import ASKS, DECIDER, PLAYING, RESULT, State
from shedding.validate.looking import acting_seat
from shedding.validate.probes import Probe, Vantage

_DECISION, _DEAL, _ROUND_END = "decision", "deal", "round end"
Occasion = str | typed.CheckedMove
_KNOWN: WeakKeyDictionary[object, "Properties"] = WeakKeyDictionary()


class Arrival(NamedTuple):
    """A position, and the move that led to it. The first of a round has none."""

    state: State
    before: State | None = None
    move: Move | None = None

    @property
    def occasions(self) -> tuple[Occasion, ...]:
        result = self.state[RESULT]
        if result and result.reason in (STUCK, MOVE_LIMIT, FORFEIT):
            return ()
        if self.move and self.before and rule_of(self.move).is_held and len(self.before[ASKS][0].seats) > 1:
            return (_DECISION,)  # The answer waits for the others.
        return _ROUND_END if result else _DECISION, (rule_of(self.move).checked or "") if self.move else _DEAL


def arrivals(game: Game) -> list[Arrival]:
    """Each position of a round, from the deal on."""
    steps = [(move, before) for move, before in steps_of(game) if isinstance(move, Move)]
    states = [*(before for _, before in steps), state_of(game)]
    later = (Arrival(state, before, move) for (move, before), state in zip(steps, states[1:], strict=True))
    return [Arrival(states[0]), *later]


class Claim:
    """One property on one of its occasions."""

    def __init__(self, node: tree.Property, occasion: Occasion, probe: Probe, program: Program, is_own: bool) -> None:
        self.node, self.occasion, self.is_own = node, occasion, is_own
        self._probe, self._program = probe, program
        self._for_everyone = occasion == _ROUND_END and (uses_me(probe.test) or "score" in probe.reads)

    @property
    def steps(self) -> int:
        return self._probe.steps

    def breach(self, arrival: Arrival) -> Diagnostic | None:
        for seat, arguments in self._subjects(arrival):
            vantage = Vantage(self._program, arrival.state, seat, arrival.before)
            try:
                if broken := self._probe.broken(vantage, arguments):
                    whose = f" for seat {seat}" if uses_me(broken[0]) or "score" in self._probe.reads else ""
                    found = f"{quoted(broken[0].span.text)} does not hold{whose}{broken[1] and f': {broken[1]}'}."
                    return self._finding(f"{self._probe.message(vantage, arguments)} {found}".strip())
            except RulesError as error:
                return self._finding(f"It cannot be worked out. {error.diagnostics[0].message}")
        return None

    def _subjects(self, arrival: Arrival) -> list[tuple[Seat, Values]]:
        """Each player who is `me` in turn, with the values of their move."""
        state, before, move = arrival
        if isinstance(self.occasion, typed.CheckedMove) and before and move:
            rule, answers = rule_of(move), self._program.menu(before).rules
            held = before[ASKS][0].held if rule.is_held else ()
            earlier = [(each.seat, each.values) for each in held if answers[each.rule].checked is self.occasion]
            return [*earlier, (as_mover(before, rule)[DECIDER], values_of(move))]
        return [(seat, ()) for seat in (state[PLAYING] if self._for_everyone else (acting_seat(state),))]

    def _finding(self, detail: str) -> Diagnostic:
        name, span = self.node.name, self.node.span
        heading = Span(span.source, span.start, span.start + span.text.index(":"))
        help = "Mend the rules, or the property if it is what is wrong."
        if not self.is_own:
            help = f'If your rules are meant to do this, add the line `intended property-broken for {name} "Why."`.'
        message = f"The property `{name}` is broken. {detail}"
        return diagnose("property-broken", message, heading, help, "error" if self.is_own else "warning", (), (name,))


class Properties:
    """`errors` are in the text of the author's own. An inherited one that no longer fits the game is left out."""

    def __init__(self, recipe: Recipe, linked: Linked, declared: Declarations, program: Program) -> None:
        self.claims: list[Claim] = []
        self.errors: list[Diagnostic] = []
        for written in linked.properties:
            home = written.span.source
            is_own = _is_own(home, recipe, linked)
            if not (is_own or written.binding or _is_family_of_own(home, recipe, linked)):
                continue
            node = linked.resolved(written)
            try:
                self.claims += [
                    Claim(node, occasion, _probe(node, occasion, declared, linked), program, is_own)
                    for occasion in _occasions(node, declared)
                ]
            except RulesError as error:
                self.errors += error.diagnostics if is_own else ()

    def breaches(self, arrival: Arrival) -> Iterator[tuple[Claim, Diagnostic]]:
        occasions = arrival.occasions
        for claim in self.claims:
            if claim.occasion in occasions and (breach := claim.breach(arrival)):
                yield claim, breach


def properties_of(rules: Rules) -> Properties:
    key = words_of(rules)  # Equal rules may come from other paths and have other programs, but share no words.
    if key not in _KNOWN:
        _KNOWN[key] = Properties(recipe_of(rules), linked_of(rules), declarations_of(rules), program_of(rules))
    return _KNOWN[key]


def _is_own(file: Source, recipe: Recipe, linked: Linked) -> bool:
    """Whether the rules are those that the file was written for, with nothing added after it."""
    if file in linked.house_rules:
        return recipe.uses[:1] == (file.key,) and len(set(recipe.uses)) == 1
    return file == linked.lineage[-1] and not recipe.uses


def _is_family_of_own(file: Source, recipe: Recipe, linked: Linked) -> bool:
    """A family cannot be played, so the games that extend it stand in for it."""
    return file in linked.lineage[-2:-1] and split_header(file)[0].kind == "family" and not recipe.uses


def _occasions(node: tree.Property, declared: Declarations) -> list[Occasion]:
    if not node.events:
        return [_DECISION]
    names, found = declared.for_probes({}), [event for event in node.events if event in (_DEAL, _ROUND_END)]
    moves = (move for event in node.events if event not in found for move in names.moves(event, node.span.heading))
    return [*found, *dict.fromkeys(moves)]


def _probe(node: tree.Property, occasion: Occasion, declared: Declarations, linked: Linked) -> Probe:
    after = occasion if isinstance(occasion, typed.CheckedMove) else None
    return Probe(declared, linked, node.value, message=node.message, after=after, without=("said",))
