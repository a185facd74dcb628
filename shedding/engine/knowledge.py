"""What a seat's events prove about where the cards are.

For each card of the pack this keeps the places in which it may be, and for each stack the cards known by position.
It is sound, in that the truth is always among the possibilities, and infers nothing from players' choices.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from shedding.model.cards import NONE, CardId
from shedding.model.readings import without
from shedding.runtime.program import Program
from shedding.runtime.records import Record
from shedding.runtime.state import Cards, State

Places = frozenset[str]


def contents(program: Program, state: State) -> dict[str, Cards]:
    return {zone.key(i): zone.cards(state, i)[:] for zone in program.flow.zones for i in zone.indexes(state)}


def is_arranged(program: Program, key: str) -> bool:
    """Whether the zone puts its cards in order itself, so that nothing is learnt from how they arrive."""
    zone, _ = program.place(key)
    return zone.ordered or zone.holds is not None


class Knowledge:
    def __init__(self, program: Program, places: dict[CardId, list[Places]], stacks: dict[str, Cards]) -> None:
        self._program = program
        # By card, with an entry for each copy. The entry for NONE follows a card that is never seen.
        self.places = places
        self.stacks = stacks  # by key: a card or NONE for each position. In an arranged zone, all are NONE.

    @classmethod
    def of_view(cls, program: Program, state: State) -> "Knowledge":
        """What a redacted state shows by itself."""
        zones = contents(program, state)
        anywhere = frozenset(key for key, cards in zones.items() if cards)
        places = {card: [anywhere] * copies for card, copies in Counter([*program.game.deck.pack, NONE]).items()}
        known = cls(program, places, {key: (NONE,) * len(cards) for key, cards in zones.items()})
        known._observe(zones)
        return known

    def copy(self) -> "Knowledge":
        return Knowledge(self._program, {card: list(copies) for card, copies in self.places.items()}, dict(self.stacks))

    def learn(self, records: Sequence[Record], state: State) -> None:
        """Take in one step: its records as the seat saw them, and the redacted state after it."""
        rotated: list[Record] = []
        for record in records:
            source = record.source or ""
            if record.kind == "deal":
                self.places = {card: [frozenset([source])] * len(copies) for card, copies in self.places.items()}
                self.stacks = {source: (NONE,) * len(self._program.game.deck.pack)}
            elif record.kind == "shuffle":
                self._forget_order(source)
            elif record.kind in ("reveal", "cut") and source:
                self._locate(source, record.cards)
            elif record.kind == "cards":
                self._move(record)
            elif record.kind == "rotate":
                rotated.append(record)
            elif record.kind == "rotated":
                self._rotate(rotated)
                rotated = []
        self._observe(contents(self._program, state))

    def take(self, card: CardId, key: str) -> bool:
        """Strike out a copy of the card that may be in this place. False if there is none."""
        copies = self.places.get(card, []) if card != NONE else []
        possible = [places for places in copies if key in places]
        if not possible:
            return False
        chosen = min(possible, key=lambda places: (len(places), sorted(places)))
        copies.remove(chosen)
        # It may have been another copy, in which case that one is wherever the chosen one might have been.
        copies[:] = [places | chosen if key in places else places for places in copies]
        return True

    def _forget_order(self, key: str) -> None:
        self.stacks[key] = (NONE,) * len(self.stacks.get(key, ()))

    def _locate(self, key: str, cards: Iterable[CardId]) -> None:
        here = frozenset([key])
        found = [card for card in cards if self.take(card, key)]
        for card in found:
            self.places[card].append(here)

    def _observe(self, zones: dict[str, Cards]) -> None:
        for key, cards in zones.items():
            stack = self.stacks.get(key, ())
            if stack != cards and any(card != NONE for card in cards):
                self._locate(key, cards)
                if not is_arranged(self._program, key):
                    self.stacks[key] = tuple(map(max, cards, stack))
        self._close_full_places()

    def _close_full_places(self) -> None:
        """A place whose cards are all accounted for cannot hold any other."""
        while True:
            spread = Counter(places for copies in self.places.values() for places in copies)
            open_keys = {key for places in spread if len(places) > 1 for key in places}
            spread.subtract(self.places[NONE])
            sure = {key: count for places, count in spread.items() if len(places) == 1 for key in places}
            full = {key for key in open_keys if sure.get(key, 0) >= len(self.stacks.get(key, ()))}
            if not full:
                return
            for copies in self.places.values():
                copies[:] = [places - full if len(places) > 1 else places for places in copies]

    def _move(self, record: Record) -> None:
        source, target, cards = record.source or "", record.target or "", record.cards
        stack = self.stacks.get(source, ())
        if record.from_top:
            cards, left = tuple(map(max, cards, stack[-len(cards) :])), stack[: -len(cards)]
        elif NONE in stack or NONE in cards:
            left = (NONE,) * (len(stack) - len(cards))
        else:
            left = without(stack, cards)
        moved = [card for card in cards if self.take(card, source)]
        if NONE in cards:
            staying = [card for card in left if self.take(card, source)]
            gone = frozenset([source] if len(staying) == len(left) else [])
            for copies in self.places.values():
                copies[:] = [(places - gone) | {target} if source in places else places for places in copies]
            for card in staying:
                self.places[card].append(frozenset([source]))
        for card in moved:
            self.places[card].append(frozenset([target]))
        self.stacks[source] = left
        there = self.stacks.get(target, ())
        self.stacks[target] = cards + there if record.under else there + cards
        if is_arranged(self._program, target):
            self._forget_order(target)
        if NONE in cards or not left:
            self._close_full_places()

    def _rotate(self, records: list[Record]) -> None:
        passed = {record.source or "": record.target or "" for record in records}
        for copies in self.places.values():
            copies[:] = [frozenset(passed.get(key, key) for key in places) for places in copies]
        self.stacks |= dict.fromkeys(passed, ()) | {target: self.stacks[source] for source, target in passed.items()}
        for record in records:
            self._locate(record.target or "", record.cards)
