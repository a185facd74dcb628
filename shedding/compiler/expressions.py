"""Expressions to Python."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from shedding.compiler import templates
from shedding.compiler.layout import Layout
from shedding.compiler.writer import Writer
from shedding.language import typed
from shedding.language.constants import Inliner
from shedding.language.typed import Expr, Local, subexpressions
from shedding.language.types import CARD, CARDS, TEXT, Type
from shedding.model import limits
from shedding.model.diagnostics import Span
from shedding.runtime.state import out_of_steps

_LINEAR_STEPS = 10
_READS_SUITS = ("card_suit", "shared_suit", "suits", "same_cards", "standing_for")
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
    def __init__(self, writer: Writer, layout: Layout, optimise: bool, can: Callable[[typed.Move], Compiled]) -> None:
        self.writer, self.layout, self.optimise, self._can = writer, layout, optimise, can
        self._inliner = Inliner()
        self._defines: dict[typed.Function, Compiled] = {}
        self.readings: set[Local] = set()  # locals that always hold a Reading
        self.shapes: dict[typed.Shape, str] = {}  # those in use, by generated name
        self.reads_suits = False

    def prepared(self, expr: Expr, bindings: Bindings | None = None) -> Expr:
        return self._inliner.prepared(expr, bindings or {})

    def shape(self, shape: typed.Shape) -> str:
        return self.shapes.setdefault(shape, self.writer.name(shape, "shape"))

    def steps(self, expr: Expr) -> int:
        total = 0
        for each in subexpressions(expr):
            total += _LINEAR_STEPS if each.op in templates.LINEAR else 1
            if each.op == "call":
                total += self._define(each.value).steps
            elif each.op == "can":
                total += sum(self._can(move).steps for move in each.value)
        return bounded(total, expr.span)

    def slot(self, expr: Expr) -> str:
        """The index in the state of a zone or a variable."""
        first = self.layout.slot[expr.value]
        return f"{first} + {self.code(expr.args[0])}" if expr.value.per_player else str(first)

    def metered(self, items: Expr, steps: int, span: Span) -> str:
        return f"metered(s, {self.code(items)}, {steps + 1}, {self.writer.constant(span)})"

    def code(self, expr: Expr) -> str:
        """One Python atom for a prepared expression."""
        op, args, writer = expr.op, expr.args, self.writer
        self._note_suits(expr)
        if op in _OF_A_READING and args[0].op == "local" and args[0].value in self.readings:
            return f"{self.code(args[0])}.{_OF_A_READING[op]}"
        if op in ("any", "all") and args[0].op == "each":
            return f"{op}({self._comprehension(args[0])})"
        if op in ("each", "filter"):
            listed = f"[{self._comprehension(expr)}]"
            return f"present(*{listed})" if op == "each" and expr.type == CARDS else f"tuple({listed})"
        if op == "text":
            return f"sentence({', '.join(map(self.phrase, args))})"
        if op in ("var", "zone"):
            return f"s[{self.slot(expr)}]"
        codes = [self.code(arg) for arg in args]
        if op in templates.EXPRESSIONS:
            template = templates.EXPRESSIONS[op]
            span = writer.constant(expr.span) if "{span}" in template else ""
            return template.format(*codes, span=span, missing=repr(expr.type.missing))
        return self._special(expr, codes)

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
