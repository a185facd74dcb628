"""Finding the readings of a form in a hand, remembering as much as possible between hands."""

from collections.abc import Callable

from attrs import evolve

from shedding.model.cards import Cards, Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading
from shedding.runtime.caches import Memo
from shedding.runtime.fast.bulk import BulkSearch, Draft, can_draft
from shedding.runtime.forms import Form, Union, find, is_one_card, leaves
from shedding.runtime.state import State, spend

Readings = tuple[Reading, ...]
CACHED_READINGS = 20_000
_MOST_TO_SHARE = 1_000  # So many from one hand would crowd the rest out, and few of them would come up again.


class Finder:
    """It searches each hand whole. It is charged the search's steps even when it remembers the answer."""

    def __init__(self, form: Form, deck: Deck, any_suits: bool, span: Span, whole: bool = False) -> None:
        self.form, self.leaves = form, leaves(form)
        self._deck, self._any_suits, self._span, self._whole = deck, any_suits, span, whole
        self._found: Memo[Cards, tuple[Readings, int]] = Memo(self._search, CACHED_READINGS, lambda f: len(f[0]))
        # One object for each reading, so that tables keyed by readings stay small.
        self._known: dict[object, Reading] = {}
        self.has_drafts = can_draft(form)
        self._drafted = Memo(self._draft, CACHED_READINGS, lambda found: len(found[0]))
        self._narrowed: dict[int, Finder] = {}

    def within(self, state: State, cards: Cards) -> Readings:
        readings, steps = self._found[cards]
        spend(state, steps, self._span)
        return readings

    def drafts(self, state: State, cards: Cards) -> list[Draft]:
        """The same as `within`, for a finder that `has_drafts`."""
        drafts, steps = self._drafted[cards]
        spend(state, steps, self._span)
        return drafts

    def _draft(self, cards: Cards) -> tuple[list[Draft], int]:
        search = BulkSearch(self._deck, cards, self._any_suits, self._span)
        return search.drafts(self.form), search.steps

    def narrowed(self, wanted: Callable[[Form], bool]) -> "Finder | None":
        """One that finds at least the readings of the `wanted` members, or None if none is wanted."""
        form = self.form
        if not (isinstance(form, Union) and form.first_only):
            return self if wanted(form) else None
        # Under `else`, a member's readings depend on those before it, but not on those after.
        count = max([place for place, member in enumerate(form.members, 1) if wanted(member)], default=0)
        if 0 < count < len(form.members) and count not in self._narrowed:
            fewer = evolve(form, members=form.members[:count])
            self._narrowed[count] = (
                self if is_one_card(fewer) else Finder(fewer, self._deck, self._any_suits, self._span)
            )
        return self._narrowed.get(count, self) if count else None

    def _search(self, cards: Cards) -> tuple[Readings, int]:
        search = BulkSearch(self._deck, cards, self._any_suits, self._span)
        found = find(self.form, search, len(cards)) if self._whole else search.readings(self.form)
        return self._shared(found), search.steps

    def _shared(self, found: list[Reading]) -> Readings:
        if len(found) > _MOST_TO_SHARE:
            return tuple(found)
        if len(self._known) > CACHED_READINGS:
            self._known.clear()
        known = self._known.setdefault
        return tuple([known((each[:], each.faces, each.shape, each.rank), each) for each in found])
