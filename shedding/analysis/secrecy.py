"""Following hidden data through the rules, to refuse any rule that would let it show."""

from collections.abc import Hashable
from typing import NamedTuple, assert_never

from shedding.analysis.secrecy_labels import (
    NO_SECRETS,
    OPEN,
    Aspect,
    Label,
    Owner,
    Secret,
    Secrets,
    Seen,
    VariableFlows,
    VariableRead,
    joined,
    whole,
    worst,
)
from shedding.ir import operations, typed
from shedding.ir.properties import ITEM, Picks, Shows
from shedding.ir.typed import Body, Expr, Local, Statement
from shedding.ir.types import CARD, CARDS, PLAYER
from shedding.ir.walking import alike, applies, holder_of, identity, joined_bodies, operands, unconverted
from shedding.language.checking.scope import Declarations
from shedding.language.linking.library import is_file
from shedding.model.diagnostics import Span, diagnose
from shedding.model.errors import RulesError

_REVEAL_HELP = (
    "If everyone should learn it, write `reveal(...)` around it, or first put the cards where all can see them."
)
_DECIDING_HELP = "Use what that player sees: their own hand, public zones, and any zone's `.count`."


class _Context(NamedTuple):
    labels: dict[Local, Label]
    players: dict[Local, Hashable]  # who each local name for a player is
    recent: dict[Local, Expr]  # what a `let` named, if nothing has happened since
    me: Hashable = Owner.ME
    deciding: bool = False  # in a requirement, where nothing can be revealed
    control: Secrets = NO_SECRETS  # what decides whether this code runs at all
    branch: Span | None = None  # where the worst of `control` came in
    passed: tuple[tuple[Secret, Span], ...] = ()  # the calls that handed secrets down, outermost first
    shown: frozenset[typed.CheckedZone] = frozenset()  # zones that count as public here

    @classmethod
    def fresh(cls) -> "_Context":
        return cls({}, {}, {})

    def inner(self, control: Secrets, span: Span) -> "_Context":
        branch = span if _level(control) > _level(self.control) else self.branch
        labels, recent = dict(self.labels), dict(self.recent)
        return self._replace(labels=labels, recent=recent, control=self.control | control, branch=branch)

    def who(self, player: Expr | None) -> Hashable:
        """Equal for two expressions that name one player."""
        if isinstance(player, typed.LocalValue):
            return self.players.get(player.local, player.local)
        return Owner.NOBODY if player is None else self.me if isinstance(player, typed.Me) else identity(player)

    def seer(self, held: typed.VariableValue | typed.Place) -> Hashable:
        """Who sees a zone or variable that is not public."""
        return self.who(operands(held)[0]) if holder_of(held).visibility == "owner" else Owner.NOBODY

    def culprit(self, secret: Secret, span: Span) -> Span:
        """The line to mend: a shared action is not at fault for what a caller hands it."""
        span = self.branch if self.branch is not None and secret == worst(self.control) else span
        if not is_file(span.source.key):
            return next((call for each, call in self.passed if each == secret and call.source != span.source), span)
        return span

    def publish(self, cards: Expr) -> None:
        named = unconverted(cards)
        if isinstance(named, typed.LocalValue):
            self.labels[named.local] = OPEN


class _Pick(NamedTuple):
    """A `put` of a secret number of cards. It is judged last, once it is known what each variable may hold."""

    size: Secrets
    seer: Hashable  # who sees the place that they leave
    span: Span
    context: _Context


def check_secrecy(declared: Declarations) -> list[Span]:
    """Raises every leak that it finds.

    Returns each `put` that picks among one player's cards by what that player sees, whose number everyone may learn.
    """
    counted = _Secrecy(declared).run()
    if declared.errors:
        raise RulesError(*declared.errors.values())
    return counted


def secret_in(
    declared: Declarations, expr: Expr, level: Seen, shown: frozenset[typed.CheckedZone] = frozenset()
) -> str | None:
    """The name of something that the value depends on, and that fewer may see. `reveal(...)` makes no difference."""
    secret = worst(_Secrecy(declared).label(expr, _Context.fresh()._replace(deciding=True, shown=shown)).content)
    return secret.name if secret and secret.level > level else None


