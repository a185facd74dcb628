"""What statements may change and what conditions read, as far as the order of a round is concerned."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import assert_never

from shedding.analysis.live import LiveRules
from shedding.ir import typed
from shedding.ir.properties import Reads
from shedding.ir.typed import Body, Expr, Statement
from shedding.ir.walking import holder_of, subexpressions, substatements

Holder = typed.CheckedZone | typed.Variable
_Access = typed.VariableValue | typed.Place | typed.RowPiles


class Course(Enum):
    """A way in which a statement steers the round."""

    PUTS_OUT = auto()
    ENDS_ROUND = auto()
    ASKS = auto()
    KEEPS_TURN = auto()
    ENDS_TURN = auto()
    TAKES_TURN = auto()
    GIVES_TURN = auto()
    SKIPS = auto()


class _Touched:
    def __init__(self) -> None:
        self.holders: set[Holder] = set()
        self.beyond_me: set[Holder] = set()  # those touched other than as the current player's own

    def _touch(self, access: _Access, mine: bool) -> None:
        """`mine` says that `me` there is the player whom this is about."""
        holder = holder_of(access)
        self.holders.add(holder)
        if isinstance(holder, typed.CheckedZone) and holder.owners:
            self.holders.add(holder.owners)
            self.beyond_me.add(holder.owners)
        if not (
            mine and isinstance(access, typed.VariableValue | typed.ZoneCards) and isinstance(access.owner, typed.Me)
        ):
            self.beyond_me.add(holder)


class Inputs(_Touched):
    """The zones and variables that some conditions read."""

    def __init__(self, live: LiveRules, tests: Sequence[Expr]) -> None:
        super().__init__()
        self.standing = False  # they read something that a move may change, besides zones and variables
        self.turn = False  # they read something that changes with the turn, though no statement names it
        self._seen: set[tuple[typed.Definition, bool]] = set()
        for test in tests:
            self._note(test, True)
        is_fixed = all(isinstance(test, typed.Const) for test in tests)
        for wild in () if is_fixed else live.wild_when:  # Any shape reads these.
            self._note(wild.value, False)

    def _note(self, root: Expr, mine: bool) -> None:
        for expr in subexpressions(root):
            if isinstance(expr, _Access):
                self._touch(expr, mine)
            reads = expr.operation.reads if isinstance(expr, typed.Apply) else None
            self.standing |= isinstance(expr, typed.CanMove) or reads in (Reads.TURN, Reads.WHO_IS_OUT)
            match expr:
                case typed.CanMove() | typed.VariableValue(typed.Variable(lasts="turn")):
                    self.turn = True
                case typed.Apply(operation) if operation.reads is Reads.TURN:
                    self.turn = True
                case typed.DefineCall(define, me):
                    call = define, mine and isinstance(me, typed.Me)
                    if call not in self._seen:
                        self._seen.add(call)
                        self._note(define.value, call[1])


class Effects(_Touched):
    """The zones and variables that some statements may change, through their actions and refills too."""

    def __init__(self, live: LiveRules, body: Body) -> None:
        super().__init__()
        self.course: set[Course] = set()
        self._refills = live.refills
        self._seen: set[object] = set()
        self._note(body, True)

    def _note(self, body: Body, mine: bool) -> None:
        for statement in substatements(body):
            self._note_one(statement, mine)

    def _once(self, owner: object, body: Body, mine: bool) -> None:
        if owner not in self._seen:
            self._seen.add(owner)
            self._note(body, mine)

    def _draw(self, source: typed.Stack, mine: bool) -> None:
        self._touch(source, mine)
        self._once(source.zone, self._refills[source.zone], False)  # It is refilled for its owner, who may be anyone.

    def _touch_every(self, zone: typed.CheckedZone) -> None:
        self.holders.add(zone)
        self.beyond_me.add(zone)

    def _note_one(self, statement: Statement, mine: bool) -> None:
        match statement:
            case typed.Store(place) | typed.Shuffle(place):
                self._touch(place, mine)
            case typed.RunAction(action):
                self._once(action, action.body, mine)
            case typed.PutCards(_, source, target):
                self._touch(source, mine)
                self._touch(target, mine)
            case typed.DealCards(_, source, target):
                self._draw(source, mine)
                self._touch(target, mine)
            case typed.DealRound(_, source, zone):
                self._draw(source, mine)
                self._touch_every(zone)
            case typed.Rotate(zone):
                self._touch_every(zone)
            case typed.Cut(stack, winner):
                self._touch(stack, mine)
                if winner is None:
                    self.course.add(Course.GIVES_TURN)
            case typed.RaiseAsk():
                self.course.add(Course.ASKS)
            case typed.KeepTurn():
                self.course.add(Course.KEEPS_TURN)
            case typed.EndTurn():
                self.course.add(Course.ENDS_TURN)
            case typed.TakeTurn():
                self.course.add(Course.TAKES_TURN)
            case typed.TurnTo():
                self.course.add(Course.GIVES_TURN)
            case typed.Skip():
                self.course.add(Course.SKIPS)
            case typed.Retire() | typed.Finish():
                self.course.add(Course.PUTS_OUT)
            case typed.EndRound() | typed.Redeal():
                self.course.add(Course.ENDS_ROUND)
            case typed.Reverse() | typed.TeamUp():
                pass  # Whatever reads the direction or the teams counts as reading the turn.
            case (
                typed.Bind()
                | typed.Roll()
                | typed.Branch()
                | typed.ForEach()
                | typed.RepeatWhile()
                | typed.ShowCards()
                | typed.Say()
            ):
                pass
            case _:
                assert_never(statement)
