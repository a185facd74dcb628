"""Seeded chance that is the same on every platform."""

import hashlib
import struct
from collections.abc import Callable, Iterable
from functools import cache, partial

from shedding.model.cards import Seat
from shedding.model.diagnostics import Span
from shedding.model.errors import SheddingError
from shedding.runtime.state import CHANCE, SHUFFLES, Cards, State


@cache
def _keys(count: int) -> Callable[[bytes], tuple[int, ...]]:
    return struct.Struct(f">{count}Q").unpack


class Chance:
    """The shuffles and cuts of one round. Its repr hides the seed."""

    __slots__ = ("_prefix", "_scripted")

    def __init__(
        self, seed: str, round_number: int, purpose: str = "shuffle", scripted: tuple[Cards, ...] = ()
    ) -> None:
        self._scripted = scripted  # the outcomes of the first shuffles, which a counterexample dictates
        self._prefix = f"{purpose}:{seed}:{round_number}:".encode()

    def shuffle(self, cards: Iterable[int], counter: int) -> Cards:
        ordered = sorted(cards)
        if counter < len(self._scripted):
            if sorted(self._scripted[counter]) != ordered:
                raise SheddingError(f"Shuffle {counter} is given with other cards than are being shuffled.")
            return self._scripted[counter]
        if len(ordered) < 2:
            return tuple(ordered)
        stream = hashlib.shake_128(b"%s%d" % (self._prefix, counter)).digest(8 * len(ordered))
        ordered.sort(key=partial(next, iter(_keys(len(ordered))(stream))))  # A sort takes the keys once, in order.
        return tuple(ordered)

    def cut_winner(self, state: State, cards: Cards, span: Span, draw: Callable[[State], Seat]) -> Seat:
        """Who wins the cut of these cards that is written at `span`. `draw` plays it out, shuffling for ties."""
        return draw(state)


def shuffled(state: State, cards: Iterable[int]) -> Cards:
    chance: Chance = state[CHANCE]
    state[SHUFFLES] += 1
    return chance.shuffle(cards, state[SHUFFLES] - 1)
