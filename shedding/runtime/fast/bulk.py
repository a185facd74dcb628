"""Finding what a plain search finds, in its order, without comparing each reading with those before it.

A reading's faces give its ranks and how many it has of each. Where those settle how the parts were filled, as they do
for most shapes, no two ways to fill them can be the same reading.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice, starmap
from typing import TypeVar

from shedding.model import limits
from shedding.model.cards import Cards
from shedding.model.readings import Reading, reading
from shedding.runtime.forms import READINGS_PER_TRY, Form, Sum, Union, find, is_one_card, leaves, too_many_moves
from shedding.runtime.search import Fill, Search

_LONGEST_TRACK = 64
_BATCH = 500
_NEVER = limits.LARGEST_NUMBER
_Item = TypeVar("_Item")
# A reading's cards, faces, shape and key rank. Thousands of these cost the garbage collector far less than readings.
Draft = tuple[Cards, Cards, int, int]


@lru_cache(maxsize=1024)
def _repeats_from(track: tuple[int, ...], consecutive: bool) -> int:
    """The fewest ranks that a part can choose in two ways, as A to K and 2 to A are."""
    if len(set(track)) == len(track):
        return _NEVER
    if not consecutive or len(track) > _LONGEST_TRACK:
        return 0
    for length in range(2, len(set(track)) + 1):
        stretches = {track[start : start + length] for start in range(len(track) - length + 1)}
        usable = [ranks for ranks in map(frozenset, stretches) if len(ranks) == length]
        if len(set(usable)) < len(usable):
            return length
    return _NEVER


def repeats_from(form: Sum) -> int:
    """No reading of fewer cards can be found twice."""
    parts = form.parts
    if any(part.loose for part in parts):
        return 0
    if any(a.widths[0] <= b.widths[-1] and b.widths[0] <= a.widths[-1] for a, b in combinations(parts, 2)):
        return 0
    lengths = [(_repeats_from(part.track, part.consecutive), part.lengths[-1]) for part in parts]
    return min([least for least, most in lengths if least <= most], default=_NEVER)


def can_draft(form: Form) -> bool:
    if isinstance(form, Union):
        return form.condition is None and _has_separate_members(form) and all(map(can_draft, form.members))
    return isinstance(form, Sum) and form.condition is None and repeats_from(form) == _NEVER


class BulkSearch(Search):
    def readings(self, form: Form) -> list[Reading]:
        """The same as `find`, for any number of the cards."""
        if can_draft(form):
            return list(starmap(reading, self.drafts(form)))
        if isinstance(form, Union) and not form.first_only and _has_separate_members(form):
            found: list[Reading] = []
            for member in form.members:
                self._gather(found, more := self.readings(member))
                self.spend(1 + len(more) // READINGS_PER_TRY)
            return [each for each in found if form.condition is None or form.condition(self.state, each)]
        if isinstance(form, Sum) and len(form.parts) == 1 and (least := repeats_from(form)):
            found, condition = [], form.condition
            for batch in self._batches(form):
                more = list(starmap(reading, batch))
                found += [each for each in more if condition(self.state, each, each)] if condition else more
                if len(found) > limits.LEGAL_MOVES or max(map(len, more), default=0) >= least:
                    break
            else:
                return found
        return find(form, self, None)

    def drafts(self, form: Form) -> list[Draft]:
        """Of a form that passes `can_draft`."""
        found: list[Draft] = []
        if isinstance(form, Sum):
            for batch in self._batches(form):
                self._gather(found, batch)
            return found
        assert isinstance(form, Union)
        # Readings that are alike have faces that add up alike, which is far quicker to test.
        totals: set[int] = set()
        earlier: set[object] = set()
        for member in form.members:
            more = self.drafts(member)
            self.spend(1 + len(more) // READINGS_PER_TRY)
            if earlier:
                more = [each for each in more if sum(each[1]) not in totals or _identity(each) not in earlier]
            if form.first_only and member is not form.members[-1]:
                totals.update([sum(each[1]) for each in more])
                earlier.update(map(_identity, more))
            self._gather(found, more)
        return found

    def _gather(self, found: list[_Item], more: list[_Item]) -> None:
        found += more
        if len(found) > limits.LEGAL_MOVES:
            raise too_many_moves(self.span)

    def _batches(self, form: Sum) -> Iterator[list[Draft]]:
        """Each way to fill the parts, a few at a time, so that a limit is met before much work is done."""
        shape, rank_of, others = form.shape, self.deck.rank_of, form.parts[1:]
        if sum(part.fewest for part in form.parts) > self.size:
            return
        fills = self._part(form.parts[0], range(1, self.size + 1), frozenset(), self._wilds)
        if not others:
            while batch := [(cards, faces, shape, key) for (cards, faces, _), key in islice(fills, _BATCH)]:
                self.spend(len(batch))
                yield batch
            return
        rests: dict[tuple[frozenset[int], Cards], list[tuple[Cards, Cards]]] = {}
        for (cards, faces, wilds), key in fills:
            taken = frozenset([rank_of[face] for face in faces])
            rest = rests.get((taken, wilds))
            self.spend(1 + len(rest or ()))
            if rest is None:
                rest = rests[taken, wilds] = [
                    (sum([part[0] for part in parts], ()), sum([part[1] for part in parts], ()))
                    for parts in self._sums(others, None, taken, wilds)
                ]
            yield [(cards + more, faces + more_faces, shape, key) for more, more_faces in rest]

    def _fill(self, ranks: tuple[int, ...], held: dict[int, Cards], suit: int, width: int, wilds: Cards) -> list[Fill]:
        if not wilds:
            return super()._fill(ranks, held, suit, width, wilds)
        fills: list[Fill] = [((), (), wilds)]
        short = [max(0, width - len(held.get(rank, ()))) for rank in ranks]
        needed = sum(short)
        for rank, lacking in zip(ranks, short, strict=True):
            needed -= lacking
            ways: dict[Cards, list[Fill]] = {}  # by the wild cards left
            tries = 0
            for _, _, spare in fills:
                if spare in ways:
                    tries += len(ways[spare])
                else:
                    every = self._ways_to_fill(rank, held.get(rank, ()), suit, width, spare)
                    ways[spare] = [way for way in every if len(way[2]) >= needed] if needed else every
            self.spend(tries)
            fills = [(cards + a, faces + b, left) for cards, faces, spare in fills for a, b, left in ways[spare]]
        return fills


def _has_separate_members(form: Union) -> bool:
    """Whether no member can repeat another's reading, or under `else` its own cards."""
    counts = [len(leaves(member)) for member in form.members]
    return not is_one_card(form) and sum(counts) == len(leaves(form)) and not (form.first_only and max(counts) > 1)


def _identity(draft: Draft) -> tuple[tuple[int, int], ...]:
    return tuple(sorted(zip(draft[0], draft[1], strict=True)))
