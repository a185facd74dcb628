"""Expressions to Python."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from shedding.compiler import templates
from shedding.compiler.writer import Writer
from shedding.ir import typed
from shedding.ir.typed import Expr, Local, subexpressions
from shedding.ir.types import CARD, CARDS, PLAYER, TEXT, Type
from shedding.language.checking.constants import Inliner
from shedding.model import limits
from shedding.model.diagnostics import Span
from shedding.runtime.layout import Layout
from shedding.runtime.state import out_of_steps

_LINEAR_STEPS = 10
_SMALL_LOOP = 150
_READS_SUITS = ("card_suit", "shared_suit", "suits", "same_cards", "standing_for")
_MAY_FAIL = ("*", "/", "mod", "range", "concat")
_USES_A_SHAPE = ("is_shape", "split", "unmatched")
_COMPARES = ("==", "earlier", "not_later", "in")
_OF_A_READING = {"key_rank": "rank", "shape_of": "shape", "faces": "faces"}
Bindings = Mapping[Local, Expr]


class Compiled(NamedTuple):
    """A function, and the most steps that it takes outside its loops, which pay for themselves."""

    name: str
    steps: int


def bounded(steps: int, span: Span) -> int:
    if steps > limits.PLAY_STEPS:
        raise out_of_steps(span)
    return steps


def kinds_of(kind: Type) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A type as the runtime's `Names.phrase` takes it."""
    if kind.item is None:
        return (kind.kind,), kind.words
    kinds, words = kinds_of(kind.item)
    return ("list", *kinds), words


