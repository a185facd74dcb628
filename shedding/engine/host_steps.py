"""Finding the steps that are no decision of the seat to move. Their texts start with `host:` or `seat N:`."""

import re

from shedding.engine import refusals as says
from shedding.engine.matches import is_match_over
from shedding.engine.notation import ROUND_OVER, resolve
from shedding.engine.refusals import broken_requirement
from shedding.engine.rounds import listing_copy, working_copy
from shedding.model.cards import Seat
from shedding.model.moves import Move, Refusal
from shedding.model.sentences import Value
from shedding.model.text import quoted
from shedding.runtime.departures import remaining
from shedding.runtime.interruptions import LEAVE, leaving, may_interrupt, out_of_turn
from shedding.runtime.program import Program
from shedding.runtime.state import DECIDER, RESULT, State

_TEXT = re.compile(
    rf"host: {LEAVE} (?P<leaver>[0-9]{{1,2}})|host: (?P<signal>\S+)|seat (?P<seat>[0-9]{{1,2}}): (?P<move>.*)"
)


def leave_step(program: Program, state: State, seat: Seat) -> Move | Refusal:
    if is_match_over(program, state):
        return Refusal("round-over", says.MATCH_OVER())
    return leaving(program, seat) if seat in remaining(state) else Refusal("wrong-seat", says.HAS_GONE(player=seat))


def signal_step(program: Program, state: State, name: object) -> Move | Refusal:
    if state[RESULT]:
        return ROUND_OVER
    for rule in program.signals:
        if rule.checked and isinstance(name, str) and name.lower() in (rule.name, rule.checked.name):
            return broken_requirement(rule, working_copy(state), ()) or rule.moves[()]
    names = [Value("literal", rule.name) for rule in program.signals]
    return Refusal("not-a-move", (says.NO_SUCH_SIGNAL if names else says.NO_SIGNALS)(typed=quoted(name), moves=names))


def any_time_moves(program: Program, state: State, seat: Seat | None) -> tuple[Move, ...]:
    if seat is None or not may_interrupt(program, state, seat):
        return ()
    state = listing_copy(state)
    return tuple(move for rule in program.any_time for move in rule.legal(state, seat))


def any_time_step(program: Program, state: State, seat: Seat, text: object) -> Move | Refusal | None:
    """None unless the text names an any-time move, and the seat is in a position to make one."""
    if not may_interrupt(program, state, seat):
        return None
    name = program.move_names.get(str(text).strip().partition(" ")[0].lower())
    if not any(rule.name == name for rule in program.any_time):
        return None
    state = state.copy()
    state[DECIDER] = seat
    found = resolve(program, state, text, program.any_time)
    return out_of_turn(program, found, seat) if isinstance(found, Move) else found


def in_turn(program: Program, step: Move) -> Move:
    """An any-time move as its player writes it, with no seat in front."""
    return next(rule for rule in program.any_time if rule.checked is step._rule.checked).moves[step._values]


def as_recorded(text: str) -> Move | str:
    """A line of a save or an example, which may be such a step. Typed text never is, so that one is given as a Move."""
    return Move(None, (), None, text) if _TEXT.fullmatch(text) else text


def recorded_step(program: Program, state: State, move: object) -> Move | Refusal | None:
    """None unless it is a Move, and such a step."""
    found = _TEXT.fullmatch(str(move)) if isinstance(move, Move) else None
    if found is None:
        return None
    if found["leaver"]:
        return leave_step(program, state, int(found["leaver"]))
    if found["signal"]:
        return signal_step(program, state, found["signal"])
    step = any_time_step(program, state, int(found["seat"]), found["move"])
    return step or Refusal("wrong-seat", says.NOT_OUT_OF_TURN(typed=quoted(found["move"])))
