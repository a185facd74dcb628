"""One step's records, as one seat saw them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve

from shedding.engine import view_data
from shedding.engine.base_view import BaseView
from shedding.engine.journal import Page
from shedding.engine.sightings import UNSEEN, move_as_seen
from shedding.model.cards import NONE, CardId, Deck, Seat
from shedding.model.events import Event
from shedding.model.moves import Move
from shedding.runtime.program import Program
from shedding.runtime.records import Record
from shedding.runtime.state import DECIDER, State


def page_events(program: Program, page: Page, seat: Seat | None, move_limit: int | None) -> list[Event]:
    deck = program.game.deck
    seen = page.sighting(program, seat)
    events = [_move_event(program, page.before, page.move, seen.records, seat)] if page.move else []
    for record in seen.records:
        if record.kind != "rotated":
            faces = tuple(None if card == NONE else deck.faces[card] for card in record.cards)
            who, text = None if record.seat == NONE else record.seat, _text(record, record.cards, deck)
            if record.target is None:
                events.append(Event(record.kind, who, text, cards=faces, zone=record.source))
            else:
                events.append(Event("cards", who, text, record.source, record.target, faces))
    last = page.previous
    earlier = BaseView(program, seat, last.sighting(program, seat), last.ply, move_limit) if last else None
    later = BaseView(program, seat, seen, page.ply, move_limit)
    events[-1] = evolve(events[-1], changes=partial(_changes, earlier, later))
    return events


def _changes(before: BaseView | None, after: BaseView) -> dict[str, Any]:
    return view_data.changes(view_data.to_data(before) if before else {}, view_data.to_data(after))


def _cards_text(cards: Sequence[CardId], deck: Deck) -> str:
    if set(cards) == {NONE}:
        return "1 card" if len(cards) == 1 else f"{len(cards)} cards"
    return " ".join(UNSEEN if card == NONE else deck.texts[card] for card in cards)


def _text(record: Record, cards: Sequence[CardId], deck: Deck) -> str:
    who = f"Seat {record.seat}"
    match record.kind:
        case "cards" | "rotate":
            return f"{_cards_text(cards, deck)} from {record.source} to {record.target}."
        case "cut":
            return f"{who} cuts {_cards_text(cards, deck)}."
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
    return record.text


def _move_event(program: Program, before: State, move: Move, records: Sequence[Record], seat: Seat | None) -> Event:
    text, cards = move_as_seen(program, before, move, records, seat)
    faces = program.game.deck.faces
    return Event("move", before[DECIDER], text, cards=tuple(None if card == NONE else faces[card] for card in cards))
