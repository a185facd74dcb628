"""A step's move and records, less the cards that a seat did not see."""

from collections.abc import Sequence

from shedding.model.cards import NONE, CardId, Cards, Deck, Seat
from shedding.model.moves import Move
from shedding.model.readings import less
from shedding.runtime import state as slots
from shedding.runtime.interruptions import as_mover
from shedding.runtime.places import UNSEEN_CARDS
from shedding.runtime.program import MoveRule, Program
from shedding.runtime.records import EVERYONE, Record, new_record
from shedding.runtime.sight import HOST, sees
from shedding.runtime.state import DECIDER, State
from shedding.words.happenings import SeenMove

UNSEEN = "??"


def with_shown(program: Program, records: list[Record], before: State, after: State) -> list[Record]:
    """The records, with everyone seeing the cards that `public when` shows before the step or after it.

    A zone is shown only between moves, so cards that pass through it, or are in it when it closes, stay unseen.
    """
    if not before[slots.SHOWN]:
        return records
    in_view = _shown_places(program, before)  # those of which everyone still knows each card and where it lies
    still_shown = in_view & _shown_places(program, after)
    last_left = {record.source: number for number, record in enumerate(records)}
    last_deal = max((number for number, record in enumerate(records) if record.kind == "deal"), default=-1)
    result: list[Record] = []
    closing: set[str | None] = set()
    for number, record in enumerate(records):
        if record.target is not None:
            stays_in_view = record.target in still_shown and max(last_left.get(record.target, -1), last_deal) < number
            if record.source in in_view or stays_in_view:
                record = record._replace(seen_by=(EVERYONE,) * len(record.cards))
            elif set(record.seen_by) != {EVERYONE}:
                closing.add(record.target)
        elif record.kind in ("shuffle", "deal"):
            closing |= in_view if record.kind == "deal" else {record.source}
        if record.kind != "rotate":  # Those happen all at once.
            in_view -= closing
        result.append(record)
    return result


def _shown_places(program: Program, state: State) -> set[str | None]:
    zones = program.flow.zones
    return {zone.key(index) for zone in zones for index in zone.indexes(state) if zone.is_shown(state, index)}


def as_seen(record: Record, seat: Seat | None) -> Record:
    """The record with NONE for each card that the seat missed. One that everyone sees is given back as it is."""
    if record.kind == "reveal" and record.seats is not None:
        is_shown = seat == HOST or seat in record.seats
        return record._replace(seen_by=()) if is_shown else record._replace(cards=(), seen_by=(), source=None)
    masks = record.seen_by
    if masks.count(EVERYONE) == len(masks):
        return record
    kind, who, text, source, target, cards, _, from_top, under, _, _ = record
    if masks.count(masks[0]) < len(masks):
        seen = [card if sees(mask, seat) else NONE for card, mask in zip(cards, masks, strict=True)]
        if NONE in seen and not from_top:
            # Cards picked from a hand come in the deck's order, which would hint at the unseen ones.
            seen.sort(key=lambda card: card != NONE)
        cards = tuple(seen)
    elif not sees(masks[0], seat):
        cards = UNSEEN_CARDS[len(cards)]
    return new_record((kind, who, text, source, target, cards, (), from_top, under, False, None))


def move_as_seen(
    program: Program, before: State, move: Move, records: Sequence[Record], seat: Seat | None
) -> tuple[str, list[CardId], SeenMove]:
    """Its text, cards and values. A seat sees a card only if it sees it where it came from or where it went."""
    rule: MoveRule = move._rule
    mover, deck = as_mover(before, rule)[DECIDER], program.game.deck
    if rule.is_held and seat not in (mover, HOST):
        return " ".join([move.name, *[UNSEEN] * len(rule.choices)]), [], SeenMove(rule, None)
    chosen = [
        (choice.zone.name if choice.zone else None, (*value,) if choice.shape else (value,))
        for choice, value in zip(rule.choices, move._values, strict=True)
    ]
    words, cards, values = [move.name], [], list(move._values)
    for at, ((name, own), argument) in enumerate(zip(chosen, move.args, strict=True)):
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
        if len(seen) < len(own):
            values[at] = (*seen, *[NONE] * (len(own) - len(seen)))
        cards += [*seen] + [NONE] * (len(own) - len(seen))
        words += [deck.texts[card] for card in seen] + [UNSEEN] * (len(own) - len(seen))
    if NONE not in cards:
        return str(move).rpartition(": ")[2], cards, SeenMove(rule, move._values)
    # Where any card goes unseen, the text leaves out how the others are read.
    return (
        " ".join(words),
        cards,
        SeenMove(rule, tuple(each[:] if isinstance(each, tuple) else each for each in values)),
    )


def _surely_shown(chosen: Cards, leaving: Sequence[Record], deck: Deck) -> Cards:
    """Of the cards that a seat saw leave a zone, those that it may be told the mover chose.

    Where a chosen card may have stayed unseen, to name it because a copy of it was seen would give it away.
    """
    shown = tuple(card for record in leaving for card in record.cards if card != NONE)
    picked_unseen = any(NONE in record.cards and not record.from_top for record in leaving)
    if picked_unseen or less(chosen, shown):
        return tuple(card for card in shown if deck.pack.count(card) == 1)
    return shown
