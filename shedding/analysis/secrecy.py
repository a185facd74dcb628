"""Following hidden data through the rules, to refuse any rule that would let it show."""

from enum import IntEnum
from typing import NamedTuple, assert_never

from shedding.ir import operations, typed
from shedding.ir.properties import ITEM, Picks, Shows
from shedding.ir.typed import Body, Expr, Local, Statement
from shedding.ir.types import CARD, CARDS
from shedding.ir.walking import alike, applies, joined_bodies, operands
from shedding.language.checking.scope import Declarations
from shedding.language.linking.library import is_file
from shedding.model.diagnostics import Span, diagnose
from shedding.model.errors import RulesError


class Seen(IntEnum):
    """By whom a value may be seen, from the least secret."""

    BY_ALL = 0
    BY_ME = 1  # the current player
    BY_ANOTHER = 2
    BY_NOBODY = 3


class Secret(NamedTuple):
    """How secret a value is, and what makes it so."""

    level: Seen = Seen.BY_ALL
    name: str = ""


class Label(NamedTuple):
    """Cards may be secret while their number is not. A card's `size` is whether it is there, or `none`."""

    content: Secret = Secret()
    size: Secret = Secret()


_OPEN = Label()
_REVEAL_HELP = (
    "If everyone should learn it, write `reveal(...)` around it, or first put the cards where all can see them."
)


def _join(*labels: Label) -> Label:
    return Label(*map(max, zip(*labels, strict=True))) if labels else _OPEN


def _whole(secret: Secret) -> Label:
    return Label(secret, secret)


def _item(items: Label, local: Local) -> Label:
    """A list of cards never holds `none`."""
    return Label(items.content) if local.type == CARD else _whole(items.content)


class _Context(NamedTuple):
    labels: dict[Local, Label]
    mine: bool = True  # `me` is still the player whom BY_ME refers to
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
    """Raises every leak that it finds."""
    _Secrecy(declared).run()
    if declared.errors:
        raise RulesError(*declared.errors.values())


