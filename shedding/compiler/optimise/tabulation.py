"""Splitting a move's requirements into the few values that they read of the game, and a pure test of the cards.

The values are the move's context. The test's verdicts can then be kept in a table for each context.
"""

from collections.abc import Container, Hashable
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from shedding.analysis.cost import may_take_long
from shedding.analysis.failure import Fallibility
from shedding.analysis.live import Candidates
from shedding.compiler.optimise.folding import Folder
from shedding.ir import operations, typed
from shedding.ir.typed import Const, Expr, Local, ShapePart
from shedding.ir.types import FLAG, SHAPE
from shedding.ir.walking import applies, identity, locals_read, operands, reads_the_game, subexpressions, with_operands
from shedding.runtime.fast.holdings import fits_holdings

_MOST_CONTEXT = 12
_MOST_WHOLE_PACK_TABLES = 8  # Filling them is not paid for in steps, so a file may have only a few.


class TableKind(Enum):
    ONE_CARD = auto()
    HELD_READINGS = auto()  # It judges only the readings that a hand has.
    # These judge cards that nobody holds, so their tests must be unable to fail.
    PACK_GROUPS = auto()
    PACK_READINGS = auto()
    OUTLINES = auto()  # It judges a shape, a key rank and a count, for hands with thousands of readings.


class Tabulated(NamedTuple):
    kind: TableKind
    context: tuple[Expr, ...]
    key: tuple[Expr, ...]  # raw values that settle the context, and are quicker to read
    names: tuple[Local, ...]  # by which the tests know the context
    allows: Expr  # of the move's parameter
    leaf: Local
    could: Expr  # of the shape `leaf`: it holds whenever `allows` might for a reading of that shape
    settled: int = 0  # how many of the last tests before the loop the key settles, so that only a miss need make them


class _NotTabulable(Exception):
    pass


