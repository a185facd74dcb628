"""Duties that a turn ended without."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from shedding.engine.game import Game
from shedding.engine.internals import program_of, rule_of, values_of, working_copy
from shedding.engine.rules import Rules
from shedding.ir import typed
from shedding.model.diagnostics import Diagnostic, diagnose
from shedding.model.errors import RulesError
from shedding.model.moves import Move
from shedding.reference.values import Evaluator, Frame
from shedding.runtime.program import Program
from shedding.runtime.skeleton import Skeleton
from shedding.runtime.state import ASKS, DECIDER, ENDING, HOLDER, KEEP, KEPT, STILL_IN, TURN_TO, State
from shedding.validate.choosing import spread
from shedding.validate.counterexamples import told
from shedding.validate.playouts.playing import after_moves
from shedding.validate.properties import arrivals

_MOVES = 4_000


def waived_duties(rules: Rules, games: Sequence[Game]) -> Iterator[Diagnostic]:
    program = program_of(rules)
    if not program.game.duties:
        return
    turns = [
        (game, ply, each.before, each.move)
        for game in games
        for ply, each in enumerate(arrivals(game)[1:])
        if each.before and each.move and not each.before[ASKS] and _is_bound(each.move)
    ]
    evaluator, reported = Evaluator(Skeleton(program.game)), set[typed.Requirement]()
    for game, ply, before, move in sorted(spread(turns, _MOVES), key=lambda turn: (turn[1], turn[0].round)):
        duty = _left_unmet(program, evaluator, before, move)
        if duty and duty not in reported:
            reported.add(duty)
            name = duty.name.rpartition(".")[2]
            message = f"The duty `{name}` had to be waived: a player had no way to meet it, and ended with `{move}`."
            help = "Refuse the move that leads there, or let the duty's condition allow for this case."
            warning = diagnose("duty-waived", message, duty.span.heading, help, "warning", subjects=(name,))
            yield evolve(warning, counterexample=told(after_moves(game, game.history[:ply])))


def _is_bound(move: Move) -> bool:
    checked = rule_of(move).checked
    return checked is not None and checked.timing == "turn"


def _left_unmet(program: Program, evaluator: Evaluator, before: State, move: Move) -> typed.Requirement | None:
    """None unless the move ends the turn."""
    state, me = working_copy(before), before[DECIDER]
    try:
        program.flow.follow_up(state, [rule_of(move).act(state, me, values_of(move), None)])
        is_kept = state[KEEP] == KEPT and state[TURN_TO] < 0 and state[HOLDER] == me
        if is_kept and state[ENDING] is None and me in state[STILL_IN]:
            return None
        return evaluator.broken(tuple(program.game.duties), Frame(state, me, {}))
    except RulesError:
        return None
