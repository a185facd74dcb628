"""One step's records, as one seat saw them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from shedding.engine.journal import Page
from shedding.engine.masking import UNSEEN, move_as_seen
from shedding.engine.matches import Backdrop
from shedding.engine.view_changes import Glance, changes_between
from shedding.model import limits
from shedding.model.cards import NONE, CardId, Deck, Seat
from shedding.model.events import Event, EventWords
from shedding.model.moves import Move
from shedding.model.text import listing
from shedding.runtime.interruptions import as_mover
from shedding.runtime.records import NOT_EVENTS, Record
from shedding.runtime.sight import redacted, with_stand_ins
from shedding.runtime.state import DECIDER, State
from shedding.words.happenings import SeenMove, step_words
from shedding.words.speaking import GameWords


class _PublicEvents(NamedTuple):
    """A spectator's events, which serve for each seat that saw no more."""

    events: list[Event]
    hides_the_move: bool  # so that some seats may know more of it


def page_events(
    page: Page, seat: Seat | None, backdrop: Backdrop, legal: tuple[Move, ...] | None = None
) -> list[Event]:
    """`legal` has the seat's moves after the step, if they are at hand."""
    public = page.public_events = page.public_events or _events(page, None)
    is_shared = seat is None or (page.is_public_to(seat) and not public.hides_the_move)
    *events, last = (public if is_shared else _events(page, seat)).events
    earlier = _glance(page.previous, seat, backdrop, None) if page.previous else None
    return [*events, last._with_changes(partial(changes_between, earlier, _glance(page, seat, backdrop, legal)))]


def _glance(page: Page, seat: Seat | None, backdrop: Backdrop, legal: tuple[Move, ...] | None) -> Glance:
    return seat, page.sighting(seat), page.sighting(None), page.ply, backdrop, legal


def _events(page: Page, seat: Seat | None) -> _PublicEvents:
    words, program, records = page.journal.words, page.journal.program, page.seen_by(seat)
    deck, hides_the_move = program.game.deck, False
    # An account may read only what everyone sees.
    before = page.previous.sighting(None).state if page.previous else redacted(program, page.before, None)
    step, events = _StepWords(words, before, records), list[Event]()
    if page.move:
        text, cards, step.move = move_as_seen(program, page.before, page.move, records, seat)
        step.before = as_mover(before, page.move._rule)
        hides_the_move = NONE in cards or page.move._rule.is_held
        faces = deck.seen(cards)
        events.append(Event("move", step.before[DECIDER], text, None, None, faces, None, dict, partial(step.of, 0)))
    for record in records:
        if record.kind not in NOT_EVENTS:
            who, text, faces = (
                None if record.seat == NONE else record.seat,
                _text(record, deck),
                deck.seen(record.cards),
            )
            told = partial(step.of, len(events))
            if record.target is None:
                events.append(Event(record.kind, who, text, None, None, faces, record.source, dict, told))
            else:
                events.append(Event("cards", who, text, record.source, record.target, faces, None, dict, told))
    return _PublicEvents(events, hides_the_move)


class _StepWords:
    """Worked out on demand, from nothing but what the seat saw."""

    __slots__ = ("_all", "_records", "_words", "before", "move")

    def __init__(self, words: GameWords, before: State, records: Sequence[Record]) -> None:
        self._words, self.before, self._records = words, before, records
        self.move: SeenMove | None = None
        self._all: list[EventWords] | None = None

    def of(self, number: int) -> EventWords:
        if self._all is None:
            before = with_stand_ins(self._words.program, self.before)
            self._all = step_words(self._words, before, self.move, self._records)
        return self._all[number]


def _cards_text(cards: Sequence[CardId], deck: Deck) -> str:
    if set(cards) == {NONE}:
        return "1 card" if len(cards) == 1 else f"{len(cards)} cards"
    return " ".join(UNSEEN if card == NONE else deck.texts[card] for card in cards)


def _seats_text(seats: Sequence[Seat]) -> str:
    return listing((f"seat {seat}" for seat in seats), "and", most=limits.PLAYERS) or "nobody"


def _text(record: Record, deck: Deck) -> str:
    who, cards = f"Seat {record.seat}", record.cards
    match record.kind:
        case "cards" | "rotate":
            return f"{_cards_text(cards, deck)} from {record.source} to {record.target}."
        case "cut":
            return f"{who} cuts {_cards_text(cards, deck)}."
        case "reveal" if record.seats is not None:
            return f"Shown to {_seats_text(record.seats)}: {_cards_text(cards, deck) or 'unseen cards'}."
        case "team":
            return f"A team is made of {_seats_text(record.seats or ())}."
        case "leave":
            return f"{who} leaves the match."
        case "total":
            return f"{who} now has a total of {record.text}."
        case "eliminated":
            return f"{who} is out of the match."
        case "reveal":
            return f"Revealed{f' in {record.source}' if record.source else ''}: {_cards_text(cards, deck)}."
        case "deal":
            return f"The deck is shuffled into {record.source}."
        case "position":
            return "Play starts from a given position."
        case "shuffle":
            return f"The cards in {record.source} are shuffled."
        case "out":
            return f"{who} is out."
        case "skip":
            return f"{who} misses a turn."
        case "reverse":
            return "The direction of play is reversed."
        case "end":
            return f"The round is over: {record.text}."
    return str(record.text)