class Expressions:
    def __init__(
        self, writer: Writer, layout: Layout, optimise: bool, can: Callable[[typed.CheckedMove], Compiled]
    ) -> None:
        self.writer, self.layout, self.optimise, self._can = writer, layout, optimise, can
        self._inliner = Inliner()
        self._defines: dict[typed.Function, Compiled] = {}
        self._failing: dict[typed.Function | typed.CheckedForm, bool] = {}
        self.readings: dict[Local, typed.CheckedShape | None] = {}  # locals that always hold a Reading, and of what
        self.shapes: dict[typed.CheckedShape, str] = {}  # those in use, by generated name
        self.split_shapes: list[typed.CheckedShape] = []
        self.reads_suits = False

    def prepared(self, expr: Expr, bindings: Bindings | None = None) -> Expr:
        return self._inliner.prepared(expr, bindings or {})

    def shape(self, shape: typed.CheckedShape) -> str:
        return self.shapes.setdefault(shape, self.writer.name(shape, "shape"))

    def steps(self, expr: Expr) -> int:
        inner = list(map(self.steps, expr.args))
        total = sum(inner) + (_LINEAR_STEPS if expr.op in templates.LINEAR else 1)
        if expr.op == "call":
            total += self._define(expr.value).steps
        elif expr.op == "can":
            total += sum(self._can(move).steps for move in expr.value)
        elif expr.op in ("each", "filter"):
            total += self.loop_steps(expr.args[0], inner[1])
        return bounded(total, expr.span)

    def may_fail(self, expr: Expr) -> bool:
        """Whether a prepared expression can be a fault for some values, as a division can."""
        for part in subexpressions(expr):
            if part.op in ("/", "mod") and part.args[1].op == "const" and part.args[1].value:
                continue
            if part.op == "call" and part.value not in self._failing:
                self._failing[part.value] = self.may_fail(self._inliner.value(part.value))
            if part.op in _MAY_FAIL or (part.op == "call" and self._failing[part.value]):
                return True
            if part.op in _USES_A_SHAPE and self.form_may_fail(part.value.form):
                return True
        return False

    def form_may_fail(self, form: typed.CheckedForm) -> bool:
        if form not in self._failing:
            own = form.condition is not None and self.may_fail(self.prepared(form.condition))
            self._failing[form] = own or any(map(self.form_may_fail, form.members))
        return self._failing[form]

    def slot(self, expr: Expr) -> str:
        """The index in the state of a zone or a variable."""
        first = self.layout.slot[expr.value]
        return f"{first} + {self.code(expr.args[0])}" if expr.value.per_player else str(first)

    def is_small(self, items: Expr, steps: int) -> bool:
        """A short loop over the players, or over a move's few cards, is paid for in advance by whatever contains it."""
        shape = self.readings.get(items.value) if items.op == "local" else None
        few_cards = (
            shape is not None and bool(shape.form.parts) and sum(p.most for p in shape.form.parts) <= limits.PLAYERS
        )
        return (few_cards or items.op in ("players", "all_still_in", "others")) and steps <= _SMALL_LOOP

    def loop_steps(self, items: Expr, steps: int) -> int:
        return limits.PLAYERS * steps if self.is_small(items, steps) else 0

    def metered(self, items: Expr, steps: int, span: Span) -> str:
        if self.is_small(items, steps):
            return self.code(items)
        return f"metered(s, {self.code(items)}, {steps + 1}, {self.writer.constant(span)})"

    def code(self, expr: Expr) -> str:
        """One Python atom for a prepared expression."""
        op, args, writer = expr.op, expr.args, self.writer
        self._note_suits(expr)
        if op in _OF_A_READING and args[0].op == "local" and args[0].value in self.readings:
            return f"{self.code(args[0])}.{_OF_A_READING[op]}"
        if op in _OF_A_READING and args[0].op == "zone" and args[0].value.holds:
            zone = self.code(args[0])
            return f"({zone}.{_OF_A_READING[op]} if {zone} else {expr.type.missing!r})"
        if op == "is_shape" and self.optimise and args[0].op == "joined" and all(map(self._is_reading, args[0].args)):
            return f"{self.shape(expr.value)}.joins(s, {', '.join(map(self.code, args[0].args))})"
        if op == "points" and args[0].op == "single":
            return f"points[{self.code(args[0].args[0])}]"
        if op == "top" and args[0].op == "zone":
            zone = self.code(args[0])
            return f"({zone}[-1] if {zone} else -1)"
        if op == "top" and args[0].op == "local" and args[0].value in self.readings:
            return f"{self.code(args[0])}[-1]"
        if op in ("any", "all") and args[0].op == "each":
            return self._search(op, args[0])
        if op in ("each", "filter"):
            listed = f"[{self._comprehension(expr)}]"
            return f"present(*{listed})" if op == "each" and expr.type == CARDS else f"tuple({listed})"
        if op == "text":
            opens_with_player = bool(args) and args[0].type == PLAYER
            return f"sentence({opens_with_player}, {', '.join(map(self.phrase, args))})"
        if op in ("var", "zone"):
            return f"s[{self.slot(expr)}]"
        codes = [self.code(arg) for arg in args]
        if op in templates.EXPRESSIONS:
            template = templates.EXPRESSIONS[op]
            span = writer.constant(expr.span) if "{span}" in template else ""
            return template.format(*codes, span=span, missing=repr(expr.type.missing))
        return self._special(expr, codes)

    def _is_reading(self, cards: Expr) -> bool:
        return (
            cards.value in self.readings
            if cards.op == "local"
            else cards.op in ("zone", "pile") and bool(cards.value.holds)
        )

    def _special(self, expr: Expr, codes: list[str]) -> str:
        subject = expr.value
        match expr.op:
            case "const":
                return self.writer.constant(subject)
            case "local":
                return self.writer.local(subject)
            case "carried":
                return f"ask.values[{subject}]"
            case "and" | "or":
                return f"({f' {expr.op} '.join(codes)})"
            case "list":
                return f"{'present' * (expr.type == CARDS)}({', '.join(codes)},)"
            case "call":
                return f"{self._define(subject).name}(s, {', '.join(codes)})"
            case "can":
                return f"({' or '.join(f'{self._can(move).name}(s, {codes[0]})' for move in subject) or False})"
            case "choices":
                names = self.writer.constant(frozenset(move.name.rpartition(".")[2] for move in subject))
                return f"sum(text.split()[0].rpartition('.')[2] in {names} for text in {codes[0]})"
            case "row":
                return f"tuple(range(len(s[{self.layout.slot[subject]}])))"
            case "row_cards":
                return f"flattened(s[{self.layout.slot[subject]}])"
            case "pile":
                return f"pile(s[{self.layout.slot[subject]}], {codes[0]})"
            case "is_shape":
                return f"bool({self.shape(subject)}.readings(s, {codes[0]}))"
            case "split" | "unmatched":
                self.split_shapes.append(subject)
                return f"{self.shape(subject)}.split(s, {codes[0]}, points)[{int(expr.op == 'unmatched')}]"
        raise ValueError(expr.op)

    def phrase(self, expr: Expr) -> str:
        if expr.type == TEXT:
            return self.code(expr)
        return f"names.phrase({self.code(expr)}, *{self.writer.constant(kinds_of(expr.type))})"

    def _comprehension(self, expr: Expr) -> str:
        items, inner = expr.args
        name = self.writer.local(expr.value)
        loop = f"for {name} in {self.metered(items, self.steps(inner), expr.span)}"
        return f"{self.code(inner)} {loop}" if expr.op == "each" else f"{name} {loop} if {self.code(inner)}"

    def _search(self, op: str, each: Expr) -> str:
        """`any` or `all` as a function with a loop, which is several times as quick as a generator."""
        items, test = each.args
        parts = list(subexpressions(each))
        bound = {part.value for part in parts if part.op in ("each", "filter")}
        free = dict.fromkeys(self.writer.local(p.value) for p in parts if p.op == "local" and p.value not in bound)
        names = [
            "s",
            *(name for name, used in (("me", "me"), ("ask", "carried")) if any(p.op == used for p in parts)),
            *free,
        ]
        loop = f"for {self.writer.local(each.value)} in {self.metered(items, self.steps(test), each.span)}:"
        stop = f"    if {'not ' * (op == 'all')}{self.code(test)}: return {op == 'any'}"
        name = self.writer.function("search", names, [loop, stop, f"return {op == 'all'}"], each.span)
        return f"{name}({', '.join(names)})"

    def _define(self, function: typed.Function) -> Compiled:
        if function not in self._defines:
            value = self._inliner.value(function)
            parameters = ["s", "me", *map(self.writer.local, function.parameters)]
            name = self.writer.function("define", parameters, [f"return {self.code(value)}"], function.span)
            self._defines[function] = Compiled(name, self.steps(value))
        return self._defines[function]

    def _note_suits(self, expr: Expr) -> None:
        """Suits matter once any live rule can tell two cards of a rank apart."""
        op = expr.op
        if (
            op in _READS_SUITS
            or (op in _COMPARES and expr.args[0].type == CARD and not any(a.value == CARD.missing for a in expr.args))
            or (op == "const" and expr.type in (CARD, CARDS) and expr.value != expr.type.missing)
            or (op == "distinct" and expr.type == CARDS)
        ):
            self.reads_suits = True
