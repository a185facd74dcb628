"""Shapes that remember what they have found, and that try only one choice of suits where suits never matter."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, cached_property

from shedding.model import limits
from shedding.model.cards import NONE, Cards, Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading, faces_of, joined, shape_of
from shedding.runtime.caches import Memo
from shedding.runtime.fast.finders import Finder, Readings
from shedding.runtime.fast.local_finders import best_finder
from shedding.runtime.fast.outlines import might_fit, stand_ins
from shedding.runtime.fast.pinned import PinnedFinder
from shedding.runtime.fast.splitting import Splitter
from shedding.runtime.fast.templates import Templates, can_use_templates
from shedding.runtime.forms import Form, alternatives, identity, too_many_moves
from shedding.runtime.shapes import Shape, independent_forms
from shedding.runtime.state import State, spend

_CACHED_MERGES = 20_000


class SharedFinders:
    """Shapes that share a member share what is remembered of it."""

    def __init__(self, deck: Deck, risky: Collection[Form], merges_shapes: bool = False) -> None:
        """The conditions of the `risky` forms can fail, and the quicker finders try cards that nobody holds."""
        self.deck, self._risky = deck, risky
        self.merges_shapes = merges_shapes  # as `OldBehaviour.MERGED_SHAPES` has it
        self._made: dict[tuple[Form, bool], Finder] = {}

    def of(self, form: Form, any_suits: bool, span: Span) -> Finder:
        if (form, any_suits) not in self._made:
            make = Finder if form in self._risky else best_finder
            self._made[form, any_suits] = make(form, self.deck, any_suits, span)
        return self._made[form, any_suits]


class QuickShape(Shape):
    def __init__(self, form: Form, finders: SharedFinders, any_suits: bool, span: Span) -> None:
        super().__init__(form, finders.deck, span)
        self._any_suits, self._shared = any_suits, finders
        self._merged: dict[tuple[Cards, Cards], Cards] = {}
        self._joins: dict[tuple[Cards, Cards], bool] = {}
        self._pack = Counter(finders.deck.pack)
        self._whole = Finder(form, finders.deck, any_suits, span, whole=True)
        self._pinned = PinnedFinder(form, finders.deck, False, span)
        self.stand_ins = cache(self._stand_ins)
        self._has_rivals = Memo(self._might_be_several, _CACHED_MERGES)
        self._might_be = Memo(self._might_be_one, _CACHED_MERGES)

    def _finders(self, any_suits: bool) -> tuple[Finder, ...]:
        return tuple(self._shared.of(each, any_suits, self._span) for each in independent_forms(self._form))

    @cached_property
    def finders(self) -> tuple[Finder, ...]:
        return self._finders(self._any_suits)

    @cached_property
    def templates(self) -> Templates | None:
        forms = independent_forms(self._form)
        usable = self._any_suits and can_use_templates(forms, self._deck, self._shared.merges_shapes)
        return Templates(forms, self._deck, self._span) if usable else None

    def _stand_ins(self, form: Form) -> list[Reading] | None:
        deck = self._deck
        natural = Counter(deck.rank_of[card] for card in deck.pack if card not in deck.wild)
        widest = max(natural.values(), default=0) + len(deck.pack) - natural.total()
        return stand_ins(form, len(deck.ranks), widest)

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

    def _of_all(self, state: State, cards: Cards) -> Readings:
        return self._whole.within(state, tuple(sorted(cards)))

    def _as_read(self, state: State, cards: Reading) -> Readings:
        if self._deck.wild.isdisjoint(cards):
            return super()._as_read(state, cards)
        return self._pinned.readings(state, identity(cards))

    def is_ambiguous(self, cards: Reading) -> bool:
        if len(self.leaves) < 2:
            return False
        faces, deck = cards.faces, self._deck
        one_suit = len(set(map(deck.suit_of.__getitem__, faces))) == 1
        return self._has_rivals[tuple(map(deck.rank_of.__getitem__, faces)), one_suit] and super().is_ambiguous(cards)

    def _might_be_one(self, key: tuple[tuple[int, ...], bool]) -> bool:
        return might_fit(self._form, *key)

    def _might_be_several(self, key: tuple[tuple[int, ...], bool]) -> bool:
        return len({each.shape for each in alternatives(self._form) if might_fit(each, *key)}) > 1

    def among(self, state: State, cards: Cards) -> Readings:
        if not Counter(cards) <= self._pack:  # A list can have cards that the pack has not.
            return super().among(state, cards)
        return self.within(state, cards, 1, self._in_all_suits)

    @cached_property
    def _in_all_suits(self) -> tuple[Finder, ...]:
        return self._finders(False)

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
        verdict = self._joins.get((first, second))
        if verdict is None:
            if len(self._joins) > _CACHED_MERGES:
                self._joins.clear()
            # Most cards do not fit most piles, and their ranks and suits show it without a search.
            faces, deck = faces_of(first) + faces_of(second), self._deck
            one_suit = len(set(map(deck.suit_of.__getitem__, faces))) == 1
            might = self._might_be[tuple(map(deck.rank_of.__getitem__, faces)), one_suit]
            verdict = self._joins[first, second] = might and shape_of(self.merged(state, first, second)) != NONE
        return verdict

    @cached_property
    def _splitter(self) -> Splitter:
        # Two groups of one rank need different suits, even where suits never matter.
        return Splitter(self._in_all_suits, self._deck, self._span)

    def split(self, state: State, cards: Cards, points: Sequence[int]) -> tuple[tuple[Cards, ...], Cards]:
        if len(set(cards)) < len(cards) and not Counter(cards) <= self._pack:
            return super().split(state, cards, points)  # A list can repeat a card more often than the pack does.
        return self._splitter.split(state, cards, points)
