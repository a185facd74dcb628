"""Requirements on cards, tabulated by the few values of the game that they read: the move's context.

`allows` takes the state, for its steps alone, then a candidate and the context. Compiled code finds a context's row
in `rows`, by a key of its own that determines the context, and calls the table only on a miss. A key of several values
is looked up one value at a time, which is quicker than making and comparing a tuple.
"""

from collections.abc import Callable
from typing import Any, Literal

from shedding.model.cards import Cards
from shedding.model.moves import Move
from shedding.model.readings import Reading
from shedding.runtime.fast.finders import Finder, Readings
from shedding.runtime.fast.holdings import Holdings
from shedding.runtime.fast.shapes import QuickShape
from shedding.runtime.shapes import Shape
from shedding.runtime.state import State

Context = tuple[Any, ...]
Moves = tuple[Move, ...]
_ByValue = list[Moves | None]
RankRow = list[tuple[int, _ByValue]]  # which byte of a hand's holdings to read, and any moves for each value
_CardRow = list[Moves | Literal[False] | None]
_CAPACITY = 200_000
_LEVEL_LOAD = 2  # A dictionary takes more room than an entry.


def _file(rows: dict[Any, Any], key: Context, row: object) -> int:
    """Returns the load that it adds."""
    *outer, last = key or ((),)
    load = 0
    for value in outer:
        load += _LEVEL_LOAD * (value not in rows)
        rows = rows.setdefault(value, {})
    load += last not in rows
    rows[last] = row
    return load


class CardTable:
    """For a move that takes one card. A row has each card's move, or None, or False if it has yet to be judged."""

    def __init__(self, rule: Any, allows: Callable[..., bool]) -> None:
        self._rule, self._allows = rule, allows
        self.rows: dict[Any, Any] = {}
        self._by_context: dict[Context, _CardRow] = {}
        self._size, self._load = len(rule.names.deck.faces), 0

    def moves(self, state: State, cards: Cards, context: Context, key: Context) -> Moves:
        if self._load + len(self._by_context) * self._size > _CAPACITY:
            self._load = 0
            self._by_context.clear()
            self.rows.clear()
        row = self._by_context.get(context) or self._by_context.setdefault(context, [False] * self._size)
        self._load += _file(self.rows, key, row)
        found: Moves = ()
        for card in cards:
            if (verdict := row[card]) is False:
                verdict = row[card] = self._verdict(state, card, context)
            found += verdict or ()
        return found

    def _verdict(self, state: State, card: int, context: Context) -> Moves | None:
        shape: Shape | None = self._rule.choices[0].shape
        values = shape.readings(state, (card,))[:1] if shape else (card,)
        return (self._rule.moves[values],) if values and self._allows(state, *values, *context) else None


class UnionTable:
    """For a shape of any forms. `could` says whether any reading of a shape might be allowed in a context."""

    def __init__(self, rule: Any, allows: Callable[..., bool], could: Callable[..., bool], shape: QuickShape) -> None:
        self._rule, self._allows, self._could, self._shape = rule, allows, could, shape
        self._rows: dict[Context, tuple[tuple[Finder, ...], dict[Reading, Move | None]]] = {}
        self._load = 0

    def moves(self, state: State, cards: Cards, context: Context) -> Moves:
        finders, verdicts = self._rows.get(context) or self._row(state, context)
        candidates = self._shape.within(state, cards, 1, finders)
        try:
            return tuple(filter(None, map(verdicts.__getitem__, candidates)))
        except KeyError:
            for each in candidates:
                if each not in verdicts:
                    verdicts[each] = self._rule.moves[(each,)] if self._allows(state, each, *context) else None
                    self._grow()
            return tuple(filter(None, map(verdicts.__getitem__, candidates)))

    def _grow(self) -> None:
        self._load += 2
        if self._load > _CAPACITY:
            self._rows, self._load = {}, 0

    def _row(self, state: State, context: Context) -> tuple[tuple[Finder, ...], dict[Reading, Move | None]]:
        finders = (
            f for f in self._shape.now(state).finders if any(self._could(state, leaf, *context) for leaf in f.leaves)
        )
        self._grow()
        return self._rows.setdefault(context, (tuple(finders), {}))


class RankTable:
    """For groups of one rank. It judges every group in the pack, so `allows` must be unable to fail."""

    def __init__(
        self, rule: Any, allows: Callable[..., bool], finder: Finder, holdings: Holdings, any_suits: bool
    ) -> None:
        self._rule, self._allows, self._finder, self._holdings = rule, allows, finder, holdings
        self._likeness: Callable[[Reading], object] = len if any_suits else tuple
        self.rows: dict[Any, Any] = {}
        self._by_context: dict[Context, RankRow] = {}
        self._by_allowed: dict[tuple[int, tuple[frozenset[object], ...]], _ByValue] = {}
        self._readings: dict[Cards, list[Readings]] = {}
        self._load = 0

    def row(self, state: State, context: Context, key: Context) -> RankRow:
        """It leaves out the bytes in which nothing is allowed."""
        self._make_room()
        row = self._by_context.get(context)
        if row is None:
            row = []
            for index, ranks in enumerate(self._holdings.ways):
                allowed = tuple([self._allowed(state, ways[-1], context) for ways in ranks])
                if any(allowed):
                    row.append((index, self._by_allowed.get((index, allowed)) or self._moves(state, index, allowed)))
            self._by_context[context] = row
        self._load += _file(self.rows, key, row) + len(row)
        return row

    def barred(self, key: Context) -> RankRow:
        """The row for a key under which the move cannot be made with any cards."""
        self._make_room()
        self._load += _file(self.rows, key, [])
        return []

    def _make_room(self) -> None:
        if self._load > _CAPACITY:
            self._load, self._by_context, self._by_allowed = 0, {}, {}
            self.rows.clear()

    def _allowed(self, state: State, whole_rank: Cards, context: Context) -> frozenset[object]:
        groups = self._finder.within(state, whole_rank)
        return frozenset([self._likeness(each) for each in groups if self._allows(state, each, *context)])

    def _moves(self, state: State, index: int, allowed: tuple[frozenset[object], ...]) -> _ByValue:
        table: list[Moves] = [()]
        for ways, wanted in zip(self._holdings.ways[index], allowed, strict=True):
            if wanted and ways[-1] not in self._readings:
                self._readings[ways[-1]] = [self._finder.within(state, cards) for cards in ways]
            own = [
                tuple([self._rule.moves[(each,)] for each in groups if self._likeness(each) in wanted])
                for groups in (self._readings[ways[-1]] if wanted else [()] * len(ways))
            ]
            table = [lower + higher for higher in own for lower in table]
        self._load += len(table)
        return self._by_allowed.setdefault((index, allowed), [moves or None for moves in table])
