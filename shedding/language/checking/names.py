"""What a word names, as far as that can be told without checking any expression."""

from collections.abc import Sequence

from shedding.ir import operations as ops
from shedding.ir import typed, types
from shedding.ir.typed import Expr
from shedding.ir.types import CARD, FLAG, NOTHING, PLAYER, RANK, SUIT
from shedding.language.checking.conversions import applied, const, literal_of
from shedding.language.checking.scope import Scope
from shedding.language.syntax import special_words, tree
from shedding.language.syntax.builder import dotted
from shedding.language.syntax.first_words import FIRST_BUILTINS
from shedding.language.syntax.tree import BUILTIN, PART, Node
from shedding.model.cards import NONE
from shedding.model.diagnostics import Span
from shedding.model.errors import rules_error
from shedding.model.text import suggestion


def as_word(node: Node, scope: Scope) -> Node:
    """`builtin.WORD` and `part.WORD` are parsed as attributes, but each is one name."""
    if not isinstance(node, tree.Attribute) or not (whole := dotted(node)):
        return node
    prefix, word = scope.unqualified(whole)
    if prefix == BUILTIN and word not in ops.NAMES:
        # A house rule takes the word for its own part, if it has one of that name.
        whole = f"{dotted(node.of)}.{word.rpartition('.')[2]}"
    is_one_name = "." not in (dotted(node.of) or "") or word in ops.NAMES or word in scope.declared.parts
    return tree.Name(whole, span=node.span) if prefix and is_one_name else node


def undeclared(word: str, scope: Scope, span: Span) -> Expr | None:
    """A built-in, or a rank, suit or card. A built-in that a later release has added gives way to the deck's word."""
    if word.lower() not in FIRST_BUILTINS["name"]:
        for kind in (RANK, SUIT, CARD):
            if literal := literal_of(word, scope, kind, span):
                return literal
    return builtin_name(word.lower(), scope, span)


def builtin_name(name: str, scope: Scope, span: Span) -> Expr | None:
    if name in ops.NAMES:
        (operation,) = ops.NAMES[name]
        return applied(operation, span, scope.me(span)) if operation.takes else applied(operation, span)
    if name == "me":
        return scope.me(span)
    fixed = {"yes": (FLAG, True), "no": (FLAG, False), "none": (NOTHING, NONE), "nobody": (PLAYER, NONE)}
    if name in ("ranks", "suits"):
        return const(types.named_type((name,), span), tuple(range(len(getattr(scope.deck, name)))), span)
    return const(*fixed[name], span) if name in fixed else None


def adaptable(node: Node, scope: Scope, choices: bool = False) -> bool:
    """Whether the node's meaning depends on the type that is expected of it.

    With `choices`, that includes a word that is both a name and one of a choice.
    """
    match as_word(node, scope):
        case tree.Name(written):
            prefix, word = scope.unqualified(written)
            name = word.lower()
            if scope.deck.find_rank(word) is not None or scope.deck.find_suit(word) is not None:
                return True
            if choices and prefix != PART and name in scope.declared.choice_words:
                return True
            if prefix != BUILTIN and (name in scope.locals or name in scope.declared.parts):
                return False
            return name == "none" or not (name in ops.NAMES or name in special_words.SPECIAL_NAMES)
        case tree.List(items):
            return all(adaptable(item, scope, choices) for item in items)
        case tree.Binary("to", first, second) | tree.Conditional(_, first, second):
            return adaptable(first, scope, choices) and adaptable(second, scope, choices)
    return isinstance(node, tree.Number)


def shape_named(name: str, scope: Scope, span: Span) -> typed.CheckedShape:
    declared = scope.declared
    if name not in declared.parts:
        shapes = [each for each, part in declared.parts.items() if isinstance(part, tree.ShapeDeclaration)]
        raise declared.unknown(name, f"No shape is called `{name}`.", span, suggestion(name, [*shapes, *ops.STATES]))
    symbol = declared.symbol(name, span)
    if not isinstance(symbol, typed.CheckedShape):
        raise rules_error("wrong-type", f"`{name}` is not a shape.", span, "To compare two values, write `==`.")
    return symbol


def moves_named(nodes: Sequence[Node], scope: Scope) -> list[typed.CheckedMove]:
    return [move for each in nodes for move in scope.declared.moves(dotted(each) or each.span.text, each.span)]


def takes_call(part: tree.Part | None, call: tree.Call) -> bool:
    return isinstance(part, tree.Define | tree.Action) and len(part.parameters) == len(call.arguments)
