"""Choosing among many, in ways that a seed always repeats."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

_Item = TypeVar("_Item")


def picked(items: Sequence[_Item], chance: Random) -> _Item:
    # Only `random()` is promised to stay the same from one Python version to the next.
    return items[int(chance.random() * len(items))]


def spread(items: Sequence[_Item], most: int) -> Sequence[_Item]:
    """At most this many, from all along the list."""
    return items if len(items) <= most else [items[number * len(items) // most] for number in range(most)]
