"""Splitting a hand into the groups of a shape that leave the least."""

from collections.abc import Sequence

from shedding.model import limits
from shedding.model.cards import Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading
from shedding.runtime.fast.packing import Packing
from shedding.runtime.finders import Finder, Readings
from shedding.runtime.forms import too_many_moves
from shedding.runtime.state import Cards, State, spend

_STEPS_PER_SPLIT = 10
_Split = tuple[int, int, tuple[Reading, ...]]  # the points and cards that some groups use up, and those groups


class Splitter:
    def __init__(self, finders: tuple[Finder, ...], deck: Deck, span: Span) -> None:
        self._finders, self._packing, self._span = finders, Packing(deck), span

    def _groups(self, state: State, cards: Cards) -> Readings:
        found: Readings = ()
        for finder in self._finders:
            found += finder.within(state, cards)
        if len(found) > limits.LEGAL_MOVES:
            raise too_many_moves(self._span)
        spend(state, len(found) * _STEPS_PER_SPLIT, self._span)
        return found

    def split(self, state: State, cards: Cards, points: Sequence[int]) -> tuple[tuple[Cards, ...], Cards]:
        """The groups of this shape that leave the fewest points, then the fewest cards; and what they leave."""
        packing = self._packing
        left = sorted(cards)
        whole = tuple(left)
        groups = self._groups(state, whole) if packing.cards.issuperset(whole) else ()
        if not groups:
            return (), whole
        lone = len(groups) == 1 and len(set(left)) == len(left) and min(map(points.__getitem__, groups[0])) >= 0
        chosen = groups if lone else self._best(state, groups, packing, left, points)
        for group in chosen:
            for card in group:
                left.remove(card)
        return chosen, tuple(left)

    def _best(
        self, state: State, groups: Readings, packing: Packing, cards: list[int], points: Sequence[int]
    ) -> Readings:
        by_lowest: dict[int, list[tuple[int, int, Reading]]] = {}
        for group in groups:
            value = sum(map(points.__getitem__, group))
            by_lowest.setdefault(min(group), []).append((packing.packed(group), value, group))
        starts = packing.mask(by_lowest)
        best: dict[int, _Split] = {}

        def solve(free: int) -> _Split:
            first = free & starts
            if not first:
                return 0, 0, ()
            if free not in best:
                card = packing.card_at[(first & -first).bit_length() - 1]
                spend(state, _STEPS_PER_SPLIT * len(by_lowest[card]), self._span)
                answer = solve(free & ~packing.fields[card])
                for packed, value, group in by_lowest[card]:
                    if packing.holds(free, packed):
                        more, count, others = solve(free - packed)
                        if (more + value, count + len(group)) > answer[:2]:
                            answer = (more + value, count + len(group), (group, *others))
                best[free] = answer
            return best[free]

        return solve(packing.packed(cards))[2]
