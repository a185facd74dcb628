"""Why a seat cannot make a move, in the words of the requirements that refuse it."""

from collections.abc import Iterator
from itertools import chain, combinations, islice
from typing import Any

from shedding.engine.refusals import broken_requirement
from shedding.engine.rounds import listing_copy
from shedding.model.moves import Refusal
from shedding.runtime.program import Choice, MoveRule, Values
from shedding.runtime.state import DECIDER, State

_CANDIDATES = 200


def refused_moves(rule: MoveRule, position: State) -> Iterator[tuple[Values, Refusal]]:
    """Some ways to make the move, each with the requirement that refuses it."""
    state = listing_copy(position)
    for values in islice(_combinations(rule.choices, state, ()), _CANDIDATES):
        if refusal := broken_requirement(rule, state, values):
            yield values, refusal


def obstacles(rule: MoveRule, position: State) -> list[tuple[Values, Refusal]]:
    """One refused move for each requirement that stands in the way."""
    found: dict[str | None, tuple[Values, Refusal]] = {}
    for values, refusal in refused_moves(rule, position):
        found.setdefault(refusal.rule, (values, refusal))
    return list(found.values())


def without_choices(rule: MoveRule, position: State) -> list[str]:
    """The first parameter for which there is nothing to choose."""
    state = listing_copy(position)
    for count, choice in enumerate(rule.choices, 1):
        if next(_combinations(rule.choices[:count], state, ()), None) is None:
            return [choice.name]
    return []


def _combinations(choices: tuple[Choice, ...], state: State, earlier: Values) -> Iterator[Values]:
    if len(earlier) == len(choices):
        yield earlier
        return
    for value in _candidates(choices[len(earlier)], state, earlier):
        yield from _combinations(choices, state, (*earlier, value))


def _candidates(choice: Choice, state: State, earlier: Values) -> list[Any]:
    among = choice.among(state, state[DECIDER], *earlier)
    if choice.shape is None:
        return choice.plain_values(among)
    sizes = choice.sizes(state, state[DECIDER], *earlier) if choice.sizes else range(1, len(among) + 1)
    groups = chain.from_iterable(combinations(sorted(among), size) for size in sizes)
    readings = (each for cards in islice(groups, 25 * _CANDIDATES) for each in choice.shape.readings(state, cards))
    return list(islice(readings, _CANDIDATES))
