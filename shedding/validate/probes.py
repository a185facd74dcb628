"""Tests that look at a game from outside: the conditions of examples and properties.

They may read hidden cards, and have names and functions that rules lack. The reference interpreter works them out.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from typing import Any, NamedTuple, cast

from shedding.analysis.reasons import reasons
from shedding.engine.internals import is_match_over, listed, listing_copy, prompts_at, working_copy
from shedding.ir import operations, typed, types
from shedding.ir.typed import Expr, Local
from shedding.ir.walking import locals_read
from shedding.language.checking.conversions import applied, const
from shedding.language.checking.expressions import check, infer
from shedding.language.checking.names import moves_named
from shedding.language.checking.scope import AlreadyReported, Declarations, Scope, TestFunction
from shedding.language.checking.statements import place
from shedding.language.linking.linked import Linked
from shedding.language.syntax import tree
from shedding.model import limits
from shedding.model.cards import NONE, Seat
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import listing, quoted
from shedding.reference.values import Evaluator, Frame, Names
from shedding.runtime.program import Program
from shedding.runtime.skeleton import Skeleton
from shedding.runtime.state import DECIDER, FUEL, RESULT, State
from shedding.validate.looking import asked, in_sight


class Vantage(NamedTuple):
    """What a test looks at."""

    program: Program
    state: State
    me: Seat
    before: State | None = None  # as it was before the last move
    said: tuple[str, ...] = ()

    @property
    def is_over(self) -> bool:
        return bool(self.state[DECIDER] == NONE)

    def outcome(self, name: str, otherwise: object) -> Any:
        return getattr(self.state[RESULT], name, otherwise)


_TEXTS = types.list_of(types.TEXT)
_FACTS: dict[str, tuple[types.Type, Callable[[Vantage], object]]] = {
    "to_move": (types.PLAYER, lambda vantage: vantage.state[DECIDER]),
    "over": (types.FLAG, lambda vantage: vantage.is_over),
    "reason": (types.TEXT, lambda vantage: vantage.outcome("reason", "")),
    "said": (_TEXTS, lambda vantage: vantage.said),
    "legal": (_TEXTS, lambda vantage: tuple(map(str, listed(vantage.program, working_copy(vantage.state), False)))),
    "places": (types.NUMBERS, lambda vantage: vantage.outcome("places", ())),
    "scores": (types.NUMBERS, lambda vantage: vantage.outcome("scores", ())),
    "score": (types.NUMBER, lambda vantage: vantage.outcome("scores", (0,) * limits.PLAYERS)[vantage.me]),
    "asked": (_TEXTS, lambda vantage: asked(vantage.program, vantage.state)),
    "prompts": (_TEXTS, lambda vantage: prompts_at(vantage.program, vantage.state)),
    "match_over": (types.FLAG, lambda vantage: is_match_over(vantage.program, vantage.state)),
}
# A stored file may have its own use for the others.
_FIRST_FACTS = ("to_move", "over", "reason", "said", "legal", "places", "scores")


class _Earlier(typed.Expression):
    """`was(VALUE)`"""

    value: Expr


class _Visible(typed.Expression):
    """`seen(ZONE, PLAYER)`"""

    stack: typed.Stack
    viewer: Expr


def _was(call: tree.Call, scope: Scope, hint: types.Type | None) -> Expr:
    if scope.move is None or len(call.arguments) != 1:
        raise rules_error("misplaced", "`was(VALUE)` looks back over a move, so it needs `after MOVE`.", call.span)
    value = infer(call.arguments[0], scope, hint)
    return cast(Expr, _Earlier(value, type=value.type, span=call.span))


def _seen(call: tree.Call, scope: Scope, _: types.Type | None) -> Expr:
    stack = place(call.arguments[0], scope) if len(call.arguments) == 2 else None
    if not isinstance(stack, typed.Stack):
        raise rules_error("wrong-arguments", "Write this as `seen(ZONE, PLAYER)`.", call.span)
    return cast(Expr, _Visible(stack, check(call.arguments[1], scope, types.PLAYER), type=types.CARDS, span=call.span))


def _choices(call: tree.Call, scope: Scope, _: types.Type | None) -> Expr:
    names = tuple(move.name.rpartition(".")[2] for move in moves_named(call.arguments, scope))
    legal = infer(tree.Name("legal", span=call.span), scope)
    return applied(operations.COUNT_NAMED, call.span, legal, const(_TEXTS, names, call.span))


_FUNCTIONS: Mapping[str, TestFunction] = {"was": _was, "seen": _seen, "choices": _choices}


class Probe:
    """A checked condition. Making one raises a RulesError for a fault in its names or types."""

    def __init__(
        self,
        declared: Declarations,
        linked: Linked,
        node: tree.Node,
        *,
        message: tree.Node | None = None,
        after: typed.CheckedMove | None = None,
        without: Sequence[str] = (),
    ) -> None:
        scope = Scope(declared.for_probes(_FUNCTIONS))
        names = (name for name in _FACTS if name not in without and not _is_taken(name, node, declared, linked))
        facts = {scope.bind(name, _FACTS[name][0]): _FACTS[name][1] for name in names}
        scope.move, chosen = after, [each.local for each in after.parameters if each.source] if after else []
        scope.locals |= {local.name: local for local in chosen}
        try:
            self.test = check(node, scope, types.FLAG)
            self._message = infer(message, scope) if message else None
        except AlreadyReported:
            raise RulesError(*scope.declared.errors.values()) from None
        read = locals_read(self.test) | (locals_read(self._message) if self._message else set())
        self.reads = {local.name for local in read & facts.keys()}
        self.steps = 0  # spent so far
        self._chosen: list[Local] = chosen
        self._evaluator = _ProbeEvaluator(Skeleton(scope.game))
        self._evaluator.facts = [(local, fact) for local, fact in facts.items() if local in read]

    def broken(self, vantage: Vantage, arguments: Sequence[object] = ()) -> tuple[Expr, str] | None:
        """The first part of the condition that does not hold, and the values that show why."""
        frame = self._frame(vantage, arguments)
        for part in self.test.tests if isinstance(self.test, typed.And) else (self.test,):
            if not self._evaluator.value(part, frame):
                return part, self._found(part, frame)
        self.steps += limits.LIST_STEPS - frame.state[FUEL]
        return None

    def message(self, vantage: Vantage, arguments: Sequence[object]) -> str:
        return self._evaluator.value(self._message, self._frame(vantage, arguments)) if self._message else ""

    def _frame(self, vantage: Vantage, arguments: Sequence[object]) -> Frame:
        names: Names = {local: fact(vantage) for local, fact in self._evaluator.facts}
        names.update(zip(self._chosen, arguments, strict=False))
        self._evaluator.vantage = vantage
        return Frame(listing_copy(vantage.state), vantage.me, names)

    def _found(self, part: Expr, frame: Frame) -> str:
        evaluator, phrase, found = self._evaluator, self._evaluator.skeleton.names.phrase, {}
        if isinstance(part, typed.Quantified) and part.every:
            frames = (frame.knowing(part.local, item) for item in evaluator.value(part.items, frame))
            frame = next(each for each in frames if not evaluator.value(part.test, each))
            found[part.local.name] = phrase(frame.names[part.local], part.local.type)
            part = part.test
        for each in reasons(part):
            try:
                found[each.span.text] = phrase(evaluator.value(each, frame), each.type)
            except RulesError:  # The condition itself did not come to it.
                continue
        return listing((f"{quoted(text)} is {value or 'empty'}" for text, value in found.items()), "and")


def _is_taken(fact: str, node: tree.Node, declared: Declarations, linked: Linked) -> bool:
    """Whether the test's author could have meant a part of this name."""
    if fact in _FIRST_FACTS or fact not in declared.parts:
        return False
    files, home = linked.files, declared.parts[fact].span.source
    return node.span.source not in files or home not in files or files.index(home) <= files.index(node.span.source)


