"""The bots of a run: the package's by name, and the caller's own as objects."""

import copy
import random
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import field, frozen

from shedding.bots import BOTS, Bot, bot, name_of
from shedding.model.errors import SheddingError
from shedding.model.text import printable, quoted


@frozen
class Entrant:
    label: str
    bot: str | Bot = field(eq=False)
    can_be_copied: bool = True

    def fresh(self, seed: str) -> Bot:
        """For one seat in one game, so that no game depends on those that its worker played before."""
        if isinstance(self.bot, str):
            return _named(self.bot, seed)
        return _reseeded_copy(self.bot, seed) if self.can_be_copied else self.bot


GREEDY, RANDOM = Entrant("greedy", "greedy"), Entrant("random", "random")


def entered(given: Sequence[str | Bot]) -> list[Entrant]:
    """One for each. Different objects get different labels, and none gets that of the package's bots."""
    names = [each.strip().lower() if isinstance(each, str) else name_of(each) for each in given]
    own: dict[int, Entrant] = {}
    for each, name in zip(given, names, strict=True):
        if name is not None:
            _named(name, "")
        elif id(each) not in own:
            own[id(each)] = _own(each, {*BOTS, *filter(None, names), *(known.label for known in own.values())})
    return [own[id(each)] if name is None else Entrant(name, name) for each, name in zip(given, names, strict=True)]


def _named(name: str, seed: str) -> Bot:
    """`search` may have a level or a number of iterations after a colon."""
    kind, colon, budget = name.partition(":")
    if budget.isdecimal() and len(budget) < 10:
        return bot(kind, seed, iterations=int(budget))
    if colon and not budget:
        raise SheddingError(f"{quoted(name)} needs a level or a number of iterations after its colon.")
    return bot(kind, seed, level=budget or None)


def _own(given: Any, taken: set[str]) -> Entrant:
    if isinstance(given, type):
        raise SheddingError(f"{quoted(given.__name__)} is a class. Give a bot that is made from it.")
    if not callable(getattr(given, "choose", None)):
        raise SheddingError(f"A bot is a name or an object with `choose(view)`, unlike {quoted(given)}.")
    name = getattr(given, "name", None)
    name = printable(name if name and isinstance(name, str) else type(given).__name__)
    labels = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    label = next(each for each in labels if each not in taken)
    try:
        copy.deepcopy(given)
    except Exception:  # It holds a lock, a connection or the like, and each fails in its own way.
        return Entrant(label, given, can_be_copied=False)
    return Entrant(label, given)


def _reseeded_copy(original: Bot, seed: str) -> Bot:
    """Plain copies would all make the same random choices, and the games would not be independent."""
    parts: dict[int, Any] = {}
    twin = copy.deepcopy(original, parts)
    _reseed(parts.values(), random.Random(seed))
    return twin


def _reseed(parts: Iterable[Any], seeds: random.Random) -> None:
    numpy = sys.modules.get("numpy.random")
    for part in parts:
        if isinstance(part, random.Random) or (numpy and isinstance(part, numpy.RandomState)):
            part.seed(seeds.getrandbits(32))
        elif numpy and isinstance(part, numpy.Generator):
            part.bit_generator.state = type(part.bit_generator)(seeds.getrandbits(32)).state
