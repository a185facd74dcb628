"""Decisions that wait outside the normal turn."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import frozen

from shedding.ir.types import CARDS, NUMBER, Type
from shedding.ir.values import fitting
from shedding.model import limits
from shedding.model.cards import NONE
from shedding.model.diagnostics import Span
from shedding.model.errors import rules_error
from shedding.runtime.state import ASKS, RAISED, State, spend


class HeldAnswer(NamedTuple):
    """One seat's answer to an ask that all answer at once. It takes effect when the last has chosen."""

    seat: int
    rule: int  # which of the ask's moves
    values: tuple[Any, ...] | None  # None in another seat's view


class Waiting(NamedTuple):
    """An ask in the queue: plain data, so that it is copied and saved with the state."""

    site: int  # which `ask` or `offer` in the rules
    seats: tuple[int, ...]  # who has yet to answer, in order
    raiser: int  # what `me` was where it was raised
    values: tuple[Any, ...]  # its bound arguments, and the local names that its blocks use
    held: tuple[HeldAnswer, ...] = ()


@frozen
class AskRule:
    """An `ask` or `offer`, compiled. Each function takes the state and the waiting ask."""

    span: Span
    offer: bool
    moves: tuple[str, ...]
    holds: Callable[[State, Waiting], bool] | None
    afterwards: Callable[[State, Waiting], None] | None  # its `else`, or its `then`
    may_decline: bool
    at_once: bool
    acts: tuple[Callable[..., Callable[[], None]], ...]  # each move's `MoveRule.act`


def carried(state: State, value: Any, kind: Type, with_reading: bool, span: Span) -> Any:
    """A value as an ask keeps it: within the limits, since views show it."""
    if kind == NUMBER:
        return fitting(value, span)
    if kind.item is None or not kind.is_nested:
        return tuple(value) if kind == CARDS and not with_reading else value
    spend(state, len(value), span)  # A list may hold one inner list a great many times.
    return tuple([carried(state, item, kind.item, with_reading, span) for item in value])


def raise_ask(state: State, site: int, seats: tuple[int, ...], me: int, values: tuple[Any, ...], span: Span) -> None:
    if len(state[ASKS]) + len(state[RAISED]) >= limits.WAITING_ASKS:
        raise rules_error("limit", f"More than {limits.WAITING_ASKS:,} asks are waiting, which is the limit.", span)
    if NONE in seats:
        seats = tuple(filter(NONE.__ne__, seats))
    state[RAISED] += (tuple.__new__(Waiting, (site, seats, me, values, ())),)  # Its own constructor is twice as slow.