class _Secrecy:
    def __init__(self, declared: Declarations) -> None:
        self._declared = declared
        self._calls: dict[object, tuple[Label, ...]] = {}

    def run(self) -> None:
        game = self._declared.game
        for move in game.moves:
            context = self._enter(move.parameters, move.requirements, _Context({}))
            self._body((*move.body, *joined_bodies(move.triggers)), context)
        for ask in game.asks:
            for answer in ask.answers:
                self._body(answer.body, self._enter(answer.parameters, answer.requirements, _Context({})))
            self._demand(ask.condition, _Context({}), Seen.BY_ALL, "Whether an ask still stands")
            self._body(ask.otherwise or (), _Context({}))
        for trigger in (trigger for triggers in game.triggers.values() for trigger in triggers):
            self._body(trigger.body, _Context({}))
        kinds = {"out when": game.outs, "end when": game.endings, "sit out when": game.sit_outs, "prompt": game.prompts}
        for kind, conditions in kinds.items():
            for condition in conditions:
                for expr in (condition.test, condition.text):
                    self._demand(expr, _Context({}), Seen.BY_ALL, f"`{kind}`")
        for zone in game.zones:
            self._demand(zone.shown_when, _Context({}), Seen.BY_ALL, "Whether a zone is shown")
            self._body(zone.refill, _Context({}))

    def _enter(
        self,
        parameters: tuple[typed.CheckedParameter, ...],
        requirements: tuple[typed.Requirement, ...],
        context: _Context,
    ) -> _Context:
        deciding = context._replace(deciding=True)
        for parameter in parameters:
            self._demand(parameter.source, deciding, Seen.BY_ME, "A move's choices")
            if parameter.mode == "from" and parameter.source is not None:
                content = self._label(parameter.source, deciding).content
                if content.level <= Seen.BY_ME:  # Otherwise the mistake has its error.
                    context.labels[parameter.local] = Label(content)
        for requirement in requirements:
            self._demand(requirement.test, deciding, Seen.BY_ME, "A requirement")
            self._demand(requirement.message, deciding, Seen.BY_ME, "A requirement's message")
        return context

    def _demand(self, expr: Expr | None, context: _Context, level: Seen, what: str) -> None:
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

    def _stored(self, expr: typed.VariableValue | typed.Place, context: _Context) -> Secret:
        holder = expr.variable if isinstance(expr, typed.VariableValue) else expr.zone
        if holder.visibility == "public":
            return Secret()
        if holder.visibility != "owner":
            return Secret(Seen.BY_NOBODY, holder.name)
        own = context.mine and all(isinstance(owner, typed.Me) for owner in operands(expr))
        return Secret(Seen.BY_ME if own else Seen.BY_ANOTHER, holder.name)

    def _labels(self, expr: Expr | Statement, context: _Context) -> list[Label]:
        return [self._label(operand, context) for operand in operands(expr)]

    def _label(self, expr: Expr, context: _Context) -> Label:
        self._declared.step(expr.span, 0 if isinstance(expr, typed.Const | typed.LocalValue) else 1)
        match expr:
            case typed.Const() | typed.Setting() | typed.Me() | typed.RowPiles():
                return _OPEN
            case typed.LocalValue(local):
                return context.labels.get(local, _OPEN)
            case typed.Apply():
                return self._applied(expr, context)
            case typed.ZoneCards() | typed.PileCards() | typed.RowCards():
                which = _join(*self._labels(expr, context)).content
                return Label(max(self._stored(expr, context), which), which)
            case typed.VariableValue():
                return _whole(max(self._stored(expr, context), _join(*self._labels(expr, context)).content))
            case typed.Mapped() | typed.Filtered() | typed.Quantified():
                return self._looped(expr, context)
            case typed.Revealed(value):
                label = self._label(value, context)
                return label if context.deciding else _OPEN
            case typed.CanMove(_, me):
                own = context.mine and isinstance(me, typed.Me)
                return _whole(Secret(Seen.BY_ME if own else Seen.BY_ANOTHER, expr.span.text))
            case typed.DefineCall(define, me):
                whose, *given = self._labels(expr, context)
                return _join(self._call(define, me, given, context)[0], whose)
            case typed.IfElse():
                test, *branches = self._labels(expr, context)
                return _join(_whole(test.content), *branches)
            case typed.ListOf():
                items = _join(*self._labels(expr, context))
                return items if expr.type == CARDS else Label(items.content)
            case typed.And() | typed.Or() | typed.Phrase() | typed.IsShape() | typed.SplitInto():
                return _whole(_join(*self._labels(expr, context)).content)
            case _:
                assert_never(expr)

    def _looped(self, loop: typed.Loop, context: _Context) -> Label:
        items = self._label(loop.items, context)
        context.labels[loop.local] = _item(items, loop.local)
        each = self._label(loop.value if isinstance(loop, typed.Mapped) else loop.test, context)
        content = max(items.content, each.content)
        if isinstance(loop, typed.Mapped):
            return Label(content, max(items.size, each.size) if loop.type == CARDS else items.size)
        return Label(content, max(items.size, each.content)) if isinstance(loop, typed.Filtered) else _whole(content)

    def _applied(self, expr: typed.Apply, context: _Context) -> Label:
        operation, joined = expr.operation, _join(*self._labels(expr, context))
        match expr:
            case typed.Apply(operations.TOP, (typed.ZoneCards(zone) | typed.PileCards(zone),)) if (
                zone.visibility == "top"
            ):
                return _whole(joined.size)
            case typed.Apply(operations.WITHOUT_CARDS, (whole, part)) if _is_picked_from(part, whole):
                return joined
        match operation.shows:
            case Shows.LENGTH:
                return _whole(joined.size)
            case Shows.ITEMS if operation.gives != ITEM or expr.type == CARD:
                return joined
        return _whole(joined.content)

    def _call(
        self, called: typed.Definition | typed.Routine, me: Expr, given: list[Label], context: _Context
    ) -> tuple[Label, ...]:
        """A define's label; or the labels of an action's parameters once it has run."""
        mine = context.mine and isinstance(me, typed.Me)
        key = (called, mine, context.deciding, context.control, context.branch, context.passed, *given)
        if key not in self._calls:
            labels = dict(zip(called.parameters, given, strict=True))
            inner = context._replace(labels=labels, mine=mine)
            if isinstance(called, typed.Definition):
                self._calls[key] = (self._label(called.value, inner),)
            else:
                self._body(called.body, inner)
                self._calls[key] = tuple(labels[local] for local in called.parameters)
        return self._calls[key]

    def _body(self, body: Body, context: _Context) -> None:
        for statement in body:
            self._statement(statement, context)

    def _statement(self, statement: Statement, context: _Context) -> None:
        labels = context.labels
        match statement:
            case typed.Bind(local, value):
                labels[local] = self._label(value, context)
            case typed.Branch(test, then, otherwise):
                control = self._label(test, context).content
                first, second = context.inner(control, test.span), context.inner(control, test.span)
                self._body(then, first)
                self._body(otherwise, second)
                labels |= {local: _join(first.labels[local], second.labels[local]) for local in labels}
            case typed.ForEach(local, items, body):
                looped = self._label(items, context)
                inner = context.inner(looped.size, items.span)
                inner.labels[local] = _item(looped, local)
                self._body(body, inner)
            case typed.RepeatWhile(count, _, body):
                self._body(body, context.inner(_join(*self._labels(statement, context)).content, count.span))
            case typed.RunAction():
                self._run_action(statement, context)
            case typed.Store():
                self._store(statement, context)
            case _ if context.control.level > Seen.BY_ALL:
                self._leak("Whether this happens", context.control, statement.span, context)
            case typed.PutCards(cards, source, target):
                self._shown_by("put", [*operands(source), *operands(target)], context)
                self._put(statement, context)
            case typed.ShowCards(cards, place):
                self._shown_by("reveal", operands(place) if place else [], context)
                _publish(cards, context)
            case typed.DealCards() | typed.DealRound() | typed.Shuffle() | typed.Cut():
                parts = [operands(each) if isinstance(each, typed.Place) else [each] for each in operands(statement)]
                self._shown_by(_keyword(statement), [each for part in parts for each in part], context)
            case typed.Say(text):
                self._demand(text, context, Seen.BY_ALL, "This phrase")
            case (
                typed.Rotate()
                | typed.RaiseAsk()
                | typed.KeepTurn()
                | typed.EndTurn()
                | typed.TakeTurn()
                | typed.TurnTo()
                | typed.Skip()
                | typed.Reverse()
                | typed.Retire()
                | typed.EndRound()
                | typed.Redeal()
            ):
                self._shown_by(_keyword(statement), operands(statement), context)
            case _:
                assert_never(statement)

    def _shown_by(self, keyword: str, exprs: list[Expr], context: _Context) -> None:
        for expr in exprs:
            self._demand(expr, context, Seen.BY_ALL, f"This `{keyword}`")

    def _run_action(self, call: typed.RunAction, context: _Context) -> None:
        given = [self._label(argument, context) for argument in call.arguments]
        known = {secret for secret, _ in context.passed}
        secrets = sorted({label.content for label in given if label.content.level > Seen.BY_ALL} - known)
        passed = (*context.passed, *((secret, call.span) for secret in secrets))
        results = self._call(call.action, call.me, given, context._replace(passed=passed))
        for argument, label in zip(call.arguments, results, strict=True):
            if label == _OPEN:
                _publish(argument, context)

    def _store(self, store: typed.Store, context: _Context) -> None:
        allowed = self._stored(store.target, context).level
        if allowed is Seen.BY_ANOTHER:
            allowed = Seen.BY_ALL  # That player will see it.
        read = (store.value, *operands(store.target))
        secret = max(context.control, *(self._label(expr, context).content for expr in read))
        if secret.level > allowed:
            self._leak(f"`{store.target.variable.name}`", secret, store.span, context)

    def _put(self, put: typed.PutCards, context: _Context) -> None:
        size = self._label(put.cards, context).size
        if size.level is Seen.BY_NOBODY:
            self._leak("The number of cards that move", size, put.cards.span, context)
        visibility, single = put.target.zone.visibility, applies(put.cards, operations.SINGLE)
        if visibility == "public" or (visibility == "top" and single and not put.under):
            _publish(put.cards, context)


def _publish(cards: Expr, context: _Context) -> None:
    (named,) = applies(cards, operations.SINGLE) or (cards,)
    if isinstance(named, typed.LocalValue):
        context.labels[named.local] = _OPEN


def _is_picked_from(part: Expr, whole: Expr) -> bool:
    """Then taking the one from the other leaves a number of cards that follows from their two sizes."""
    if isinstance(part, typed.Apply) and part.operation.picks is not Picks.NOTHING:
        return _is_picked_from(part.arguments[0], whole)
    return _is_picked_from(part.items, whole) if isinstance(part, typed.Filtered) else alike(part, whole)


def _keyword(statement: Statement) -> str:
    """The words that the statement starts with, for a message."""
    words = statement.span.text.lower().split()
    return " ".join(words[:2]) if isinstance(statement, typed.TurnTo | typed.EndRound) else words[0].partition("(")[0]
