"""Checking shapes."""

from shedding.ir import operations, typed
from shedding.ir.typed import CheckedForm, Expr, ShapePart
from shedding.ir.types import CARD, CARDS, FLAG, NUMBER, NUMBERS, RANKS
from shedding.ir.walking import expressions_reached, reads_the_game
from shedding.language.checking.constants import is_known, value_of
from shedding.language.checking.conversions import applied, const
from shedding.language.checking.expressions import check
from shedding.language.checking.names import shape_named
from shedding.language.checking.scope import Scope
from shedding.language.syntax import tree
from shedding.language.syntax.builder import dotted
from shedding.language.syntax.printer import printed_form
from shedding.language.syntax.tree import Node
from shedding.model import limits
from shedding.model.diagnostics import Span
from shedding.model.errors import rules_error


def shape_at(node: Node, scope: Scope) -> typed.CheckedShape:
    """A shape that a test or a parameter names or spells out."""
    if isinstance(node, tree.ShapeName):
        return shape_named(node.name, scope, node.span)
    assert isinstance(node, tree.Piece)
    shape = _new_shape(printed_form(node), scope, node.span)
    shape.form = CheckedForm(shape, (_part(node, scope),))
    return shape


def group_at(node: Node, scope: Scope) -> tuple[typed.CheckedShape, Expr | None]:
    """A parameter's shape; and, if play decides its size, the numbers of cards that it may have."""
    if not isinstance(node, tree.Piece):
        return shape_at(node, scope), None
    least = check(node.least, scope, NUMBER)
    most = const(NUMBER, limits.DECK, node.span) if node.or_more else check(node.most or node.least, scope, NUMBER)
    if is_known(least, scope.deck) and is_known(most, scope.deck):
        return shape_at(node, scope), None
    shape = _new_shape(printed_form(node), scope, node.span)
    part = _part(node.replaced(least=tree.Number(1, span=node.span), most=None, or_more=True), scope)
    shape.form = CheckedForm(shape, (part,))
    span, one, deck = node.span, const(NUMBER, 1, node.span), const(NUMBER, limits.DECK, node.span)
    ends = applied(operations.HIGHEST_OF_TWO, span, least, one), applied(operations.LOWEST_OF_TWO, span, most, deck)
    sizes = applied(operations.RANGE, span, *ends, gives=NUMBERS)
    if part.fewest == 1:
        return shape, sizes
    each = typed.LocalValue(typed.Local("size", NUMBER), type=NUMBER, span=span)
    cards = applied(operations.TIMES, span, each, const(NUMBER, part.fewest, span))
    return shape, typed.Mapped(each.local, sizes, cards, type=NUMBERS, span=span)


def declared_shape(node: tree.ShapeDeclaration, scope: Scope) -> typed.CheckedShape:
    shape = _new_shape(node.name, scope, node.span)
    if node.counter is None or node.counts is None:
        shape.form = _conditional(node, shape, scope)
        return shape
    members = []
    for count in value_of(check(node.counts, scope, NUMBERS), "A shape's sizes", scope.deck):
        inner = scope.inner()
        inner.locals[node.counter] = const(NUMBER, count, node.counts.span)
        members.append(_conditional(node, shape, inner))
    shape.form = _union(shape, members, False, scope, node.span)
    return shape


def _new_shape(name: str, scope: Scope, span: Span) -> typed.CheckedShape:
    scope.game.shapes.append(typed.CheckedShape(name, len(scope.game.shapes), span))
    return scope.game.shapes[-1]


def _union(
    shape: typed.CheckedShape, members: list[CheckedForm], first_only: bool, scope: Scope, span: Span
) -> CheckedForm:
    size = 1 + sum(member.size for member in members)
    scope.declared.step(span, size)  # Unions of unions can double at every level.
    return CheckedForm(shape, members=tuple(members), first_only=first_only, size=size)


