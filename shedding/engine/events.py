"""One step's records, as one seat saw them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve

from shedding.engine import view_data
from shedding.engine.base_view import BaseView
from shedding.engine.journal import Page
from shedding.engine.sightings import sees
from shedding.model.cards import NONE, Cards, Deck
from shedding.model.events import Event
from shedding.model.moves import Move
from shedding.model.readings import less
from shedding.runtime.program import MoveRule, Program
from shedding.runtime.records import Record
from shedding.runtime.state import DECIDER, State

UNSEEN = "??"


def page_events(program: Program, page: Page, seat: int | None, move_limit: int | None) -> list[Event]:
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


def _cards_text(cards: Sequence[int], deck: Deck) -> str:
    if set(cards) == {NONE}:
        return "1 card" if len(cards) == 1 else f"{len(cards)} cards"
    return " ".join(UNSEEN if card == NONE else deck.texts[card] for card in cards)


def _text(record: Record, cards: Sequence[int], deck: Deck) -> str:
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


def _move_event(program: Program, before: State, move: Move, records: Sequence[Record], seat: int | None) -> Event:
    """A seat sees a move's card only if it sees that card where it came from or where it went."""
    rule: MoveRule = move._rule
    mover, deck = before[DECIDER], program.game.deck
    chosen = [
        (choice.zone.name if choice.zone else None, (*value,) if choice.shape else (value,))
        for choice, value in zip(rule.choices, move._values, strict=True)
    ]
    words, cards = [move.name], []
    for (name, own), argument in zip(chosen, move.args, strict=True):
        if name is None:
            words.append(str(argument))
            continue
        zone = program.zones[name]
        index = mover if zone.per_player else 0
        seen = own
        if seat != mover and not sees(zone.seen_by(before, index, False), seat):
            together = tuple(card for other, group in chosen if other == name for card in group)
            shown = _surely_shown(together, [each for each in records if each.source == zone.key(index)], deck)
            seen = less(own, less(own, shown))
        cards += [*seen] + [NONE] * (len(own) - len(seen))
        words += [deck.texts[card] for card in seen] + [UNSEEN] * (len(own) - len(seen))
    text = " ".join(words) if NONE in cards else str(move)
    return Event("move", mover, text, cards=tuple(None if card == NONE else deck.faces[card] for card in cards))


def _surely_shown(chosen: Cards, leaving: Sequence[Record], deck: Deck) -> Cards:
    """Of the cards that a seat saw leave a zone, those that it may be told the mover chose.

    Where a chosen card may have stayed unseen, to name it because a copy of it was seen would give it away.
    """
    shown = tuple(card for record in leaving for card in record.cards if card != NONE)
    picked_unseen = any(NONE in record.cards and not record.from_top for record in leaving)
    if picked_unseen or less(chosen, shown):
        return tuple(card for card in shown if deck.pack.count(card) == 1)
    return shown
