"""What never happens in play: a move that is never legal, and a seat that never wins."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from shedding.engine.internals import linked_of, program_of
from shedding.engine.rules import Rules
from shedding.ir import typed
from shedding.language.linking.linker import split_header
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic, diagnose
from shedding.model.text import listing
from shedding.validate.playouts.faults import first_line
from shedding.validate.playouts.playing import LONG_ROUND, Further, Playout

_MORE_MATCHES, _MORE_MOVES = 150, 40_000
# A seat with its fair share loses this many rounds for each player with a chance below 1 in 10**17.
_ROUNDS_A_PLAYER = 40
_WINNING_MOVES = 60_000


def _offered(playout: Playout) -> set[str]:
    return {rule.checked.name for rule in playout.offered if rule.checked}


def moves_never_legal(rules: Rules, playouts: Sequence[Playout], further: Further) -> Iterator[Diagnostic]:
    """`playouts` include those under other settings, since an option may well switch a move off."""
    missing = {move.name: move for move in program_of(rules).game.moves if _is_expected(rules, move)}
    more, rounds = islice(further(rules.players, _MORE_MOVES, LONG_ROUND), _MORE_MATCHES), 0
    for playout in chain(playouts, more):
        rounds += len(playout.games)
        for name in _offered(playout):
            missing.pop(name, None)
        if not missing:
            return
    for name, move in missing.items():
        help = (
            "Check that its requirements can hold together, and that any ask for it is reached. "
            "If it is only rare, add an example that plays it."
        )
        message = f"The move `{name}` was never legal in {rounds:,} rounds."
        yield diagnose("move-never-legal", message, first_line(move.span), help, "warning")


def _is_expected(rules: Rules, move: typed.CheckedMove) -> bool:
    """Not so a family's move that the game leaves alone, nor a rare one that an example of its own file shows."""
    files = {move.span.source, *(each.span.source for each in move.requirements)}
    if all(split_header(file)[0].kind == "family" for file in files):
        return False
    shown = {
        program_of(rules).move_names.get(word.lower())
        for example in linked_of(rules).examples
        if all(file == example.span.source or split_header(file)[0].kind == "family" for file in files)
        for step in example.steps
        if isinstance(step, tree.Attempt) and step.verb in ("play", "allow")
        for word in step.move.split()[:1]
    }
    return program_of(rules).move_names.get(move.name.lower(), move.name) not in shown


def seat_never_wins(rules: Rules, players: int, playouts: Sequence[Playout], further: Further) -> Diagnostic | None:
    """Plays on until every seat has won, or until so many rounds have ended that chance cannot be the reason."""
    losers, rounds = set(range(players)), 0
    for playout in chain(playouts, further([players], _WINNING_MOVES, LONG_ROUND)):
        for game in playout.games:
            if game.result:
                losers -= set(game.result.winners)
                rounds += 1
        if not losers:
            return None
        if rounds >= _ROUNDS_A_PLAYER * players:
            seats = f"{'seats' if len(losers) > 1 else 'seat'} {listing(map(str, sorted(losers)), 'and')}"
            message = f"With {players} players, {seats} never won in {rounds:,} rounds."
            help = "Check that every seat is dealt in, gets its turn and is scored alike, or vary who starts."
            span = linked_of(rules).parts["rule", "players"].span
            return diagnose("seat-never-wins", message, span, help, "warning")
    return None
