"""Finding the readings of a form one rank, or one suit, at a time."""

from collections.abc import Callable
from itertools import groupby
from typing import cast

from attrs import evolve

from shedding.model import limits
from shedding.model.cards import Cards, Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading
from shedding.runtime.caches import Memo
from shedding.runtime.fast.bulk import BulkSearch, repeats_from
from shedding.runtime.fast.finders import CACHED_READINGS, Finder, Readings
from shedding.runtime.fast.packing import Packing
from shedding.runtime.forms import Form, Sum, Union, is_one_card, too_many_moves
from shedding.runtime.state import State, spend

_CARDS_PER_CHUNK = 8


class LocalFinder(Finder):
    """For a form that never spans two ranks, or two suits: each slice of a hand is looked up by itself."""

    def __init__(self, form: Form, deck: Deck, any_suits: bool, span: Span, slices: list[list[int]]) -> None:
        super().__init__(form, deck, any_suits, span)
        self.has_drafts = False  # Its readings are remembered, which is quicker still.
        packing = Packing(deck, deck.pack)
        self._units = packing.units
        self._last: tuple[Cards, Readings] = ((), ())
        self._packing, self._slices = packing, {card: tuple(cards) for cards in slices for card in cards}
        self._sequences: dict[Cards, list[tuple[int, Reading]]] = {}
        self._goes_by_slice = isinstance(form, Sum) and not form.parts[0].loose and repeats_from(form) > 0
        self._by_wilds = Memo(self._in_slice_with, 2 * CACHED_READINGS, lambda found: len(found[0]))
        by_slice = Memo(self._in_slice, 4 * CACHED_READINGS, len)
        # Small slices are looked up several at a time.
        chunks: list[list[list[int]]] = [[]]
        for cards in slices:
            if chunks[-1] and sum(map(len, chunks[-1])) + len(cards) > _CARDS_PER_CHUNK:
                chunks.append([])
            chunks[-1].append(cards)
        masks = [[packing.mask(cards) for cards in chunk] for chunk in chunks]
        self._chunks = [(sum(chunk), _combined(by_slice, chunk) if len(chunk) > 1 else by_slice) for chunk in masks]

    def _in_slice(self, packed: int) -> Readings:
        packing, form = self._packing, self.form
        if not (packed and isinstance(form, Sum) and form.parts[0].consecutive and not self._deck.wild):
            return self._search(packing.unpacked(packed))[0]
        # A suit has few sequences but thousands of subsets, so it is searched once and then sifted. Any bit that is
        # set names a card of the suit: the highest of 0b0110 is bit 2.
        whole = self._slices[packing.card_at[packed.bit_length() - 1]]
        if whole not in self._sequences:
            self._sequences[whole] = [(packing.packed(each), each) for each in self._search(whole)[0]]
        return packing.held(packed, self._sequences[whole])

    def within(self, state: State, cards: Cards) -> Readings:
        last, found = self._last
        if last is cards:
            return found
        if self._deck.wild and not self._deck.wild.isdisjoint(cards):
            return self._with_wilds(state, cards) if self._goes_by_slice else super().within(state, cards)
        units, packed, found = self._units, 0, ()
        for card in cards:
            packed += units[card]
        for mask, table in self._chunks:
            found += table[packed & mask]
        self._last = cards, found
        return found

    def _with_wilds(self, state: State, cards: Cards) -> Readings:
        """Wild cards serve every slice, even an empty one. A turn changes few slices, so the rest are remembered."""
        deck, part = self._deck, cast(Sum, self.form).parts[0]
        slice_of = deck.suit_of if part.one_suit else deck.rank_of
        held: dict[int, Cards] = {}
        wilds: Cards = ()
        for card in sorted(cards):
            if card in deck.wild:
                wilds += (card,)
            else:
                held[slice_of[card]] = (*held.get(slice_of[card], ()), card)
        found: list[Reading] = []
        for place in range(len(deck.suits)) if part.one_suit else part.track:
            naturals = held.get(place, ())
            if len(naturals) + len(wilds) >= part.fewest:
                readings, steps = self._by_wilds[place, naturals + wilds]
                spend(state, steps, self._span)
                found += readings
                if len(found) > limits.LEGAL_MOVES:
                    raise too_many_moves(self._span)
        return tuple(found)

    def _in_slice_with(self, key: tuple[int, Cards]) -> tuple[Readings, int]:
        (place, cards), form = key, cast(Sum, self.form)
        search = BulkSearch(self._deck, cards, self._any_suits, self._span)
        if form.parts[0].one_suit:
            search.suits_to_try = range(place, place + 1)
        else:
            form = evolve(form, parts=(evolve(form.parts[0], track=(place,)),))
        return self._shared(search.readings(form)), search.steps


def _combined(by_slice: Memo[int, Readings], masks: list[int]) -> Memo[int, Readings]:
    return Memo(lambda packed: sum([by_slice[packed & mask] for mask in masks], ()), 2 * CACHED_READINGS, len)


def best_finder(form: Form, deck: Deck, any_suits: bool, span: Span) -> Finder:
    slice_of: Callable[[int], int] | None = None
    if isinstance(form, Union) and is_one_card(form) and not any_suits:
        slice_of = deck.rank_of.__getitem__
    elif isinstance(form, Sum) and len(form.parts) == 1:
        part = form.parts[0]
        if part.one_suit:
            slice_of = deck.suit_of.__getitem__
        elif part.most == 1 if part.loose else part.lengths == range(1, 2) and not part.consecutive:
            slice_of = deck.rank_of.__getitem__
    if slice_of is None:
        return Finder(form, deck, any_suits, span)
    slices = [list(cards) for _, cards in groupby(sorted(deck.pack, key=slice_of), slice_of)]
    return LocalFinder(form, deck, any_suits, span, slices)
