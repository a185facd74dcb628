"""Type checking of expressions.

A bare `2`, `A` or `low` means what its surroundings expect, so checking passes the expected type down as a hint.
"""

from collections.abc import Sequence

from shedding.ir import typed, types
from shedding.ir.typed import Expr, Local
from shedding.ir.types import CARD, CARDS, FLAG, NOTHING, NUMBER, PLAYER, RANK, SUIT, Type, list_of
from shedding.language.checking import builtins
from shedding.language.checking.builtins import LIST
from shedding.language.checking.conversions import const, convert, literal_of, make, mismatch, number_as, overload
from shedding.language.checking.hints import conversion_help, unknown_word
from shedding.language.checking.scope import AlreadyReported, Scope, Symbol
from shedding.language.syntax import tree
from shedding.language.syntax.builder import dotted
from shedding.language.syntax.tree import Node
from shedding.model.cards import NONE
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import listing, quoted, suggestion

_FLIPPED = {">": "<", ">=": "<="}


def check(node: Node, scope: Scope, wanted: Type) -> Expr:
    expr = infer(node, scope, wanted)
    converted = convert(expr, wanted, scope)
    if converted is None:
        if isinstance(node, tree.Number) and wanted == RANK:
            raise rules_error("unknown-name", f"The deck has no rank `{node.value}`.", node.span)
        raise mismatch(expr, wanted, conversion_help(expr, wanted))
    return converted


def a_list(node: Node, scope: Scope, hint: Type | None = None) -> tuple[Expr, Type]:
    expr = infer(node, scope, hint)
    expr = (convert(expr, CARDS, scope) or expr) if expr.type.item is None else expr
    if expr.type.item is None:
        raise mismatch(expr, "a list or cards")
    return expr, expr.type.item


def infer(node: Node, scope: Scope, hint: Type | None = None) -> Expr:
    span = node.span
    scope.declared.step(span)
    match node:
        case tree.Number(value):
            return number_as(value, scope, hint, span)
        case tree.Text(parts):
            pieces = [const(types.TEXT, p, span) if isinstance(p, str) else _shown(p, scope) for p in parts]
            return make("text", types.TEXT, span, *pieces)
        case tree.Name(word):
            return _word(word, scope, hint, span)
        case tree.Attribute():
            return _attribute(node, scope)
        case tree.Index():
            return _index(node, scope)
        case tree.Call():
            return _call(node, scope, hint)
        case tree.Unary("not", operand):
            return make("not", FLAG, span, check(operand, scope, FLAG))
        case tree.Unary("-", operand):
            return make("negative", NUMBER, span, check(operand, scope, NUMBER))
        case tree.Unary(_, operand):
            seats = check(operand, scope, types.PLAYERS)
            everyone = seats.op == "players"
            return make("all_still_in", seats.type, span) if everyone else make("still_in", seats.type, span, seats)
        case tree.Logic(operator, operands):
            return make(operator, FLAG, span, *(check(operand, scope, FLAG) for operand in operands))
        case tree.Binary():
            return _binary(node, scope, hint)
        case tree.Test():
            test = _test(node, scope)
            return make("not", FLAG, span, test) if node.negated else test
        case tree.Conditional(condition, then, otherwise):
            test = check(condition, scope, FLAG)
            first, second = _alike((then, otherwise), scope, hint)
            return make("if", first.type, span, test, first, second)
        case tree.List():
            return _list(node, scope, hint)
        case tree.Each(item, name, items):
            inner = scope.inner(span)
            listed, kind = a_list(items, scope)
            local = inner.bind(name, kind, listed.source)
            each = infer(item, inner, hint and hint.item)
            return make("each", list_of(each.type), span, listed, each, value=local)
    raise TypeError(node)


def _shown(node: Node, scope: Scope) -> Expr:
    expr = infer(node, scope)
    return convert(expr, CARDS, scope) or expr if expr.type.kind == "pile" or expr.op == "row" else expr


