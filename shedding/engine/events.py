"""One step's records, as one seat saw them."""

from collections.abc import Iterator, Sequence

from shedding.compiler.program import MoveRule, Program
from shedding.model.cards import NONE, Deck
from shedding.model.events import Event
from shedding.model.moves import Move
from shedding.runtime.readings import less
from shedding.runtime.records import EVERYONE, Record
from shedding.runtime.state import DECIDER, State

UNSEEN = "??"
HOST = -1  # in place of a seat: one who sees every card


def sees(mask: int, seat: int | None) -> bool:
    return mask == EVERYONE if seat is None else seat == HOST or bool(mask >> seat & 1)


def seen_cards(record: Record, seat: int | None) -> list[int]:
    """The record's cards with NONE for each that the seat missed."""
    cards = [card if sees(mask, seat) else NONE for card, mask in zip(record.cards, record.seen_by, strict=True)]
    # Cards picked from a hand come in the deck's order, which would hint at the unseen ones.
    return cards if record.from_top or NONE not in cards else sorted(cards, key=lambda card: card != NONE)


def step_events(
    program: Program, before: State, move: Move | None, records: Sequence[Record], seat: int | None
) -> Iterator[Event]:
    if move is not None:
        yield _move_event(program, before, move, records, seat)
    for record in records:
        cards = seen_cards(record, seat)
        deck = program.game.deck
        faces = tuple(None if card == NONE else deck.faces[card] for card in cards)
        who = None if record.seat == NONE else record.seat
        kind = "cards" if record.kind == "rotate" else record.kind
        yield Event(kind, who, _text(record, cards, deck), record.source, record.target, faces)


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
        case "shuffle":
            return f"The cards in {record.source} are shuffled."
        case "out":
            return f"{who} is out."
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
            shown = [card for r in records if r.source == zone.key(index) for card in seen_cards(r, seat)]
            seen = list(less(tuple(own), less(tuple(own), tuple(shown))))
        cards += seen + [NONE] * (len(own) - len(seen))
        words += [deck.texts[card] for card in seen] + [UNSEEN] * (len(own) - len(seen))
    text = " ".join(words) if NONE in cards else str(move)
    return Event("move", mover, text, cards=tuple(None if card == NONE else deck.faces[card] for card in cards))
