"""A hand as a few bytes, each of which says what it holds of one or more whole ranks.

A rank with one card in each of four suits can be held in 16 ways, so two ranks share a byte. The units of 2C 2D 2H 2S
are 1, 2, 4 and 8, those of the 3s are 16 times as much, and the 4s begin the next byte. The hand 2C 2H 3D 4C adds up to
1 + 4 + 32 + 256, or the bytes 37 and 1. With two packs a rank has 81 ways, with units 1, 3, 9 and 27.
"""

from collections import Counter
from itertools import groupby
from math import prod

from shedding.model import limits
from shedding.model.cards import Deck
from shedding.runtime.state import Cards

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
        # By seat: the cards last asked about, and their bytes. A hand is often the same tuple on its next turn.
        self.recent: list[tuple[Cards | None, bytes]] = [(None, b"")] * limits.PLAYERS

    def of(self, cards: Cards, seat: int) -> bytes:
        units, packed = self.units, 0
        for card in cards:
            packed += units[card]
        held = packed.to_bytes(self.size, "little")
        self.recent[seat] = cards, held
        return held
