"""How each move of a menu is listed."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from shedding.analysis.failure import Fallibility
from shedding.analysis.live import Candidates, LiveMove
from shedding.compiler.optimise.tabulation import TableKind, Tabulated, Tabulator
from shedding.ir import typed
from shedding.ir.typed import Expr, Local
from shedding.ir.types import FLAG
from shedding.ir.walking import alike, subexpressions, with_operands


class ListingPlan(NamedTuple):
    candidates: Candidates
    table: Tabulated | None
    flag: Local | None  # to be set if the move is legal, for a later move's `can`

    @property
    def is_fixed(self) -> bool:
        """Whether it gives the same moves whenever it gives any."""
        sources, (_, *inner) = self.candidates.sources, self.candidates.levels
        return not any(inner) and all(isinstance(source, typed.Const) for source in sources)

    @property
    def guards(self) -> tuple[Expr, ...]:
        """The tests to make before any card is looked at, less those that its table sees to."""
        tests = self.candidates.levels[0]
        return tests[: len(tests) - self.table.settled] if self.table else tests

    @property
    def tallied(self) -> typed.Stack | None:
        """The cards whose holdings its table reads."""
        reads = self.table and self.table.kind is TableKind.PACK_GROUPS
        return cast(typed.Stack, self.candidates.sources[0]) if reads else None


def tallied_by_all(plans: Sequence[ListingPlan]) -> typed.Stack | None:
    """Where several tables read holdings, and all of the player's own zone, those are fetched once."""
    match [plan.tallied for plan in plans if plan.tallied]:
        case [typed.ZoneCards(_, typed.Me()) as first, *others] if others and all(alike(first, o) for o in others):
            return first
    return None


def listing_plans(
    moves: Sequence[LiveMove], on_turn: bool, tabulator: Tabulator, failure: Fallibility
) -> list[ListingPlan]:
    """An ask's moves have other requirements than `can` tests, so only a turn's can answer it."""
    tests = (test for move in moves for level in move.candidates.levels for test in level)
    asks = (each for test in tests for each in subexpressions(test) if isinstance(each, typed.CanMove))
    asked_about = {move for can in asks for move in can.moves} if on_turn else set()
    flags: dict[typed.CheckedMove, Local] = {}

    def reused(expr: Expr) -> Expr:
        if isinstance(expr, typed.CanMove) and isinstance(expr.me, typed.Me) and not failure.must_run(expr):
            known = [typed.LocalValue(flags[move], type=FLAG, span=expr.span) for move in expr.moves if move in flags]
            others = tuple(move for move in expr.moves if move not in flags)
            tests: list[Expr] = [*known, expr.replaced(moves=others)] if others or not known else [*known]
            return typed.Or(tuple(tests), type=FLAG, span=expr.span)
        return with_operands(expr, reused)

    plans = []
    for move in moves:
        candidates = move.candidates
        if flags:
            candidates = candidates._replace(levels=tuple(tuple(map(reused, level)) for level in candidates.levels))
        if move.move in asked_about:
            flags[move.move] = Local("", FLAG)
        plans.append(
            ListingPlan(candidates, None if candidates.never else tabulator.plan(candidates), flags.get(move.move))
        )
    return plans
