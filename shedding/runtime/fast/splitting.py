"""Splitting a hand into the groups of a shape that leave the least.

Saves replay through the choice among equal splits, so it never changes. Take the lowest card. Try leaving out all its
copies, then each group that has it, in the order of a plain search; the first of the best wins.
"""

from collections.abc import Sequence

from shedding.model import limits
from shedding.model.cards import Cards, Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading
from shedding.runtime.fast.choosing import Chooser, FrameChooser, ListChooser
from shedding.runtime.fast.finders import Finder, Readings
from shedding.runtime.fast.frames import has_frames
from shedding.runtime.fast.packing import Packing
from shedding.runtime.forms import sums_in, too_many_moves
from shedding.runtime.state import FUEL, State, out_of_steps, spend

_STEPS_PER_GROUP = 10
_STEPS_TO_TRY_ALL = 40_000  # Past this, a chooser is cheaper.
_MOST_TO_LIST = 64  # Cards, doubled for each wild one. Past this, listing the groups costs more than choosing.
_CACHED_SPLITS = 2000
_Split = tuple[int, int, Readings]  # the points and cards that some groups use up, and those groups


class _TooManyWays(Exception):
    pass


class Splitter:
    def __init__(self, finders: tuple[Finder, ...], deck: Deck, span: Span) -> None:
        self._finders, self._deck, self._span = finders, deck, span
        self._packing = Packing(deck, deck.pack)
        framed = all(has_frames(finder.form, deck) for finder in finders)
        self._framed = [each for finder in finders for each in sums_in(finder.form)] if framed else None
        self._counted = deck.wild if self._framed else None
        self._chosen: dict[tuple[Cards, tuple[int, ...]], tuple[Readings, int]] = {}

    def split(self, state: State, cards: Cards, points: Sequence[int]) -> tuple[tuple[Cards, ...], Cards]:
        """The groups of this shape that leave the fewest points, then the fewest cards; and what they leave."""
        left = sorted(cards)
        whole = tuple(left)
        if not self._packing.cards.issuperset(whole):
            return (), whole
        if self._counted and len(whole) * 2 ** sum(map(self._counted.__contains__, whole)) > _MOST_TO_LIST:
            chosen = self._choose(state, whole, points, (), 0)
        else:
            chosen = ()
            for finder in self._finders:
                chosen += finder.within(state, whole)
            if not chosen:
                return (), whole
            if len(chosen) > limits.LEGAL_MOVES:
                raise too_many_moves(self._span)
            spend(state, len(chosen) * _STEPS_PER_GROUP, self._span)
            if len(chosen) > 1 or len(set(left)) < len(left) or min(map(points.__getitem__, chosen[0])) < 0:
                try:
                    chosen = self._try_all(state, whole, points, chosen)
                except _TooManyWays:
                    chosen = self._choose(state, whole, points, chosen, _STEPS_TO_TRY_ALL)
        for group in chosen:
            for card in group:
                left.remove(card)
        return chosen, tuple(left)

    def _try_all(self, state: State, cards: Cards, points: Sequence[int], groups: Readings) -> Readings:
        packing, steps = self._packing, 0
        by_lowest: dict[int, list[tuple[int, int, Reading]]] = {}
        for group in groups:
            value = sum(map(points.__getitem__, group))
            by_lowest.setdefault(min(group), []).append((packing.packed(group), value, group))
        starts = packing.mask(by_lowest)
        best: dict[int, _Split] = {}

        def solve(free: int) -> _Split:
            nonlocal steps
            first = free & starts
            if not first:
                return 0, 0, ()
            if free not in best:
                # The lowest bit: 0b0110 & -0b0110 leaves bit 1, which lies in the field of the lowest card.
                card = packing.card_at[(first & -first).bit_length() - 1]
                steps += _STEPS_PER_GROUP * len(by_lowest[card])
                if steps > _STEPS_TO_TRY_ALL:
                    raise _TooManyWays
                answer = solve(free & ~packing.fields[card])
                for packed, value, group in by_lowest[card]:
                    if packing.holds(free, packed):
                        more, count, others = solve(free - packed)
                        if (more + value, count + len(group)) > answer[:2]:
                            answer = (more + value, count + len(group), (group, *others))
                best[free] = answer
            return best[free]

        chosen = solve(packing.packed(cards))[2]
        spend(state, steps, self._span)
        return chosen

    def _choose(self, state: State, cards: Cards, points: Sequence[int], groups: Readings, wasted: int) -> Readings:
        """It is charged the chooser's steps even when it remembers the answer.

        After an attempt that `wasted` steps it pays for the dearer of the two, so that giving up is no penalty.
        """
        if len(cards) > limits.DECK:  # Only a list that repeats cards is so long, and the search would go too deep.
            raise out_of_steps(self._span)
        key, fuel = (cards, tuple(map(points.__getitem__, cards))), state[FUEL]
        if (known := self._chosen.get(key)) is None:
            given = state, self._span, self._deck, cards, points
            chooser: Chooser = FrameChooser(*given, self._framed) if self._framed else ListChooser(*given, groups)
            if len(self._chosen) > _CACHED_SPLITS:
                self._chosen.clear()
            known = self._chosen[key] = chooser.groups(), fuel - state[FUEL]
        chosen, steps = known
        spend(state, max(steps, wasted) - (fuel - state[FUEL]), self._span)
        return chosen
