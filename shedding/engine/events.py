"""One step's records, as one seat saw them."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import evolve

from shedding.engine import view_data
from shedding.engine.journal import Page
from shedding.engine.sightings import sees
from shedding.engine.view import View
from shedding.model.cards import NONE, Deck
from shedding.model.events import Event
from shedding.model.moves import Move
from shedding.model.readings import less
from shedding.runtime.program import MoveRule, Program
from shedding.runtime.records import Record
from shedding.runtime.state import DECIDER, State

if TYPE_CHECKING:
    from shedding.engine.rules import Rules

UNSEEN = "??"


def page_events(rules: "Rules", page: Page, seat: int | None, move_limit: int | None) -> list[Event]:
    program, deck = rules._program, rules._program.game.deck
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
    earlier = View(rules, seat, last.sighting(program, seat), last.ply, move_limit) if last else None
    events[-1] = evolve(events[-1], changes=partial(_changes, earlier, View(rules, seat, seen, page.ply, move_limit)))
    return events


def _changes(before: View | None, after: View) -> dict[str, Any]:
    return view_data.changes(before.to_dict() if before else {}, after.to_dict())


def _cards_text(cards: Sequence[int], deck: Deck) -> str:
    if set(cards) == {NONE}:
        return f"{len(cards)} card{'s' * (len(cards) > 1)}"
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
    words, cards = [move.name], []
    for choice, value, argument in zip(rule.choices, move._values, move.args, strict=True):
        if choice.zone is None:
            words.append(str(argument))
            continue
        zone = program.zones[choice.zone.name]
        index = mover if zone.per_player else 0
        own = list(value) if choice.shape else [value]
        seen = own
        if seat != mover and not sees(zone.seen_by(before, index, False), seat):
            shown = [card for r in records if r.source == zone.key(index) for card in r.cards]
            seen = list(less(tuple(own), less(tuple(own), tuple(shown))))
        cards += seen + [NONE] * (len(own) - len(seen))
        words += [deck.texts[card] for card in seen] + [UNSEEN] * (len(own) - len(seen))
    text = " ".join(words) if NONE in cards else str(move)
    return Event("move", mover, text, cards=tuple(None if card == NONE else deck.faces[card] for card in cards))
