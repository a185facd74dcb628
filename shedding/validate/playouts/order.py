"""House rules whose order matters.

Reversing a list exchanges every pair in it at once. Only if that changes play is the pair looked for, by bisection.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from attrs import evolve

from shedding.engine.internals import Recipe, linked_of, recipe_of
from shedding.engine.rules import Rules
from shedding.language.linking.declarations import split_header
from shedding.language.linking.library import scope_of
from shedding.model.diagnostics import Diagnostic, Source, Span, diagnose
from shedding.validate.altering import loaded, rewritten, rules_used_by
from shedding.validate.counterexamples import told
from shedding.validate.playouts.influence import Difference, first_difference
from shedding.validate.playouts.playing import Playout

_MOVES, _MOVES_A_ROUND = 8_000, 400
_MOST_SEARCHES = 5
_Order = tuple[int, ...]


class _Lineup(NamedTuple):
    """The house rules that one file, or the caller, names."""

    rules: list[Source]
    spans: list[Span]
    reordered: Callable[[_Order], Recipe]


def order_dependence(rules: Rules, playouts: Sequence[Playout]) -> Iterator[Diagnostic]:
    for lineup in _lineups(rules):
        free = list(range(len(lineup.rules)))
        for _ in range(_MOST_SEARCHES):
            if len(free) < 2 or (found := _culprits(lineup, free, playouts)) is None:
                break
            first, second, difference = found
            # Where the other order does not load, the second rule builds on the first, and only it must stay.
            free = [each for each in free if each != second and not (difference and each == first)]
            yield from [_warning(lineup, first, second, difference)] if difference else []


def _culprits(
    lineup: _Lineup, free: list[int], playouts: Sequence[Playout]
) -> tuple[int, int, Difference | None] | None:
    """Two of the free rules whose exchange changes play, or does not load."""
    steps = list(_reversal(len(lineup.rules), free))
    suspects, difference = playouts, None
    same, changed = -1, len(steps) - 1
    probe = changed
    while True:
        other = loaded(lineup.reordered(steps[probe][0]))
        witness = _witness(suspects, other) if other else None
        if other and not witness:
            same = probe
        else:
            changed, difference = probe, witness and witness[1]
            suspects = [witness[0]] if witness else suspects
        if changed - same <= 1:
            return None if same == changed else (*steps[changed][1], difference)
        probe = (same + changed) // 2


def _reversal(count: int, free: list[int]) -> Iterator[tuple[_Order, tuple[int, int]]]:
    """From the order given to its reverse, by exchanging neighbours. Each order comes with the two just exchanged."""
    order = list(range(count))
    for last in reversed(range(len(free))):
        for left, right in pairwise(free[: last + 1]):
            exchanged = order[left], order[right]
            order[right], order[left] = exchanged
            yield tuple(order), exchanged


def _witness(playouts: Sequence[Playout], other: Rules) -> tuple[Playout, Difference] | None:
    budget = _MOVES
    for playout in playouts:
        if difference := first_difference(playout.games, other, _MOVES_A_ROUND):
            return playout, difference
        budget -= min(playout.moves, 2 * _MOVES_A_ROUND)
        if budget < 0:
            break
    return None


def _warning(lineup: _Lineup, first: int, second: int, difference: Difference) -> Diagnostic:
    names = scope_of(lineup.rules[first]), scope_of(lineup.rules[second])
    message = (
        f"The order of `{names[0]}` and `{names[1]}` matters: "
        f"the other way round, the same moves lead to a difference in {difference.what}."
    )
    help = "Give one of them a condition for the case where both apply, or write one rule that does both."
    warning = diagnose("house-rule-order", message, lineup.spans[second], help, "warning", subjects=names)
    return evolve(warning, counterexample=told(difference.game))


def _lineups(rules: Rules) -> Iterator[_Lineup]:
    recipe, library = recipe_of(rules), recipe_of(rules).library.copy()
    given = [library.sources[key] for key in recipe.uses]
    yield _Lineup(given, [split_header(each)[0].span for each in given], partial(_given_in, recipe))
    for file in linked_of(rules).files:
        named = rules_used_by(file)
        spans = [each.span for each in named]
        yield _Lineup([library.fetch(each) for each in named], spans, partial(_written_in, recipe, spans))


def _given_in(recipe: Recipe, order: _Order) -> Recipe:
    return evolve(recipe, uses=tuple(recipe.uses[each] for each in order))


def _written_in(recipe: Recipe, spans: list[Span], order: _Order) -> Recipe:
    text = spans[0].source.text
    for span, other in reversed(list(zip(spans, order, strict=True))):
        text = text[: span.start] + spans[other].text + text[span.end :]
    return rewritten(recipe, spans[0].source, text)
