"""Moving cards between plain zones, while nothing is being recorded."""

from bisect import insort as insort

from shedding.model.cards import NONE
from shedding.model.diagnostics import Span
from shedding.runtime.fast.holdings import RunningHoldings
from shedding.runtime.state import LOG, State
from shedding.runtime.zones import Zone, deal, deal_round, dealing_order


def deal_quickly(
    state: State,
    count: int,
    source: Zone,
    origin: int,
    target: Zone,
    index: int,
    span: Span,
    tally: RunningHoldings | None = None,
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


def deal_round_quickly(state: State, count: int | None, source: Zone, origin: int, target: Zone, span: Span) -> None:
    seats, held = dealing_order(state), source.cards(state, origin)
    is_plain = state[LOG] is None and source.plain and target.plain and source is not target
    if not is_plain or count is None or not 0 < count * len(seats) <= len(held):
        deal_round(state, count, source, origin, target, span, deal_quickly)
        return
    left = len(held)
    for seat in seats:
        cards = [*state[target.slot + seat], *held[left - count : left]]
        if target.ordered:
            cards.sort()
        state[target.slot + seat], left = tuple(cards), left - count
    state[source.slot + origin] = held[:left]