class _Secrecy:
    def __init__(self, declared: Declarations) -> None:
        self._declared = declared
        self._calls: dict[object, tuple[Label, ...]] = {}
        self._flows = VariableFlows()
        self._picks: list[_Pick] = []
        self._played_openly: set[Local] = set()  # chosen cards that everyone sees before their move is over

    def run(self) -> list[Span]:
        game, fresh = self._declared.game, _Context.fresh
        for move in game.moves:
            context = self._enter(move.parameters, move.requirements)
            self._body(move.body, context)
            self._played_openly |= {each.local for each in move.parameters if context.labels.get(each.local) == OPEN}
            self._body(joined_bodies(move.triggers), context)
        for ask in game.asks:
            for answer in ask.answers:
                self._body(answer.body, self._enter(answer.parameters, answer.requirements))
                pairs = zip(answer.parameters, answer.move.parameters, strict=True)
                self._played_openly |= {own.local for own, moves in pairs if moves.local in self._played_openly}
            self._demand(ask.condition, fresh(), Seen.BY_ALL, "Whether an ask still stands")
            self._body(ask.otherwise or (), fresh())
        for trigger in (trigger for triggers in game.triggers.values() for trigger in triggers):
            self._body(trigger.body, fresh())
        kinds = {"out when": game.outs, "end when": game.endings, "sit out when": game.sit_outs, "prompt": game.prompts}
        for kind, conditions in kinds.items():
            for condition in conditions:
                for expr in (condition.test, condition.value):
                    self._demand(expr, fresh(), Seen.BY_ALL, f"`{kind}`")
        for zone in game.zones:
            self._demand(zone.shown_when, fresh(), Seen.BY_ALL, "Whether a zone is shown")
            self._body(zone.refill, fresh())
        for wild in game.wild_when:
            self._demand(wild.value, fresh()._replace(deciding=True), Seen.BY_ALL, "Which cards are wild")
        self._enter((), tuple(game.duties))
        return [pick.span for pick in self._picks if self._judge(pick)]

    def _judge(self, pick: _Pick) -> bool:
        """Refuses a number that depends on more than its owner's secrets. True if it depends on any card."""
        behind = {
            secret: {each.owner for each in self._flows.cards_behind(secret) if each.origin not in self._played_openly}
            for secret in pick.size
        }
        allowed = {pick.seer} - {Owner.NOBODY}
        if leaked := worst(secret for secret, owners in behind.items() if owners - allowed):
            self._leak("The number of cards that move", leaked, pick.span, pick.context)
        return any(behind.values())

    def _enter(
        self, parameters: tuple[typed.CheckedParameter, ...], requirements: tuple[typed.Requirement, ...]
    ) -> _Context:
        context = _Context.fresh()
        deciding = context._replace(deciding=True)
        for parameter in parameters:
            self._demand(parameter.source, deciding, Seen.BY_ME, "A move's choices")
            self._demand(parameter.sizes, deciding, Seen.BY_ME, "A move's choices")
            if parameter.mode == "from" and parameter.source is not None:
                content = self.label(parameter.source, deciding).content
                if _level(content) <= Seen.BY_ME:  # Otherwise the mistake has its error.
                    chosen = frozenset(secret._replace(origin=parameter.local) for secret in content)
                    context.labels[parameter.local] = Label(chosen)
        for requirement in requirements:
            self._demand(requirement.test, deciding, Seen.BY_ME, "A requirement")
            self._demand(requirement.message, deciding, Seen.BY_ME, "A requirement's message")
        return context

    def _demand(self, expr: Expr | None, context: _Context, level: Seen, what: str) -> None:
        if expr is not None and (secret := worst(self.label(expr, context).content)) and secret.level > level:
            self._leak(what, secret, expr.span, context)

    def _leak(self, what: str, secret: Secret, span: Span, context: _Context) -> None:
        culprit = context.culprit(secret, span)
        who = "the deciding player cannot see" if context.deciding else "not every player can see"
        notes = () if culprit == span else (diagnose("secret-leak", "It would show here.", span, severity="note"),)
        message = f"{'What this leads to' if notes else what} would give away `{secret.name}`, which {who}."
        help = _DECIDING_HELP if context.deciding else _REVEAL_HELP
        with self._declared.reporting():
            raise RulesError(diagnose("secret-leak", message, culprit, help, related=notes))

    def _labels(self, expr: Expr | Statement, context: _Context) -> list[Label]:
        return [self.label(operand, context) for operand in operands(expr)]

    def label(self, expr: Expr, context: _Context) -> Label:
        self._declared.step(expr.span, 0 if isinstance(expr, typed.Const | typed.LocalValue) else 1)
        match expr:
            case typed.Const() | typed.Setting() | typed.Me():
                return OPEN
            case typed.LocalValue(local):
                return context.labels.get(local, OPEN)
            case typed.Apply(_, arguments):
                return self._applied(expr, joined(*[self.label(each, context) for each in arguments]), context)
            case typed.ZoneCards() | typed.PileCards() | typed.RowCards() | typed.VariableValue():
                return joined(_stored(expr, context), whole(joined(*self._labels(expr, context)).content))
            case typed.Mapped() | typed.Filtered() | typed.Quantified():
                return self._looped(expr, context)
            case typed.Revealed(value):
                label = self.label(value, context)
                return label if context.deciding else OPEN
            case typed.CanMove(_, me):
                return whole(frozenset([Secret(expr.span.text, context.who(me))]))
            case typed.DefineCall(define):
                whose, *given = self._labels(expr, context)
                return joined(self._call(define, expr, given, context)[0], whose)
            case typed.IfElse():
                test, *branches = self._labels(expr, context)
                return joined(whole(test.content), *branches)
            case typed.ListOf():
                items = joined(*self._labels(expr, context))
                return items if expr.type == CARDS else Label(items.content)
            case typed.And() | typed.Or() | typed.RowPiles() | typed.Phrase() | typed.IsShape() | typed.SplitInto():
                return whole(joined(*self._labels(expr, context)).content)
            case _:
                assert_never(expr)

    def _looped(self, loop: typed.Loop, context: _Context) -> Label:
        items = self.label(loop.items, context)
        context.labels[loop.local] = _item(items, loop.local)
        each = self.label(loop.value if isinstance(loop, typed.Mapped) else loop.test, context)
        content = items.content | each.content
        if isinstance(loop, typed.Mapped):
            return Label(content, items.size | each.size if loop.type == CARDS else items.size)
        return Label(content, items.size | each.content) if isinstance(loop, typed.Filtered) else whole(content)

    def _applied(self, expr: typed.Apply, label: Label, context: _Context) -> Label:
        """`label` is that of all its arguments."""
        operation = expr.operation
        match expr:
            case typed.Apply(operations.TOP, (typed.ZoneCards(zone) | typed.PileCards(zone),)) if (
                zone.visibility == "top"
            ):
                return whole(label.size)
            case typed.Apply(operations.WITHOUT_CARDS, (cards, part)) if _is_picked_from(part, cards, context):
                return label
        match operation.shows:
            case Shows.LENGTH:
                return whole(label.size)
            case Shows.ITEMS if operation.gives != ITEM or expr.type == CARD:
                return label
        return whole(label.content)

    def _call(
        self,
        called: typed.Definition | typed.Routine,
        call: typed.DefineCall | typed.RunAction,
        given: list[Label],
        context: _Context,
    ) -> tuple[Label, ...]:
        """A define's label; or the labels of an action's parameters once it has run."""
        pairs = zip(called.parameters, call.arguments, strict=True)
        players = {local: context.who(argument) for local, argument in pairs if local.type == PLAYER}
        labels = dict(zip(called.parameters, given, strict=True))
        inner = context._replace(labels=labels, players=players, recent={}, me=context.who(call.me))
        key = (called, inner.me, inner.deciding, inner.control, inner.branch, inner.passed, *players.values(), *given)
        if key not in self._calls:
            if isinstance(called, typed.Definition):
                self._calls[key] = (self.label(called.value, inner),)
            else:
                self._body(called.body, inner)
                self._calls[key] = tuple(labels[local] for local in called.parameters)
        return self._calls[key]

    def _body(self, body: Body, context: _Context) -> None:
        for statement in body:
            self._statement(statement, context)
            if not isinstance(statement, typed.Bind | typed.Roll | typed.Say):
                context.recent.clear()

    def _statement(self, statement: Statement, context: _Context) -> None:
        labels = context.labels
        match statement:
            case typed.Bind(local, value):
                labels[local], context.recent[local] = self.label(value, context), value
                if local.type == PLAYER:
                    context.players[local] = context.who(value)
            case typed.Branch(test, then, otherwise):
                control = self.label(test, context).content
                first, second = context.inner(control, test.span), context.inner(control, test.span)
                self._body(then, first)
                self._body(otherwise, second)
                labels |= {local: joined(first.labels[local], second.labels[local]) for local in labels}
            case typed.ForEach(local, items, body):
                looped = self.label(items, context)
                inner = context.inner(looped.size, items.span)._replace(recent={})
                inner.labels[local] = _item(looped, local)
                self._body(body, inner)
            case typed.RepeatWhile(count, _, body):
                context.recent.clear()
                self._body(body, context.inner(joined(*self._labels(statement, context)).content, count.span))
            case typed.RunAction():
                self._run_action(statement, context)
            case typed.Store():
                self._store(statement, context)
            case _ if secret := worst(context.control):
                self._leak("Whether this happens", secret, statement.span, context)
            case typed.Roll(local, count):
                labels[local] = whole(self.label(count, context).content)
            case typed.PutCards(_, source, target):
                self._shown_by("put", [*operands(source), *operands(target)], context)
                self._put(statement, context)
            case typed.ShowCards(cards, place, viewers):
                self._shown_by("reveal", [*(operands(place) if place else []), *filter(None, [viewers])], context)
                if viewers is None:
                    context.publish(cards)
            case typed.DealCards() | typed.DealRound() | typed.Shuffle() | typed.Cut():
                parts = [operands(each) if isinstance(each, typed.Place) else [each] for each in operands(statement)]
                self._shown_by(_keyword(statement), [each for part in parts for each in part], context)
            case typed.Say(text):
                self._demand(text, context, Seen.BY_ALL, "This phrase")
            case _ if isinstance(statement, typed.Rotate | typed.RaiseAsk | typed.Steering):
                self._shown_by(_keyword(statement), operands(statement), context)
            case _:
                assert_never(statement)

    def _shown_by(self, keyword: str, exprs: list[Expr], context: _Context) -> None:
        for expr in exprs:
            self._demand(expr, context, Seen.BY_ALL, f"This `{keyword}`")

    def _run_action(self, call: typed.RunAction, context: _Context) -> None:
        given = [self.label(argument, context) for argument in call.arguments]
        known = {secret for secret, _ in context.passed}
        secrets = [secret for label in given if (secret := worst(label.content)) and secret not in known]
        passed = (*context.passed, *((secret, call.span) for secret in dict.fromkeys(secrets)))
        results = self._call(call.action, call, given, context._replace(passed=passed))
        for argument, label in zip(call.arguments, results, strict=True):
            if label == OPEN:
                context.publish(argument)

    def _store(self, store: typed.Store, context: _Context) -> None:
        target = store.target
        deciding = context.control | joined(*self._labels(target, context)).content
        label = joined(self.label(store.value, context), whole(deciding))
        self._flows.store(target.variable, context.who(target.owner), label)
        allowed = _level(_stored(target, context).content)
        if allowed is Seen.BY_ANOTHER:
            allowed = Seen.BY_ALL  # That player will see it.
        if (secret := worst(label.content)) and secret.level > allowed:
            self._leak(f"`{target.variable.name}`", secret, store.span, context)

    def _put(self, put: typed.PutCards, context: _Context) -> None:
        if size := self.label(put.cards, context).size:
            self._picks.append(_Pick(size, context.seer(put.source), put.cards.span, context))
        visibility, single = put.target.zone.visibility, applies(put.cards, operations.SINGLE)
        if visibility == "public" or (visibility == "top" and single and not put.under):
            context.publish(put.cards)