def _word(word: str, scope: Scope, hint: Type | None, span: Span) -> Expr:
    literal = hint and literal_of(word, scope, hint, span)
    if literal and word.lower() not in scope.locals and word.lower() not in scope.declared.parts:
        return literal
    named = _named(word.lower(), scope, span)
    if named is not None:
        if literal and hint and convert(named, hint, scope) is None:
            return literal
        if literal and hint in (RANK, SUIT) and word.isupper():
            message = f"`{word}` could be the {hint.kind} or the name `{word.lower()}`, since letter case is ignored."
            raise rules_error("duplicate-name", message, span, f"Give `{word.lower()}` a longer name.")
        return named
    for kind in (RANK, SUIT, CARD):
        if literal := literal_of(word, scope, kind, span):
            return literal
    raise unknown_word(word, scope, hint, span)


def _named(name: str, scope: Scope, span: Span) -> Expr | None:
    if name in scope.locals:
        local = scope.locals[name]
        if local is None:
            raise AlreadyReported
        if isinstance(local, Local):
            return make("local", local.type, span, value=local, source=scope.sources.get(local))
        return local
    if name in scope.declared.parts:
        return _use(scope.declared.symbol(name, span), (), None, scope, span)
    if name in builtins.NAMES:
        builtin = builtins.NAMES[name]
        return make(builtin.op, builtin.gives, span, *([scope.me(span)] if builtin.takes else []))
    if name == "me":
        return scope.me(span)
    fixed = {"yes": (FLAG, True), "no": (FLAG, False), "none": (NOTHING, NONE), "nobody": (PLAYER, NONE)}
    if name in ("ranks", "suits"):
        return const(types.named_type((name,), span), tuple(range(len(getattr(scope.deck, name)))), span)
    return const(*fixed[name], span) if name in fixed else None


def call_arguments(
    function: typed.Function, nodes: Sequence[Node], owner: Expr | None, scope: Scope, span: Span
) -> list[Expr]:
    """The player that the function runs for, then its arguments."""
    if len(nodes) != len(function.parameters):
        takes = ", ".join(f"{local.name}: {local.type}" for local in function.parameters)
        message = f"`{function.name}` takes {f'({takes})' if takes else 'no values'}, but is given {len(nodes)}."
        raise rules_error("wrong-arguments", message, span)
    # An action is told who is playing even if it does not ask, since its phrases are that player's.
    wants_me = function.uses_me or (function.value is None and not scope.no_me)
    me = owner or (scope.me(span) if wants_me else const(PLAYER, NONE, span))
    return [me, *(check(node, scope, local.type) for node, local in zip(nodes, function.parameters, strict=True))]


def _use(symbol: Symbol, arguments: Sequence[Node], owner: Expr | None, scope: Scope, span: Span) -> Expr:
    if isinstance(symbol, typed.Function):
        if symbol.value is None:
            raise rules_error("wrong-type", f"`{symbol.name}` is an action, which has no value.", span)
        args = call_arguments(symbol, arguments, owner, scope, span)
        source = symbol.value.source
        if source is not None and any(arg.op != "me" for arg in source.args):
            source = None
        source = source and source._replace(args=(args[0],) * len(source.args))
        return make("call", symbol.value.type, span, *args, value=symbol, source=source)
    if arguments:
        raise rules_error(
            "wrong-arguments", f"{quoted(span.text.partition('(')[0])} takes no values in brackets.", span
        )
    personal = isinstance(symbol, typed.CheckedZone | typed.Variable) and symbol.per_player
    if owner is not None and not personal:
        raise rules_error("wrong-type", f"{quoted(span.text)} names a player, but all players share this.", span)
    if isinstance(symbol, Expr):
        return symbol._replace(span=span)
    if isinstance(symbol, typed.CheckedShape):
        return const(types.SHAPE, symbol.index, span)
    whose = [owner or scope.me(span)] if personal else []
    if isinstance(symbol, typed.Variable):
        return make("var", symbol.type, span, *whose, value=symbol)
    if symbol.piles:
        return make("row", list_of(Type("pile", words=(symbol.name,))), span, value=symbol)
    zone = make("zone", CARDS, span, *whose, value=symbol)
    return zone._replace(source=zone)


