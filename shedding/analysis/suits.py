"""Whether any live rule can tell two cards of one rank apart. If none can, one move is listed for each choice of ranks.

A rule does so outright if it reads a suit or compares cards. It also does so by singling out a card: by subtracting it,
or by moving one that it has remembered, since what happens then depends on which of its rank were played before.
"""

from functools import cached_property
from typing import assert_never

from shedding.analysis.live import LiveMove, LiveRules
from shedding.analysis.order import zones_read_in_order
from shedding.ir import operations, typed
from shedding.ir.properties import Picks, Suits
from shedding.ir.typed import Body, Expr, Local, Statement
from shedding.ir.types import CARD, CARDS, TEXT
from shedding.ir.walking import (
    alike,
    identity,
    leaf_shapes,
    statements_run,
    subexpressions,
    unconverted,
)
from shedding.model.cards import NONE
from shedding.model.old_behaviours import OldBehaviour

# The local names whose cards surely lie in a place, at spots that do not depend on their suits.
_Lying = dict[Local, Expr]
_Control = typed.Bind | typed.Branch | typed.ForEach | typed.RepeatWhile | typed.RunAction
_Idle = typed.Store | typed.Roll | typed.ShowCards | typed.Say | typed.RaiseAsk | typed.Steering  # they move no card


def suits_matter(live: LiveRules) -> bool:
    outright = (
        _deck_tells_apart(live.game)
        or bool(live.wild_when)
        or any(form.several or form.in_order for form in live.shape_conditions)
        or any(part.one_suit for form in live.shape_conditions for part in form.parts)
        or any(map(_tells_apart, live.expressions))
    )
    if outright or OldBehaviour.OVERLOOKED_SUITS in live.game.old:
        return outright
    return _wild_suits_decide(live) or _Singling(live).found()


def _wild_suits_decide(live: LiveRules) -> bool:
    """Cards that fit in two ways have one reading. To see that they are the same cards takes each wild card's suit."""
    deck = live.game.deck
    wild = deck.wild.intersection(deck.pack)
    if len({deck.rank_of[card] for card in wild}) == len(wild):
        return False
    return any(len(form.parts) > 1 or form.first_only or _repeats_a_shape(form) for form in live.shape_conditions)


def _repeats_a_shape(form: typed.CheckedForm) -> bool:
    return sum(len(leaf_shapes(member)) for member in form.members) > len(leaf_shapes(form))


def _deck_tells_apart(game: typed.CheckedGame) -> bool:
    deck, points = game.deck, game.card_points
    traits = {(deck.rank_of[card], card in deck.wild, points[card] if game.points else 0) for card in deck.pack}
    return len(traits) > len({rank for rank, _, _ in traits})


def _tells_apart(expr: Expr) -> bool:
    if isinstance(expr, typed.SplitInto):
        return expr.function == "groups"  # It has one for each choice of suits.
    if isinstance(expr, typed.Const):
        return expr.type in (CARD, CARDS) and expr.value != expr.type.missing
    if isinstance(expr, typed.Apply) and expr.operation.suits is Suits.COMPARES:
        with_none = any(isinstance(each, typed.Const) and each.value == NONE for each in expr.arguments)
        return expr.arguments[0].type in (CARD, CARDS) and not with_none
    return isinstance(expr, typed.Apply) and expr.operation.suits is Suits.APART


class _SingledOut(Exception):
    pass


