"""Type checking of expressions.

A bare `2`, `A` or `low` means what its surroundings expect, so checking passes the expected type down as a hint.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import get_args

from shedding.ir import operations as ops
from shedding.ir import typed, types
from shedding.ir.properties import ITEM, LIST, Operation, Reads
from shedding.ir.typed import Expr, Local
from shedding.ir.types import CARD, CARDS, FLAG, NOTHING, NUMBER, PLAYER, RANK, SUIT, Type, list_of
from shedding.ir.walking import applies, operands, with_operands
from shedding.language.checking.blame import without_player
from shedding.language.checking.conversions import (
    applied,
    at_home,
    const,
    convert,
    literal_of,
    mismatch,
    number_as,
    overload,
)
from shedding.language.checking.hints import (
    comparison_help,
    conversion_help,
    misused_function,
    not_comparable,
    unknown_function,
    unknown_word,
    wrong_arguments,
)
from shedding.language.checking.names import (
    adaptable,
    as_word,
    builtin_name,
    moves_named,
    shape_named,
    takes_call,
    undeclared,
)
from shedding.language.checking.ordered_groups import as_played
from shedding.language.checking.phrases import phrase
from shedding.language.checking.scope import AlreadyReported, Scope, Symbol
from shedding.language.syntax import special_words, tree
from shedding.language.syntax.builder import dotted
from shedding.language.syntax.tree import BUILTIN, PART, Node
from shedding.model.cards import NONE
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import listing, quoted, suggestion

_FLIPPED = {">": "<", ">=": "<="}
_SPLITS: dict[str, typed.Splitting] = {name: name for name in get_args(typed.Splitting)}
_PRODUCTS = {"*": ops.TIMES, "/": ops.DIVIDED, "mod": ops.MODULO}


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
    match node := as_word(node, scope):
        case tree.Number(value):
            return number_as(value, scope, hint, span)
        case tree.Text():
            return phrase(node, lambda part: _shown(part, scope))
        case tree.Name(word):
            return _word(word, scope, hint, span)
        case tree.Attribute():
            return _attribute(node, scope)
        case tree.Index():
            return _index(node, scope)
        case tree.Call():
            return _call(node, scope, hint)
        case tree.Unary("not", operand):
            return applied(ops.NOT, span, check(operand, scope, FLAG))
        case tree.Unary("-", operand):
            return applied(ops.NEGATIVE, span, check(operand, scope, NUMBER))
        case tree.Unary(_, operand):
            seats = check(operand, scope, types.PLAYERS)
            everyone = applies(seats, ops.EVERYONE) is not None
            return applied(ops.EVERYONE_STILL_IN, span) if everyone else applied(ops.STILL_IN, span, seats)
        case tree.Logic(operator, parts):
            tests = tuple(check(part, scope, FLAG) for part in parts)
            return (typed.And if operator == "and" else typed.Or)(tests, type=FLAG, span=span)
        case tree.Binary():
            return _binary(node, scope, hint)
        case tree.Test():
            test = _test(node, scope)
            return applied(ops.NOT, span, test) if node.negated else test
        case tree.Conditional(condition, then, otherwise):
            test = check(condition, scope, FLAG)
            first, second = _alike((then, otherwise), scope, hint)
            return typed.IfElse(test, first, second, type=first.type, span=span)
        case tree.List():
            return _list(node, scope, hint)
        case tree.Each(item, name, items):
            inner = scope.inner(span)
            listed, kind = a_list(items, scope)
            local = inner.bind(name, kind, listed.home)
            each = infer(item, inner, hint and hint.item)
            return typed.Mapped(local, listed, each, type=list_of(each.type), span=span)
    raise TypeError(node)


def _shown(node: Node, scope: Scope) -> Expr:
    expr = infer(node, scope)
    is_piles = expr.type.kind == "pile" or isinstance(expr, typed.RowPiles)
    return (convert(expr, CARDS, scope) or expr) if is_piles else expr


def _word(written: str, scope: Scope, hint: Type | None, span: Span) -> Expr:
    prefix, word = scope.unqualified(written)
    name = word.lower()
    if prefix == PART and name in scope.declared.parts:
        return _part(name, scope, span)
    literal = hint and literal_of(word, scope, hint, span)
    if literal and hint and prefix != PART:
        if prefix or not _can_be(name, hint, scope, span):
            return literal
        if hint in (RANK, SUIT) and word.isupper():
            message = f"`{word}` could be the {hint.kind} or the name `{name}`, since letter case is ignored."
            raise rules_error("duplicate-name", message, span, f"Give `{name}` a longer name.")
    found = None
    if prefix == BUILTIN:
        found = _builtin_or_else_part(word, scope, hint, span)
    elif not prefix:
        is_declared = name in scope.locals or name in scope.declared.parts
        found = _named(name, scope, span) if is_declared else undeclared(word, scope, span)
    if found is None:
        raise unknown_word(written, scope, hint, span)
    return found


def _can_be(name: str, wanted: Type, scope: Scope, span: Span) -> bool:
    """Whether a local or part of this name has such a value here."""
    if name in scope.locals or name in scope.declared.parts:
        with suppress(RulesError):
            named = _named(name, scope, span)
            return named is not None and convert(named, wanted, scope) is not None
    return False


def _builtin_or_else_part(word: str, scope: Scope, hint: Type | None, span: Span) -> Expr | None:
    """A file that uses a word where the built-in cannot stand was written for the game's part of that name."""
    name = word.lower()
    has_part = name in scope.declared.parts
    try:
        found = undeclared(word, scope, span)
    except RulesError:  # It needs a current player.
        if not has_part:
            raise
        found = None
    if found is None:
        return _part(name, scope, span) if has_part else None
    is_misfit = hint is not None and found.type.item != hint and convert(found, hint, scope) is None
    return _part(name, scope, span) if hint and is_misfit and has_part and _can_be(name, hint, scope, span) else found