def _attribute(node: tree.Attribute, scope: Scope) -> Expr:
    declared, span = scope.declared, node.span
    whole = dotted(node)
    if whole and whole.partition(".")[0] not in scope.locals and (named := _named(whole, scope, span)):
        return named
    of, name = node.of, node.name
    if isinstance(of, tree.Attribute) and f"{of.name}.{name}" in declared.parts:
        name, of = f"{of.name}.{name}", of.of
    # A house rule takes the `x` of `other-rule.x` for its own `x`, if it has one.
    prefix = of.id.lower() if isinstance(of, tree.Name) else of.name if isinstance(of, tree.Attribute) else ""
    if "." in name and prefix not in scope.locals and f"{prefix}.{name.rpartition('.')[2]}" in declared.parts:
        return _attribute(tree.Attribute(of, name.rpartition(".")[2], span=span), scope)
    if whole and isinstance(node.of, tree.Name) and isinstance(of, tree.Name):
        siblings = [each for each in (*declared.parts, *builtins.NAMES) if each.startswith(f"{of.id.lower()}.")]
        if siblings and of.id.lower() not in (*scope.locals, *declared.parts):
            help = suggestion(whole, siblings) or f"Use {listing(f'`{each}`' for each in siblings)}."
            raise declared.unknown(whole, f"Nothing is called `{whole}`.", span, help)
    subject = infer(of, scope)
    if subject.type == PLAYER and name in declared.parts:
        return _use(declared.symbol(name, span), (), subject, scope, span)
    name = name.rpartition(".")[2]
    if name == "cards" and (cards := convert(subject, CARDS, scope)):
        return cards
    if found := overload(builtins.ATTRIBUTES.get(name, []), [subject], scope, span):
        return found
    known = [each for each, forms in builtins.ATTRIBUTES.items() if overload(forms, [subject], scope, span)]
    help = suggestion(name, [*known, *(declared.parts if subject.type == PLAYER else ())])
    help = help or (f"It has {listing(known, 'and')}." if known else "")
    message = f"{quoted(of.span.text)} has no `{name}`."
    raise declared.unknown(name, message, Span(span.source, span.end - len(name), span.end), help)


def _index(node: tree.Index, scope: Scope) -> Expr:
    name = dotted(node.of) or ""
    if isinstance(node.of, tree.Attribute) and name not in scope.declared.parts:
        # A house rule takes the `x` of `other-rule.x` for its own `x`, if it has one.
        name = f"{dotted(node.of.of)}.{node.of.name.rpartition('.')[2]}"
    if name in scope.declared.parts and name not in scope.locals:
        symbol = scope.declared.symbol(name, node.of.span)
        if not (isinstance(symbol, typed.CheckedZone) and symbol.piles):
            return _use(symbol, (), check(node.index, scope, PLAYER), scope, node.span)
        return make("same", Type("pile", words=(name,)), node.span, check(node.index, scope, NUMBER))
    infer(node.of, scope)
    help = "For an item of a list, write `at(list, n)`."
    raise rules_error("wrong-type", "Square brackets pick a player's zone or variable, or a pile.", node.span, help)


def shape_named(name: str, scope: Scope, span: Span) -> typed.CheckedShape:
    declared = scope.declared
    if name not in declared.parts:
        shapes = [each for each, part in declared.parts.items() if isinstance(part, tree.ShapeDeclaration)]
        raise declared.unknown(
            name, f"No shape is called `{name}`.", span, suggestion(name, [*shapes, *builtins.STATES])
        )
    symbol = declared.symbol(name, span)
    if not isinstance(symbol, typed.CheckedShape):
        raise rules_error("wrong-type", f"`{name}` is not a shape.", span, "To compare two values, write `==`.")
    return symbol


