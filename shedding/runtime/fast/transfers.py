"""Moving cards between plain zones, while nothing is being recorded."""

from bisect import insort as insort

from shedding.model.cards import NONE
from shedding.model.diagnostics import Span
from shedding.runtime.fast.holdings import Tally
from shedding.runtime.state import LOG, State
from shedding.runtime.zones import Zone, deal


def deal_quickly(
    state: State, count: int, source: Zone, origin: int, target: Zone, index: int, span: Span, tally: Tally | None = None
) -> int:
    if state[LOG] is not None or not (source.plain and target.plain) or source is target or index == NONE:
        return deal(state, count, source, origin, target, index, span)
    refill, top, slot = source.refill, source.slot + origin, target.slot + index
    while count > 0:
        if held := state[top]:
            if count < len(held):
                state[top], moved, count = held[:-count], held[-count:], 0
            else:
                state[top], moved, count = (), held, count - len(held)
            if tally is not None:
                state[slot] = tally.plus(state[slot], moved, index)
            else:
                state[slot] = tuple(sorted(state[slot] + moved)) if target.ordered else state[slot] + moved
        if count == 0 or refill is None:
            break
        refill(state, origin)
        refill = None
    return count
