"""Rounds that cannot end, and rounds that take too long."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import cycle

from attrs import evolve

from shedding.engine.game import Game
from shedding.engine.internals import Stepped, linked_of, played, program_of, state_of
from shedding.engine.rules import Rules
from shedding.language.linking.declarations import split_header
from shedding.language.linking.library import is_file
from shedding.model.diagnostics import Diagnostic, Span, diagnose
from shedding.model.errors import RulesError
from shedding.model.limits import DEFAULT_MOVE_LIMIT
from shedding.model.moves import Move
from shedding.model.text import counted, listing
from shedding.runtime.program import Program
from shedding.runtime.state import CHANCE, FUEL, ROLLS, SHUFFLES, State
from shedding.validate.counterexamples import told
from shedding.validate.interruptions import interruptions
from shedding.validate.playouts.playing import LONG_ROUND, Playout, Policy, after_moves, aimless, play_out, seeking

_SEARCHED_MOVES = 1_500
_OTHER_SHUFFLES, _OTHER_ROLLS = 8, 200
_SAMPLE, _LONG_IN_SAMPLE = 12, 5
_LAST_TRIES = 8
DRAGGING = 1_000  # moves in a round
_HELP = "Add an `end when` for a round that is blocked, or check that the endings and `out when` can come true."


def trap(playout: Playout) -> Diagnostic | None:
    """An error if the playout stopped in a position from which no line of play ends the round."""
    game = playout.games[-1]
    if not playout.unfinished or not _closed_positions(game):
        return None
    # Every position after a trapped one is trapped too, so bisection finds where it began.
    history, free, trapped = game.history, -1, game.ply
    while trapped - free > 1:
        middle = (free + trapped) // 2
        free, trapped = (free, middle) if _closed_positions(after_moves(game, history[:middle])) else (middle, trapped)
    game = after_moves(game, history[:trapped])
    positions = counted(_closed_positions(game), "position")
    message = f"A round can reach a point from which it cannot end: play goes round {positions}."
    return evolve(diagnose("endless-round", message, _ending(playout.rules), _HELP), counterexample=told(game))


def _closed_positions(game: Game) -> int:
    """How many positions can follow this one; 0 if one ends the round, or if there are too many to tell."""
    waiting, seen, budget = [(state_of(game), game.legal_moves())], {_key(state_of(game))}, _SEARCHED_MOVES
    try:
        while waiting:
            for state, moves in _successors(program_of(game), *waiting.pop()):
                budget -= 1
                if not moves or budget < 0:
                    return 0
                if (key := _key(state)) not in seen:
                    seen.add(key)
                    waiting.append((state, moves))
    except RulesError:
        return 0
    return len(seen)


def _successors(program: Program, before: State, moves: tuple[Move, ...]) -> Iterator[Stepped]:
    for move in (*moves, *interruptions(program, before)):
        stepped = played(program, before, move, False)
        yield stepped
        # One unlucky shuffle or roll must not pass for a trap.
        shuffled, rolled = (stepped[0][slot] != before[slot] for slot in (SHUFFLES, ROLLS))
        for attempt in range(_OTHER_ROLLS if rolled else _OTHER_SHUFFLES if shuffled else 0):
            other = before.copy()
            other[SHUFFLES] += attempt + 1
            other[ROLLS] += attempt + 1
            yield played(program, other, move, False)


def _key(state: State) -> Hashable:
    key = state.copy()
    key[CHANCE] = key[SHUFFLES] = key[ROLLS] = key[FUEL] = None
    return tuple(key)


def never_ends(rules: Rules, players: int, seed: int) -> Diagnostic | None:
    """An error if no round at this player count ends even within the engine's move limit."""
    for number, policy in zip(range(_LAST_TRIES), cycle((seeking, aimless))):
        playout = play_out(rules, players, seed + number, policy, DEFAULT_MOVE_LIMIT, 1)
        if not playout.unfinished:
            return None
    message = (
        f"No round ends with {players} players: all {_LAST_TRIES} that were played to {DEFAULT_MOVE_LIMIT:,} moves, "
        "at random or seeking progress, were still going."
    )
    example = told(play_out(rules, players, seed, seeking, LONG_ROUND // 10, 1).games[-1])
    return evolve(diagnose("endless-round", message, _ending(rules), _HELP), counterexample=example)


def dragging(rules: Rules, counts: Sequence[int], seed: int) -> Diagnostic | None:
    """Random play must drag too: where it is quick, the progress-seeking policy has only misread the game."""
    slow: dict[int, list[Playout]] = {}
    for players in counts:
        long = _long_rounds(rules, players, seed, seeking, _SAMPLE, _LONG_IN_SAMPLE)
        if long and _long_rounds(rules, players, seed, aimless, _SAMPLE // 2, _LONG_IN_SAMPLE // 2):
            slow[players] = long
    if not slow:
        return None
    message = (
        f"With {listing(map(str, slow))} players, rounds take a thousand moves or more even when everyone seeks "
        f"progress: at least {_LONG_IN_SAMPLE} of {_SAMPLE} were still going after {DRAGGING:,}."
    )
    help = "Make players take fewer cards or shed more, limit how often cards come back, or add an ending."
    warning = diagnose("round-drags", message, _ending(rules), help, "warning")
    return evolve(warning, counterexample=told(slow[min(slow)][0].games[-1]))


def _long_rounds(rules: Rules, players: int, seed: int, policy: Policy, sample: int, enough: int) -> list[Playout]:
    """The first `enough` long rounds of the sample, or none if it has fewer."""
    long = []
    for number in range(sample):
        playout = play_out(rules, players, seed + number, policy, DRAGGING, 1)
        long += [playout] if playout.unfinished else []
        if len(long) == enough:
            return long
    return []


def _ending(rules: Rules) -> Span:
    """An ending in the author's file, or else its header. Where several files could be the cause, the game's stands."""
    linked = linked_of(rules)
    authors = [file for file in linked.own_files if is_file(file.key)]
    header = split_header(authors[0])[0].span if len(authors) == 1 else linked.header.span
    spans = (each.span for each in program_of(rules).game.endings)
    return next((span for span in spans if span.source == header.source), header).heading
