"""What a seat's events prove about where the cards are.

For each place this keeps the cards that may be in it, and for each stack the cards known by position.
It is sound, in that the truth is always among the possibilities, and infers nothing from players' choices.

A set of cards is a number, with a bit for each card of the pack and one more for a card that is never seen. In a pack
of 2C 2C 3C, 0b0011 is both 2C, 0b0100 is the 3C and 0b1000 is the extra one.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from shedding.model.cards import NONE, CardId, Cards, Deck
from shedding.model.readings import less
from shedding.runtime.places import UNSEEN_CARDS
from shedding.runtime.program import Program
from shedding.runtime.records import Record
from shedding.runtime.state import State

CardSet = int
Whereabouts = Mapping[CardId, Sequence[frozenset[str]]]  # for each copy of each card, and NONE: where it may be


class _PackBits(NamedTuple):
    of_card: tuple[CardSet, ...]  # all its copies; none for NONE
    cards: Cards  # by bit
    real: CardSet
    never_seen: CardSet
    has_copies: bool


@lru_cache(maxsize=64)
def _pack_bits(deck: Deck) -> _PackBits:
    of_card, cards = [0] * (len(deck.faces) + 1), (*sorted(deck.pack), NONE)
    for place, card in enumerate(cards[:-1]):
        of_card[card] |= 1 << place
    return _PackBits(tuple(of_card), cards, (1 << len(deck.pack)) - 1, 1 << len(deck.pack), deck.has_copies)


def _each(cards: CardSet) -> Iterator[CardSet]:
    while cards:
        lowest = cards & -cards  # 0b0110 & -0b0110 is 0b0010
        yield lowest
        cards ^= lowest


def is_arranged(program: Program, key: str) -> bool:
    """Whether the zone puts its cards in order itself, so that nothing is learnt from how they arrive."""
    zone = program.places.by_key[key][0]
    return zone.ordered or zone.holds is not None


class Knowledge:
    __slots__ = ("_bits", "_loose", "_may_hold", "_program", "stacks")

    def __init__(self, program: Program, may_hold: dict[str, CardSet], stacks: dict[str, Cards]) -> None:
        self._program, self._bits, self._may_hold = program, _pack_bits(program.game.deck), may_hold
        self.stacks = stacks  # by key: a card or NONE for each position. In an arranged zone, all are NONE.
        self._loose = self._in_several_places()

    @classmethod
    def of_view(cls, program: Program, state: State) -> "Knowledge":
        """What a redacted state shows by itself."""
        zones, bits = program.places.contents(state), _pack_bits(program.game.deck)
        may_hold = {key: bits.real | bits.never_seen for key, cards in zones.items() if cards}
        known = cls(program, may_hold, {key: UNSEEN_CARDS[len(cards)] for key, cards in zones.items()})
        known._observe(zones)
        return known

    @classmethod
    def of_whereabouts(cls, program: Program, whereabouts: Whereabouts, stacks: dict[str, Cards]) -> "Knowledge":
        bits, may_hold = _pack_bits(program.game.deck), dict[str, CardSet]()
        for card, copies in whereabouts.items():
            for bit, keys in zip(_each(bits.never_seen if card == NONE else bits.of_card[card]), copies, strict=False):
                for key in keys:
                    may_hold[key] = may_hold.get(key, 0) | bit
        return cls(program, may_hold, stacks)

    def whereabouts(self) -> Whereabouts:
        found: dict[CardId, list[frozenset[str]]] = {}
        for place, card in enumerate(self._bits.cards):
            found.setdefault(card, []).append(frozenset(self._keys_of(1 << place)))
        return found

    def copy(self) -> "Knowledge":
        twin = Knowledge.__new__(Knowledge)
        twin._program, twin._bits, twin._loose = self._program, self._bits, self._loose
        twin._may_hold, twin.stacks = self._may_hold.copy(), self.stacks.copy()
        return twin

    def located(self, key: str) -> Cards:
        """The cards that are sure to be in this place, in the deck's order."""
        sure = self._may_hold.get(key, 0) & ~self._loose & self._bits.real
        return self._cards(sure) if sure else ()

    def grouped(self, keys: Sequence[str]) -> tuple[tuple[str, ...], dict[tuple[str, ...], Cards]]:
        """Of these places, those in which a card that was never seen may be; and the cards that differ, by theirs."""
        may_hold, never_seen = self._may_hold, self._bits.never_seen
        usual, somewhere, everywhere, elsewhere = [], 0, -1, 0
        for key in keys:
            cards = may_hold.get(key, 0)
            if cards & never_seen:
                usual.append(key)
                somewhere |= cards
                everywhere &= cards
            else:
                elsewhere |= cards
        groups: dict[tuple[str, ...], Cards] = {}
        unusual = (somewhere & ~everywhere) | elsewhere
        while unusual:
            first, alike, places = unusual & -unusual, unusual, []
            for key in keys:
                cards = may_hold.get(key, 0)
                alike &= cards if cards & first else ~cards
                places += [key] if cards & first else []
            groups[tuple(places)] = self._cards(alike)
            unusual ^= alike
        return tuple(usual), groups

    def options(self, taken: CardSet, keys: Sequence[str]) -> list[tuple[CardId, list[str]]]:
        """Each card but those taken, with those of the places in which it may be."""
        held = [(key, self._may_hold.get(key, 0)) for key in keys]
        return sorted(
            (self._bits.cards[bit.bit_length() - 1], [key for key, cards in held if cards & bit])
            for bit in _each(self._bits.real & ~taken)
        )

    def learn(self, records: Sequence[Record], state: State | None = None) -> None:
        """Take in one step: its records as the seat saw them, and the redacted state after it.

        The state may be left out where it shows nothing that the records do not.
        """
        is_closed, rotated = True, []
        for record in records:
            kind = record.kind
            if kind == "cards":
                is_closed = self._move(record)
            elif kind == "deal":
                source = record.source or ""
                self._may_hold, self._loose = {source: self._bits.real | self._bits.never_seen}, 0
                self.stacks = {source: UNSEEN_CARDS[len(self._program.game.deck.pack)]}
            elif kind == "shuffle":
                self.stacks[record.source or ""] = UNSEEN_CARDS[len(self.stacks.get(record.source or "", ()))]
            elif kind in ("reveal", "cut") and record.source:
                self._locate(record.source, record.cards)
                is_closed = False
            elif kind == "rotate":
                rotated.append(record)
            elif kind == "rotated":
                self._rotate(rotated)
                is_closed, rotated = False, []
        if state is not None:
            self._observe(self._program.places.contents(state))
        elif not is_closed:
            self._close_full_places()

    def take(self, cards: Iterable[CardId], key: str) -> CardSet:
        """Strike out a copy of each card that may be in this place, and give those that there were."""
        may_hold, of_card, taken = self._may_hold, self._bits.of_card, 0
        if self._bits.has_copies:
            for card in cards:
                if copies := may_hold.get(key, 0) & of_card[card]:
                    taken |= self._take_one_of(copies, key)
            return taken
        for card in cards:
            taken |= of_card[card]
        taken &= may_hold.get(key, 0)
        if taken & self._loose:
            rest = ~taken
            self._loose &= rest
            for place in may_hold:
                may_hold[place] &= rest
        elif taken:
            may_hold[key] ^= taken
        return taken

    def _take_one_of(self, copies: CardSet, key: str) -> CardSet:
        may_hold = self._may_hold
        if sure := copies & ~self._loose:
            may_hold[key] ^= (chosen := sure & -sure)
            return chosen
        chosen = copies
        if copies.bit_count() > 1:
            chosen = min(_each(copies), key=lambda bit: (len(keys := self._keys_of(bit)), sorted(keys)))
        # It may have been another copy, in which case that one is wherever the chosen one might have been.
        for place, cards in may_hold.items():
            if cards & chosen:
                may_hold[place] = (cards | copies) ^ chosen
        self._loose ^= chosen
        return chosen

    def _cards(self, cards: CardSet) -> Cards:
        by_bit = self._bits.cards
        return tuple([by_bit[bit.bit_length() - 1] for bit in _each(cards)])

    def _keys_of(self, bit: CardSet) -> list[str]:
        return [key for key, cards in self._may_hold.items() if cards & bit]

    def _in_several_places(self) -> CardSet:
        once = twice = 0
        for cards in self._may_hold.values():
            twice |= once & cards
            once |= cards
        return twice

    def _locate(self, key: str, cards: Iterable[CardId]) -> None:
        if found := self.take(cards, key):
            self._may_hold[key] |= found

    def _observe(self, zones: dict[str, Cards]) -> None:
        stacks, may_hold = self.stacks, self._may_hold
        for key, cards in zones.items():
            if cards and cards[-1] != NONE:  # If any card shows, the top one does.
                if may_hold.get(key, 0) & self._loose:
                    self._locate(key, cards)
                if not is_arranged(self._program, key) and (stack := stacks.get(key, ())) != cards:
                    stacks[key] = tuple(map(max, cards, stack))
        self._close_full_places()

    def _close_full_places(self) -> None:
        """A place whose cards are all accounted for cannot hold any other."""
        while loose := self._loose:
            sure, stacks, may_hold, is_changed = self._bits.real & ~loose, self.stacks, self._may_hold, False
            for key, cards in may_hold.items():
                if cards & loose and (cards & sure).bit_count() >= len(stacks.get(key, ())):
                    may_hold[key], is_changed = cards & ~loose, True
            if not is_changed:
                return
            self._loose = self._in_several_places()

    def _move(self, record: Record) -> bool:
        """Says whether no place is left to close."""
        source, target, cards = record.source or "", record.target or "", record.cards
        stacks, may_hold = self.stacks, self._may_hold
        stack = stacks.get(source, ())
        if record.from_top:
            left, top = stack[: -len(cards)], stack[-len(cards) :]
            if top != cards and top != UNSEEN_CARDS[len(cards)]:
                cards = tuple(map(max, cards, top))
        elif NONE in stack or NONE in cards:
            left = UNSEEN_CARDS[len(stack) - len(cards)]
        else:
            left = less(stack[::-1], cards)[::-1]
        is_blurred = NONE in cards
        moved = 0 if cards == UNSEEN_CARDS[len(cards)] else self.take(cards, source)
        if is_blurred:
            self._blur(source, target, left)
        may_hold[target] = may_hold.get(target, 0) | moved
        stacks[source] = left
        there = stacks.get(target, ())
        if is_arranged(self._program, target):
            stacks[target] = UNSEEN_CARDS[len(there) + len(cards)]
        else:
            stacks[target] = cards + there if record.under else there + cards
        if is_blurred or not left:
            self._close_full_places()
            return True
        return False

    def _blur(self, source: str, target: str, left: Cards) -> None:
        """Any card of the source may have gone to the target, unless it is known to be among those left."""
        may_hold = self._may_hold
        staying = 0 if left.count(NONE) == len(left) else self.take(left, source)
        spread, is_all_known = may_hold.get(source, 0), staying.bit_count() == len(left)
        may_hold[source] = staying if is_all_known else staying | spread
        may_hold[target] = may_hold.get(target, 0) | spread
        if is_all_known:
            self._loose = self._in_several_places()
        elif source != target:
            self._loose |= spread

    def _rotate(self, records: list[Record]) -> None:
        passed = {record.source or "": record.target or "" for record in records}
        before, self._may_hold = self._may_hold, {}
        for key, cards in before.items():
            target = passed.get(key, key)
            self._may_hold[target] = self._may_hold.get(target, 0) | cards
        self._loose = self._in_several_places()
        self.stacks |= dict.fromkeys(passed, ()) | {target: self.stacks[source] for source, target in passed.items()}
        for record in records:
            self._locate(record.target or "", record.cards)
