"""Moving cards between plain zones, while nothing is being recorded."""

from shedding.model.cards import NONE, Cards
from shedding.model.diagnostics import Span
from shedding.runtime.state import LOG, State
from shedding.runtime.zones import Zone, deal, not_there


def taken(state: State, held: Cards, cards: Cards, zone: Zone, index: int, span: Span) -> Cards:
    """What is left of a zone that is kept in order."""
    left = [*held]
    try:
        for card in cards:
            left.remove(card)
    except ValueError:
        raise not_there(state, cards, zone, zone.key(index), span) from None
    return tuple(left)


def deal_quickly(state: State, count: int, source: Zone, origin: int, target: Zone, index: int, span: Span) -> int:
    if state[LOG] is not None or not (source.plain and target.plain) or source is target or index == NONE:
        return deal(state, count, source, origin, target, index, span)
    refill, top, slot = source.refill, source.slot + origin, target.slot + index
    while count > 0:
        if held := state[top]:
            cards = [*state[slot], *held[-count:]]
            if target.ordered:
                cards.sort()
            state[top], state[slot] = held[:-count], tuple(cards)
            count = count - len(held) if count > len(held) else 0
        if not (count and refill):
            break
        refill(state, origin)
        refill = None
    return count
