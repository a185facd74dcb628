"""Recognising cards whose wild cards already stand for something, without trying all that they could stand for."""

from collections.abc import Iterator

from shedding.ir.typed import ShapePart
from shedding.model.cards import Cards, Deck
from shedding.model.diagnostics import Span
from shedding.runtime.caches import Memo
from shedding.runtime.fast.finders import Readings
from shedding.runtime.forms import Form, find, identity
from shedding.runtime.search import Fill, Filled, Search
from shedding.runtime.state import State, spend

_Identity = tuple[tuple[int, int], ...]
_CACHED_IDENTITIES = 20_000


class _PinnedSearch(Search):
    """A plain search, less the branches in which a card stands for something else."""

    def __init__(self, deck: Deck, wanted: _Identity, any_suits: bool, span: Span) -> None:
        super().__init__(deck, tuple([card for card, _ in wanted]), any_suits, span)
        self._wanted = frozenset(wanted)
        self._other_ranks = frozenset(range(len(deck.ranks))) - {deck.rank_of[face] for _, face in wanted}

    def _sums(
        self, parts: tuple[ShapePart, ...], size: int | None, taken: frozenset[int], wilds: Cards
    ) -> Iterator[tuple[Filled, ...]]:
        return super()._sums(parts, size, taken | self._other_ranks, wilds)

    def of_rank(self, rank: int, held: Cards, suit: int, width: int, wilds: Cards) -> Iterator[Fill]:
        for cards, faces, left in super().of_rank(rank, held, suit, width, wilds):
            if self._wanted.issuperset(zip(cards, faces, strict=True)):
                yield cards, faces, left


class PinnedFinder:
    """It is charged the search's steps even when it remembers the answer."""

    def __init__(self, form: Form, deck: Deck, any_suits: bool, span: Span) -> None:
        self._form, self._deck, self._any_suits, self._span = form, deck, any_suits, span
        self._found = Memo(self._search, _CACHED_IDENTITIES)

    def readings(self, state: State, wanted: _Identity) -> Readings:
        """Each reading that has just these cards, each standing for the face beside it."""
        readings, steps = self._found[wanted]
        spend(state, steps, self._span)
        return readings

    def _search(self, wanted: _Identity) -> tuple[Readings, int]:
        search = _PinnedSearch(self._deck, wanted, self._any_suits, self._span)
        return tuple([each for each in find(self._form, search, len(wanted)) if identity(each) == wanted]), search.steps