class _Singling:
    def __init__(self, live: LiveRules) -> None:
        self._live = live
        self._has_copies = live.game.deck.has_copies
        self._chosen = {each.local for move in live.game.moves for each in move.parameters if each.mode == "from"}
        self._actions: dict[object, tuple[_Lying, set[typed.CheckedZone]]] = {}
        self._disturbed: set[typed.CheckedZone] = set()

    def found(self) -> bool:
        live = self._live
        while_choosing: dict[Expr, _Lying] = {}
        for move in live.every_move():
            tests = [expr for each in move.requirements for expr in (each.test, each.message)]
            tests += [test for level in move.candidates.levels for test in level]
            while_choosing |= dict.fromkeys((each for test in tests for each in subexpressions(test)), _taken(move))
        if any(self._singles_out(expr, while_choosing.get(expr, {})) for expr in live.expressions):
            return True
        try:
            for move in live.every_move():
                lying = {local: zone for local, zone in _taken(move).items() if self._is_loose(zone)}
                self._run((*move.terms, *move.body, *move.triggers), lying)
            for body in (*live.hooks.values(), *live.refills.values(), *(ask.otherwise or () for ask in live.asks)):
                self._run(body, {})
        except _SingledOut:
            return True
        return False

    def _singles_out(self, expr: Expr, lying: _Lying) -> bool:
        if not isinstance(expr, typed.Apply):
            return False
        if expr.operation.suits is Suits.SUBTRACTS:
            whole, part = expr.arguments
            source = self._source(part, lying)
            return source is None or not alike(source, whole)
        # Text may spell out a card.
        compares = expr.operation.suits is Suits.COMPARES and expr.arguments[0].type != CARD
        return compares and expr.arguments[0].type.innermost in (CARD, TEXT)

    @cached_property
    def _read_in_order(self) -> set[typed.CheckedZone]:
        return zones_read_in_order(self._live)

    def _is_loose(self, cards: Expr) -> bool:
        """Whether it is all the same which card of a rank is taken from among these."""
        if isinstance(cards, typed.Place):
            return cards.zone.ordered or cards.zone not in self._read_in_order
        return isinstance(cards, typed.LocalValue) and cards.local.has_reading

    def _source(self, cards: Expr, lying: _Lying) -> Expr | None:
        """What the cards are surely picked from, if the spots that they leave do not depend on their suits."""
        match cards:
            case typed.LocalValue(local) if local in lying:
                return lying[local]
            case typed.ZoneCards() | typed.PileCards() | typed.RowCards() | typed.LocalValue():
                return cards
            case typed.Filtered(_, whole):
                return self._source(whole, lying)
            case typed.Apply(operation, (whole, *_)) if operation.picks is not Picks.NOTHING:
                source = self._source(whole, lying)
                # Of two copies of one card, it is the upper that leaves, whichever was picked.
                exact = (
                    operation.picks is Picks.FROM_THE_TOP
                    or operation is operations.SINGLE
                    or (operation.picks is Picks.BY_POSITION and not self._has_copies)
                    or (operation is operations.UNDER and whole is source)
                )
                return source if source and (exact or self._is_loose(source)) else None
            case typed.SplitInto(whole):
                source = self._source(whole, lying)
                return source if source and self._is_loose(source) else None
        return None

    def _run(self, body: Body, lying: _Lying) -> None:
        for statement in body:
            self._step(statement, lying)

    def _note(self, local: Local, cards: Expr, lying: _Lying) -> None:
        if isinstance(source := self._source(cards, lying), typed.Place):
            lying[local] = source
        else:
            lying.pop(local, None)

    def _disturb(self, zone: typed.CheckedZone, lying: _Lying, sparing: set[Local] | None = None) -> None:
        self._disturbed.add(zone)
        for local, place in list(lying.items()):
            if isinstance(place, typed.Place) and place.zone is zone and local not in (sparing or ()):
                del lying[local]

    def _add_to(self, zone: typed.CheckedZone, lying: _Lying) -> None:
        if self._has_copies and not zone.ordered and zone in self._read_in_order:
            self._disturb(zone, lying)

    def _step(self, statement: Statement, lying: _Lying) -> None:
        match statement:
            case typed.Bind(local, value):
                self._note(local, value, lying)
            case typed.Branch(_, then, otherwise):
                other = dict(lying)
                self._run(then, lying)
                self._run(otherwise, other)
                _keep_agreed(lying, other)
            case typed.ForEach() | typed.RepeatWhile():
                self._loop(statement, lying)
            case typed.RunAction():
                self._call(statement, lying)
            case typed.PutCards():
                self._put(statement, lying)
            case typed.DealCards(
                _, source, typed.ZoneCards(zone) | typed.PileCards(zone) | typed.RowCards(zone)
            ) | typed.DealRound(_, source, zone):
                self._disturb(source.zone, lying)
                self._run(self._live.refills[source.zone], lying)
                self._add_to(zone, lying)
            case typed.Shuffle(stack) | typed.Cut(stack):
                self._disturb(stack.zone, lying)
            case typed.Rotate(zone):
                self._disturb(zone, lying)
            case _ if isinstance(statement, _Idle):
                pass
            case _:
                assert_never(statement)

    def _put(self, put: typed.PutCards, lying: _Lying) -> None:
        source = self._source(put.cards, lying)
        if source is None or not alike(source, put.source):
            raise _SingledOut
        named = unconverted(put.cards)
        local = named.local if isinstance(named, typed.LocalValue) else None
        # A move's parameters have no card in common.
        self._disturb(put.source.zone, lying, self._chosen if local in self._chosen else None)
        self._add_to(put.target.zone, lying)
        if local and not (put.under and self._has_copies):
            lying[local] = put.target
        elif local:
            lying.pop(local, None)

    def _loop(self, loop: typed.ForEach | typed.RepeatWhile, lying: _Lying) -> None:
        """A turn may follow any number of others, so it can count only on what no turn undoes."""
        earlier, self._disturbed = self._disturbed, set()
        turn = dict(lying)
        if isinstance(loop, typed.ForEach):
            self._note(loop.local, loop.items, turn)
        start = dict(turn)
        self._run(loop.body, turn)
        if isinstance(loop, typed.ForEach) and loop.local in start and _only_moves(loop.local, loop.body):
            turn[loop.local] = start[loop.local]  # The items have no card in common.
        elif isinstance(loop, typed.ForEach) and getattr(start.get(loop.local), "zone", None) in self._disturbed:
            turn.pop(loop.local, None)
        known = len(start)
        _keep_agreed(start, turn)
        if len(start) < known:
            self._run(loop.body, dict(start))
        _keep_agreed(lying, start)
        self._disturbed |= earlier

    def _call(self, call: typed.RunAction, lying: _Lying) -> None:
        given: _Lying = {}
        for parameter, argument in zip(call.action.parameters, call.arguments, strict=True):
            if isinstance(source := self._source(argument, lying), typed.Place):
                given[parameter] = source
        key = (call.action, *((local, identity(place)) for local, place in given.items()))
        if key not in self._actions:
            earlier, self._disturbed = self._disturbed, set()
            self._run(call.action.body, given)
            self._actions[key], self._disturbed = (given, self._disturbed), earlier
        for zone in self._actions[key][1]:
            self._disturb(zone, lying)


def _taken(move: LiveMove) -> _Lying:
    pairs = zip(move.candidates.parameters, move.candidates.sources, strict=True)
    return {parameter.local: source for parameter, source in pairs if parameter.mode == "from"}


def _keep_agreed(lying: _Lying, other: _Lying) -> None:
    for local, place in list(lying.items()):
        if local not in other or not alike(place, other[local]):
            del lying[local]


def _only_moves(local: Local, body: Body) -> bool:
    """Whether the only cards that the statements can move are this name's."""
    for statement in statements_run(body):
        if isinstance(statement, typed.PutCards):
            named = unconverted(statement.cards)
            if not (isinstance(named, typed.LocalValue) and named.local is local):
                return False
        elif not isinstance(statement, _Control | _Idle):
            return False
    return True
