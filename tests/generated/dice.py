"""The generator's one source of choices. The first choice is the plainest, so that shrinking simplifies."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Unavailable(Exception):
    """The rules written so far have nothing of the kind that was asked for."""


class Dice:
    def __init__(self, below: Callable[[int], int]) -> None:
        self.below = below

    def chance(self, percent: int) -> bool:
        return percent > 0 and self.below(100) >= 100 - percent

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        if not items:
            raise Unavailable
        return items[self.below(len(items))]

    def weighted(self, items: Sequence[Item], weights: Sequence[int]) -> Item:
        left = self.below(sum(weights))
        for item, weight in zip(items, weights, strict=True):
            if (left := left - weight) < 0:
                return item
        raise AssertionError

    def some(self, items: Sequence[Item], count: int) -> list[Item]:
        """Up to `count` different items, in their order."""
        places = list(range(len(items)))
        chosen = [places.pop(self.below(len(places))) for _ in range(min(count, len(items)))]
        return [items[place] for place in sorted(chosen)]