def _conditional(node: tree.ShapeDeclaration, shape: typed.CheckedShape, scope: Scope) -> CheckedForm:
    assert node.form is not None
    form = _form(node.form, shape, scope)
    if node.condition is not None:
        inner = scope.inner()
        labels = [piece.label or "" for piece in node.form.pieces] if isinstance(node.form, tree.Pieces) else []
        form.names = tuple(inner.bind(name, CARDS) for name in ("cards", *labels))
        for local in form.names:
            local.has_reading = True
        form.condition = check(node.condition, inner, FLAG)
        _forbid_state(form.condition)
    return form


def _forbid_state(expr: Expr) -> None:
    for each in expressions_reached([expr]):
        if reads_the_game(each):
            message = "A shape's condition may read only its cards and the options, not the game in play."
            raise rules_error("not-constant", message, each.span, "Test this in a move's requirement instead.")


def _form(node: Node, shape: typed.CheckedShape, scope: Scope) -> CheckedForm:
    if isinstance(node, tree.Pieces):
        _check_length(node.pieces, node.span)
        form = CheckedForm(shape, tuple(_part(piece, scope) for piece in node.pieces))
        for piece in node.pieces:
            if piece.in_order and len(node.pieces) > 1:
                raise rules_error("misplaced", "Only a shape of one part can be `in order`.", piece.span)
            form.in_order, form.link = piece.in_order, _link(piece.link, shape, scope) if piece.link else None
        return form
    if isinstance(node, tree.SeveralShapes):
        _check_length(node.members, node.span)
        form = _union(shape, [shape_at(member, scope).form for member in node.members], False, scope, node.span)
        form.several = True
        return form
    if isinstance(node, tree.Alternatives):
        return _union(
            shape, [_form(member, shape, scope) for member in node.members], node.first_only, scope, node.span
        )
    return _union(shape, [shape_at(node, scope).form], False, scope, node.span)


def _check_length(parts: tree.Block, span: Span) -> None:
    if len(parts) > limits.LOOP_NESTING:
        raise rules_error("limit", f"A sum has at most {limits.LOOP_NESTING} parts, which is the limit.", span)


def _link(name: Node, shape: typed.CheckedShape, scope: Scope) -> CheckedForm:
    inner, span = scope.inner(), name.span
    names = tuple(inner.bind(word, CARD) for word in ("one card", "the next"))
    call = tree.Call(dotted(name) or "", tuple(tree.Name(each.name, span=span) for each in names), span=span)
    test = check(call, inner, FLAG)
    _forbid_state(test)
    return CheckedForm(shape, condition=test, names=names)


def _amount(node: Node, scope: Scope) -> int:
    amount: int = value_of(check(node, scope, NUMBER), "A shape's size", scope.deck)
    if not 1 <= amount <= limits.DECK:
        raise rules_error("bad-value", f"A shape's size is from 1 to {limits.DECK}, not {amount}.", node.span)
    return amount


def _part(piece: tree.Piece, scope: Scope) -> ShapePart:
    deck, grouping = scope.deck, piece.grouping
    least = _amount(piece.least, scope)
    most = limits.DECK if piece.or_more else least if piece.most is None else _amount(piece.most, scope)
    if most < least:
        raise rules_error("bad-value", f"No number is from {least} to {most}.", piece.span)
    one_suit = piece.one_suit or grouping == "of a suit"
    if one_suit and not deck.suits:
        raise rules_error("bad-value", "This shape needs suits, but the deck has none.", piece.span)
    consecutive = grouping == "in sequence"
    track = deck.ordinary_ranks if consecutive else tuple(range(len(deck.ranks)))
    if piece.within is not None:
        track = value_of(check(piece.within, scope, RANKS), "A shape's ranks", deck)
        if not track or min(track) < 0:
            help = "A range goes from a lower rank to a higher, in the order of the deck."
            raise rules_error("bad-value", "This list holds no ranks.", piece.within.span, help)
    if one_suit:
        track = tuple(rank for rank in track if rank < len(deck.ordinary_ranks))
    lengths, widths = range(1, 2), range(least, most + 1)
    if grouping in ("in sequence", "times"):
        width = 1 if piece.width is None else _amount(piece.width, scope)
        lengths, widths = widths, range(width, width + 1)
    loose = grouping in ("cards", "of a suit")
    track = track if consecutive else tuple(sorted(set(track)))
    return ShapePart(lengths, widths, track, loose, consecutive, one_suit)
