"""The named parts of a vector, with their bounds. A vector is put together from pieces of bytes, which can be kept."""

from collections.abc import Callable, Mapping, Sequence
from struct import Struct
from typing import Any, TypeVar

import numpy as np
from gymnasium import spaces

from shedding.model.errors import SheddingError
from shedding.model.text import quoted
from shedding.runtime.caches import Memo

Bounds = Mapping[str, tuple[float, float]]
_Key = TypeVar("_Key")
_FLOAT = Struct("f")
_LARGEST_FLOAT = 1e38
_REMEMBERED_BYTES = 256 * 1024
_BYTES_PER_KEY = 200

ONE = _FLOAT.pack(1)
single = _FLOAT.pack


def zeros(size: int) -> bytes:
    return bytes(size * _FLOAT.size)


def blank(size: int) -> "memoryview[float]":
    """A piece to be filled in."""
    return memoryview(bytearray(size * _FLOAT.size)).cast("f")


def remembered(encode: Callable[[_Key], bytes], size: int) -> Memo[_Key, bytes]:
    """A piece depends on its key and on nothing else, so no seat can learn from another's use of the cache."""
    return Memo(encode, max(16, _REMEMBERED_BYTES // (size * _FLOAT.size + _BYTES_PER_KEY)))


def fits_a_float(value: Any) -> bool:
    is_number = isinstance(value, int | float | np.integer | np.floating) and not isinstance(value, bool)
    return is_number and bool(abs(value) < _LARGEST_FLOAT)


def checked_bounds(bounds: Bounds | None) -> Bounds:
    if bounds is not None and not isinstance(bounds, Mapping):
        raise SheddingError(f"`bounds` maps the names of fields to pairs of numbers, so it cannot be {quoted(bounds)}.")
    for name, pair in (bounds or {}).items():
        is_pair = isinstance(pair, tuple | list) and len(pair) == 2 and all(map(fits_a_float, pair))
        if not is_pair or pair[0] >= pair[1]:
            raise SheddingError(f"The bounds of {quoted(name)} are a number and a higher one, not {quoted(pair)}.")
    return {str(name): (float(low), float(high)) for name, (low, high) in (bounds or {}).items()}


class Fields:
    def __init__(self) -> None:
        self.slices: dict[str, slice] = {}
        self._low: list[float] = []
        self._high: list[float] = []

    def __len__(self) -> int:
        return len(self._low)

    def declare(self, name: str, highs: Sequence[float], lows: Sequence[float] = ()) -> None:
        """No entry's bounds are equal, since scaling divides by their difference."""
        lows = lows or [0] * len(highs)
        self.slices[name] = slice(len(self), len(self) + len(highs))
        self._low += lows
        self._high += [high if high > low else low + 1 for low, high in zip(lows, highs, strict=True)]

    def space(self) -> spaces.Box:
        return spaces.Box(np.array(self._low, np.float32), np.array(self._high, np.float32), dtype=np.float32)
