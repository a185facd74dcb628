"""Some cards as one integer, with a field for how many there are of each."""

from collections import Counter
from collections.abc import Iterable

from shedding.model.cards import Deck
from shedding.runtime.state import Cards


class Packing:
    def __init__(self, deck: Deck) -> None:
        self.units = [0] * (len(deck.faces) + 1)
        self.fields: dict[int, int] = {}
        # A spare bit above each field is borrowed by a subtraction that would take it below zero.
        self.guards = 0
        self.card_at: list[int] = []  # by bit
        for card, copies in Counter(deck.pack).items():
            self.units[card] = unit = 1 << len(self.card_at)
            self.fields[card] = (unit << copies.bit_length()) - unit
            self.guards |= unit << copies.bit_length()
            self.card_at += [card] * (copies.bit_length() + 1)

    def packed(self, cards: Iterable[int]) -> int:
        return sum(map(self.units.__getitem__, cards))

    def mask(self, cards: Iterable[int]) -> int:
        return sum(self.fields[card] for card in set(cards))

    def unpacked(self, packed: int) -> Cards:
        cards = []
        while packed:
            cards.append(self.card_at[(packed & -packed).bit_length() - 1])
            packed -= self.units[cards[-1]]
        return tuple(cards)