def _part(name: str, scope: Scope, span: Span) -> Expr:
    return _use(scope.declared.symbol(name, span), (), None, scope, span)


def _named(name: str, scope: Scope, span: Span) -> Expr | None:
    if name in scope.locals:
        local = scope.locals[name]
        if local is None:
            raise AlreadyReported
        if isinstance(local, Local):
            return typed.LocalValue(local, type=local.type, span=span, home=scope.sources.get(local))
        return local
    return _part(name, scope, span) if name in scope.declared.parts else builtin_name(name, scope, span)


def call_arguments(
    function: typed.Definition | typed.Routine, nodes: Sequence[Node], owner: Expr | None, scope: Scope, span: Span
) -> tuple[Expr, tuple[Expr, ...]]:
    """The player that the function runs for, then its arguments."""
    if len(nodes) != len(function.parameters):
        takes = ", ".join(f"{local.name}: {local.type}" for local in function.parameters)
        message = f"`{function.name}` takes {f'({takes})' if takes else 'no values'}, but is given {len(nodes)}."
        raise rules_error("wrong-arguments", message, span)
    # An action is told who is playing even if it does not ask, since its phrases are that player's.
    wants_me = function.uses_me or (isinstance(function, typed.Routine) and not scope.no_me)
    if wants_me and scope.no_me and not owner and (error := without_player(function, span, scope.no_me)):
        raise error
    me = owner or (scope.me(span) if wants_me else const(PLAYER, NONE, span))
    return me, tuple(check(node, scope, local.type) for node, local in zip(nodes, function.parameters, strict=True))


