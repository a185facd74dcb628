"""Checking statements."""

from collections.abc import Iterable

from attrs import evolve

from shedding.ir import operations as ops
from shedding.ir import typed
from shedding.ir.properties import Picks
from shedding.ir.typed import Body, Expr, Local, Statement
from shedding.ir.types import CARDS, FLAG, NOTHING, NUMBER, PLAYER, PLAYERS, TEXT
from shedding.ir.walking import (
    alike,
    expressions_in,
    locals_read,
    operands,
    renamed,
    subexpressions,
    substatements,
    unconverted,
    uses_me,
)
from shedding.language.checking.conversions import applied, const, convert, mismatch
from shedding.language.checking.expressions import a_list, call_arguments, check, infer
from shedding.language.checking.hints import place_help
from shedding.language.checking.names import takes_call
from shedding.language.checking.scope import AlreadyReported, Scope
from shedding.language.syntax import tree
from shedding.language.syntax.builder import dotted
from shedding.language.syntax.tree import BUILTIN, Block, Node
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.sentences import Stock
from shedding.model.text import quoted, suggestion

_NOT_ALLOWED = Stock("The rule `{rule}` does not allow that.", rule="literal")
_BARE_COMMANDS: dict[str, type[typed.KeepTurn | typed.EndTurn | typed.Reverse | typed.Redeal]] = {
    "keep turn": typed.KeepTurn,
    "end turn": typed.EndTurn,
    "reverse": typed.Reverse,
    "redeal": typed.Redeal,
}


