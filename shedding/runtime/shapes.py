"""Shapes: listing those in a hand, recognising them, and splitting a hand into them.

Recognising is listing restricted to all the cards, so the two cannot disagree.
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from attrs import frozen

from shedding.model import limits
from shedding.model.cards import Deck
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.runtime.caches import Memo
from shedding.runtime.readings import Reading, faces_of, reading, shape_of, with_faces
from shedding.runtime.search import Part, Search
from shedding.runtime.state import Cards, State, spend
from shedding.runtime.values import less

_CACHED_READINGS = 8_000


@frozen
class Sum:
    """Parts of different ranks. `condition` is given a state for its steps, the whole reading, then each part's."""

    shape: int
    parts: tuple[Part, ...]
    condition: Callable[..., bool] | None = None


@frozen
class Union:
    members: tuple["Sum | Union", ...]
    first_only: bool = False
    condition: Callable[..., bool] | None = None


def too_many_moves(span: Span) -> RulesError:
    message = f"This gives more than {limits.LEGAL_MOVES:,} choices in one position, which is the limit."
    return rules_error("limit", message, span, "Make the shape narrower, or take the cards over several moves.")


def _identity(cards: Reading) -> tuple[tuple[int, int], ...]:
    return tuple(sorted(zip(cards, cards.faces, strict=True)))


class _Found(NamedTuple):
    """A search's answer with its cost, which is charged even when it comes from a cache so that limits are exact."""

    readings: tuple[Reading, ...]
    steps: int


def _weight(found: _Found) -> int:
    return len(found.readings)


class Shape:
    def __init__(self, form: Sum | Union, deck: Deck, any_suits: bool, span: Span) -> None:
        self._form, self._deck, self._any_suits, self._span = form, deck, any_suits, span
        self.leaves = _leaves(form)  # the shapes that its readings can have
        self._within: Memo[Cards, _Found] = Memo(lambda cards: self._listed(cards, None), _CACHED_READINGS, _weight)
        self._whole: Memo[Cards, _Found] = Memo(
            lambda cards: self._listed(cards, len(cards)), _CACHED_READINGS, _weight
        )
        # One object for each reading, so that the move made of it is built once.
        self._interned: Memo[tuple[Cards, Cards, int, int, bool], Reading] = Memo(_made, _CACHED_READINGS)

    def within(self, state: State, cards: Cards, steps_each: int) -> tuple[Reading, ...]:
        """Every reading of some of the cards, paying for a loop over them."""
        readings, steps = self._within[cards]
        spend(state, steps + len(readings) * steps_each, self._span)
        return readings

    def readings(self, state: State, cards: Cards) -> tuple[Reading, ...]:
        """Each way to read all of the cards. Wild cards that already stand for something keep to it."""
        found, steps = self._whole[tuple(sorted(cards))]
        spend(state, steps, self._span)
        if found and self._deck.wild and isinstance(cards, Reading):
            wanted = _identity(cards)
            return tuple(each for each in found if _identity(each) == wanted)
        return found

    def kept(self, state: State, cards: Cards, shape: int) -> Cards:
        """The cards as a zone that holds this shape keeps them: still read as `shape`, if they can be."""
        if not cards or shape_of(cards) in self.leaves:
            return cards
        found = self.readings(state, cards)
        if not found:
            return with_faces(tuple(cards), faces_of(cards))
        return min(found, key=lambda each: (each.faces != tuple(each), each.shape != shape))

    def split(self, state: State, cards: Cards, points: tuple[int, ...]) -> tuple[tuple[Cards, ...], Cards]:
        """The groups of this shape that leave the fewest points, then the fewest cards; and what they leave."""
        search = Search(self._deck, cards, False, self._span)
        by_lowest: dict[int, list[Reading]] = {}
        for group in self._find(self._form, search, None):
            by_lowest.setdefault(min(group), []).append(group)
        best: dict[Cards, tuple[int, int, tuple[Cards, ...], Cards]] = {(): (0, 0, (), ())}

        def solve(rest: Cards) -> tuple[int, int, tuple[Cards, ...], Cards]:
            if rest not in best:
                cost, count, groups, left = solve(rest[1:])
                answer = (cost + points[rest[0]], count + 1, groups, (rest[0], *left))
                search.spend(1 + len(by_lowest.get(rest[0], ())))
                for group in by_lowest.get(rest[0], ()):
                    others = less(rest, group)
                    if len(others) == len(rest) - len(group):
                        cost, count, groups, left = solve(others)
                        if (cost, count) < answer[:2]:
                            answer = (cost, count, (group, *groups), left)
                best[rest] = answer
            return best[rest]

        answer = solve(tuple(sorted(cards)))[2:]
        spend(state, search.steps, self._span)
        return answer

    def _listed(self, cards: Cards, size: int | None) -> _Found:
        search = Search(self._deck, cards, self._any_suits, self._span)
        found = self._find(self._form, search, size)
        counts = Counter(map(_identity, found) if len(self.leaves) > 1 else ())
        keys = ((tuple(r), r.faces, r.shape, r.rank, bool(counts) and counts[_identity(r)] > 1) for r in found)
        return _Found(tuple(map(self._interned.__getitem__, keys)), search.steps)

    def _find(self, form: Sum | Union, search: Search, size: int | None) -> list[Reading]:
        found: dict[object, Reading] = {}
        if isinstance(form, Union):
            for member in form.members:
                members = self._find(member, search, size)
                search.spend(1 + len(members))
                for each in members:
                    found.setdefault((_identity(each), form.first_only or each.shape), each)
                if len(found) > limits.LEGAL_MOVES:
                    raise too_many_moves(self._span)
            return [each for each in found.values() if form.condition is None or form.condition(search.state, each)]
        if sum(part.fewest for part in form.parts) > search.size:
            return []
        for parts in search.sums(form.parts, size):
            cards, faces, key = parts[0]
            for more, more_faces, _ in parts[1:]:
                cards, faces = cards + more, faces + more_faces
            whole = reading(cards, faces, form.shape, key)
            if form.condition is None or form.condition(
                search.state, whole, *[reading(part, part_faces, form.shape, rank) for part, part_faces, rank in parts]
            ):
                # Cards that fit one shape in two ways are read with the higher key rank.
                identity = _identity(whole)
                if identity not in found or key > found[identity].rank:
                    found[identity] = whole
                if len(found) > limits.LEGAL_MOVES:
                    raise too_many_moves(self._span)
        return list(found.values())


def _leaves(form: Sum | Union) -> frozenset[int]:
    if isinstance(form, Sum):
        return frozenset([form.shape])
    return frozenset().union(*map(_leaves, form.members))


def _made(key: tuple[Cards, Cards, int, int, bool]) -> Reading:
    made = reading(*key[:4])
    made.ambiguous = key[4]
    return made
