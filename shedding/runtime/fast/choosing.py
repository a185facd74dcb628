"""Making the plain rule's split without trying every other: once the least loss is known, take the first way to it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from shedding.model.cards import NONE, Cards, Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading, less
from shedding.runtime.fast.finders import Readings
from shedding.runtime.fast.frames import Frame, Frames, Ranks
from shedding.runtime.fast.losses import Core, Losses, lost_by_using
from shedding.runtime.fast.packing import Packing
from shedding.runtime.forms import Sum
from shedding.runtime.state import State, spend

_STEPS_PER_TRY, _CARDS_PER_STEP = 10, 4


class Chooser(ABC):
    """One split of some sorted cards. Those that are `counted` are alike but for their worth, and are not packed."""

    def __init__(
        self, state: State, span: Span, deck: Deck, cards: Cards, points: Sequence[int], counted: frozenset[int]
    ) -> None:
        self._state, self._span, self._deck, self._counted = state, span, deck, counted
        # One point outweighs any number of cards: among 9 cards, one of 5 points is worth 51 and one of none 1.
        self._worth = {card: points[card] * (len(cards) + 1) + 1 for card in cards}
        self._packing = Packing(deck, tuple([card for card in cards if card not in counted]))
        self._try_steps = _STEPS_PER_TRY + len(cards) // _CARDS_PER_STEP
        self._keep(cards)
        self._losses = Losses(state, span, self._packing, self._worth, self._cores(), len(self._wilds))
        leaving_all = sum([max(0, self._worth[card]) for card in cards])
        self._to_lose = self._losses.least(self._free, self._worths(self._wilds), leaving_all + 1)

    @abstractmethod
    def _cores(self) -> set[Core]:
        """Enough of the groups to reach the least loss of any part of the cards."""

    @abstractmethod
    def _first_group(self, lowest: int) -> Reading:
        """The first group that has the lowest card and belongs to a best split. There is one."""

    def groups(self) -> Readings:
        chosen = []
        while cards := self._cards:
            lowest, copies = cards[0], cards.count(cards[0])
            loss = max(0, self._worth[lowest]) * copies
            others = tuple([card for card in self._wilds if card != lowest])
            if self._is_best(loss, self._free - self._packing.units[lowest] * copies, others):
                self._keep(cards[copies:])
            else:
                chosen.append(self._first_group(lowest))
                loss = lost_by_using(self._worths(chosen[-1]))
                self._keep(less(cards, chosen[-1]))
            self._to_lose -= loss
        return tuple(chosen)

    def _keep(self, cards: Cards) -> None:
        self._cards, self._free = cards, self._packing.packed(cards)
        self._wilds = tuple(sorted([c for c in cards if c in self._counted], key=self._worth.__getitem__, reverse=True))

    def _worths(self, cards: Cards) -> tuple[int, ...]:
        return tuple(map(self._worth.__getitem__, cards))

    def _is_best(self, loss: int, free: int, wilds: Cards) -> bool:
        """Whether a best split can begin by losing this much and leaving these cards."""
        spend(self._state, self._try_steps, self._span)
        rest = self._to_lose - loss
        return self._losses.least(free, self._worths(wilds), rest + 1) <= rest


class ListChooser(Chooser):
    """For any shape, given all its groups."""

    def __init__(
        self, state: State, span: Span, deck: Deck, cards: Cards, points: Sequence[int], groups: Readings
    ) -> None:
        self._groups = groups
        # Of groups that have the same cards, only the first can be chosen.
        self._by_lowest: dict[int, dict[int, Reading]] = {}
        super().__init__(state, span, deck, cards, points, frozenset())

    def _cores(self) -> set[Core]:
        for group in self._groups:
            self._by_lowest.setdefault(min(group), {}).setdefault(self._packing.packed(group), group)
        return {(packed, 0) for groups in self._by_lowest.values() for packed in groups}

    def _first_group(self, lowest: int) -> Reading:
        spend(self._state, len(self._by_lowest[lowest]), self._span)
        return next(
            group
            for packed, group in self._by_lowest[lowest].items()
            if self._packing.holds(self._free, packed)
            and self._is_best(lost_by_using(self._worths(group)), self._free - packed, ())
        )


class FrameChooser(Chooser):
    """For sets and sequences, whose groups are never listed: a few wild cards make thousands."""

    def __init__(
        self, state: State, span: Span, deck: Deck, cards: Cards, points: Sequence[int], forms: list[Sum]
    ) -> None:
        self._forms = forms
        # No best split has a wild card in these. That stays so as groups are taken, whichever wild card it is.
        self._no_wilds: set[Frame] = set()
        super().__init__(state, span, deck, cards, points, deck.wild)

    def _frames(self) -> Frames:
        return Frames(self._state, self._span, self._deck, self._packing, self._cards)

    def _cores(self) -> set[Core]:
        frames = self._frames()
        return {core for form in self._forms for frame in frames.of(form, long=False) for core in frames.cores(frame)}

    def _first_group(self, lowest: int) -> Reading:
        frames, serves = self._frames(), partial(self._serves, lowest)
        is_wild = lowest in self._counted
        for form in self._forms:
            for frame in frames.of(form, long=True, having=NONE if is_wild else lowest):
                head = _head(frame)
                if is_wild:
                    cores = [] if frame in self._no_wilds else frames.cores(frame, natural=len(head))
                elif self._deck.rank_of[lowest] in head:
                    cores = []
                else:
                    cores = [core for core in frames.cores(frame) if core[0] & self._packing.fields[lowest]]
                if any(serves(core, ()) for core in cores):
                    return frames.first_group(frame, cores, serves)
                if is_wild:
                    self._no_wilds.add(frame)
        raise AssertionError("A best split uses the lowest card, but no frame has it.")

    def _serves(self, lowest: int, core: Core, used: Cards) -> bool:
        """Whether a best split has a group with this core, the lowest card, and these wild cards among others."""
        packed, count = core
        if lowest in self._counted and lowest not in used:
            used += (lowest,)
        if len(used) > count:
            return False
        spare, more = less(self._wilds, used), count - len(used)
        loss = lost_by_using(self._worths(self._packing.unpacked(packed) + used + spare[:more]))
        return self._is_best(loss, self._free - packed, spare[more:])


def _head(frame: Frame) -> Ranks:
    """The longest start of a sequence that leaves a sequence when cut off. It was tried before the whole.

    So the whole is not the first choice for a card in its head, nor for a wild card if the head has one to swap with.
    """
    form, _, _, ranks = frame
    shortest = form.parts[0].lengths[0]
    return ranks[:-shortest] if len(ranks) >= 2 * shortest else ()
