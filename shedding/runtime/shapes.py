"""Shapes: listing those in a hand, recognising them, and splitting a hand into them.

Recognising is listing restricted to all the cards, so the two cannot disagree.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

from shedding.model import limits
from shedding.model.cards import NONE, Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading, faces_of, joined, key_rank, reading, shape_of
from shedding.runtime.fast.pinned import PinnedFinder
from shedding.runtime.fast.splitting import Splitter
from shedding.runtime.fast.templates import Templates, can_use_templates
from shedding.runtime.finders import Finder, Readings
from shedding.runtime.forms import Form, Union, identity, is_group, leaves, too_many_moves
from shedding.runtime.state import FUEL, Cards, State, spend

_CACHED_MERGES = 20_000


def independent_forms(form: Form) -> list[Form]:
    """The members of a union, wherever each can be searched without regard to the others. Groups come first."""
    if not isinstance(form, Union) or form.first_only or form.condition is not None:
        return [form]
    if sum(len(leaves(member)) for member in form.members) > len(leaves(form)):
        return [form]
    forms = [each for member in form.members for each in independent_forms(member)]
    return sorted(forms, key=lambda each: not is_group(each))


class Shape:
    def __init__(
        self, form: Form, deck: Deck, any_suits: bool, span: Span, finder: Callable[[Form, bool], Finder]
    ) -> None:
        self._form, self._deck, self._any_suits, self._span, self._finder = form, deck, any_suits, span, finder
        self.leaves = leaves(form)
        self._merged: dict[tuple[Cards, Cards], Cards] = {}
        self._whole = Finder(form, deck, any_suits, span, whole=True)
        self._pinned = PinnedFinder(form, deck, any_suits, span)

    @cached_property
    def finders(self) -> tuple[Finder, ...]:
        return tuple(self._finder(each, self._any_suits) for each in independent_forms(self._form))

    @cached_property
    def templates(self) -> Templates | None:
        forms = independent_forms(self._form)
        usable = self._any_suits and can_use_templates(forms, self._deck)
        return Templates(forms, self._deck, self._span) if usable else None

    def within(
        self, state: State, cards: Cards, steps_each: int, finders: tuple[Finder, ...] | None = None
    ) -> Readings:
        """Every reading of some of the cards, paying for a loop over them."""
        found: Readings = ()
        for finder in self.finders if finders is None else finders:
            found += finder.within(state, cards)
        if len(found) > limits.LEGAL_MOVES:
            raise too_many_moves(self._span)
        spend(state, len(found) * steps_each, self._span)
        return found

    def readings(self, state: State, cards: Cards) -> Readings:
        """Each way to read all of the cards. Wild cards that already stand for something keep to it."""
        if isinstance(cards, Reading) and not self._deck.wild.isdisjoint(cards):
            return self._pinned.readings(state, identity(cards))
        found = self._whole.within(state, tuple(sorted(cards)))
        if found and self._deck.wild and isinstance(cards, Reading):
            wanted = identity(cards)
            return tuple(each for each in found if identity(each) == wanted)
        return found

    def merged(self, state: State, first: Cards, second: Cards) -> Cards:
        """Two readings as a zone that holds this shape would keep them together."""
        both = self._merged.get((first, second))
        if both is None:
            if len(self._merged) > _CACHED_MERGES:
                self._merged.clear()
            both = self._merged[first, second] = self.kept(state, joined(first, second), shape_of(first))
        return both

    def joins(self, state: State, first: Cards, second: Cards) -> bool:
        """Whether two readings make this shape together."""
        return shape_of(self.merged(state, first, second)) != NONE

    def is_ambiguous(self, cards: Reading) -> bool:
        """Whether the same cards and faces also form another shape, so that a move must say which it means."""
        return len(self.leaves) > 1 and len(self.readings([limits.LIST_STEPS] * (FUEL + 1), cards)) > 1

    def kept(self, state: State, cards: Cards, shape: int) -> Cards:
        """The cards as a zone that holds this shape keeps them: always a Reading, and of `shape` if they can be."""
        if not cards or shape_of(cards) in self.leaves:
            return cards
        found = self.readings(state, cards)
        if not found:
            faces = faces_of(cards)
            return reading(cards, faces, NONE, key_rank(self._deck.rank_of, faces))
        return found[0] if len(found) == 1 else min(found, key=lambda r: (r.faces != r[:], r.shape != shape))

    @cached_property
    def _splitter(self) -> Splitter:
        # Two groups of one rank need different suits, even where suits never matter.
        finders = tuple(self._finder(each, False) for each in independent_forms(self._form))
        return Splitter(finders, self._deck, self._span)

    def split(self, state: State, cards: Cards, points: Sequence[int]) -> tuple[tuple[Cards, ...], Cards]:
        """The groups of this shape that leave the fewest points, then the fewest cards; and what they leave."""
        return self._splitter.split(state, cards, points)
