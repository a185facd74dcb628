"""Requirements tabulated over templates, for shapes that span ranks where suits never matter."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import Any

from shedding.model.cards import Cards
from shedding.model.moves import Move
from shedding.model.readings import Reading
from shedding.runtime.fast.templates import WIDTHS, Body, Needs, Step, Templates, suited
from shedding.runtime.fast.verdicts import Context, Moves, RankRow, RankTable
from shedding.runtime.forms import Sum
from shedding.runtime.state import DECIDER, State

_CAPACITY = 400_000
_Entries = tuple[tuple[int, Any], ...]
# A step's bias and mask, what it has found by key, the step if those are bodies, and what it may find.
_Lookup = tuple[int, int, dict[int, tuple[Any, ...]], Step | None, Callable[[int], tuple[Any, ...]]]
# For each of WIDTHS: the groups of one rank, the other steps, and the completions that are allowed.
_Row = list[tuple[RankRow, list[_Lookup], dict[Body, Needs]]]


class _UnsuitedMove(Move):
    """A move that is known by rank, and takes its suits from the hand when they are needed."""

    __slots__ = ("_hand", "_template")
    _hand: Cards
    _template: Reading

    @property
    def _outline(self) -> tuple[Any, ...]:
        return (self._template,)

    @property
    def _values(self) -> tuple[Any, ...]:  # type: ignore[override]
        return (suited(self._template, self._hand, self._rule.names.deck),)


class TemplateTable:
    """It judges every template in the pack, so `allows` must be unable to fail."""

    def __init__(
        self,
        rule: Any,
        allows: Callable[..., bool],
        could: Callable[..., bool],
        templates: Templates,
        groups: list[tuple[Sum, RankTable]],
    ) -> None:
        self._rule, self._allows, self._could, self._templates = rule, allows, could, templates
        self._groups, self._recent, self._guards = groups, templates.recent, templates.guards
        self._rows: dict[Context, _Row] = {}
        self._lookups: dict[tuple[Step, _Entries], _Lookup] = {}
        self._load = 0

    def moves(self, state: State, cards: Cards, context: Context) -> Moves:
        known, held, counts, width = self._recent[state[DECIDER]]
        if known is not cards:
            _, held, counts, width = self._templates.look_at(cards, state[DECIDER])
        groups, lookups, allowed = (self._rows.get(context) or self._row(state, context))[width]
        moves: Moves = ()
        for index, by_holding in groups:
            if (some := by_holding[held[index]]) is not None:
                moves += some
        found: list[Reading] = []
        for bias, mask, table, step, fitting in lookups:
            try:
                hit = table[(counts + bias) & mask]
            except KeyError:
                hit = table[(counts + bias) & mask] = fitting((counts + bias) & mask)
                self._grow(3 + len(hit) // 8)
            if not hit:
                continue
            if step is None:
                found += hit
            elif step.may_repeat and len(hit) > 1:
                found += self._sifted(state, context, self._templates.distinct(hit, counts))
            else:
                self._complete(state, context, allowed, hit, counts, found)
        if not found:
            return moves
        every, rule, blank = [*moves], self._rule, object.__new__
        for template in found:  # Calling a constructor would take half as long again.
            move = blank(_UnsuitedMove)
            move._rule, move._template, move._hand = rule, template, cards
            move._wording = move._text = None
            every.append(move)
        return tuple(every)

    def _grow(self, amount: int) -> None:
        self._load += amount
        if self._load > _CAPACITY:
            self._rows, self._lookups, self._load = {}, {}, 0

    def _sifted(self, state: State, context: Context, templates: list[Reading]) -> list[Reading]:
        return [each for each in templates if self._allows(state, each, *context)]

    def _complete(
        self, state: State, context: Context, allowed: dict[Body, Needs], bodies: Any, counts: int, found: list[Reading]
    ) -> None:
        guards = self._guards
        held = counts | guards
        for body in bodies:
            if body not in allowed:
                completions = self._templates.completions(body)
                allowed[body] = [entry for entry in completions if self._allows(state, entry[1], *context)]
                self._grow(len(allowed[body]))
            for need, each in allowed[body]:
                if (held - need) & guards == guards:
                    found.append(each)

    def _row(self, state: State, context: Context) -> _Row:
        allowed: dict[Body, Needs] = {}
        row: _Row = [([], [], allowed) for _ in WIDTHS]
        for form, table in self._groups:
            if self._could(state, form.shape, *context):
                for groups, _, _ in row[bisect_left(WIDTHS, form.parts[0].fewest) :]:
                    groups += table.row(state, context, context)
        for step in self._templates.steps:
            if not self._could(state, step.shape, *context):
                continue
            if kept := tuple(e for e in step.entries if step.has_bodies or self._allows(state, e[1], *context)):
                new: _Lookup = (
                    step.bias,
                    step.mask,
                    {},
                    step if step.has_bodies else None,
                    partial(step.fitting, kept),
                )
                for _, lookups, _ in row[bisect_left(WIDTHS, step.width or 1) :]:
                    lookups.append(self._lookups.setdefault((step, kept), new))
        self._grow(100)
        return self._rows.setdefault(context, row)
