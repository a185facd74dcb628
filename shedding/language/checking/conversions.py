"""Making typed values, and fitting them to the types that their surroundings expect."""

from typing import Any

from shedding.ir import types
from shedding.ir.typed import Expr
from shedding.ir.types import CARD, CARDS, NOTHING, NUMBER, PLAYER, Type, list_of
from shedding.language.checking.builtins import ITEM, LIST, Builtin
from shedding.language.checking.scope import Scope
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import quoted


def make(op: str, kind: Type, span: Span, *args: Expr, value: Any = None, source: Expr | None = None) -> Expr:
    return Expr(op, kind, args, value, span, source)


def const(kind: Type, value: Any, span: Span) -> Expr:
    return Expr("const", kind, (), value, span)


def mismatch(expr: Expr, wanted: object, help: str = "") -> RulesError:
    return rules_error(
        "wrong-type", f"{quoted(expr.span.text)} is {expr.type}, but here it must be {wanted}.", expr.span, help
    )


def convert(expr: Expr, wanted: Type, scope: Scope) -> Expr | None:
    kind = expr.type
    if kind == wanted:
        return expr
    if (kind == NOTHING and wanted in types.OPTIONAL) or (kind == list_of(NOTHING) and wanted.item and not expr.args):
        return const(wanted, wanted.missing, expr.span)
    if wanted != CARDS:
        return None
    if kind == CARD:
        return make("single", CARDS, expr.span, expr, source=expr.source)
    if kind.kind == "pile" or expr.op == "row":
        zone = expr.value if expr.op == "row" else scope.declared.symbol(kind.words[0], expr.span)
        place = make("pile", CARDS, expr.span, expr, value=zone)
        place = make("row_cards", CARDS, expr.span, value=zone) if expr.op == "row" else place
        return place._replace(source=place)
    return None


def number_as(value: int, scope: Scope, hint: Type | None, span: Span) -> Expr:
    if hint == PLAYER:
        if value >= scope.game.players[-1]:
            message = f"There is no seat {value}: seats count from 0, and at most {scope.game.players[-1]} play."
            raise rules_error("bad-value", message, span)
        seat = const(PLAYER, value, span)
        return seat if value < scope.game.players[0] else make("seated", PLAYER, span, seat)
    return (hint and literal_of(str(value), scope, hint, span)) or const(NUMBER, value, span)


def literal_of(word: str, scope: Scope, kind: Type, span: Span) -> Expr | None:
    deck = scope.deck
    if kind.kind == "choice":
        return const(kind, kind.words.index(word.lower()), span) if word.lower() in kind.words else None
    kind = CARD if kind == CARDS else kind
    find = deck.finder(kind.kind)
    value = find(word) if find else None
    return None if value is None else const(kind, value, span)


def overload(forms: list[Builtin], given: list[Expr], scope: Scope, span: Span) -> Expr | None:
    for form in forms:
        args: list[Expr] = []
        for expr, kind in zip(given, form.takes, strict=False):
            converted = (
                expr if kind == LIST and expr.type.item else convert(expr, CARDS if kind == LIST else kind, scope)
            )
            args += [converted] if converted else []
        if len(args) == len(given) == len(form.takes):
            result = {LIST: args[0].type, ITEM: args[0].type.item}.get(form.gives) or form.gives
            return make(form.op, result, span, *args, source=args[0].source if form.selects else None)
    return None
