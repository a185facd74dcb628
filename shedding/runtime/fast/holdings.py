"""A hand as a few bytes, each of which says what it holds of one or more whole ranks.

A rank with one card in each of four suits can be held in 16 ways, so two ranks share a byte. The units of 2C 2D 2H 2S
are 1, 2, 4 and 8, those of the 3s are 16 times as much, and the 4s begin the next byte. The hand 2C 2H 3D 4C adds up to
1 + 4 + 32 + 256, or the bytes 37 and 1. With two packs a rank has 81 ways, with units 1, 3, 9 and 27.
"""

from collections import Counter
from itertools import groupby
from math import prod

from shedding.model import limits
from shedding.model.cards import Cards, Deck

_BYTE = 256
# Each way to hold a rank is searched, and is not paid for in steps. Two packs with jokers fit.
_MOST_WAYS, _MOST_WAYS_IN_ALL = 81, 1100


def _ranks(deck: Deck) -> list[Counter[int]]:
    return [Counter(cards) for _, cards in groupby(sorted(deck.pack), deck.rank_of.__getitem__)]


def fits_holdings(deck: Deck) -> bool:
    ways = [prod(copies + 1 for copies in rank.values()) for rank in _ranks(deck)]
    return not deck.wild and max(ways) <= _MOST_WAYS and sum(ways) <= _MOST_WAYS_IN_ALL


class Holdings:
    def __init__(self, deck: Deck) -> None:
        self.units = [0] * len(deck.faces)
        # For each byte, its ranks; for each rank, every way to hold it, from none of its cards to all of them.
        self.ways: list[list[list[Cards]]] = [[]]
        for rank in _ranks(deck):
            scale = prod(map(len, self.ways[-1]))
            if scale * prod(copies + 1 for copies in rank.values()) > _BYTE:
                self.ways.append([])
                scale = 1
            ways: list[Cards] = [()]
            for card, copies in rank.items():
                # For 3D: 16 ways to hold the 2s, times 2 ways to hold 3C, in the first byte, make 32.
                self.units[card] = scale * len(ways) * _BYTE ** (len(self.ways) - 1)
                ways = [fewer + (card,) * count for count in range(copies + 1) for fewer in ways]
            self.ways[-1].append(ways)
        self.size = len(self.ways)


class RunningHoldings:
    """The bytes of one zone. They follow its cards as they come and go, which is quicker than adding them up again."""

    __slots__ = ("_byte_of", "_size", "_unit_of", "recent")

    def __init__(self, holdings: Holdings) -> None:
        self._size = holdings.size
        self._byte_of = [max(0, unit.bit_length() - 1) // 8 for unit in holdings.units]
        self._unit_of = [unit // _BYTE**byte for unit, byte in zip(holdings.units, self._byte_of, strict=True)]
        # By seat: the cards last met, and their bytes. Every game of these rules shares it, so no entry is changed.
        self.recent: list[tuple[Cards | None, list[int]]] = [(None, [])] * limits.PLAYERS

    def of(self, cards: Cards, seat: int) -> list[int]:
        held, byte_of, unit_of = [0] * self._size, self._byte_of, self._unit_of
        for card in cards:
            held[byte_of[card]] += unit_of[card]
        self.recent[seat] = cards, held
        return held

    def plus(self, before: Cards, added: Cards, seat: int) -> Cards:
        """All of the cards, in order."""
        cards = [*before, *added]
        cards.sort()
        after = tuple(cards)
        known, held = self.recent[seat]
        if known is before:
            held = held.copy()
            for card in added:
                held[self._byte_of[card]] += self._unit_of[card]
            self.recent[seat] = after, held
        return after

    def minus(self, before: Cards, taken: Cards, seat: int) -> Cards:
        """Raises ValueError if a card is not there."""
        known, held = self.recent[seat]
        cards = [*before]
        if known is not before:
            for card in taken:
                cards.remove(card)
            return tuple(cards)
        held = held.copy()
        for card in taken:
            cards.remove(card)
            held[self._byte_of[card]] -= self._unit_of[card]
        after = tuple(cards)
        self.recent[seat] = after, held
        return after
