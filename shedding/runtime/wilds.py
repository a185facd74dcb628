"""Wild cards that vary with `wild when`. A deck, and so each shape, is made for each set of them that comes up."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, cast

from shedding.model import limits
from shedding.model.cards import CardId, Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading
from shedding.runtime.caches import Memo
from shedding.runtime.forms import Form, has_order, leaves
from shedding.runtime.search import SearchState
from shedding.runtime.shapes import Shape
from shedding.runtime.state import FUEL, State, spend

_DECKS = 32
_POSITIONS = 2_000
_USES_PER_TEST = 32  # The answer is remembered, so each use pays only a share of what it cost.


class Wilds:
    def __init__(
        self, deck: Deck, test: Callable[[State, CardId], bool], slots: Sequence[int] | None, span: Span
    ) -> None:
        """`slots` are all that the test reads. With None, it is made afresh each time."""
        self._plain, self._test, self._slots, self._span = deck, test, slots, span
        self._decks = Memo(self._with_wild, _DECKS)
        self._known: dict[object, tuple[frozenset[CardId], int]] = {}

    def deck(self, state: State) -> Deck:
        if isinstance(state, SearchState):
            return state.deck
        if self._slots is None:
            wild, steps = self._tested(state)
        elif (known := self._known.get(key := tuple([state[slot] for slot in self._slots]))) is not None:
            wild, steps = known
        else:
            if len(self._known) > _POSITIONS:
                self._known.clear()
            wild, steps = self._known[key] = self._tested(state)
        spend(state, steps, self._span)
        return self._decks[wild]

    def deck_for(self, cards: Reading) -> Deck:
        """One in which these cards can be read as they are."""
        return self._decks[frozenset(card for card, face in zip(cards, cards.faces, strict=True) if card != face)]

    def _tested(self, state: State) -> tuple[frozenset[CardId], int]:
        scratch = list(state)
        scratch[FUEL] = limits.PLAY_STEPS
        wild = frozenset(card for card in dict.fromkeys(self._plain.pack) if self._test(scratch, card))
        return wild | self._plain.wild, 1 + (limits.PLAY_STEPS - scratch[FUEL]) // _USES_PER_TEST

    def _with_wild(self, wild: frozenset[CardId]) -> Deck:
        deck = copy(self._plain)
        deck.wild = wild
        return deck


class VaryingShape:
    """It stands for a Shape. Each method that takes a state is that of the shape for the state's wild cards."""

    def __init__(self, form: Form, wilds: Wilds, make: Callable[[Deck], Shape]) -> None:
        self.leaves, self.has_order = leaves(form), has_order(form)
        self._wilds, self._shapes = wilds, Memo(make, _DECKS)
        self._ambiguous = Memo(self._is_ambiguous, _POSITIONS)

    def now(self, state: State) -> Shape:
        return self._shapes[self._wilds.deck(state)]

    def is_ambiguous(self, cards: Reading) -> bool:
        return len(self.leaves) > 1 and self._ambiguous[cards]

    def _is_ambiguous(self, cards: Reading) -> bool:
        return self._shapes[self._wilds.deck_for(cards)].is_ambiguous(cards)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda state, *rest: getattr(self.now(state), name)(state, *rest)


def shape_of_game(form: Form, deck: Deck, wilds: Wilds | None, make: Callable[[Deck], Shape]) -> Shape:
    return make(deck) if wilds is None else cast(Shape, VaryingShape(form, wilds, make))
