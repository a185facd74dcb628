"""Working out the test and text of one line of words."""

from collections.abc import Callable, Sequence
from typing import Any

from shedding.compiler.emit.fragments import Fragments
from shedding.ir import typed
from shedding.ir.typed import Expr, Local
from shedding.ir.types import CARD, CARDS, Type
from shedding.model.cards import NONE, Seat
from shedding.model.moves import Move
from shedding.model.sentences import UNSEEN_CARD, Value, english
from shedding.reference.values import Evaluator, Frame
from shedding.runtime.display import Names, Piece
from shedding.runtime.skeleton import Skeleton
from shedding.runtime.state import DECIDER, State

Worked = Callable[..., Any]  # It takes the state, the player, and a value for each name that the line is given.


class Listed(list[Any]):
    """A state at the start of a choice, whose moves have been listed already."""

    __slots__ = ("open",)

    def __init__(self, state: State, legal: Sequence[Move]) -> None:
        super().__init__(state)
        self.open = {move.name for move in legal}


class _CountingNames(Names):
    """Cards that went unseen are counted."""

    def piece(self, kind: Type) -> Piece:
        plain = super().piece(kind)

        def counted(value: Any) -> tuple[Value, str]:
            if not (isinstance(value, tuple) and NONE in value):
                return plain(value)
            unseen = UNSEEN_CARD if kind == CARD else self.typed(value, kind)
            return unseen, english(unseen)

        return counted if kind in (CARD, CARDS) else plain


class Speaker(Evaluator):
    def __init__(self, skeleton: Skeleton) -> None:
        super().__init__(skeleton)
        self._names = _CountingNames(skeleton.names.deck, list(skeleton.names.words("shape")))
        self._fragments = Fragments(skeleton, self._names, self._can)

    def value(self, expr: Expr, frame: Frame) -> Any:
        if isinstance(expr, typed.Phrase):
            values = [self.value(each, frame) for each in expr.pieces]
            return self._names.sentence(expr.template, tuple(each.type for each in expr.pieces), *values)
        if isinstance(expr, typed.CanMove):
            me = self.value(expr.me, frame)
            return any(self._can(move, frame.state, me) for move in expr.moves)
        return super().value(expr, frame)

    def interpreted(self, expr: Expr, names: Sequence[Local]) -> Worked:
        return lambda state, me, *values: self.value(expr, Frame(state, me, dict(zip(names, values, strict=True))))

    def compiled(self, expr: Expr, names: Sequence[Local]) -> Worked:
        return self._fragments.function(expr, names) or self.interpreted(expr, names)

    def _can(self, move: typed.CheckedMove, state: State, me: Seat) -> bool:
        if isinstance(state, Listed) and me == state[DECIDER] and not move.asked:
            return self.skeleton.labels[move] in state.open
        return bool(self.legal(move, Frame(state, me, {})))
