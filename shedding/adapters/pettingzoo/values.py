"""The fields for typed values: their sizes, their bounds, and how a value is written."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any

from shedding.adapters.pettingzoo.extents import Extent
from shedding.adapters.pettingzoo.fields import Bounds, Fields, blank, single
from shedding.adapters.pettingzoo.kinds import face_kinds
from shedding.ir.types import CARD, FLAG, PLAYER, Type
from shedding.model import limits
from shedding.model.cards import NONE, Seat
from shedding.runtime.program import Program

Encoder = Callable[[Any, Seat], bytes]  # It takes a value and the observer's seat.
_LISTED_NUMBERS = 16
_OPEN_BOUND = 1000
_ROOM_TO_GROW = 10


class ValueFields:
    """`bounds` are the user's own. `adjustable` gathers the names of the fields that can be given one."""

    def __init__(self, fields: Fields, program: Program, players: int, bounds: Bounds) -> None:
        self._fields, self._program, self._players, self._bounds = fields, program, players, bounds
        self._faces = face_kinds(program)
        self.adjustable: list[str] = []

    def declare(self, name: str, kind: Type, extent: Extent, largest: float = 0) -> Encoder:
        """`largest` is the size of the largest bounded number that goes into it. Some types get no field."""
        item = kind.item or kind
        options = self._options(item)
        if options and kind.item:
            highs = self._most_of_each(item, options, extent)
            if own := self._own_bounds(name):
                highs = [own[1]] * options
            self._fields.declare(name, highs)
            return partial(self._counts, item, highs)
        if options:
            self._fields.declare(name, [1] * options)
            return partial(self._one_hot, item, options)
        if item.kind not in ("number", "pile", "flag"):
            return lambda *_: b""
        low, high = (0, 1) if item == FLAG else self._own_bounds(name) or _closed(extent, largest)
        if not kind.item:
            self._fields.declare(name, [high], [low])
            return lambda number, _: single(min(max(number, low), high))
        low, high, longest = min(low, 0), max(high, 0), min(extent.length or inf, limits.LIST_ITEMS)
        self._fields.declare(name, [longest, *[high] * _LISTED_NUMBERS], [0, *[low] * _LISTED_NUMBERS])
        return partial(_numbers, low, high, longest)

    def _own_bounds(self, name: str) -> tuple[float, float] | None:
        """One for `var x` serves `var x[+0]`, `var x[+1]` and so on."""
        shared = name.partition("[+")[0]
        self.adjustable += [shared, name]
        return self._bounds.get(name) or self._bounds.get(shared)

    def _options(self, kind: Type) -> int:
        """How many values a type has; 0 for one that is not a closed set."""
        if kind == CARD:
            return len(self._faces.names)
        return self._players if kind == PLAYER else len(self._program.names.words(kind.kind, kind.words))

    def _most_of_each(self, item: Type, options: int, extent: Extent) -> list[float]:
        copies = self._faces.copies if item == CARD else [1] * options
        most = [min(extent.length, extent.sets * max(each, 1)) for each in copies]
        otherwise = len(self._program.game.deck.pack) if item == CARD else _OPEN_BOUND
        return [each if 0 < each < inf else otherwise for each in most]

    def _place(self, item: Type, value: int, seat: Seat) -> int:
        if item.kind == "player":
            return (value - seat) % self._players
        return self._faces.index[value] if item.kind == "card" else value

    def _one_hot(self, item: Type, options: int, value: int, seat: Seat) -> bytes:
        piece = blank(options)
        if value != NONE:
            piece[self._place(item, value, seat)] = 1
        return piece.tobytes()

    def _counts(self, item: Type, highs: Sequence[float], values: Sequence[int], seat: Seat) -> bytes:
        piece = blank(len(highs))
        for value in values:
            if value != NONE:
                place = self._place(item, value, seat)
                piece[place] = min(piece[place] + 1, highs[place])
        return piece.tobytes()


def _closed(extent: Extent, largest: float) -> tuple[float, float]:
    """A number that the rules never change is there for the host to set, so it may be anything."""
    low, high = extent[:2] if extent.low < extent.high else (-inf, inf)
    bound = min(max(_OPEN_BOUND, _ROOM_TO_GROW * largest), limits.LARGEST_NUMBER)
    return -bound if low == -inf else low, bound if high == inf else high


def _numbers(low: float, high: float, longest: float, numbers: Sequence[int], _: Seat) -> bytes:
    piece = blank(1 + _LISTED_NUMBERS)
    piece[0] = min(len(numbers), longest)
    for place, number in enumerate(numbers[:_LISTED_NUMBERS], 1):
        piece[place] = min(max(number, low), high)
    return piece.tobytes()
