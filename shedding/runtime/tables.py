"""Requirements on cards, tabulated by the few values of the game that they read: the move's context."""

from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Any

from shedding.model.moves import Move
from shedding.runtime.finders import Finder
from shedding.runtime.readings import Reading
from shedding.runtime.shapes import Shape
from shedding.runtime.state import Cards, State
from shedding.runtime.templates import Templates, suited

Context = tuple[Any, ...]
_CAPACITY = 100_000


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


class _UnsuitedMove(Move):
    """A move that is known by rank, and takes its suits from the hand when they are first needed."""

    __slots__ = ("_hand", "_template")

    def __init__(self, choice: tuple[Any, Reading], hand: Cards) -> None:
        self._rule, self._template = choice
        self._hand = hand
        self._wording = self._text = None

    @property
    def _values(self) -> tuple[Any, ...]:  # type: ignore[override]
        return (suited(self._template, self._hand, self._rule.names.deck),)


class TemplateTable(Table):
    def __init__(self, rule: Any, allows: Callable[..., bool], templates: Templates) -> None:
        super().__init__(rule, allows, lambda _, cards: templates.within(cards))
        self._within = templates.within

    def moves(self, state: State, cards: Cards, context: Context, key: object = None) -> tuple[Move, ...]:
        candidates = self._within(cards)
        try:
            return tuple(map(_UnsuitedMove, filter(None, map(self.rows[context], candidates)), repeat(cards)))
        except KeyError:
            return tuple(map(_UnsuitedMove, self._legal(state, candidates, context, context), repeat(cards)))

    def _verdict(self, state: State, candidate: Any, context: Context) -> Any:
        return (self._rule, candidate) if self._allows(state, candidate, *context) else None
