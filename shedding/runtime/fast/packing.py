"""Some cards as one integer, with a field for how many there are of each."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from shedding.model.cards import Deck
from shedding.runtime.state import Cards

_Item = TypeVar("_Item")


class Packing:
    def __init__(self, deck: Deck) -> None:
        self.cards = frozenset(deck.pack)
        self.units = [0] * (len(deck.faces) + 1)
        self.fields: dict[int, int] = {}
        # A spare bit above each field is borrowed by a subtraction that would take it below zero. A pack with no
        # two cards alike needs none, and then fits a machine word, which Python adds up much faster.
        self._guards, spare = 0, len(set(deck.pack)) < len(deck.pack)
        self.card_at: list[int] = []  # by bit
        for card, copies in Counter(deck.pack).items():
            self.units[card] = unit = 1 << len(self.card_at)
            self.fields[card] = (unit << copies.bit_length()) - unit
            self._guards |= spare * unit << copies.bit_length()
            self.card_at += [card] * (copies.bit_length() + spare)

    def packed(self, cards: Iterable[int]) -> int:
        return sum(map(self.units.__getitem__, cards))

    def holds(self, packed: int, part: int) -> bool:
        guards = self._guards
        return ((packed | guards) - part) & guards == guards if guards else packed & part == part

    def held(self, packed: int, parts: list[tuple[int, _Item]]) -> tuple[_Item, ...]:
        """The items whose packed cards are all among these."""
        if self._guards:
            return tuple([item for part, item in parts if self.holds(packed, part)])
        return tuple([item for part, item in parts if packed & part == part])

    def mask(self, cards: Iterable[int]) -> int:
        return sum(self.fields[card] for card in set(cards))

    def unpacked(self, packed: int) -> Cards:
        cards = []
        while packed:
            cards.append(self.card_at[(packed & -packed).bit_length() - 1])
            packed -= self.units[cards[-1]]
        return tuple(cards)
