"""Seeded chance that is the same on every platform."""

import struct
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import shake_128
from types import MethodType

from shedding.model.cards import Cards, Seat
from shedding.model.diagnostics import Span
from shedding.model.errors import SheddingError
from shedding.runtime.state import CHANCE, ROLLS, SHUFFLES, State

Script = tuple[Cards | int, ...]  # the outcomes of the first shuffles and rolls, which a counterexample dictates


@cache
def _keys(count: int) -> Callable[[bytes], tuple[int, ...]]:
    return struct.Struct(f">{count}Q").unpack


class Chance:
    """The shuffles, rolls and cuts of one round. Its repr hides the seed."""

    __slots__ = ("_prefix", "_rolls", "_scripted")

    def __init__(self, seed: str, round_number: int, purpose: str = "shuffle", scripted: Script = ()) -> None:
        self._scripted = [each for each in scripted if not isinstance(each, int)] if scripted else ()
        self._rolls = [each for each in scripted if isinstance(each, int)] if scripted else ()
        self._prefix = f"{purpose}:{seed}:{round_number}:".encode()

    def shuffle(self, cards: Iterable[int], counter: int) -> Cards:
        ordered = [*cards]
        ordered.sort()
        if self._scripted and counter < len(self._scripted):
            if sorted(self._scripted[counter]) != ordered:
                raise SheddingError(f"Shuffle {counter} is given with other cards than are being shuffled.")
            return self._scripted[counter]
        if (count := len(ordered)) > 1:
            keys = _keys(count)(shake_128(b"%s%d" % (self._prefix, counter)).digest(8 * count))
            # A sort takes the keys once, in order. This is `partial(next, ...)`, but quicker to make and to call.
            ordered.sort(key=MethodType(next, iter(keys)))
        return tuple(ordered)

    def roll(self, count: int, counter: int) -> int:
        if counter < len(self._rolls):
            return self._rolls[counter] % count
        return int.from_bytes(shake_128(b"%sroll:%d" % (self._prefix, counter)).digest(8)) % count

    def cut_winner(self, state: State, cards: Cards, span: Span, draw: Callable[[State], Seat]) -> Seat:
        """Who wins the cut of these cards that is written at `span`. `draw` plays it out, shuffling for ties."""
        return draw(state)


def rolled(state: State, count: int) -> int:
    """Rolls are counted apart from shuffles, so that a rule which adds one changes no deal."""
    chance: Chance = state[CHANCE]
    state[ROLLS] += 1
    return chance.roll(max(1, count), state[ROLLS] - 1)


def shuffled(state: State, cards: Iterable[int]) -> Cards:
    chance: Chance = state[CHANCE]
    counter = state[SHUFFLES]
    state[SHUFFLES] = counter + 1
    return chance.shuffle(cards, counter)
