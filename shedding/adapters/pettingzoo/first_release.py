"""Agents were trained on the first release's bundled files, so actions and fields keep the places that those gave."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from shedding.engine.internals import with_first_bundled_files
from shedding.engine.rules import Rules
from shedding.model.errors import RulesError

_Key = TypeVar("_Key")


@lru_cache(maxsize=8)
def first_released(rules: Rules) -> Rules | None:
    """The same rules on the first release's bundled files; None if they need something that those lack."""
    try:
        return with_first_bundled_files(rules)
    except RulesError:
        return None


def in_order_of(first: Sequence[_Key], present: Sequence[_Key]) -> list[int]:
    """Each index of `present`: those of its keys that `first` has, in that order, and then the rest."""
    places: dict[_Key, list[int]] = {}
    for at, key in enumerate(present):
        places.setdefault(key, []).append(at)
    kept = [places[key].pop(0) for key in first if places.get(key)]
    return kept + sorted(at for rest in places.values() for at in rest)