def _use(symbol: Symbol, arguments: Sequence[Node], owner: Expr | None, scope: Scope, span: Span) -> Expr:
    if isinstance(symbol, typed.Routine):
        raise rules_error("wrong-type", f"`{symbol.name}` is an action, which has no value.", span)
    if isinstance(symbol, typed.Definition):
        me, given = call_arguments(symbol, arguments, owner, scope, span)
        home = symbol.value.home
        if home is not None and all(isinstance(each, typed.Me) for each in operands(home)):
            home = with_operands(home, lambda _: me)
        else:
            home = None
        return typed.DefineCall(symbol, me, given, type=symbol.value.type, span=span, home=home)
    if arguments:
        raise rules_error(
            "wrong-arguments", f"{quoted(span.text.partition('(')[0])} takes no values in brackets.", span
        )
    personal = isinstance(symbol, typed.CheckedZone | typed.Variable) and symbol.per_player
    personal |= isinstance(symbol, typed.CheckedZone) and symbol.owners is not None
    if owner is not None and not personal:
        raise rules_error("wrong-type", f"{quoted(span.text)} names a player, but all players share this.", span)
    if isinstance(symbol, typed.CheckedShape):
        return const(types.SHAPE, symbol.index, span)
    whose = (owner or scope.me(span)) if personal else None
    if whose and isinstance(symbol, typed.CheckedZone | typed.Variable) and symbol.per_team:
        whose = applied(ops.TEAM_SEAT, whose.span, whose)
    if isinstance(symbol, typed.Variable):
        return typed.VariableValue(symbol, whose, type=symbol.type, span=span)
    if isinstance(symbol, typed.Setting):
        return symbol.replaced(span=span)
    if symbol.piles:
        return typed.RowPiles(symbol, whose, type=list_of(Type("pile", words=(symbol.name,))), span=span)
    return at_home(typed.ZoneCards(symbol, whose, type=CARDS, span=span))


def _attribute(node: tree.Attribute, scope: Scope) -> Expr:
    declared, span = scope.declared, node.span
    whole = dotted(node)
    if whole and whole.partition(".")[0] not in scope.locals and (named := _named(whole, scope, span)):
        return named
    of, name = node.of, node.name
    if isinstance(of, tree.Attribute):
        joined = f"{of.name}.{name}"
        if joined in declared.parts or scope.unqualified(joined) == (BUILTIN, name):
            name, of = joined, of.of
    # A house rule takes the `x` of `other-rule.x` for its own `x`, if it has one.
    prefix = of.id.lower() if isinstance(of, tree.Name) else of.name if isinstance(of, tree.Attribute) else ""
    is_own = "." in name and not scope.unqualified(name)[0]
    if is_own and prefix not in scope.locals and f"{prefix}.{name.rpartition('.')[2]}" in declared.parts:
        return _attribute(tree.Attribute(of, name.rpartition(".")[2], span=span), scope)
    if whole and isinstance(node.of, tree.Name) and isinstance(of, tree.Name):
        siblings = [each for each in (*declared.parts, *ops.NAMES) if each.startswith(f"{of.id.lower()}.")]
        if siblings and of.id.lower() not in (*scope.locals, *declared.parts, *ops.NAMES, *special_words.SPECIAL_NAMES):
            help = suggestion(whole, siblings) or f"Use {listing(f'`{each}`' for each in siblings)}."
            raise declared.unknown(whole, f"Nothing is called `{whole}`.", span, help)
    subject = infer(of, scope)
    if subject.type == PLAYER and name in declared.parts:
        return _use(declared.symbol(name, span), (), subject, scope, span)
    name = name.rpartition(".")[2]
    if name == "cards" and (cards := convert(subject, CARDS, scope)):
        return cards
    if name == "owner" and subject.type.kind == "pile":
        row = declared.symbol(subject.type.words[0], span)
        if isinstance(row, typed.CheckedZone) and row.owners:
            return applied(ops.AT, span, typed.VariableValue(row.owners, None, type=types.PLAYERS, span=span), subject)
    if found := overload(ops.ATTRIBUTES.get(name, []), [subject], scope, span):
        return found
    known = [each for each, forms in ops.ATTRIBUTES.items() if overload(forms, [subject], scope, span)]
    help = suggestion(name, [*known, *(declared.parts if subject.type == PLAYER else ())])
    help = help or (f"It has {listing(known, 'and')}." if known else "")
    message = f"{quoted(of.span.text)} has no `{name}`."
    raise declared.unknown(name, message, Span(span.source, span.end - len(name), span.end), help)


