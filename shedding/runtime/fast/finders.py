"""Finding the readings of a form in a hand, remembering as much as possible between hands."""

from shedding.model.cards import Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading
from shedding.runtime.caches import Memo
from shedding.runtime.forms import Form, find, leaves
from shedding.runtime.search import Search
from shedding.runtime.state import Cards, State, spend

Readings = tuple[Reading, ...]
CACHED_READINGS = 20_000


class Finder:
    """The plain way: search each hand whole. It is charged the search's steps even when it remembers the answer."""

    def __init__(self, form: Form, deck: Deck, any_suits: bool, span: Span, whole: bool = False) -> None:
        self.form, self.leaves = form, leaves(form)
        self._deck, self._any_suits, self._span, self._whole = deck, any_suits, span, whole
        self._found: Memo[Cards, tuple[Readings, int]] = Memo(self._search, CACHED_READINGS, lambda f: len(f[0]))
        # One object for each reading, so that tables keyed by readings stay small.
        self._known: dict[object, Reading] = {}

    def within(self, state: State, cards: Cards) -> Readings:
        readings, steps = self._found[cards]
        spend(state, steps, self._span)
        return readings

    def _search(self, cards: Cards) -> tuple[Readings, int]:
        search = Search(self._deck, cards, self._any_suits, self._span)
        found = find(self.form, search, len(cards) if self._whole else None)
        if len(self._known) > CACHED_READINGS:
            self._known.clear()
        known = self._known.setdefault
        return tuple([known((each[:], each.faces, each.shape, each.rank), each) for each in found]), search.steps