def _call(node: tree.Call, scope: Scope, hint: Type | None) -> Expr:
    name, nodes, span = node.name, node.arguments, node.span
    if name in scope.declared.parts and (
        isinstance(scope.declared.parts[name], tree.Define | tree.Action)
        or name not in (*builtins.FUNCTIONS, *builtins.SPECIAL_FUNCTIONS)
    ):
        return _use(scope.declared.symbol(name, span), nodes, None, scope, span)
    if name == "can" or (name == "choices" and "legal" in scope.locals):
        moves = [move for each in nodes for move in scope.declared.moves(dotted(each) or each.span.text, each.span)]
        if name == "choices":
            legal = infer(tree.Name("legal", span=span), scope)
            return make("choices", NUMBER, span, legal, value=tuple(moves))
        return make("can", FLAG, span, scope.me(span), value=tuple(dict.fromkeys(m for m in moves if not m.asked)))
    if name == "reveal" and len(nodes) == 1:
        secret = infer(nodes[0], scope, hint)
        return make("reveal", secret.type, span, secret, source=secret.source)
    if name in ("points", "split", "unmatched") and scope.game.points is None:
        help = "Add a line such as `points A = 1, J Q K = 10, others = face`."
        raise scope.declared.unknown("points", f"`{name}` needs point values, but the game gives none.", span, help)
    if name in ("split", "unmatched") and len(nodes) == 2:
        cards, shape = check(nodes[0], scope, CARDS), shape_named(dotted(nodes[1]) or "", scope, nodes[1].span)
        return make(name, list_of(CARDS) if name == "split" else CARDS, span, cards, value=shape, source=cards.source)
    if name in builtins.SPECIAL_FUNCTIONS:
        usage = {"reveal": "`reveal(VALUE)`", "cut": "`turn to cut(ZONE)` or `let NAME = cut(ZONE)`"}
        raise rules_error("wrong-arguments", f"Write this as {usage.get(name, f'`{name}(CARDS, SHAPE)`')}.", span)
    if name not in builtins.FUNCTIONS:
        help = suggestion(name, [*scope.declared.parts, *builtins.FUNCTIONS, *builtins.SPECIAL_FUNCTIONS])
        help = {"min": "Write `lowest`.", "max": "Write `highest`.", "len": "Write `count`."}.get(name, help)
        where = Span(span.source, span.start, span.start + len(name))
        raise scope.declared.unknown(name, f"Nothing is called `{name}`.", where, help)
    forms = builtins.FUNCTIONS[name]
    given = [infer(each, scope, hint if name in ("after", "before") else None) for each in nodes]
    if found := overload(forms, given, scope, span):
        return found
    takes = listing(f"({', '.join('a list' if kind == LIST else str(kind) for kind in form.takes)})" for form in forms)
    message = f"`{name}` takes {takes}, but is given ({', '.join(str(expr.type) for expr in given)})."
    raise rules_error("wrong-arguments", message, span)


def _adaptable(node: Node, scope: Scope) -> bool:
    """Whether the node's meaning depends on the type that is expected of it."""
    match node:
        case tree.Name(word):
            known = (
                scope.locals,
                scope.declared.parts,
                builtins.NAMES,
                ("me", "yes", "no", "nobody", "ranks", "suits"),
            )
            on_a_card = scope.deck.find_rank(word) is not None or scope.deck.find_suit(word) is not None
            return on_a_card or not any(word.lower() in names for names in known)
        case tree.List(items):
            return all(_adaptable(item, scope) for item in items)
        case tree.Binary("to", first, second) | tree.Conditional(_, first, second):
            return _adaptable(first, scope) and _adaptable(second, scope)
    return isinstance(node, tree.Number)


def _alike(nodes: Sequence[Node], scope: Scope, hint: Type | None, adding: bool = False) -> list[Expr]:
    """Check nodes that must have one type, taking it from the one that says most about it."""

    def vagueness(index: int) -> tuple[bool, bool, bool]:
        node = nodes[index]
        says_nothing = dotted(node) == "none" or (isinstance(node, tree.List) and not node.items)
        return _adaptable(node, scope), says_nothing, isinstance(node, tree.Number)

    lead = min(range(len(nodes)), key=vagueness)
    leader = infer(nodes[lead], scope, hint)
    if adding and leader.type in (FLAG, RANK, SUIT, PLAYER):
        raise _cannot_add(leader)
    if leader.type.kind == "pile" and hint == CARDS:
        leader = convert(leader, CARDS, scope) or leader
    exprs = [leader if index == lead else infer(node, scope, leader.type) for index, node in enumerate(nodes)]
    for kind in (leader.type, CARDS):
        converted = [each for expr in exprs if (each := convert(expr, kind, scope))]
        if len(converted) == len(exprs):
            return converted
    odd = next(index for index, expr in enumerate(exprs) if convert(expr, leader.type, scope) is None)
    if isinstance(nodes[odd], tree.Number):
        check(nodes[odd], scope, leader.type)
    help = conversion_help(leader, exprs[odd].type) if leader.type in (CARD, CARDS) else ""
    raise mismatch(exprs[odd], f"{leader.type}, like {quoted(leader.span.text)}", help and f"{help[:-1]} to the other.")


