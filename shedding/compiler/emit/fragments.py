"""Single expressions compiled after their game, as a game's words are."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from shedding.analysis.cost import Costs
from shedding.analysis.failure import Fallibility
from shedding.analysis.live import LiveRules
from shedding.compiler.emit.expressions import ExpressionEmitter
from shedding.compiler.emit.writer import Writer
from shedding.compiler.optimise.folding import Folder
from shedding.ir import typed
from shedding.ir.properties import Reads
from shedding.ir.typed import Expr, Local
from shedding.ir.walking import expressions_reached
from shedding.model.cards import Seat
from shedding.model.errors import RulesError
from shedding.runtime.display import Names
from shedding.runtime.skeleton import Skeleton
from shedding.runtime.state import State

Can = Callable[[typed.CheckedMove, State, Seat], bool]


def never(*_: object) -> bool:
    """A test that the game's options rule out."""
    return False


class _CostsApartFromCan(Costs):
    def _own(self, expr: Expr) -> int:
        return 1 if isinstance(expr, typed.CanMove) else super()._own(expr)


def _needs_shapes(expr: Expr) -> bool:
    reads_wilds = isinstance(expr, typed.Apply) and expr.operation.reads is Reads.WILD
    return reads_wilds or isinstance(expr, typed.IsShape | typed.SplitInto)


class Fragments:
    """`names` makes the sentences. `can` answers for a move, and pays for its own steps."""

    def __init__(self, skeleton: Skeleton, names: Names, can: Can) -> None:
        game, deck = skeleton.game, skeleton.game.deck
        self._skeleton, self._can = skeleton, can
        self._folder, self._costs = Folder(game, Fallibility(game)), _CostsApartFromCan(LiveRules(game))
        self._provided = {"deck": deck, "rank_of": deck.rank_of, "suit_of": deck.suit_of}
        self._provided |= {"names": names, "points": skeleton.points}

    def function(self, expr: Expr, parameters: Sequence[Local]) -> Callable[..., Any] | None:
        """It takes the state, the player and a value for each parameter. None where only the interpreter will do."""
        writer = Writer()
        emitter = ExpressionEmitter(
            writer, self._skeleton, self._costs, lambda move: writer.constant(partial(self._can, move))
        )
        try:
            folded = self._folder.expr(expr)
            if isinstance(folded, typed.Const) and folded.value is False:
                return never
            if any(map(_needs_shapes, expressions_reached([folded]))):
                return None
            self._costs.of(folded)  # It refuses what could never run within the limit.
            names = ["s", "me", *map(writer.local, parameters)]
            name = writer.function("fragment", names, [f"return {emitter.code(folded)}"], expr.span)
            writer.namespace |= self._provided
            writer.run()
        except RulesError:
            return None
        compiled: Callable[..., Any] = writer.namespace[name]
        return compiled
