"""The parts of built-in operations that take more than one Python expression."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from shedding.ir.properties import Fails, Operation, Situation
from shedding.ir.types import CARDS, Type
from shedding.model import limits
from shedding.model.cards import NONE, Cards, Deck, Seat
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.readings import faces_of, places_left, with_faces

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
    return standing_in(cards, wanted)


def standing_in(cards: Cards, wanted: Cards | None = None) -> Cards:
    """Those that stand for another card, or for one of those wanted."""
    every = zip(cards, faces_of(cards), strict=True)
    pairs = [(card, face) for card, face in every if card != face and (wanted is None or face in wanted)]
    return with_faces(tuple([card for card, _ in pairs]), tuple([stood for _, stood in pairs]))


def position(items: Sequence[Any], item: Any, kind: Type) -> int:
    if kind.item is not None:
        item, *items = _likeness((item, *items), kind)
    return items.index(item) if item in items else -1


def onward(items: tuple[Any, ...], item: Any, kind: Type) -> tuple[Any, ...]:
    """From the last copy of the item, which of two like cards is the one that `put` takes."""
    back = position(items[::-1], item, kind)
    return items[len(items) - 1 - back :]


def last(items: tuple[Any, ...], count: int) -> tuple[Any, ...]:
    return items[-count:] if count > 0 else ()


def single(card: int) -> Cards:
    return () if card == NONE else (card,)


def present(*cards: int) -> Cards:
    return tuple([card for card in cards if card != NONE])


def rank_beside(deck: Deck, rank: int, step: int) -> int:
    """The ordinary ranks form a ring."""
    return (rank + step) % len(deck.ordinary_ranks) if rank in deck.ordinary_ranks else NONE


def _round_the_table(here: Situation, seat: Seat, direction: int) -> tuple[Seat, ...]:
    """Every seat, from the one beside this to this one itself."""
    players = len(here.seats)
    return tuple((seat + step * direction) % players for step in range(1, players + 1))


def others_playing(here: Situation, seat: Seat) -> tuple[Seat, ...]:
    return tuple(other for other in _round_the_table(here, seat, here.direction)[:-1] if other in here.playing)


def team_of(here: Situation, seat: Seat) -> tuple[Seat, ...]:
    return tuple(other for other in here.playing if seat != NONE and here.teams[other] == here.teams[seat])


def partner_of(here: Situation, seat: Seat) -> Seat:
    team = team_of(here, seat)
    return next((other for other in others_playing(here, seat) if other in team), NONE)


def nearest_still_in(here: Situation, seat: Seat, direction: int) -> Seat:
    found = [other for other in _round_the_table(here, seat, direction) if other in here.still_in]
    return found[0] if found and seat != NONE else NONE


def standings(placed: tuple[int, ...]) -> tuple[Seat, ...]:
    """Seats from best to worst, the lower seat first in a tie."""
    return tuple(sorted(filter(placed.__getitem__, range(len(placed))), key=placed.__getitem__))


def first_with(placed: tuple[int, ...], extreme: Callable[[tuple[int, ...]], int]) -> Seat:
    return placed.index(extreme(tuple(filter(None, placed)))) if any(placed) else NONE


def _likeness(items: Sequence[Any], kind: Type) -> list[Hashable]:
    """For lists of one type, a number each, which is the same for equal ones.

    A list may hold one inner list a great many times, so each is looked into only once.
    """
    numbers: dict[Hashable, int] = {}
    seen: dict[tuple[int, Type], int] = {}

    def number(value: Any, kind: Type) -> Hashable:
        if kind.item is None:
            return value  # type: ignore[no-any-return]
        if (id(value), kind) not in seen:
            inner = sorted(value) if kind == CARDS else [number(each, kind.item) for each in value]
            seen[id(value), kind] = numbers.setdefault(tuple(inner), len(numbers))
        return seen[id(value), kind]

    return [number(item, kind) for item in items]


def among(item: Any, items: Sequence[Any], kind: Type) -> bool:
    wanted, *others = _likeness((item, *items), kind)
    return wanted in others


def distinct(items: tuple[Any, ...], kind: Type) -> tuple[Any, ...]:
    if kind.item is None or not kind.is_nested:
        return tuple(dict.fromkeys(items))
    firsts: dict[Hashable, Any] = {}
    for number, item in zip(_likeness(items, kind.item), items, strict=True):
        firsts.setdefault(number, item)
    return tuple(firsts.values())


def without_groups(items: tuple[Any, ...], removed: tuple[Any, ...], kind: Type) -> tuple[Any, ...]:
    assert kind.item is not None
    numbers = _likeness((*items, *removed), kind.item)
    return tuple(items[place] for place in places_left(numbers[: len(items)], numbers[len(items) :]))


def applied_at_load(operation: Operation, arguments: Sequence[Any], here: Situation) -> Any:
    """None for a division by zero, which is a fault only if play comes to it."""
    if operation.fails is Fails.ON_ZERO and arguments[-1] == 0:
        return None
    value = operation.meaning(here, *arguments)
    return value if isinstance(value, tuple) else fitting(value, here.span)