class _ProbeEvaluator(Evaluator):
    vantage: Vantage
    facts: list[tuple[Local, Callable[[Vantage], object]]]

    def value(self, expr: Expr, frame: Frame) -> Any:
        node: object = expr
        if type(node) is _Earlier:
            assert self.vantage.before is not None
            then = self.vantage._replace(state=self.vantage.before)
            names = frame.names | {local: fact(then) for local, fact in self.facts}
            earlier = Frame(working_copy(then.state), frame.me, names)
            earlier.state[FUEL] = frame.state[FUEL]
            value = self.value(node.value, earlier)
            frame.state[FUEL] = earlier.state[FUEL]
            return value
        if type(node) is _Visible:
            return self._visible(node, frame)
        return Evaluator.value(self, expr, frame)

    def _visible(self, node: _Visible, frame: Frame) -> tuple[int, ...]:
        stack, viewer = node.stack, self.value(node.viewer, frame)
        whose = stack.pile if isinstance(stack, typed.PileCards) else stack.owner
        zone, index = self.vantage.program.zones[stack.zone.name], self.value(whose, frame) if whose else 0
        cards, seat = self.value(stack, frame), None if viewer == NONE else viewer
        return tuple(compress(cards, in_sight(zone, frame.state, index, len(cards), seat)))