def _index(node: tree.Index, scope: Scope) -> Expr:
    name = dotted(node.of) or ""
    if isinstance(node.of, tree.Attribute) and name not in scope.declared.parts:
        # A house rule takes the `x` of `other-rule.x` for its own `x`, if it has one.
        name = f"{dotted(node.of.of)}.{node.of.name.rpartition('.')[2]}"
    prefix, name = scope.unqualified(dotted(node.of) or "") if name not in scope.declared.parts else ("", name)
    if name in scope.declared.parts and (prefix == PART or name not in scope.locals):
        symbol = scope.declared.symbol(name, node.of.span)
        if not (isinstance(symbol, typed.CheckedZone) and symbol.piles and not symbol.owners):
            return _use(symbol, (), check(node.index, scope, PLAYER), scope, node.span)
        return applied(
            ops.PILE_NUMBERED, node.span, check(node.index, scope, NUMBER), gives=Type("pile", words=(name,))
        )
    infer(node.of, scope)
    help = "For an item of a list, write `at(list, n)`. For a player's total or place, write `seat(n).total`."
    raise rules_error("wrong-type", "Square brackets pick a player's zone or variable, or a pile.", node.span, help)


def _call(node: tree.Call, scope: Scope, hint: Type | None) -> Expr:
    (prefix, name), nodes, span = scope.unqualified(node.name), node.arguments, node.span
    test_function = scope.declared.test_functions.get(name)
    is_builtin = name in ops.FUNCTIONS or name in special_words.SPECIAL_FUNCTIONS or bool(test_function)
    part_fits = takes_call(scope.declared.parts.get(name), node)

    def of_part() -> Expr:
        return _use(scope.declared.symbol(name, span), nodes, None, scope, span)

    if (part_fits and prefix != BUILTIN) or (name in scope.declared.parts and not is_builtin):
        return of_part()
    if test_function:
        return test_function(node, scope, hint)
    if name == "can":
        moves = moves_named(nodes, scope)
        unasked = tuple(dict.fromkeys(move for move in moves if move.timing in ("turn", "any time")))
        return typed.CanMove(unasked, scope.me(span), type=FLAG, span=span)
    if name == "reveal" and len(nodes) == 1:
        secret = infer(nodes[0], scope, hint)
        return typed.Revealed(secret, type=secret.type, span=span, home=secret.home)
    needs_points = name in ("split", "unmatched") or any(
        each.reads is Reads.POINTS for each in ops.FUNCTIONS.get(name, ())
    )
    if needs_points and scope.game.points is None:
        if part_fits:
            return of_part()
        help = "Add a line such as `points A = 1, J Q K = 10, others = face`."
        raise scope.declared.unknown("points", f"`{name}` needs point values, but the game gives none.", span, help)
    if name in _SPLITS and len(nodes) == 2:
        return _split(_SPLITS[name], nodes, scope, span)
    if name == "random" and len(nodes) == 1:
        return _random(nodes[0], scope, hint, span)
    if name in special_words.SPECIAL_FUNCTIONS:
        if part_fits:
            return of_part()
        raise misused_function(name, span)
    if name not in ops.FUNCTIONS:
        raise unknown_function(name, scope, span)
    forms = [as_played(each, scope) for each in ops.FUNCTIONS[name]]
    if forms[0].takes == (LIST, ITEM) and len(nodes) == 2:
        item, items = _item_and_list(nodes[1], nodes[0], scope)
        return applied(forms[0], span, items, item)
    given = [infer(each, scope, hint if name in ("after", "before") else None) for each in nodes]
    if found := overload(forms, given, scope, span):
        counted = applies(found, ops.POINTS)
        worths = _worths(counted[0], scope, span) if counted else None
        return applied(ops.SUM, span, worths) if worths else _quantified(found)
    if part_fits:
        return of_part()
    raise wrong_arguments(name, given, span)


