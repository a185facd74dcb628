"""What running some statements may change, as far as the order of a round is concerned."""

from collections.abc import Iterable, Iterator

from shedding.compiler.expressions import Expressions
from shedding.ir import typed
from shedding.ir.typed import Body, Expr, Stmt, subexpressions

_STORED = ("var", "zone", "pile", "row", "row_cards")
_READS_THE_TURN = frozenset(["holder", "after", "before", "others", "can"])


def _is_mine(place: Expr) -> bool:
    return place.op in ("var", "zone") and [owner.op for owner in place.args] == ["me"]


class Reads:
    """The zones and variables that some conditions read."""

    def __init__(self, tests: Iterable[Expr]) -> None:
        self.stored: set[object] = set()
        self.beyond_me: set[object] = set()  # those read other than as the current player's own
        self.turn = False  # they read something that changes with the turn, though no statement names it
        self._note(tests, True, set())

    def _note(self, exprs: Iterable[Expr], mine: bool, seen: set[object]) -> None:
        for each in (part for expr in exprs for part in subexpressions(expr)):
            self.turn |= each.op in _READS_THE_TURN or (each.op == "var" and each.value.lasts == "turn")
            if each.op in _STORED:
                self.stored.add(each.value)
                self.beyond_me |= set() if mine and _is_mine(each) else {each.value}
            elif each.op == "call" and (call := (each.value, mine and each.args[0].op == "me")) not in seen:
                seen.add(call)
                self._note([each.value.value], call[1], seen)


class Effects:
    def __init__(self, expressions: Expressions, body: Body) -> None:
        self._expressions = expressions
        self.ops: set[str] = set()
        self.stored: set[object] = set()
        self.beyond_me: set[object] = set()  # those changed other than as the current player's own
        for statement in self._live(body, set()):
            op = statement.op
            self.ops.add(op)
            places = statement.args[:1] if op in ("assign", "shuffle", "cut") else statement.args[1:]
            for place in places if op in ("assign", "shuffle", "cut", "put", "deal", "deal each") else ():
                self.stored.add(place.value)
                self.beyond_me |= set() if _is_mine(place) else {place.value}
            if op in ("deal each", "rotate"):
                zone = statement.value[0] if op == "deal each" else statement.value
                self.stored.add(zone)
                self.beyond_me.add(zone)

    def _live(self, body: Body, seen: set[object]) -> Iterator[Stmt]:
        """Every statement that may run, those of actions and refills included."""
        for statement in body:
            yield statement
            inner = statement.body + statement.otherwise
            if statement.op == "if" and (test := self._expressions.prepared(statement.args[0])).op == "const":
                inner = statement.body if test.value else statement.otherwise
            elif statement.op == "do" and statement.value not in seen:
                seen.add(statement.value)
                inner = statement.value.body
            elif statement.op in ("deal", "deal each") and statement.args[1].value not in seen:
                zone: typed.CheckedZone = statement.args[1].value
                seen.add(zone)
                inner = zone.refill
                if zone.per_player:  # It is refilled for its owner, who may be anyone.
                    self.beyond_me |= Effects._all_places(inner)
            yield from self._live(inner, seen)

    @staticmethod
    def _all_places(body: Body) -> set[object]:
        return {each.value for each in typed.expressions_in(body) if each.op in _STORED}
