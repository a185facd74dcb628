"""Which moves of cards are simple enough to make without the general routine, while nothing is being recorded."""

from enum import Enum, auto
from typing import NamedTuple, TypeGuard

from shedding.ir import operations, typed
from shedding.ir.typed import Expr
from shedding.ir.walking import alike, applies, leaf_shapes, unconverted
from shedding.model.cards import NONE


class Leaving(Enum):
    COUNTED = auto()  # so many from the top, if there are enough
    EVERYTHING = auto()
    TOP_CARD = auto()
    NAMED = auto()  # from a zone that is kept in order


class Landing(Enum):
    ON_TOP = auto()
    IN_ORDER = auto()
    MERGED = auto()  # a reading joins a zone that holds its shape


class QuickTransfer(NamedTuple):
    what: Expr  # the cards, or their number
    source: typed.ZoneCards
    target: typed.ZoneCards
    leaving: Leaving
    landing: Landing


def quick_transfer(statement: typed.PutCards | typed.DealCards) -> QuickTransfer | None:
    source, target = statement.source, statement.target
    if not (_is_simple(source) and _is_simple(target)) or source.zone is target.zone:
        return None
    if isinstance(statement, typed.DealCards):
        what = statement.count
        is_one = isinstance(what, typed.Const) and what.value == 1
        leaving = None if source.zone.holds else Leaving.TOP_CARD if is_one else Leaving.COUNTED
    else:
        what, leaving = statement.cards, None if statement.under else _leaving(statement.cards, source)
    landing = _landing(what, target.zone)
    return QuickTransfer(what, source, target, leaving, landing) if leaving and landing else None


def shuffles_in_place(stack: typed.Stack) -> bool:
    """Whether the zone keeps its cards just as they come from a shuffle."""
    return _is_simple(stack) and not stack.zone.ordered and stack.zone.holds is None


def _is_simple(place: typed.Place) -> TypeGuard[typed.ZoneCards]:
    match place:
        case typed.ZoneCards(_, None | typed.Me()):
            return True
        case typed.ZoneCards(_, typed.Const(seat)):
            return bool(seat != NONE)
    return False


def _leaving(cards: Expr, source: typed.ZoneCards) -> Leaving | None:
    if alike(cards, source):
        return Leaving.EVERYTHING
    if source.zone.holds:
        return None
    if (under := applies(unconverted(cards), operations.TOP)) and alike(under[0], source):
        return Leaving.TOP_CARD
    return Leaving.NAMED if source.zone.ordered else None


def _landing(cards: Expr, zone: typed.CheckedZone) -> Landing | None:
    if zone.holds is None:
        return Landing.IN_ORDER if zone.ordered else Landing.ON_TOP
    shape = cards.local.shape if isinstance(cards, typed.LocalValue) else None
    return Landing.MERGED if shape and leaf_shapes(shape.form) <= leaf_shapes(zone.holds.form) else None
