"""Requirements on cards, tabulated by the few values of the game that they read: the move's context."""

from collections.abc import Callable, Iterable
from typing import Any

from shedding.model.moves import Move
from shedding.runtime.caches import Memo
from shedding.runtime.finders import Finder, LocalFinder, Readings
from shedding.runtime.readings import Reading
from shedding.runtime.shapes import Shape
from shedding.runtime.state import Cards, State

Context = tuple[Any, ...]
_CAPACITY = 100_000
_Sifted = dict[int, tuple[Move, ...]]


class Table:
    """The legal moves of one rule, by context and candidate. Compiled code reads `rows`, and calls `moves` on a miss.

    `allows` takes the state, for its steps alone, then a candidate's value and the context.
    """

    def __init__(
        self, rule: Any, allows: Callable[..., bool], candidates: Callable[[State, Cards], Iterable[Any]]
    ) -> None:
        self._rule, self._allows, self.candidates = rule, allows, candidates
        self.rows: dict[object, Callable[[Any], Any]] = {}
        self._verdicts: dict[Context, dict[Any, Any]] = {}
        self._load = 0

    def moves(self, state: State, cards: Cards, context: Context, key: object = None) -> tuple[Move, ...]:
        """`key` is whatever the caller will use to find this context in `rows`."""
        return self._legal(state, self.candidates(state, cards), context, key)

    def _legal(self, state: State, candidates: Iterable[Any], context: Context, key: object) -> tuple[Any, ...]:
        if self._load > _CAPACITY:
            self._load = 0
            self._verdicts.clear()
            self.rows.clear()
        verdicts = self._verdicts.setdefault(context, {})
        self._load += key not in self.rows
        self.rows[key] = verdicts.__getitem__
        for candidate in candidates:
            if candidate not in verdicts:
                verdicts[candidate] = self._verdict(state, candidate, context)
                self._load += 1
        return tuple(filter(None, map(verdicts.__getitem__, candidates)))

    def _verdict(self, state: State, candidate: Any, context: Context) -> Any:
        shape: Shape | None = self._rule.choices[0].shape
        if shape is not None and not isinstance(candidate, Reading):
            readings = shape.readings(state, (candidate,))
            if not readings:
                return None
            candidate = readings[0]
        return self._rule.moves[(candidate,)] if self._allows(state, candidate, *context) else None


class UnionTable(Table):
    """For a shape of several forms. `could` says whether any reading of a shape might be allowed in a context."""

    def __init__(self, rule: Any, allows: Callable[..., bool], could: Callable[..., bool], shape: Shape) -> None:
        super().__init__(rule, allows, lambda state, cards: shape.within(state, cards, 1))
        self._could, self._shape = could, shape
        self._finders: dict[Context, tuple[Finder, ...]] = {}

    def moves(self, state: State, cards: Cards, context: Context, key: object = None) -> tuple[Move, ...]:
        finders = self._finders.get(context)
        if finders is None:
            if len(self._finders) > _CAPACITY:
                self._finders.clear()
            finders = tuple(
                f for f in self._shape.finders if any(self._could(state, leaf, *context) for leaf in f.leaves)
            )
            self._finders[context] = finders
        candidates = self._shape.within(state, cards, 1, finders)
        try:
            return tuple(filter(None, map(self.rows[context], candidates)))
        except KeyError:
            return self._legal(state, candidates, context, context)


class RankTable:
    """For groups of one rank. A row lists only those chunks of the pack in which it allows something."""

    def __init__(self, rule: Any, allows: Callable[..., bool], finder: LocalFinder, any_suits: bool) -> None:
        self._rule, self._allows, self._finder = rule, allows, finder
        self._likeness: Callable[[Reading], object] = (lambda each: (each.rank, len(each))) if any_suits else tuple
        # Compiled code reads these, which are plain dictionaries because Python looks those up fastest.
        self.rows: dict[object, list[tuple[int, _Sifted]]] = {}
        self._rows: dict[Context, list[tuple[int, _Sifted, Memo[int, Readings], frozenset[object]]]] = {}
        self._sifted: dict[tuple[int, frozenset[object]], _Sifted] = {}
        self._load = 0

    def moves(self, state: State, packed: int, context: Context, key: object) -> tuple[Move, ...]:
        if self._load > _CAPACITY:
            self._load, self._rows, self._sifted = 0, {}, {}
            self.rows.clear()
        row = self._rows.get(context) or self._row(state, context)
        self.rows[key] = [entry[:2] for entry in row]
        self._load += 1
        found: tuple[Move, ...] = ()
        for mask, sifted, readings, allowed in row:
            if (held := packed & mask) not in sifted:
                sifted[held] = tuple([self._rule.moves[(r,)] for r in readings[held] if self._likeness(r) in allowed])
            found += sifted[held]
        return found

    def _row(self, state: State, context: Context) -> list[tuple[int, _Sifted, Memo[int, Readings], frozenset[object]]]:
        row = []
        for mask, readings in self._finder.chunks:
            everything = readings[self._finder.whole_pack & mask]
            if allowed := frozenset(self._likeness(each) for each in everything if self._allows(state, each, *context)):
                row.append((mask, self._sifted.setdefault((mask, allowed), {}), readings, allowed))
        self._rows[context] = row
        return row
