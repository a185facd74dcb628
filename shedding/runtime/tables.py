"""Requirements on cards, tabulated by the few values of the game that they read."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from shedding.model.moves import Move
from shedding.runtime.shapes import Shape
from shedding.runtime.state import Cards, State

Context = tuple[Any, ...]
_CAPACITY = 60_000


class _Row(NamedTuple):
    candidates: Callable[[State, Cards], Iterable[Any]]
    verdicts: dict[Any, Move | None]


class Table:
    """The legal moves of one rule that takes cards, by context and by candidate.

    `allows` takes the state, for its steps alone, then a candidate's value and the context. `could` says whether any
    reading of a shape might be allowed in a context, so that other shapes need not be searched for.
    """

    def __init__(
        self,
        allows: Callable[..., bool],
        could: Callable[..., bool],
        moves: dict[tuple[Any, ...], Move],
        shape: Shape | None,
        single_cards: Callable[[State, Cards], Iterable[int]] | None,
    ) -> None:
        self._allows, self._could, self._moves = allows, could, moves
        self._shape, self._single_cards = shape, single_cards
        self._rows: dict[Context, _Row] = {}
        self._load = 0

    def moves(self, state: State, cards: Cards, context: Context) -> list[Move]:
        find, verdicts = self._rows.get(context) or self._new_row(state, context)
        candidates = find(state, cards)
        try:
            return [*filter(None, map(verdicts.__getitem__, candidates))]
        except KeyError:
            for candidate in candidates:
                if candidate not in verdicts:
                    verdicts[candidate] = self._verdict(state, candidate, context)
            return [*filter(None, map(verdicts.__getitem__, candidates))]

    def _verdict(self, state: State, candidate: Any, context: Context) -> Move | None:
        self._grow()
        if self._shape is not None and self._single_cards is not None:
            readings = self._shape.readings(state, (candidate,))
            if not readings:
                return None
            candidate = readings[0]
        return self._moves[(candidate,)] if self._allows(state, candidate, *context) else None

    def _new_row(self, state: State, context: Context) -> _Row:
        self._grow()
        find: Callable[[State, Cards], Iterable[Any]] | None = self._single_cards
        if find is None:
            assert self._shape is not None
            finders = tuple(
                f for f in self._shape.finders if any(self._could(state, leaf, *context) for leaf in f.leaves)
            )
            several = partial(self._shape.within, steps_each=1, finders=finders)
            find = finders[0].within if len(finders) == 1 else several
        row = self._rows[context] = _Row(find, {})
        return row

    def _grow(self) -> None:
        self._load += 1
        if self._load > _CAPACITY:
            self._rows, self._load = {}, 0
