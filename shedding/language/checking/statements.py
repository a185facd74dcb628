"""Checking statements."""

from collections.abc import Iterable

from attrs import evolve

from shedding.ir import typed
from shedding.ir.typed import Body, Expr, Local, Stmt, expressions_in, subexpressions
from shedding.ir.types import CARDS, FLAG, NOTHING, NUMBER, PLAYER, PLAYERS, TEXT
from shedding.language.checking.conversions import const, convert, make, mismatch
from shedding.language.checking.expressions import a_list, call_arguments, check, infer
from shedding.language.checking.scope import AlreadyReported, Scope
from shedding.language.syntax import tree
from shedding.language.syntax.builder import dotted
from shedding.language.syntax.tree import Block, Node
from shedding.model.errors import rules_error
from shedding.model.text import quoted, suggestion

_PLACES = ("zone", "pile", "row_cards")
_ARGUMENT_TYPES = {"say": TEXT, "end round": TEXT, "retire": PLAYER, "skip": NUMBER, "reveal": CARDS}


def statements(nodes: Block, scope: Scope) -> Body:
    body: list[Stmt] = []
    for node in nodes:
        with scope.declared.reporting():
            scope.declared.step(node.span, 1 + len(scope.locals) // 50)
            body.append(_statement(node, scope))
    return tuple(body)


def block(nodes: Block, scope: Scope, inner: Scope | None = None, certain: bool = False) -> Body:
    """Statements with names of their own. Unless the block is `certain` to run, cards it moves could be anywhere."""
    inner = inner or scope.inner()
    body = statements(nodes, inner)
    for local, source in scope.sources.items():
        if inner.sources[local] is not source:
            scope.sources[local] = inner.sources[local] if certain else None
    return body


def requirements(nodes: Block, scope: Scope) -> tuple[typed.Requirement, ...]:
    found: dict[str, typed.Requirement] = {}
    for node in nodes:
        if isinstance(node, tree.Require):
            with scope.declared.reporting():
                if node.name in found:
                    raise rules_error("duplicate-name", f"Two requirements here are called `{node.name}`.", node.span)
                test = check(node.test, scope, FLAG)
                fallback = const(TEXT, f"The rule `{node.name}` does not allow that.", node.span)
                message = infer(node.message, scope) if node.message else fallback
                found[node.name] = typed.Requirement(node.name, test, message, node.span)
    return tuple(found.values())


def effects(nodes: Block) -> Block:
    return tuple(node for node in nodes if not isinstance(node, tree.Require))


def place(node: Node, scope: Scope) -> Expr:
    """A zone, a pile or a row of piles."""
    expr = infer(node, scope)
    expr = convert(expr, CARDS, scope) or expr
    if expr.op not in _PLACES:
        raise mismatch(expr, "a zone or a pile")
    return expr


def _one_stack(node: Node, scope: Scope) -> Expr:
    expr = place(node, scope)
    if expr.op == "row_cards":
        raise rules_error(
            "wrong-type", f"`{expr.value.name}` is a row of piles, but this needs one of them.", node.span
        )
    return expr


def located(cards: Expr) -> Expr:
    if cards.source is None:
        message = f"It is not clear which zone holds {quoted(cards.span.text)} at this point."
        raise rules_error("unknown-source", message, cards.span, "Say so: `put CARDS from ZONE in ZONE`.")
    return cards.source


def _personal_zone(node: Node, scope: Scope) -> typed.CheckedZone:
    name = dotted(node) or ""
    zone = scope.declared.symbol(name, node.span) if name in scope.declared.parts else infer(node, scope)
    if not isinstance(zone, typed.CheckedZone) or not zone.per_player:
        raise rules_error("wrong-type", "This must be the name of a zone that is `per player`.", node.span)
    return zone


def _with_cut(node: Node, scope: Scope, name: str) -> Stmt | None:
    if (
        isinstance(node, tree.Call)
        and node.name == "cut"
        and "cut" not in scope.declared.parts
        and len(node.arguments) == 1
    ):
        return Stmt(
            "cut", (_one_stack(node.arguments[0], scope),), scope.bind(name, PLAYER) if name else None, node.span
        )
    return None


def _statement(node: Node, scope: Scope) -> Stmt:
    span = node.span
    match node:
        case tree.Let(name, value):
            return _with_cut(value, scope, name) or _let(node, scope)
        case tree.Assign():
            return _assign(node, scope)
        case tree.Do(action):
            return _do(action, scope)
        case tree.If(test, then, otherwise):
            condition, other_scope = check(test, scope, FLAG), scope.inner()
            before = dict(scope.sources)
            body = block(then, scope)
            after_then, scope.sources = scope.sources, before
            other = block(otherwise, scope, other_scope)
            scope.sources = {local: source and after_then[local] for local, source in scope.sources.items()}
            return Stmt("if", (condition,), None, span, body, other)
        case tree.For(name, items, nodes):
            listed, kind = a_list(items, scope)
            inner = scope.inner(span)
            local = inner.bind(name, kind, listed.source)
            return Stmt("for", (listed,), local, span, block(nodes, scope, inner))
        case tree.Repeat(count, until, nodes):
            args = (check(count, scope, NUMBER), check(until, scope, FLAG) if until else const(FLAG, True, span))
            return Stmt("repeat", args, None, span, block(nodes, scope, scope.inner(span)))
        case tree.Put():
            return _put(node, scope)
        case tree.Deal(count, source, target, each):
            stack = _one_stack(source, scope)
            everything = dotted(count) == "all" and "all" not in scope.locals and "all" not in scope.declared.parts
            amount = make("count", NUMBER, count.span, stack) if everything else check(count, scope, NUMBER)
            if each:
                return Stmt("deal each", (amount, stack), (_personal_zone(target, scope), everything), span)
            return Stmt("deal", (amount, stack, place(target, scope)), None, span)
        case tree.AskStatement():
            return _ask(node, scope)
        case tree.Command():
            return _command(node, scope)
    help = "Put it directly inside a move, an amendment of a move, or an ask."
    raise rules_error("misplaced", "A requirement cannot stand here.", span, help)


def _let(node: tree.Let, scope: Scope) -> Stmt:
    try:
        value = infer(node.value, scope)
        if NOTHING in (value.type, value.type.item):
            raise rules_error("wrong-type", f"The type of `{node.name}` is not clear from its value.", value.span)
    except Exception:
        scope.locals[node.name] = None
        raise
    return Stmt("let", (value,), scope.bind(node.name, value.type, value.source), node.span)


def _assign(node: tree.Assign, scope: Scope) -> Stmt:
    target = infer(node.target, scope)
    if target.op != "var":
        helps = {"option": "An option is fixed for the game; use a `var`.", "zone": "Move cards with `put` or `deal`."}
        help = helps.get(target.op, "Only a `var` can change.")
        raise rules_error("not-a-variable", f"{quoted(target.span.text)} cannot be given a value.", target.span, help)
    value = (
        node.value if node.operator == "=" else tree.Binary(node.operator[0], node.target, node.value, span=node.span)
    )
    return Stmt("assign", (target, check(value, scope, target.type)), None, node.span)


def _do(node: Node, scope: Scope) -> Stmt:
    declared = scope.declared
    name, arguments = (node.name, node.arguments) if isinstance(node, tree.Call) else (dotted(node) or "", ())
    if name not in declared.parts:
        actions = [each for each, part in declared.parts.items() if isinstance(part, tree.Action)]
        help = suggestion(name, [*actions, "reverse", "skip", "redeal"])
        raise declared.unknown(name, f"No action is called {quoted(name or node.span.text)}.", node.span, help)
    action = declared.symbol(name, node.span)
    if not isinstance(action, typed.Function) or action.value is not None:
        raise rules_error(
            "wrong-type", f"`{name}` is a value, not an action, so this line would do nothing.", node.span
        )
    args = call_arguments(action, arguments, None, scope, node.span)
    for each in (each for arg in args for each in subexpressions(arg)):
        if each.op == "local" and each.value in scope.sources:
            scope.sources[each.value] = None  # The action may move them.
    return Stmt("do", tuple(args), action, node.span)


def _put(node: tree.Put, scope: Scope) -> Stmt:
    cards = check(node.cards, scope, CARDS)
    source = place(node.source, scope) if node.source else located(cards)
    target = place(node.target, scope)
    moved = cards.args[0] if cards.op == "single" else cards
    if moved.op == "local":
        scope.locate(moved.value, target)
    return Stmt("put", (cards, source, target), node.under, node.span)


def _command(node: tree.Command, scope: Scope) -> Stmt:
    verb, arguments, span = node.verb, node.arguments, node.span
    if verb == "turn to":
        return _with_cut(arguments[0], scope, "") or Stmt(verb, (check(arguments[0], scope, PLAYER),), None, span)
    if verb == "rotate":
        return Stmt(verb, (check(arguments[1], scope, PLAYERS),), _personal_zone(arguments[0], scope), span)
    if verb == "shuffle":
        stack = _one_stack(arguments[0], scope)
        if stack.value.ordered or stack.value.holds:
            help = "To take a card from it at random, move its cards to a `hidden` zone and shuffle that."
            raise rules_error(
                "wrong-type", f"`{stack.value.name}` is kept in order, so it cannot be shuffled.", span, help
            )
        return Stmt(verb, (stack,), None, span)
    args = tuple(check(argument, scope, _ARGUMENT_TYPES[verb]) for argument in arguments)
    if verb == "reveal":
        return Stmt(verb, args + ((args[0].source,) if args[0].source else ()), None, span)
    if verb == "take turn":
        args = (scope.me(span),)
    return Stmt(verb, args or ((const(NUMBER, 1, span),) if verb == "skip" else ()), None, span)


def enter_move(parameters: Iterable[typed.CheckedParameter], scope: Scope) -> Scope:
    inner = scope.inner()
    inner.no_me = ""
    for parameter in parameters:
        inner.locals[parameter.local.name] = parameter.local
        inner.locate(parameter.local, parameter.source if parameter.mode == "from" else None)
    return inner


def _ask(node: tree.AskStatement, scope: Scope) -> Stmt:
    seats = infer(node.seats, scope, PLAYER)
    if seats.type == PLAYER:
        seats = make("list", PLAYERS, seats.span, seats)
    elif seats.type != PLAYERS or not node.offer:
        raise mismatch(seats, "players" if node.offer else "one player", "To go round several players, use `offer`.")
    # The ask's blocks run later, when cards may have moved on.
    later = scope.inner()
    later.sources = dict.fromkeys(scope.sources)
    carried: dict[Local, Expr] = {}
    answers: dict[typed.CheckedMove, typed.CheckedAnswer] = {}
    for each in node.answers:
        for move in scope.declared.moves(each.move, each.span):
            answers[move] = _answer(each, move, node.terms, scope, later, carried)
    condition = check(node.condition, later, FLAG) if node.condition else None
    otherwise = None if node.otherwise is None else block(node.otherwise, later)
    tests = [expr for a in answers.values() for need in a.requirements for expr in (need.test, need.message)]
    used = [each for expr in (*tests, *([condition] if condition else [])) for each in subexpressions(expr)]
    used += expressions_in([*(otherwise or ()), *(s for answer in answers.values() for s in answer.body)])
    for expr in used:
        if expr.op == "local" and expr.value in scope.sources:
            carried.setdefault(expr.value, expr)
    ask = typed.CheckedAsk(node.offer, tuple(answers.values()), condition, otherwise, tuple(carried), node.span)
    scope.game.asks.append(ask)
    raiser = const(PLAYER, PLAYER.missing, node.span) if scope.no_me else scope.me(node.span)
    return Stmt("ask", (seats, raiser, *carried.values()), ask, node.span)


def _answer(
    node: tree.Answer, move: typed.CheckedMove, terms: Block, scope: Scope, later: Scope, carried: dict[Local, Expr]
) -> typed.CheckedAnswer:
    parameters = scope.declared.signatures[move]
    if parameters is None:
        raise AlreadyReported
    wanted = [parameter.local for parameter in parameters if parameter.mode == "given"]
    if len(wanted) != len(node.arguments):
        names = ", ".join(local.name for local in wanted) or "nothing"
        raise rules_error("wrong-arguments", f"`{move.name}` must be given {names}.", node.span)
    given = {
        Local(local.name, local.type): check(value, scope, local.type)
        for local, value in zip(wanted, node.arguments, strict=True)
    }
    carried |= given
    # The raiser may be this same move, so the answer's parameters need names of their own.
    own = tuple(evolve(each, local=Local(each.local.name, each.local.type)) for each in parameters)
    inner = enter_move(own, later)
    return typed.CheckedAnswer(move, own, tuple(given), requirements(terms, inner), statements(effects(terms), inner))