def statements(nodes: Block, scope: Scope) -> Body:
    body: list[Statement] = []
    for node in nodes:
        scope.rolls = []
        with scope.declared.reporting():
            scope.declared.step(node.span, 1 + len(scope.locals) // 50)
            statement = _statement(node, scope)
            # A value may be checked twice while its type is worked out.
            read = {local for each in operands(statement) for local in locals_read(each)}
            rolls: list[Statement] = []
            for roll in reversed(scope.rolls):
                if roll.local in read:
                    rolls.insert(0, roll)
                    read |= locals_read(roll.count)
            body += [*rolls, statement]
    scope.rolls = None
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
                try:
                    found[node.name] = _requirement(node, scope)
                except RulesError as error:
                    raise _let_misread(node, nodes, scope) or error from None
    return tuple(found.values())


def _requirement(node: tree.Require, scope: Scope) -> typed.Requirement:
    test = check(node.test, scope, FLAG)
    message = infer(node.message, scope) if node.message else const(TEXT, _NOT_ALLOWED(rule=node.name), node.span)
    return typed.Requirement(node.name, test, message, node.span)


def _let_misread(faulty: tree.Require, nodes: Block, scope: Scope) -> RulesError | None:
    """The error for a requirement that would be sound if it could read the `let`s of its block."""
    lets = tuple(node for node in nodes if isinstance(node, tree.Let))
    names = {node.name for node in lets}
    uses = [each for each in tree.walk(faulty) if isinstance(each, tree.Name) and each.id.lower() in names]
    if not uses:
        return None
    inner = scope.inner()
    statements(lets, inner)
    try:
        _requirement(faulty, inner)
    except (RulesError, AlreadyReported):
        return None
    use = min(uses, key=lambda each: each.id.isupper())  # Beside `let a`, an `A` is more likely the ace.
    message = f"{quoted(use.id)} is a `let`, which a requirement cannot read."
    help = "Requirements are tested before any statement runs. Write the value out here, or name it with `define`."
    return rules_error("unknown-name", message, use.span, help)


def effects(nodes: Block) -> Block:
    return tuple(node for node in nodes if not isinstance(node, tree.Require))


def place(node: Node, scope: Scope) -> typed.Place:
    expr = infer(node, scope)
    expr = convert(expr, CARDS, scope) or expr
    if not isinstance(expr, typed.Place):
        raise mismatch(expr, "a zone or a pile", place_help(expr, scope))
    return expr


def _one_stack(node: Node, scope: Scope) -> typed.Stack:
    expr = place(node, scope)
    if isinstance(expr, typed.RowCards):
        raise rules_error("wrong-type", f"`{expr.zone.name}` is a row of piles, but this needs one of them.", node.span)
    return expr


def located(cards: Expr) -> typed.Place:
    if cards.home is None:
        message = f"It is not clear which zone holds {quoted(cards.span.text)} at this point."
        raise rules_error("unknown-source", message, cards.span, "Say so: `put CARDS from ZONE in ZONE`.")
    return cards.home


def putting(cards: Expr, source: typed.Place, target: typed.Place, under: bool, span: Span) -> Statement:
    from_top = not isinstance(source, typed.RowCards) and _is_top(cards, source)
    return typed.PutCards(cards, source, target, under, from_top, span=span)


def _is_top(cards: Expr, source: typed.Place) -> bool:
    """Whether the text alone shows that these are the last cards of the place, or all of them."""
    match cards:
        case typed.Apply(operation, (whole, *_)) if operation is ops.SINGLE or operation.picks is Picks.FROM_THE_TOP:
            return _is_top(whole, source)
        case typed.DefineCall(define, me):
            owned = isinstance(me, typed.Me) or not define.uses_me
            return owned and not define.parameters and _is_top(define.value, source)
    return alike(cards, source)


def _personal_zone(node: Node, scope: Scope) -> typed.CheckedZone:
    _, name = scope.unqualified(dotted(node) or "")
    zone = scope.declared.symbol(name, node.span) if name in scope.declared.parts else infer(node, scope)
    if not isinstance(zone, typed.CheckedZone) or not zone.per_player or zone.per_team:
        raise rules_error("wrong-type", "This must be the name of a zone that is `per player`.", node.span)
    return zone


def _with_cut(node: Node, scope: Scope, name: str) -> Statement | None:
    if not isinstance(node, tree.Call) or len(node.arguments) != 1:
        return None
    prefix, word = scope.unqualified(node.name)
    if word == "cut" and (prefix == BUILTIN or not takes_call(scope.declared.parts.get(word), node)):
        stack = _one_stack(node.arguments[0], scope)
        return typed.Cut(stack, scope.bind(name, PLAYER) if name else None, span=node.span)
    return None


def _statement(node: Node, scope: Scope) -> Statement:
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
            return typed.Branch(condition, body, other, span=span)
        case tree.For(name, items, nodes):
            listed, kind = a_list(items, scope)
            inner = scope.inner(span)
            local = inner.bind(name, kind, listed.home)
            return typed.ForEach(local, listed, block(nodes, scope, inner), span=span)
        case tree.Repeat(count, until, nodes):
            most, going_on = (
                check(count, scope, NUMBER),
                check(until, scope.inner(), FLAG) if until else const(FLAG, True, span),
            )
            return typed.RepeatWhile(most, going_on, block(nodes, scope, scope.inner(span)), span=span)
        case tree.Put():
            return _put(node, scope)
        case tree.Deal(count, source, target, each):
            stack = _one_stack(source, scope)
            prefix, word = scope.unqualified(dotted(count) or "")
            is_hidden = word in scope.locals or word in scope.declared.parts
            everything = word == "all" and (prefix == BUILTIN or not is_hidden)
            amount = applied(ops.COUNT, count.span, stack) if everything else check(count, scope, NUMBER)
            if each:
                return typed.DealRound(None if everything else amount, stack, _personal_zone(target, scope), span=span)
            return typed.DealCards(amount, stack, place(target, scope), span=span)
        case tree.AskStatement():
            return _ask(node, scope)
        case tree.Command():
            return _command(node, scope)
    help = "Put it directly inside a move, an amendment of a move, or an ask."
    raise rules_error("misplaced", "A requirement cannot stand here.", span, help)


def _let(node: tree.Let, scope: Scope) -> Statement:
    try:
        value = infer(node.value, scope)
        if NOTHING in (value.type, value.type.item):
            raise rules_error("wrong-type", f"The type of `{node.name}` is not clear from its value.", value.span)
    except Exception:
        scope.locals[node.name] = None
        raise
    return typed.Bind(scope.bind(node.name, value.type, value.home), value, span=node.span)


def _assign(node: tree.Assign, scope: Scope) -> Statement:
    target = infer(node.target, scope)
    if not isinstance(target, typed.VariableValue):
        helps: dict[type, str] = {
            typed.Setting: "An option is fixed for the game; use a `var`.",
            typed.ZoneCards: "Move cards with `put` or `deal`.",
        }
        help = helps.get(type(target), "Only a `var` can change.")
        raise rules_error("not-a-variable", f"{quoted(target.span.text)} cannot be given a value.", target.span, help)
    value = (
        node.value if node.operator == "=" else tree.Binary(node.operator[0], node.target, node.value, span=node.span)
    )
    return typed.Store(target, check(value, scope, target.type), span=node.span)


def _do(node: Node, scope: Scope) -> Statement:
    declared = scope.declared
    name, arguments = (node.name, node.arguments) if isinstance(node, tree.Call) else (dotted(node) or "", ())
    if name == "finish" and name not in declared.parts and len(arguments) == 1:
        return _command(tree.Command(name, arguments, span=node.span), scope)
    if name not in declared.parts:
        actions = [each for each, part in declared.parts.items() if isinstance(part, tree.Action)]
        help = suggestion(name, [*actions, "reverse", "skip", "redeal"])
        raise declared.unknown(name, f"No action is called {quoted(name or node.span.text)}.", node.span, help)
    action = declared.symbol(name, node.span)
    if not isinstance(action, typed.Routine):
        raise rules_error(
            "wrong-type", f"`{name}` is a value, not an action, so this line would do nothing.", node.span
        )
    me, given = call_arguments(action, arguments, None, scope, node.span)
    for local in (local for each in given for local in locals_read(each)):
        if local in scope.sources:
            scope.sources[local] = None  # The action may move them.
    return typed.RunAction(action, me, given, span=node.span)


def _put(node: tree.Put, scope: Scope) -> Statement:
    cards = check(node.cards, scope, CARDS)
    source = place(node.source, scope) if node.source else located(cards)
    target = place(node.target, scope)
    moved = unconverted(cards)
    if isinstance(moved, typed.LocalValue):
        scope.locate(moved.local, target)
    return putting(cards, source, target, node.under, node.span)


def _command(node: tree.Command, scope: Scope) -> Statement:
    span = node.span
    match node.verb, node.arguments:
        case "turn to", (player,):
            return _with_cut(player, scope, "") or typed.TurnTo(check(player, scope, PLAYER), span=span)
        case "rotate", (zone, among):
            seats = check(among, scope, PLAYERS)
            return typed.Rotate(_personal_zone(zone, scope), seats, span=span)
        case "shuffle", (cards,):
            return typed.Shuffle(_shuffled(_one_stack(cards, scope), span), span=span)
        case "reveal", (cards, *viewers):
            shown = check(cards, scope, CARDS)
            return typed.ShowCards(shown, shown.home, _players(viewers[0], scope) if viewers else None, span=span)
        case "finish", (seats,):
            return typed.Finish(_players(seats, scope), span=span)
        case "team up", (partners,):
            return typed.TeamUp(check(partners, scope, PLAYERS), span=span)
        case "say" | "say quietly" | "tell" as voice, (text,):
            return typed.Say(check(text, scope, TEXT), voice, span=span)
        case "end round", (reason,):
            return typed.EndRound(check(reason, scope, TEXT), span=span)
        case "retire", (seats,):
            return typed.Retire(_players(seats, scope), span=span)
        case "skip", counts:
            return typed.Skip(check(counts[0], scope, NUMBER) if counts else const(NUMBER, 1, span), span=span)
        case "take turn", _:
            return typed.TakeTurn(scope.me(span), span=span)
    return _BARE_COMMANDS[node.verb](span=span)


def _players(node: Node, scope: Scope) -> Expr:
    """One player or several, as a list."""
    seats = infer(node, scope, PLAYERS if isinstance(node, tree.List) else PLAYER)
    if seats.type not in (PLAYER, PLAYERS):
        raise mismatch(seats, "players")
    return seats if seats.type == PLAYERS else typed.ListOf((seats,), type=PLAYERS, span=seats.span)


def _shuffled(stack: typed.Stack, span: Span) -> typed.Stack:
    if stack.zone.ordered or stack.zone.holds:
        help = "To take a card from it at random, write `put random(ZONE) in ...`."
        raise rules_error("wrong-type", f"`{stack.zone.name}` is kept in order, so it cannot be shuffled.", span, help)
    return stack


def enter_move(parameters: Iterable[typed.CheckedParameter], scope: Scope) -> Scope:
    inner = scope.inner()
    inner.no_me = ""
    for parameter in parameters:
        inner.locals[parameter.local.name] = parameter.local
        inner.locate(parameter.local, parameter.source if isinstance(parameter.source, typed.Stack) else None)
    return inner


def _ask(node: tree.AskStatement, scope: Scope) -> Statement:
    seats = infer(node.seats, scope, PLAYER)
    if seats.type == PLAYER:
        seats = typed.ListOf((seats,), type=PLAYERS, span=seats.span)
    elif seats.type != PLAYERS or not (node.offer or node.at_once):
        help = "To go round several players, use `offer`. To have them all choose, write `ask PLAYERS at once to MOVE`."
        raise mismatch(seats, "players" if node.offer or node.at_once else "one player", help)
    # The ask's blocks run later, when cards may have moved on.
    later = scope.inner()
    later.sources = dict.fromkeys(scope.sources)
    carried: dict[Local, Expr] = {}
    answers: dict[typed.CheckedMove, typed.CheckedAnswer] = {}
    for each in node.answers:
        for move in scope.declared.moves(each.move, each.span):
            if move.timing == "host":
                raise rules_error(
                    "misplaced", f"`{move.name}` is the host's move, so no player can be asked for it.", each.span
                )
            answers[move] = _answer(each, move, node.terms, scope, later, carried)
    condition = check(node.condition, later, FLAG) if node.condition else None
    otherwise = None if node.otherwise is None else block(node.otherwise, later)
    tests = [expr for a in answers.values() for need in a.requirements for expr in (need.test, need.message)]
    used = [each for expr in (*tests, *([condition] if condition else [])) for each in subexpressions(expr)]
    used += expressions_in([*(otherwise or ()), *(s for answer in answers.values() for s in answer.body)])
    for expr in used:
        if isinstance(expr, typed.LocalValue) and expr.local in scope.sources:
            carried.setdefault(expr.local, expr)
    ask = typed.CheckedAsk(
        node.offer, tuple(answers.values()), condition, otherwise, tuple(carried), node.span, node.at_once
    )
    scope.game.asks.append(ask)
    raiser = const(PLAYER, PLAYER.missing, node.span) if scope.no_me else scope.me(node.span)
    return typed.RaiseAsk(ask, seats, raiser, tuple(carried.values()), span=node.span)


def _answer(
    node: tree.Answer, move: typed.CheckedMove, terms: Block, scope: Scope, later: Scope, carried: dict[Local, Expr]
) -> typed.CheckedAnswer:
    parameters = scope.declared.signatures[move]
    if parameters is None:
        raise AlreadyReported
    wanted = [parameter.local for parameter in parameters if parameter.mode == "given"]
    if len(wanted) != len(node.arguments):
        listed = ", ".join(local.name for local in wanted) or "nothing"
        raise rules_error("wrong-arguments", f"`{move.name}` must be given {listed}.", node.span)
    given = {
        Local(local.name, local.type): check(value, scope, local.type)
        for local, value in zip(wanted, node.arguments, strict=True)
    }
    carried |= given
    # The raiser may be this same move, so the answer's parameters need names of their own.
    names = {each.local: evolve(each.local) for each in parameters}
    own = tuple(
        each.replaced(
            local=names[each.local],
            source=each.source and renamed(each.source, names),
            sizes=each.sizes and renamed(each.sizes, names),
        )
        for each in parameters
    )
    inner = enter_move(own, later)
    return typed.CheckedAnswer(move, own, tuple(given), requirements(terms, inner), statements(effects(terms), inner))


def needs_me(body: Body) -> bool:
    """Whether it cannot run without a current player. An ask or an action that is merely told of one can."""
    for statement in substatements(body):
        read = operands(statement)
        if isinstance(statement, typed.RunAction) and not statement.action.uses_me:
            read = list(statement.arguments)
        elif isinstance(statement, typed.RaiseAsk):
            ask = statement.ask
            read = [statement.seats, *statement.carried, *([ask.condition] if ask.condition else [])]
            if needs_me(ask.otherwise or ()):
                return True
        if any(map(uses_me, read)):
            return True
    return False
