"""Putting a search into words that claim no more than it covered."""

from attrs import evolve, frozen

from shedding.engine.game import Game
from shedding.engine.internals import Setup, as_recorded, program_of
from shedding.engine.rules import Rules, loads
from shedding.language.linking.linked import Linked
from shedding.model.diagnostics import Counterexample, Diagnostic, diagnose
from shedding.model.errors import RulesError
from shedding.model.text import counted, short_names
from shedding.runtime.program import Program
from shedding.validate.counterexamples import told, told_deal
from shedding.validate.proof.search import Exploration, Failure
from shedding.validate.proof.shrinking import named

_LONGEST_LOOP_TOLD = 12
_FAILURES = {"stuck": "a player is left with no legal move", "dead-end": "play reaches a position that can never end"}


@frozen
class Trial:
    """One size of a game, and its search. `shrunk` is None for the game as it was written."""

    rules: Rules
    shrunk: Linked | None
    program: Program
    players: int
    found: Exploration
    properties: int = 0

    @property
    def bounds(self) -> str:
        deck = self.program.game.deck
        held = [
            f"{min(sizes)}{f' to {max(sizes)}' if len(sizes) > 1 else ''} in each `{zone}`"
            for zone, sizes in self.found.dealt.items()
            if any(sizes)
        ]
        options = self.program.game.options
        changed = [
            f"{name} = {option.value}"
            for name, option in options.items()
            if option.value != self.rules.options[name].value
        ]
        facts = [counted(self.players, "player"), f"the {len(deck.pack)} cards {deck.text(deck.pack)}", *held, *changed]
        return f"round 1 of {'a shrunk' if self.shrunk else 'the full'} game ({'; '.join(facts)})"


def proved(trial: Trial) -> Diagnostic:
    found, game, full = trial.found, trial.program.game, program_of(trial.rules).game
    sentences = [
        f"Searched every deal, shuffle and move in {trial.bounds}: {found.states:,} states.",
        "No position is stuck, and an end can be reached from each.",
    ]
    if held := trial.properties - len(found.breaches):
        sentences.append(f"{'1 property holds' if held == 1 else f'{held} properties hold'} throughout.")
    if found.loop is None:
        sentences.append("Endless play is not possible there.")
    elif len(found.loop) > _LONGEST_LOOP_TOLD:
        sentences.append(f"Endless play is possible: one cycle has {len(found.loop):,} moves.")
    elif len(set(found.loop)) == 1 and len(found.loop) == trial.players:
        sentences.append(f"Endless play is possible: everyone can {found.loop[0]} for ever.")
    else:
        sentences.append(f"Endless play is possible, by repeating: {', '.join(found.loop)}.")
    if unplayed := [name for name in short_names(move.name for move in game.moves) if name not in found.played]:
        sentences.append(f"These moves were never legal: {', '.join(unplayed)}.")
    present = {game.deck.rank_of[card] for card in game.deck.pack}
    if trial.shrunk and (missing := [full.deck.ranks[rank] for rank in named(full)[1] if rank not in present]):
        sentences.append(f"The rules name ranks that did not fit: {' '.join(missing)}.")
    if trial.shrunk:
        sentences.append("The full game was not searched.")
    return diagnose("proved", " ".join(sentences), None, severity="note")


def unproved(players: int, reason: str) -> Diagnostic:
    return diagnose(
        "not-proved", f"Nothing is proved for {counted(players, 'player')}: {reason}.", None, severity="note"
    )


def doubted(trial: Trial, failure: Failure) -> Diagnostic:
    """A failure that the full game was not seen to share."""
    cause = failure.error and failure.error.diagnostics[0]
    found = f"the rule at {cause.file}:{cause.line} fails" if cause else _FAILURES[failure.kind]
    reason = f"in {trial.bounds}, {found}. Shrinking may be the cause, as playouts of the full game did not show it"
    note = unproved(trial.players, reason)
    return evolve(note, counterexample=_counterexample(trial, failure, note.message))


def failed(trial: Trial, failure: Failure) -> Diagnostic:
    span, where = trial.program.game.span, f"In {trial.bounds},"
    if failure.error:
        cause = failure.error.diagnostics[0]
        finding = diagnose("proof-fault", f"{where} this rule fails. {cause.message}", None)
        finding = evolve(cause, code=finding.code, message=finding.message, help=cause.help or "Guard the rule.")
    elif failure.kind == "stuck":
        help = "Add a move for this position, such as a pass, or an `end when` that covers it."
        finding = diagnose("proof-stuck", f"{where} {_FAILURES['stuck']}.", span, help)
    else:
        help = "Add an `end when` that covers this position, or a move that leads out of it."
        finding = diagnose("proof-dead-end", f"{where} {_FAILURES['dead-end']}.", span, help)
    if trial.shrunk:
        message = f"{finding.message} A playout of the full game fails in the same way."
        finding = evolve(finding, message=message)
    return evolve(finding, counterexample=_counterexample(trial, failure, finding.message))


def broken_property(trial: Trial, failure: Failure, is_sure: bool) -> Diagnostic:
    """A breadth-first search has found the shortest line there is."""
    assert failure.error is not None
    finding = failure.error.diagnostics[0]
    finding = evolve(finding, message=f"In {trial.bounds}: {finding.message}")
    if not is_sure:
        message = f"{finding.message} Shrinking may be the cause, as playouts of the full game did not show it."
        finding = evolve(finding, severity="note", message=message)
    return evolve(finding, counterexample=_counterexample(trial, failure, finding.message))


def _counterexample(trial: Trial, failure: Failure, note: str) -> Counterexample:
    rules = loads(trial.shrunk.text()) if trial.shrunk else trial.rules
    setup = Setup(trial.players, "0", None, None, failure.line.shuffles)
    try:
        game = Game(rules, setup)
    except RulesError:
        return told_deal(rules, setup, None, note)
    for move in failure.line.moves:
        try:
            game.play(as_recorded(move))
        except RulesError:
            return told(game, move, note)
    return told(game, None, note)
