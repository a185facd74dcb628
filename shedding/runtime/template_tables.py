"""Requirements tabulated over templates, for shapes that span ranks where suits never matter."""

from collections.abc import Callable
from functools import partial
from itertools import repeat
from typing import Any

from shedding.model.moves import Move
from shedding.runtime.caches import Memo
from shedding.runtime.readings import Reading
from shedding.runtime.state import Cards, State
from shedding.runtime.tables import Context
from shedding.runtime.templates import Body, Needs, Step, Templates, suited

_MOST_ROWS, _MOST_SIFTERS, _SIFTED, _VERDICTS = 2_000, 2_000, 40_000, 200_000
_Row = list[tuple[int, int, Memo[int, tuple[Any, ...]], Step | None]]  # the step is given if its findings are bodies


class _UnsuitedMove(Move):
    """A move that is known by rank, and takes its suits from the hand when they are needed."""

    __slots__ = ("_hand", "_template")

    def __init__(self, rule: Any, template: Reading, hand: Cards) -> None:
        self._rule = rule
        self._template = template
        self._hand = hand
        self._wording = self._text = self._worth = None

    @property
    def _outline(self) -> tuple[Any, ...]:
        return (self._template,)

    @property
    def _values(self) -> tuple[Any, ...]:  # type: ignore[override]
        return (suited(self._template, self._hand, self._rule.names.deck),)


class TemplateTable:
    def __init__(
        self, rule: Any, allows: Callable[..., bool], could: Callable[..., bool], templates: Templates
    ) -> None:
        self._rules, self._allows, self._could, self._templates = repeat(rule), allows, could, templates
        self._unit, self._guards = templates.unit, templates.guards
        self._rows: dict[Context, tuple[_Row, dict[Body, Needs]]] = {}
        self._sifters = Memo(self._sifter, _MOST_SIFTERS)
        self._verdicts = 0

    def moves(self, state: State, cards: Cards, context: Context) -> tuple[Move, ...]:
        row, allowed = self._rows.get(context) or self._row(state, context)
        counts = sum(map(self._unit, cards))
        found: list[Reading] = []
        for bias, mask, table, step in row:
            if hit := table[(counts + bias) & mask]:
                if step is None:
                    found += hit
                elif step.may_repeat and len(hit) > 1:
                    found += self._sifted(state, context, self._templates.distinct(hit, counts))
                else:
                    self._complete(state, context, allowed, hit, counts, found)
        return tuple(map(_UnsuitedMove, self._rules, found, repeat(cards))) if found else ()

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
                self._verdicts += len(completions)
                if self._verdicts > _VERDICTS:
                    self._rows, self._verdicts = {}, 0
            for need, each in allowed[body]:
                if (held - need) & guards == guards:
                    found.append(each)

    def _row(self, state: State, context: Context) -> tuple[_Row, dict[Body, Needs]]:
        if len(self._rows) > _MOST_ROWS:
            self._rows = {}
        row: _Row = []
        for step in self._templates.steps:
            if self._could(state, step.shape, *context):
                kept = tuple(e for e in step.entries if step.has_bodies or self._allows(state, e[1], *context))
                if kept:
                    row.append((step.bias, step.mask, self._sifters[step, kept], step if step.has_bodies else None))
        return self._rows.setdefault(context, (row, {}))

    def _sifter(self, which: tuple[Step, tuple[tuple[int, Any], ...]]) -> Memo[int, tuple[Any, ...]]:
        return Memo(partial(which[0].fitting, list(which[1])), _SIFTED, len)
