"""A bounded cache that threads can share."""

from collections.abc import Callable
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Memo(dict[_Key, _Value]):
    """Computes what it lacks. It empties itself when full, so that a hit stays a bare dictionary look-up."""

    __slots__ = ("_capacity", "_compute", "_load", "_weigh")

    def __init__(
        self, compute: Callable[[_Key], _Value], capacity: int, weigh: Callable[[_Value], int] | None = None
    ) -> None:
        self._compute, self._capacity, self._weigh, self._load = compute, capacity, weigh, 0

    def __missing__(self, key: _Key) -> _Value:
        value = self._compute(key)
        weight = 1 + self._weigh(value) if self._weigh else 1
        self._load += weight
        if self._load > self._capacity:
            self.clear()
            self._load = weight
        self[key] = value
        return value
