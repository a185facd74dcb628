"""Following hidden data through the rules, to refuse any rule that would let it show."""

from typing import NamedTuple

from shedding.ir import typed
from shedding.ir.typed import Body, Expr, Local, Stmt
from shedding.language.checking.scope import Declarations
from shedding.language.linking.library import is_file
from shedding.model.diagnostics import Span, diagnose
from shedding.model.errors import RulesError

PUBLIC, OWN, HIDDEN = range(3)


class Secret(NamedTuple):
    """How secret a value is, and what makes it so. OWN is for what only the current player sees."""

    level: int = PUBLIC
    name: str = ""


class Label(NamedTuple):
    """Cards may be secret while their number is not."""

    content: Secret = Secret()
    size: Secret = Secret()
    sifted: Secret = Secret()  # what a test looked at to pick these cards, and so to fix their number


_OPEN = Label()
_SAME_SIZE = frozenset(["ranks", "suits", "faces", "under", "joined", "concat", "last", "same"])
_REVEAL_HELP = (
    "If everyone should learn it, write `reveal(...)` around it, or first put the cards where all can see them."
)


def _join(*labels: Label) -> Label:
    return Label(*map(max, zip(*labels, strict=True))) if labels else _OPEN


def _whole(secret: Secret) -> Label:
    return Label(secret, secret)


class _Context(NamedTuple):
    labels: dict[Local, Label]
    mine: bool = True  # `me` is still the player whom OWN refers to
    deciding: bool = False  # in a requirement, where nothing can be revealed
    control: Secret = Secret()  # what decides whether this code runs at all
    branch: Span | None = None  # where `control` came in
    passed: tuple[tuple[Secret, Span], ...] = ()  # the calls that handed secrets down, outermost first

    def inner(self, control: Secret, span: Span) -> "_Context":
        inner = self._replace(labels=dict(self.labels))
        return inner._replace(control=control, branch=span) if control.level > self.control.level else inner

    def culprit(self, secret: Secret, span: Span) -> Span:
        """The line to mend: a shared action is not at fault for what a caller hands it."""
        span = self.branch if self.branch is not None and secret == self.control else span
        if not is_file(span.source.key):
            return next((call for each, call in self.passed if each == secret and call.source != span.source), span)
        return span


def check_secrecy(declared: Declarations) -> None:
    _Secrecy(declared).run()