def _split(function: typed.Splitting, nodes: Sequence[Node], scope: Scope, span: Span) -> Expr:
    cards, shape = check(nodes[0], scope, CARDS), shape_named(dotted(nodes[1]) or "", scope, nodes[1].span)
    kind, faces = CARDS if function == "unmatched" else list_of(CARDS), tuple(range(len(scope.deck.faces)))
    points = None if function == "groups" else _worths(const(CARDS, faces, span), scope, span)
    return typed.SplitInto(cards, shape, function, points, type=kind, span=span, home=cards.home)


def _worths(cards: Expr, scope: Scope, span: Span) -> Expr | None:
    """Each card's points, if a wrap makes them vary."""
    if scope.declared.worth is None:
        return None
    card = typed.LocalValue(Local("card", CARD), type=CARD, span=span)
    each = typed.DefineCall(scope.declared.worth(span), const(PLAYER, NONE, span), (card,), type=NUMBER, span=span)
    return typed.Mapped(card.local, cards, each, type=types.NUMBERS, span=span)


def _random(node: Node, scope: Scope, hint: Type | None, span: Span) -> Expr:
    """Values have no effects, so the dice are thrown by a statement of their own."""
    if scope.rolls is None:
        help = "Pick first, in a move, action or trigger: `let NAME = random(LIST)`."
        raise rules_error(
            "misplaced", "`random` cannot stand in a value that is worked out again and again.", span, help
        )
    items, _ = a_list(node, scope, hint and (hint if hint == CARDS else list_of(hint)))
    roll = Local("roll", NUMBER)
    scope.rolls.append(typed.Roll(roll, applied(ops.COUNT, span, items), span=span))
    return applied(ops.AT, span, items, typed.LocalValue(roll, type=NUMBER, span=span))


def _quantified(call: Expr) -> Expr:
    match call:
        case typed.Apply(ops.ANY | ops.ALL as operation, (typed.Mapped(local, items, test),)):
            return typed.Quantified(local, items, test, operation is ops.ALL, type=FLAG, span=call.span)
    return call


def _alike(nodes: Sequence[Node], scope: Scope, hint: Type | None, adding: bool = False) -> list[Expr]:
    """Check nodes that must have one type, taking it from the one that says most about it."""

    def vagueness(index: int) -> tuple[bool, ...]:
        node = nodes[index]
        is_none = scope.unqualified(dotted(node) or "")[1] == "none"
        says_nothing = is_none or (isinstance(node, tree.List) and not node.items)
        is_number = isinstance(node, tree.Number)
        return adaptable(node, scope), adaptable(node, scope, choices=True), says_nothing, is_number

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
    if error := not_comparable(leader, exprs[odd], scope) or not_comparable(exprs[odd], leader, scope):
        raise error
    if isinstance(nodes[odd], tree.Number):
        check(nodes[odd], scope, leader.type)
    raise mismatch(exprs[odd], f"{leader.type}, like {quoted(leader.span.text)}")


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
        return typed.ListOf(tuple(flat), type=kind, span=span)
    if kind.item not in (NUMBER, RANK):
        raise mismatch(flat[0], "a number or a rank, to count from one to another")
    items = iter(flat)
    pieces = [
        applied(ops.RANGE, span, next(items), next(items), gives=kind)
        if len(group) > 1
        else typed.ListOf((next(items),), type=kind, span=span)
        for group in groups
    ]
    return reduce(lambda first, second: applied(ops.CONCATENATED, span, first, second), pieces)


