"""Requirements tabulated by a reading's outline, for hands that have thousands of readings."""

from collections.abc import Callable
from typing import Any

from shedding.model.cards import NONE, Cards
from shedding.model.moves import Move
from shedding.model.readings import Reading, reading
from shedding.runtime.fast.bulk import Draft
from shedding.runtime.fast.finders import Finder
from shedding.runtime.fast.outlines import Outline
from shedding.runtime.fast.shapes import QuickShape
from shedding.runtime.fast.verdicts import Context, Moves
from shedding.runtime.forms import Form
from shedding.runtime.state import State

_CAPACITY = 200_000


class _DraftMove(Move):
    """A move whose reading is made only if it is wanted."""

    __slots__ = ("_draft",)
    _draft: Draft

    @property
    def _values(self) -> tuple[Any, ...]:  # type: ignore[override]
        return (reading(*self._draft),)


class OutlineTable:
    """For a test that cannot fail, and reads only the cards' `.shape`, `.rank` and `.count`.

    One verdict serves all the readings with an outline, and a form is searched only if some outline of it is allowed.
    """

    def __init__(self, rule: Any, allows: Callable[..., bool], shape: QuickShape) -> None:
        self._rule, self._allows, self._shape = rule, allows, shape
        self._rows: dict[Context, tuple[tuple[Finder, ...], dict[Outline, bool]]] = {}
        self._load = 0

    def moves(self, state: State, cards: Cards, context: Context) -> Moves:
        finders, verdicts = self._rows.get(context) or self._row(state, context)
        found: list[Move] = []
        rule, blank = self._rule, object.__new__
        for finder in finders:
            if finder.has_drafts:
                last: Draft = ((), (), NONE, NONE)
                for draft in finder.drafts(state, cards):
                    if draft[3] != last[3] or draft[2] != last[2] or len(draft[0]) != len(last[0]):
                        last, allowed = draft, self._verdict(state, context, verdicts, reading(*draft))
                    if allowed:  # Calling a constructor would take half as long again.
                        move = blank(_DraftMove)
                        move._rule, move._draft = rule, draft  # noqa: SLF001
                        move._wording = move._text = None  # noqa: SLF001
                        found.append(move)
            else:
                readings = finder.within(state, cards)
                found += [Move(rule, (each,)) for each in readings if self._verdict(state, context, verdicts, each)]
        return tuple(found)

    def _verdict(self, state: State, context: Context, verdicts: dict[Outline, bool], cards: Reading) -> bool:
        if (allowed := verdicts.get(outline := (cards.shape, cards.rank, len(cards)))) is None:
            allowed = verdicts[outline] = self._allows(state, cards, *context)
            self._load += 1
        return allowed

    def _row(self, state: State, context: Context) -> tuple[tuple[Finder, ...], dict[Outline, bool]]:
        shape = self._shape.now(state)

        def wanted(form: Form) -> bool:
            tried = shape.stand_ins(form)
            return tried is None or any(self._allows(state, each, *context) for each in tried)

        if self._load > _CAPACITY:
            self._rows, self._load = {}, 0
        self._load += 10
        finders = tuple(filter(None, [finder.narrowed(wanted) for finder in shape.finders]))
        return self._rows.setdefault(context, (finders, {}))
