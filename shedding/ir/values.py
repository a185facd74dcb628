"""The built-in functions that take more than one Python expression."""

from collections.abc import Sequence
from typing import Any, TypeVar

from shedding.model import limits
from shedding.model.cards import NONE, Cards, Deck
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.readings import faces_of, with_faces

_Items = TypeVar("_Items", bound=Sequence[Any])


def fitting(number: int, span: Span) -> int:
    if not limits.SMALLEST_NUMBER <= number <= limits.LARGEST_NUMBER:
        raise rules_error("limit", "This number does not fit in 64 bits, which is the limit.", span)
    return number


def divisor(number: int, span: Span) -> int:
    if number == 0:
        raise rules_error("rule-fault", "This divides by zero.", span)
    return number


def somebody(seat: int, span: Span) -> int:
    if seat == NONE:
        raise rules_error("rule-fault", "This needs a player, but its value is `nobody`.", span)
    return seat


def seated(seat: int, seats: tuple[int, ...]) -> int:
    return seat if seat < len(seats) else NONE


def _too_long(span: Span) -> RulesError:
    return rules_error("limit", f"This list has more than {limits.LIST_ITEMS:,} items, which is the limit.", span)


def short(items: _Items, span: Span) -> _Items:
    if len(items) > limits.LIST_ITEMS:
        raise _too_long(span)
    return items


def through(first: int, last: int, span: Span) -> tuple[int, ...]:
    if last - first >= limits.LIST_ITEMS:
        raise _too_long(span)
    return tuple(range(first, last + 1))


def at(items: Sequence[Any], index: int, missing: Any) -> Any:
    return items[index] if 0 <= index < len(items) else missing


def standing_for(cards: Cards, face: int, deck: Deck) -> Cards:
    """The wild cards among `cards` that stand for `face`, or for its rank alone."""
    wanted = (face, deck.card(deck.rank_of[face]))
    pairs = [pair for pair in zip(cards, faces_of(cards), strict=True) if pair[0] != pair[1] and pair[1] in wanted]
    return with_faces(tuple([card for card, _ in pairs]), tuple([stood for _, stood in pairs]))


def last(items: tuple[Any, ...], count: int) -> tuple[Any, ...]:
    return items[-count:] if count > 0 else ()


def single(card: int) -> Cards:
    return () if card == NONE else (card,)


def present(*cards: int) -> Cards:
    return tuple([card for card in cards if card != NONE])


def rank_beside(deck: Deck, rank: int, step: int) -> int:
    """The ordinary ranks form a ring."""
    return (rank + step) % len(deck.ordinary_ranks) if rank in deck.ordinary_ranks else NONE


def one_of_each(cards: Cards, rank_of: tuple[int, ...] | None) -> Cards:
    """The different cards; or, given their ranks, the lowest card of each rank."""
    if rank_of is None:
        return tuple(sorted(set(cards)))
    return tuple({rank_of[card]: card for card in sorted(cards, reverse=True)}.values())[::-1]


def choosable(values: tuple[int, ...], may_be_none: bool) -> tuple[int, ...]:
    return tuple([value for value in dict.fromkeys(values) if value != NONE or not may_be_none])
