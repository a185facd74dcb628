"""Some cards as one integer, with a field for how many there are of each.

With two each of 2C and 3C, a field has two bits and a guard above it. The hand 2C 3C 3C is then 0b010_001, and the
guards are 0b100_100.
"""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from shedding.model.cards import Cards, Deck

_Item = TypeVar("_Item")


class Packing:
    """It has room for the cards of `pack`, or for any part of them."""

    def __init__(self, deck: Deck, pack: Cards) -> None:
        self.cards = frozenset(pack)
        self.copies = Counter(pack)
        self.units = [0] * (len(deck.faces) + 1)
        self.fields: dict[int, int] = {}
        self.card_at: list[int] = []  # by bit
        self._guards = 0
        # A pack with no two cards alike needs no guards, and then fits a machine word, which Python adds up faster.
        guarded = len(self.cards) < len(pack)
        for card, copies in self.copies.items():
            # For 3C above: the unit is 0b001_000, the bit past the field 0b100_000, and the field 0b011_000.
            self.units[card] = unit = 1 << len(self.card_at)
            past = unit << copies.bit_length()
            self.fields[card] = past - unit
            self.card_at += [card] * copies.bit_length()
            if guarded:
                self._guards |= past
                self.card_at.append(card)

    def packed(self, cards: Iterable[int]) -> int:
        return sum(map(self.units.__getitem__, cards))

    def holds(self, packed: int, part: int) -> bool:
        # A field that has too few borrows its guard: 2C 3C 3C less 2C 2C is 0b110_101 - 0b000_010, or 0b110_011.
        guards = self._guards
        return ((packed | guards) - part) & guards == guards if guards else packed & part == part

    def held(self, packed: int, parts: list[tuple[int, _Item]]) -> tuple[_Item, ...]:
        """The items whose packed cards are all among these."""
        if self._guards:
            return tuple([item for part, item in parts if self.holds(packed, part)])
        return tuple([item for part, item in parts if packed & part == part])

    def mask(self, cards: Iterable[int]) -> int:
        return sum(map(self.fields.__getitem__, set(cards)))

    def unpacked(self, packed: int) -> Cards:
        cards = []
        while packed:
            # The lowest bit: 0b010_001 & -0b010_001 leaves bit 0, which lies in the field of 2C.
            cards.append(self.card_at[(packed & -packed).bit_length() - 1])
            packed -= self.units[cards[-1]]
        return tuple(cards)