def _level(secrets: Secrets) -> Seen:
    return max((secret.level for secret in secrets), default=Seen.BY_ALL)


def _stored(held: typed.VariableValue | typed.Place, context: _Context) -> Label:
    holder = holder_of(held)
    if holder.visibility == "public" or holder in context.shown:
        return OPEN
    secret = Secret(holder.name, context.seer(held))
    if not isinstance(held, typed.VariableValue):
        return Label(frozenset([secret]))
    reads = (VariableRead(held.variable, aspect, context.who(held.owner)) for aspect in Aspect)
    return Label(*(frozenset([secret._replace(origin=read)]) for read in reads))


def _item(items: Label, local: Local) -> Label:
    """A list of cards never holds `none`."""
    return Label(items.content) if local.type == CARD else whole(items.content)


def _is_picked_from(part: Expr, cards: Expr, context: _Context) -> bool:
    """Then taking the one from the other leaves a number of cards that follows from their two sizes."""
    while not alike(part, cards):
        if isinstance(part, typed.Apply) and part.operation.picks is not Picks.NOTHING:
            part = part.arguments[0]
        elif isinstance(part, typed.Filtered):
            part = part.items
        elif isinstance(part, typed.LocalValue) and part.local in context.recent:
            part = context.recent[part.local]
        else:
            return False
    return True


def _keyword(statement: Statement) -> str:
    """The words that the statement starts with, for a message."""
    words = statement.span.text.lower().split()
    return (
        " ".join(words[:2])
        if isinstance(statement, typed.TurnTo | typed.EndRound | typed.TeamUp)
        else words[0].partition("(")[0]
    )
