"""What happened, with every card showing. The engine turns these into each seat's events."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from shedding.model.cards import Cards
from shedding.runtime.state import LOG, State

EVERYONE = -1
"""A mask of seats with every bit set. A spectator sees only what has this mask."""
NOT_EVENTS = ("rotated", "tell", "unrepeatable")


class Record(NamedTuple):
    kind: str
    seat: int
    text: str = ""
    source: str | None = None
    target: str | None = None
    cards: Cards = ()
    seen_by: tuple[int, ...] = ()  # for each card, a mask of seats, leaving `public when` aside
    from_top: bool = False  # the cards were the source's last ones, and everybody can tell
    under: bool = False
    quiet: bool = False  # a phrase that a log for players leaves out
    seats: tuple[int, ...] | None = None  # a new team, or those to whom alone some cards are shown


new_record: Callable[[tuple[Any, ...]], Record] = partial(tuple.__new__, Record)
"""From a tuple of every field, which takes a third of the time."""


def note(state: State, kind: str, seat: int, text: str = "", cards: Cards = (), source: str | None = None) -> None:
    """Record something that every seat sees."""
    if state[LOG] is not None:
        state[LOG].append(Record(kind, seat, text, source, None, tuple(cards), (EVERYONE,) * len(cards)))


def speak(state: State, voice: str, seat: int, text: str) -> None:
    """What `say` or `tell` records. A `tell` is no event of its own, but a remark on the one before it."""
    if state[LOG] is not None:
        phrase = Record("say", seat, text, quiet=voice == "say quietly")
        state[LOG].append(phrase._replace(kind="tell") if voice == "tell" else phrase)
