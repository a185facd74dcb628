"""What never happens in play: a move that is never legal, and a seat that never wins."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from random import Random

from shedding.engine.game import Game
from shedding.engine.internals import Setup, linked_of, program_of, rule_of, state_of
from shedding.engine.rules import Rules
from shedding.ir import operations, typed
from shedding.ir.walking import applies, root_expressions, subexpressions
from shedding.language.linking.declarations import split_header
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic, diagnose
from shedding.model.errors import RulesError
from shedding.model.text import listing
from shedding.validate.choosing import picked
from shedding.validate.interruptions import interruptions, without_maker
from shedding.validate.playouts.playing import LONG_ROUND, Further, Playout, seeking
from shedding.validate.situations.corners import Corners
from shedding.validate.situations.sketches import Sketch

_MORE_MATCHES, _MORE_MOVES = 150, 40_000
# A seat with its fair share loses this many rounds for each player with a chance below 1 in 10**17.
_ROUNDS_A_PLAYER = 40
_WINNING_MOVES = 60_000
_LATER_ROUNDS, _LATER_MOVES = 80, 150


def _offered(playout: Playout) -> set[str]:
    moves = playout.offered_aside.union(rule.checked for rule in playout.offered)
    return {move.name for move in moves if move}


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
    for name in _offered_later(rules):
        missing.pop(name, None)
    for name, move in missing.items():
        help = (
            "Check that its requirements can hold together, and that any ask for it is reached. "
            "If it is only rare, add an example that plays it."
        )
        message = f"The move `{name}` was never legal in {rounds:,} rounds."
        yield diagnose(
            "move-never-legal", message, move.span.heading, help, "warning", subjects=(name.rpartition(".")[2],)
        )


def _offered_later(rules: Rules) -> set[str]:
    """Playouts stop after two rounds. These go on from a deal, in the rounds and at the totals that the rules name."""
    program, chance, offered = program_of(rules), Random(0), set[str]()
    corners = Corners(program, linked_of(rules).own_files)
    reads = (
        applies(each, operations.ROUND, operations.TOTAL)
        for root in root_expressions(program.game)
        for each in subexpressions(root)
    )
    for number in range(_LATER_ROUNDS if any(each is not None for each in reads) else 0):
        players = rules.players[number % len(rules.players)]
        sketch = corners.later_round(Sketch.of_a_deal(program, players, number), chance)
        with suppress(RulesError):
            game = Game(rules, Setup(players, str(number), _LATER_MOVES, None), sketch.opening(program))
            while not game.is_over:
                steps = (*game.legal_moves(), *interruptions(program, state_of(game)))
                offered.update(rule.checked.name for rule in map(rule_of, steps) if rule.checked)
                game.play(picked(seeking(game) if number % 2 else game.legal_moves(), chance))
    return offered


def _is_expected(rules: Rules, move: typed.CheckedMove) -> bool:
    """Not so a family's move that the game leaves alone, nor a rare one that an example of its own file shows."""
    files = {move.span.source, *(each.span.source for each in move.requirements)}
    if all(split_header(file)[0].kind == "family" for file in files):
        return False
    program = program_of(rules)
    labels = program.move_names | {rule.checked.name: rule.name for rule in program.signals if rule.checked}
    shown = {
        labels.get(word.lower(), word.lower())
        for example in linked_of(rules).examples
        if all(file == example.span.source or split_header(file)[0].kind == "family" for file in files)
        for step in example.steps
        if isinstance(step, tree.Attempt) and step.verb in ("play", "allow")
        for word in without_maker(step.move).split()[:1]
    }
    return labels.get(move.name.lower(), move.name) not in shown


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