class _Secrecy:
    def __init__(self, declared: Declarations) -> None:
        self._declared = declared
        self._calls: dict[object, tuple[Label, ...]] = {}

    def run(self) -> None:
        game = self._declared.game
        for move in game.moves:
            context = self._enter(move.parameters, move.requirements, _Context({}))
            self._body((*move.body, *(each for trigger in move.triggers for each in trigger.body)), context)
        for ask in game.asks:
            for answer in ask.answers:
                self._body(answer.body, self._enter(answer.parameters, answer.requirements, _Context({})))
            self._demand(ask.condition, _Context({}), PUBLIC, "Whether an ask still stands")
            self._body(ask.otherwise or (), _Context({}))
        for trigger in (trigger for triggers in game.triggers.values() for trigger in triggers):
            self._body(trigger.body, _Context({}))
        for kind, conditions in game.conditions.items():
            for condition in conditions:
                for expr in (condition.test, condition.text):
                    self._demand(expr, _Context({}), PUBLIC, f"`{kind}`")
        for zone in game.zones:
            self._demand(zone.shown_when, _Context({}), PUBLIC, "Whether a zone is shown")
            self._body(zone.refill, _Context({}))

    def _enter(
        self,
        parameters: tuple[typed.CheckedParameter, ...],
        requirements: tuple[typed.Requirement, ...],
        context: _Context,
    ) -> _Context:
        deciding = context._replace(deciding=True)
        for parameter in parameters:
            self._demand(parameter.source, deciding, OWN, "A move's choices")
            if parameter.mode == "from" and parameter.source is not None:
                content = self._label(parameter.source, deciding).content
                if content.level < HIDDEN:  # Otherwise the mistake has its error.
                    context.labels[parameter.local] = Label(content)
        for requirement in requirements:
            self._demand(requirement.test, deciding, OWN, "A requirement")
            self._demand(requirement.message, deciding, OWN, "A requirement's message")
        return context

    def _demand(self, expr: Expr | None, context: _Context, level: int, what: str) -> None:
        if expr is not None and (secret := self._label(expr, context).content).level > level:
            self._leak(what, secret, expr.span, context)

    def _leak(self, what: str, secret: Secret, span: Span, context: _Context) -> None:
        deciding, culprit = context.deciding, context.culprit(secret, span)
        who = "the deciding player cannot see" if deciding else "not every player can see"
        help = (
            "Use what that player sees: their own hand, public zones, and any zone's `.count`."
            if deciding
            else _REVEAL_HELP
        )
        message = f"{what} would give away `{secret.name}`, which {who}."
        notes = () if culprit == span else (diagnose("secret-leak", "It would show here.", span, severity="note"),)
        if notes:
            message = f"What this leads to would give away `{secret.name}`, which {who}."
        with self._declared.reporting():
            raise RulesError(diagnose("secret-leak", message, culprit, help, related=notes))

    def _stored(self, expr: Expr, context: _Context) -> Secret:
        holder = expr.value
        if holder.visibility == "public":
            return Secret()
        own = holder.visibility == "owner" and context.mine and expr.args[0].op == "me"
        return Secret(OWN if own else HIDDEN, holder.name)

    def _label(self, expr: Expr, context: _Context) -> Label:
        op = expr.op
        self._declared.step(expr.span, 0 if op in ("const", "local") else 1)
        if op == "local":
            return context.labels.get(expr.value, _OPEN)
        if op in ("each", "filter"):
            items = self._label(expr.args[0], context)
            context.labels[expr.value] = _whole(items.content)
            inner = self._label(expr.args[1], context)
            content = max(items.content, inner.content)
            if op == "each":
                return Label(content, items.size)
            return Label(content, content, max(items.sifted, inner.content))
        if op == "top" and expr.args[0].op in ("zone", "pile") and expr.args[0].value.visibility == "top":
            return _whole(self._label(expr.args[0], context).size)
        args = [self._label(arg, context) for arg in expr.args]
        joined = _join(*args)
        if op in ("zone", "pile", "row_cards"):
            return Label(max(self._stored(expr, context), joined.content), joined.content)
        if op == "var":
            return _whole(max(self._stored(expr, context), joined.content))
        if op in ("count", "empty"):
            return _whole(joined.size)
        if op == "reveal":
            return joined if context.deciding else _OPEN
        if op == "can":
            return _whole(Secret(OWN if context.mine else HIDDEN, expr.span.text))
        if op == "call":
            return _join(self._call(expr.value, expr.args[0], args, context)[0], args[0])
        if op == "if":
            return _join(_whole(args[0].content), *args[1:])
        if op == "without" and args[1].content.level == PUBLIC:
            return Label(joined.content, joined.content, joined.content)
        if op == "list":
            return Label(joined.content)
        if op == "single" and expr.args[0].op == "local":
            return joined
        return joined if op in _SAME_SIZE else _whole(joined.content)

    def _call(self, function: typed.Function, me: Expr, args: list[Label], context: _Context) -> tuple[Label, ...]:
        """A define's label; or the labels of an action's parameters once it has run."""
        mine = context.mine and me.op == "me"
        key = (function, mine, context.deciding, context.control, context.branch, context.passed, *args)
        if key not in self._calls:
            labels = dict(zip(function.parameters, args[1:], strict=True))
            inner = context._replace(labels=labels, mine=mine)
            self._body(function.body, inner)
            results = (labels[local] for local in function.parameters)
            self._calls[key] = (self._label(function.value, inner),) if function.value else tuple(results)
        return self._calls[key]

    def _body(self, body: Body, context: _Context) -> None:
        for statement in body:
            self._statement(statement, context)

    def _statement(self, statement: Stmt, context: _Context) -> None:
        op, args, labels = statement.op, statement.args, context.labels
        if op == "let":
            labels[statement.value] = self._label(args[0], context)
        elif op == "if":
            control = self._label(args[0], context).content
            first, second = context.inner(control, args[0].span), context.inner(control, args[0].span)
            self._body(statement.body, first)
            self._body(statement.otherwise, second)
            labels |= {local: _join(first.labels[local], second.labels[local]) for local in labels}
        elif op in ("for", "repeat"):
            looped = _join(*(self._label(arg, context) for arg in args))
            inner = context.inner(looped.size if op == "for" else looped.content, args[0].span)
            if op == "for":
                inner.labels[statement.value] = _whole(looped.content)
            self._body(statement.body, inner)
        elif op == "do":
            given = [self._label(arg, context) for arg in args]
            known = {secret for secret, _ in context.passed}
            secrets = sorted({label.content for label in given if label.content.level > PUBLIC} - known)
            passed = (*context.passed, *((secret, statement.span) for secret in secrets))
            results = self._call(statement.value, args[0], given, context._replace(passed=passed))
            for arg, label in zip(args[1:], results, strict=True):
                if label == _OPEN:
                    self._publish(arg, context)
        elif op == "assign":
            allowed = self._stored(args[0], context).level
            if allowed == HIDDEN and args[0].value.visibility == "owner":
                allowed = PUBLIC  # Another player will see it.
            secret = max(context.control, *(self._label(arg, context).content for arg in (args[1], *args[0].args)))
            if secret.level > allowed:
                self._leak(f"`{args[0].value.name}`", secret, statement.span, context)
        else:
            self._effect(statement, context)

    def _effect(self, statement: Stmt, context: _Context) -> None:
        """Something that everyone sees happen."""
        op, args = statement.op, statement.args
        if context.control.level > PUBLIC:
            self._leak("Whether this happens", context.control, statement.span, context)
            return
        for index, arg in enumerate(args):
            chosen_cards = index == 0 and op in ("put", "reveal")
            is_place = arg.op in ("zone", "pile", "row_cards") and op not in ("ask", "say")
            for expr in () if chosen_cards else arg.args if is_place else (arg,):
                self._demand(expr, context, PUBLIC, "This phrase" if op == "say" else f"This `{op}`")
        if op == "reveal":
            self._publish(args[0], context)
        elif op == "put":
            sifted = self._label(args[0], context).sifted
            game = self._declared.game
            if any(zone.name == sifted.name and zone.visibility in ("hidden", "top") for zone in game.zones):
                self._leak("The number of cards that move", sifted, args[0].span, context)
            visibility = args[2].value.visibility
            if visibility == "public" or (visibility == "top" and args[0].op == "single" and not statement.value):
                self._publish(args[0], context)

    def _publish(self, cards: Expr, context: _Context) -> None:
        cards = cards.args[0] if cards.op == "single" else cards
        if cards.op == "local":
            context.labels[cards.value] = _OPEN
