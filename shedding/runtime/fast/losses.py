"""The least that a split of some cards must lose, without asking which of several equal splits to make.

Each card has a worth. Leaving out a card loses its worth, if that is above zero; using it loses what is below zero.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping

from shedding.model.diagnostics import Span
from shedding.runtime.fast.packing import Packing
from shedding.runtime.state import State, spend

Core = tuple[int, int]  # a group's natural cards, packed, and how many wild cards complete it
Worths = tuple[int, ...]  # of some wild cards, highest first
_Try = tuple[int, int, int]  # a core, or some cards to leave out, and what its natural cards lose

_STEPS_PER_CORE, _STEPS_PER_VISIT, _STEPS_PER_CARD, _STEPS_PER_TRY = 10, 10, 2, 5
_CORES_PER_STEP = 1000  # A set of cores is one integer, and a longer one takes longer to work on.


def lost_by_using(worths: Iterable[int]) -> int:
    return -sum([worth for worth in worths if worth < 0])


def _bits(places: list[int]) -> int:
    """[0, 1, 9] gives 0b10_0000_0011."""
    octets = bytearray(max(places, default=0) // 8 + 1)
    for place in places:
        octets[place // 8] |= 1 << place % 8
    return int.from_bytes(octets, "little")


class Losses:
    """Branch and bound. Wild cards are alike but for their worth, so a core always takes the best of those left."""

    def __init__(
        self, state: State, span: Span, packing: Packing, worth: Mapping[int, int], cores: set[Core], wilds: int
    ) -> None:
        self._state, self._span = state, span
        spend(state, len(cores) * _STEPS_PER_CORE, span)
        self._all_wild = sorted(count for packed, count in cores if not packed)
        # The likeliest come first: those with the fewest wild cards, then the most worth.
        listed = [(count, packed, packing.unpacked(packed)) for packed, count in cores if packed]
        listed.sort(key=lambda each: (each[0], -sum(map(worth.__getitem__, each[2])), each[1]))
        self._cores = [(packed, count, lost_by_using(map(worth.__getitem__, cards))) for count, packed, cards in listed]

        # Bit i of each set below stands for core i. If cores 0 and 2 have one 5H and core 1 has two, then the sets for
        # 5H are [0b111, 0b010, 0]: the cores that need more than none, more than one and more than two.
        places = {card: [list[int]() for _ in range(copies + 1)] for card, copies in packing.copies.items()}
        for place, (_, _, cards) in enumerate(listed):
            for index, card in enumerate(cards):
                places[card][index - cards.index(card)].append(place)
        self._cards = [
            (packing.fields[card], packing.units[card], max(0, worth[card]), list(map(_bits, places[card])))
            for card in sorted(places, key=lambda card: (worth[card], card), reverse=True)
        ]
        # By the number of wild cards left. If just the first three cores need none, the first set is 0b111.
        counts = [count for count, _, _ in listed]
        self._affordable = [(1 << bisect_right(counts, spare)) - 1 for spare in range(wilds + 1)]

        size = 1 + len(listed) // _CORES_PER_STEP
        self._visit_steps = _STEPS_PER_VISIT + len(places) * _STEPS_PER_CARD * size + len(self._all_wild) + wilds
        self._try_steps = _STEPS_PER_TRY * size
        self._known: dict[tuple[int, Worths], tuple[int, bool]] = {}  # a floor for the loss, and whether it is exact

    def least(self, free: int, wilds: Worths, limit: int) -> int:
        """The least loss for the packed cards and the wild ones, if it is below `limit`. Otherwise `limit` or more."""
        floor, exact = self._known.get((free, wilds), (0, False))
        if exact or floor >= limit:
            return floor
        spend(self._state, self._visit_steps, self._span)
        estimate, tries = self._survey(free, wilds)
        floor, best = max(floor, estimate), limit
        if not free:
            best = min(best, sum([worth for worth in wilds if worth > 0]))
        for packed, count, loss in tries if floor < best else ():
            spend(self._state, self._try_steps, self._span)
            cost = loss + lost_by_using(wilds[:count]) if count and wilds[count - 1] < 0 else loss
            if cost < best:
                best = min(best, cost + self.least(free - packed, wilds[count:], best - cost))
                if best == floor:
                    break
        best = max(best, floor)
        self._known[free, wilds] = best, best < limit
        return best

    def _survey(self, free: int, wilds: Worths) -> tuple[int, Iterable[_Try]]:
        """A floor for the loss, and the ways to settle the card that has the fewest."""
        if not free:
            return 0, [(0, count, 0) for count in self._all_wild if count <= len(wilds)]
        impossible, held = 0, []
        for field, unit, loss, needing in self._cards:
            copies = (free & field) // unit
            impossible |= needing[copies]
            if copies:
                held.append((copies * unit, copies * loss, loss, needing[0]))
        possible, natural = self._affordable[len(wilds)] & ~impossible, self._affordable[0]
        dead = dead_loss = claimed = shortfall = 0
        spare, fewest, hardest = len(wilds), len(self._cores) + 1, (0, 0, 0)
        for packed, loss, loss_of_one, having in held:
            cores = possible & having
            if not cores:
                dead, dead_loss = dead + packed, dead_loss + loss
                continue
            # Cards that need a wild card, and share no core, need one each. The dearest cards get those that there are.
            if not cores & (natural | claimed):
                claimed |= cores
                spare -= 1
                if spare < 0:
                    shortfall += loss_of_one
            if cores.bit_count() < fewest:
                fewest, hardest = cores.bit_count(), (cores, packed, loss)
        return dead_loss + shortfall, [(dead, 0, dead_loss)] if dead else self._tries(*hardest)

    def _tries(self, cores: int, copies: int, loss: int) -> Iterator[_Try]:
        """Each of a card's cores, and then leaving out all its copies."""
        while cores:
            # The lowest bit: 0b0110 & -0b0110 is 0b0010, which stands for core 1.
            lowest = cores & -cores
            cores -= lowest
            yield self._cores[lowest.bit_length() - 1]
        yield copies, 0, loss