def _binary(node: tree.Binary, scope: Scope, hint: Type | None) -> Expr:
    operator, span = node.operator, node.span
    if operator == "where":
        items, kind = a_list(node.left, scope, hint)
        inner = scope.inner(span)
        local = inner.bind("it", kind, items.home)
        return typed.Filtered(local, items, check(node.right, inner, FLAG), type=items.type, span=span, home=items.home)
    if operator in ("in", "not in"):
        item, items = _item_and_list(node.left, node.right, scope)
        test = applied(as_played(ops.IN_GROUPS, scope) if item.type.item else ops.IN, span, item, items)
        return test if operator == "in" else applied(ops.NOT, span, test)
    if operator in _PRODUCTS:
        return applied(_PRODUCTS[operator], span, check(node.left, scope, NUMBER), check(node.right, scope, NUMBER))
    arithmetic = operator in ("+", "-")
    left, right = _alike(
        (node.left, node.right), scope, hint if arithmetic and hint and hint.item else None, arithmetic
    )
    if arithmetic:
        left, right = (convert(each, CARDS, scope) or each for each in (left, right))
        plus, minus = _sums(left)
        return applied(plus if operator == "+" else as_played(minus, scope), span, left, right)
    if operator in ("==", "!="):
        equal = ops.SAME_CARDS if left.type == CARDS else ops.SAME_GROUPS if left.type.is_nested else ops.EQUAL
        test = applied(as_played(equal, scope), span, left, right)
        return test if operator == "==" else applied(ops.NOT, span, test)
    if left.type not in types.ORDERED:
        help = "Compare `.rank` or `.count`." if left.type == CARDS else ""
        raise mismatch(left, "a number, a rank, a suit or a card", help)
    if operator in _FLIPPED:
        operator, left, right = _FLIPPED[operator], right, left
    strict, loose = (ops.LESS, ops.AT_MOST) if left.type == NUMBER else (ops.EARLIER, ops.NOT_LATER)
    return applied(strict if operator == "<" else loose, span, left, right)


def _sums(left: Expr) -> tuple[Operation, Operation]:
    """What `+` and `-` mean after this value."""
    if left.type == NUMBER:
        return ops.PLUS, ops.MINUS
    if left.type == CARDS:
        return ops.JOINED, ops.WITHOUT_CARDS
    if left.type.item is None:
        raise _cannot_add(left)
    return ops.CONCATENATED, ops.WITHOUT_GROUPS if left.type.is_nested else ops.WITHOUT_ITEMS


def _item_and_list(sought: Node, among: Node, scope: Scope) -> tuple[Expr, Expr]:
    if adaptable(sought, scope, choices=True) and not adaptable(among, scope):
        items, kind = a_list(among, scope)
        if kind == CARD and (error := not_comparable(items, infer(sought, scope, kind), scope, plural=True)):
            raise error
        item = check(sought, scope, kind)
    else:
        item = infer(sought, scope)
        listed = among.items[:1] if isinstance(among, tree.List) and item.type in (CARD, CARDS) else ()
        for first in (
            each.left if isinstance(each, tree.Binary) and each.operator == "to" else each for each in listed
        ):
            if error := not_comparable(item, infer(first, scope, item.type), scope):
                raise error
        items = check(among, scope, list_of(item.type))
    return item, items


def _test(node: tree.Test, scope: Scope) -> Expr:
    span, shape = node.span, node.shape
    prefix, state = scope.unqualified(shape.name if isinstance(shape, tree.ShapeName) else "")
    is_shape = prefix != BUILTIN and isinstance(scope.declared.parts.get(state), tree.ShapeDeclaration)
    if state in ops.STATES and not is_shape:
        (operation,) = ops.STATES[state]
        operation = ops.IS_WILD_NOW if operation is ops.IS_WILD and scope.declared.wilds_vary else operation
        (takes,) = operation.takes
        return applied(operation, span, a_list(node.of, scope)[0] if takes == LIST else check(node.of, scope, takes))
    if state and state not in scope.declared.parts and (help := comparison_help(infer(node.of, scope), node, scope)):
        raise scope.declared.unknown(state, f"No shape is called `{state}`.", shape.span, help)
    found = scope.declared.shape(shape, scope)
    return typed.IsShape(check(node.of, scope, CARDS), found, type=FLAG, span=span)