def _cannot_add(expr: Expr) -> RulesError:
    help = "`after(...)` gives the next rank or player." if expr.type in (RANK, PLAYER) else ""
    return mismatch(expr, "a number, a list or cards", help)


def _list(node: tree.List, scope: Scope, hint: Type | None) -> Expr:
    span = node.span
    if not node.items:
        return const(hint if hint and hint.item else list_of(NOTHING), (), span)
    groups = [(i.left, i.right) if isinstance(i, tree.Binary) and i.operator == "to" else (i,) for i in node.items]
    flat = _alike([each for group in groups for each in group], scope, hint and hint.item)
    kind = list_of(flat[0].type)
    if len(flat) == len(groups):
        return make("list", kind, span, *flat)
    if kind.item not in (NUMBER, RANK):
        raise mismatch(flat[0], "a number or a rank, to count from one to another")
    items = iter(flat)
    result, *others = (make("range" if len(g) > 1 else "list", kind, span, *[next(items) for _ in g]) for g in groups)
    for other in others:
        result = make("concat", kind, span, result, other)
    return result


def _binary(node: tree.Binary, scope: Scope, hint: Type | None) -> Expr:
    operator, span = node.operator, node.span
    if operator == "where":
        items, kind = a_list(node.left, scope, hint)
        inner = scope.inner(span)
        local = inner.bind("it", kind, items.source)
        return make("filter", items.type, span, items, check(node.right, inner, FLAG), value=local, source=items.source)
    if operator in ("in", "not in"):
        test = _membership(node, scope)
        return test if operator == "in" else make("not", FLAG, span, test)
    if operator in ("*", "/", "mod"):
        return make(operator, NUMBER, span, check(node.left, scope, NUMBER), check(node.right, scope, NUMBER))
    arithmetic = operator in ("+", "-")
    left, right = _alike(
        (node.left, node.right), scope, hint if arithmetic and hint and hint.item else None, arithmetic
    )
    if arithmetic:
        left, right = (convert(each, CARDS, scope) or each for each in (left, right))
        if left.type == NUMBER:
            return make(operator, NUMBER, span, left, right)
        if left.type.item is None:
            raise _cannot_add(left)
        ops = ("joined", "without") if left.type == CARDS else ("concat", "less")
        return make(ops[operator == "-"], left.type, span, left, right, source=left.source if operator == "-" else None)
    if operator in ("==", "!="):
        test = make("same_cards" if left.type == CARDS else "==", FLAG, span, left, right)
        return test if operator == "==" else make("not", FLAG, span, test)
    if left.type not in types.ORDERED:
        raise mismatch(
            left, "a number, a rank, a suit or a card", "Compare `.rank` or `.count`." * (left.type == CARDS)
        )
    if operator in _FLIPPED:
        operator, left, right = _FLIPPED[operator], right, left
    return make(
        operator if left.type == NUMBER else {"<": "earlier", "<=": "not_later"}[operator], FLAG, span, left, right
    )


def _membership(node: tree.Binary, scope: Scope) -> Expr:
    if _adaptable(node.left, scope) and not _adaptable(node.right, scope):
        items, kind = a_list(node.right, scope)
        item = check(node.left, scope, kind)
    else:
        item = infer(node.left, scope)
        items = check(node.right, scope, list_of(item.type))
    return make("in", FLAG, node.span, item, items)


def _test(node: tree.Test, scope: Scope) -> Expr:
    span, shape = node.span, node.shape
    state = shape.name if isinstance(shape, tree.ShapeName) else ""
    if state in builtins.STATES and not isinstance(scope.declared.parts.get(state), tree.ShapeDeclaration):
        if state == "empty":
            return make("empty", FLAG, span, a_list(node.of, scope)[0])
        return make(f"is_{state}", FLAG, span, check(node.of, scope, PLAYER if state == "out" else CARD))
    if state and state not in scope.declared.parts and infer(node.of, scope).type == CARD:
        card, near = node.of.span.text, suggestion(state, [*scope.declared.parts, *builtins.STATES])
        help = f"Test its suit or rank: `{card}.suit in [...]` or `{card}.rank == ...`. {near}".strip()
        raise scope.declared.unknown(state, f"No shape is called `{state}`.", shape.span, help)
    found = scope.declared.shape(shape, scope)
    return make("is_shape", FLAG, span, check(node.of, scope, CARDS), value=found)
