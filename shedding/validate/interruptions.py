"""The steps that no list of legal moves has: the host's moves, and any-time moves of those who are not deciding."""

import re

from shedding.engine.internals import broken_requirement, listing_copy
from shedding.model.cards import NONE
from shedding.model.moves import Move
from shedding.runtime.interruptions import may_interrupt, out_of_turn
from shedding.runtime.program import Program
from shedding.runtime.state import DECIDER, STILL_IN, State

_MAKER = re.compile(r"(host|seat [0-9]+): ")


def can_be_interrupted(program: Program) -> bool:
    return bool(program.signals or program.any_time)


def interruptions(program: Program, position: State) -> list[Move]:
    """Those that are legal here. Leaving is not among them."""
    if not can_be_interrupted(program) or position[DECIDER] == NONE:
        return []
    state = listing_copy(position)
    found = [rule.moves[()] for rule in program.signals if not broken_requirement(rule, state, ())]
    for seat in state[STILL_IN]:
        if seat != state[DECIDER] and may_interrupt(program, state, seat):
            found += [out_of_turn(program, move, seat) for rule in program.any_time for move in rule.legal(state, seat)]
    return found


def without_maker(text: str) -> str:
    """A step's text, less any `host:` or `seat N:`."""
    maker = _MAKER.match(text)
    return text[maker.end() :] if maker else text