class Tabulator:
    def __init__(self, game: typed.CheckedGame, folder: Folder, failure: Fallibility) -> None:
        self._deck, self._folder, self._failure = game.deck, folder, failure
        self._wilds_vary = bool(game.wild_when)
        self._whole_pack_tables = 0
        self._reading_defines: dict[typed.Definition, bool] = {}
        # Of the move in hand:
        self._outer: set[Local] = set()
        self._hoisted: dict[Hashable, tuple[Expr, Local]] = {}

    def plan(self, candidates: Candidates) -> Tabulated | None:
        if [each.mode for each in candidates.parameters] != ["from"] or candidates.sizes:
            return None
        (parameter,), span = candidates.parameters, candidates.parameters[0].span
        if parameter.shape and self._failure.must_run(parameter.shape):
            return None
        test = self._folder.folded(typed.And(candidates.levels[1], type=FLAG, span=span))
        bound = {each.local for each in subexpressions(test) if isinstance(each, typed.Loop)}
        self._outer, self._hoisted = locals_read(test) - bound - {parameter.local}, {}
        try:
            allows = self._residue(test, frozenset([parameter.local]))
        except _NotTabulable:
            return None
        if len(self._hoisted) > _MOST_CONTEXT:
            return None
        context = tuple(expr for expr, _ in self._hoisted.values())
        names = tuple(name for _, name in self._hoisted.values())
        key = {identity(each): each for expr in context for each in self._raw_values(expr)}
        leaf = Local("", SHAPE)
        could: Expr = Const(True, type=FLAG, span=span)
        if not self._failure.must_run(allows):
            could = self._necessary(_with_shape(allows, parameter.local, leaf), parameter.local, True)
        kind, settled = self._kind(parameter, allows), 0
        if kind is TableKind.PACK_GROUPS:
            settled = len(list(takewhile(lambda test: self._is_settled(test, key), reversed(candidates.levels[0]))))
        return Tabulated(kind, context, tuple(key.values()), names, allows, leaf, could, settled)

    def _is_settled(self, test: Expr, key: Container[Hashable]) -> bool:
        """Whether the test comes out the same whenever the key does."""
        if any(isinstance(each, typed.LocalValue) for each in subexpressions(test)) or self._needs_its_guard(test):
            return False
        return all(identity(each) in key for each in self._raw_values(test))

    def _kind(self, parameter: typed.CheckedParameter, allows: Expr) -> TableKind:
        part = _only_part(parameter)
        if parameter.shape is None or (part and part.loose and part.most == 1 and not part.one_suit):
            return TableKind.ONE_CARD
        risky = self._failure.may_fail(allows) or self._failure.may_fail(parameter.shape)
        crowded = self._wilds_vary or (self._deck.has_copies and not fits_holdings(self._deck))
        if crowded and not risky and _reads_only_the_outline(allows, parameter.local):
            return TableKind.OUTLINES
        if risky or self._wilds_vary or self._whole_pack_tables >= _MOST_WHOLE_PACK_TABLES:
            return TableKind.HELD_READINGS
        self._whole_pack_tables += 1
        return (
            TableKind.PACK_GROUPS if part and part.is_group and fits_holdings(self._deck) else TableKind.PACK_READINGS
        )

    def _residue(self, expr: Expr, varying: frozenset[Local]) -> Expr:
        """The expression with a name in place of each part that reads the game, and not the cards."""
        if not any(map(self._reads, subexpressions(expr))):
            return expr
        if varying.isdisjoint(locals_read(expr)) and not _tests_a_shape(expr):
            if expr.type.item is not None or self._needs_its_guard(expr):
                raise _NotTabulable
            _, local = self._hoisted.setdefault(identity(expr), (expr, Local("", expr.type)))
            return typed.LocalValue(local, type=expr.type, span=expr.span)
        if self._reads(expr):
            raise _NotTabulable
        inside = varying | {expr.local} if isinstance(expr, typed.Loop) else varying
        return with_operands(expr, lambda operand: self._residue(operand, inside))

    def _needs_its_guard(self, expr: Expr) -> bool:
        """Whether it can fail or take long, so that it must stay behind whatever test comes before it."""
        return self._failure.may_fail(expr) or may_take_long(expr)

    def _reads(self, expr: Expr) -> bool:
        match expr:
            case typed.Me():
                return True
            case typed.LocalValue(local):
                return local in self._outer
            case typed.DefineCall(define):
                if define not in self._reading_defines:
                    self._reading_defines[define] = any(map(self._reads, subexpressions(define.value)))
                return self._reading_defines[define]
        return reads_the_game(expr)

    def _raw_values(self, expr: Expr) -> list[Expr]:
        match applies(expr, operations.COUNT, operations.IS_EMPTY, operations.KEY_RANK, operations.SHAPE_OF):
            case (typed.ZoneCards(zone) as cards,) if zone.holds:
                return [cards]
        inner = operands(expr)
        if self._reads(expr) or any(each.type.item is not None and not isinstance(each, Const) for each in inner):
            return [expr]
        return [raw for each in inner for raw in self._raw_values(each)]

    def _necessary(self, test: Expr, cards: Local, hopeful: bool) -> Expr:
        """The test with `hopeful` in place of each part that reads the cards, and its opposite under a `not`."""
        negation = applies(test, operations.NOT) is not None
        if negation or isinstance(test, typed.And | typed.Or):
            inside = not hopeful if negation else hopeful
            return self._folder.folded(with_operands(test, lambda each: self._necessary(each, cards, inside)))
        if cards in locals_read(test) or self._needs_its_guard(test):
            return Const(hopeful, type=FLAG, span=test.span)
        return test


def _only_part(parameter: typed.CheckedParameter) -> ShapePart | None:
    form = parameter.shape.form if parameter.shape else None
    while form and len(form.members) == 1 and form.condition is None:
        form = form.members[0]
    return form.parts[0] if form and len(form.parts) == 1 and not form.in_order else None


def _reads_only_the_outline(expr: Expr, cards: Local) -> bool:
    match applies(expr, operations.COUNT, operations.KEY_RANK, operations.SHAPE_OF):
        case (typed.LocalValue(),):
            return True
    if isinstance(expr, typed.LocalValue):
        return expr.local is not cards
    return all(_reads_only_the_outline(each, cards) for each in operands(expr))


def _tests_a_shape(expr: Expr) -> bool:
    """Such a test is left in place, since other tests are likely to read the same shape."""
    match [each for each in applies(expr, operations.NOT, operations.EQUAL) or () if not isinstance(each, Const)]:
        case [unknown]:
            return applies(unknown, operations.SHAPE_OF) is not None or _tests_a_shape(unknown)
    return False


def _with_shape(expr: Expr, cards: Local, leaf: Local) -> Expr:
    match expr:
        case typed.Apply(operations.SHAPE_OF, (typed.LocalValue(local),)) if local is cards:
            return typed.LocalValue(leaf, type=SHAPE, span=expr.span)
    return with_operands(expr, lambda operand: _with_shape(operand, cards, leaf))
