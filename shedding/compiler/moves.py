"""Moves and asks to Python."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from shedding.compiler import listing
from shedding.compiler.expressions import Bindings, Compiled, Expressions, bounded
from shedding.compiler.listing import Candidate
from shedding.compiler.statements import Statements
from shedding.compiler.tabulation import Tables
from shedding.compiler.templates import numbered
from shedding.compiler.turns import Turns
from shedding.compiler.writer import Writer, indented
from shedding.ir import typed
from shedding.ir.typed import Expr, short_names
from shedding.ir.types import FLAG
from shedding.language.checking.checker import DECLINE
from shedding.model import limits
from shedding.runtime.asks import AskRule
from shedding.runtime.display import Names
from shedding.runtime.layout import Layout
from shedding.runtime.program import Choice, Menu, MoveRule
from shedding.runtime.shapes import Shape

_CURRENT_ASK = numbered("ask = s[ASKS][0]")


class _Written(NamedTuple):
    """A move rule whose functions exist, so far, only as source with these names."""

    rule: MoveRule
    candidate: Candidate
    play: str
    broken: str
    open_to: str
    among: tuple[str, ...]


class _WrittenMenu(NamedTuple):
    moves: list[_Written]
    decline: MoveRule | None
    listing: str
    ask: typed.CheckedAsk | None = None
    holds: str | None = None
    declined: str | None = None


class Moves:
    def __init__(self, game: typed.CheckedGame, writer: Writer, layout: Layout, names: Names, optimise: bool) -> None:
        self._game, self._writer, self._names = game, writer, names
        self.expressions = Expressions(writer, layout, optimise, self._can)
        self.statements = Statements(self.expressions, self._ask_site)
        self.labels = dict(zip(game.moves, short_names(move.name for move in game.moves), strict=True))
        self._tables = Tables(self.expressions)
        self.unmetered_steps = 0
        self._cans: dict[typed.CheckedMove, Compiled] = {}
        self._sites: list[typed.CheckedAsk] = []
        self._menus: list[_WrittenMenu] = []
        for move in game.moves:
            self.expressions.readings |= {each.local: each.shape for each in move.parameters if each.shape}

    def write(self, turns: Turns) -> None:
        """Write the turn's menu, and that of every ask which live rules raise. Call it after all other rules."""
        turn = [self._write_move(move, None, None, turns) for move in self._game.moves if not move.asked]
        self._menus.append(_WrittenMenu(turn, None, self._write_listing(turn, None, [])))
        while len(self._menus) <= len(self._sites):
            self._menus.append(self._write_ask(self._sites[len(self._menus) - 1], turns))

    def build(
        self, shapes: Mapping[typed.CheckedShape, Shape], any_suits: bool
    ) -> tuple[list[Menu], tuple[AskRule, ...]]:
        """The turn's menu, then one for each ask; and the asks."""
        found: dict[Any, Any] = {**self._writer.namespace, None: None}
        menus, asks = [], []
        for menu in self._menus:
            for rule, candidate, play, broken, open_to, among in menu.moves:
                rule.play, rule.broken, rule.open_to = found[play], found[broken], found[open_to]
                parts = zip(candidate.parameters, among, strict=True)
                rule.choices = tuple(self._choice(parameter, shapes, found[name]) for parameter, name in parts)
            rules = (*(each.rule for each in menu.moves), *([menu.decline] if menu.decline else []))
            menus.append(Menu(rules, found[menu.listing], menu.ask))
            if menu.decline:
                menu.decline.play = lambda state, _: self._writer.namespace["decline"](state)
            if menu.ask:
                names = tuple(rule.name for rule in rules)
                asks.append(AskRule(menu.ask.span, menu.ask.offer, names, found[menu.holds], found[menu.declined]))
        self._tables.build(self._game.deck, any_suits)
        return menus, tuple(asks)

    def _choice(
        self, parameter: typed.CheckedParameter, shapes: Mapping[typed.CheckedShape, Shape], among: Any
    ) -> Choice:
        kind = parameter.local.type
        zone = parameter.source.value if parameter.mode == "from" and parameter.source else None
        words = self._names.words(kind.kind, kind.words)
        shape = shapes[parameter.shape] if parameter.shape else None
        return Choice(parameter.local.name, "cards" if shape else kind.kind, words, zone, shape, among)

    def _ask_site(self, ask: typed.CheckedAsk) -> int:
        if ask not in self._sites:
            self._sites.append(ask)
        return self._sites.index(ask)

    def _candidate(self, move: typed.CheckedMove, bindings: Bindings, more: tuple[Expr, ...] = ()) -> Candidate:
        chosen = tuple(each for each in move.parameters if each.source is not None)
        sources = tuple(self.expressions.prepared(each.source) for each in chosen if each.source)
        tests = tuple(self.expressions.prepared(each.test, bindings) for each in move.requirements)
        return Candidate(chosen, sources, tests + more)

    def _can(self, move: typed.CheckedMove) -> Compiled:
        if move not in self._cans:
            lines, steps = listing.loops(self.expressions, self._candidate(move, {}), ["return True"])
            name = self._writer.function("can", ["s", "me"], [*lines, "return False"], move.span)
            self._cans[move] = Compiled(name, steps)
        return self._cans[move]

    def _write_play(self, move: typed.CheckedMove, turns: Turns, start: list[str], terms: typed.Body | None) -> str:
        """A function of the state and the chosen values. On a turn, it may return the next legal moves."""
        writer = self._writer
        triggered = tuple(each for trigger in move.triggers for each in trigger.body)
        (body, steps), (triggers, more) = self.statements.lines(move.body), self.statements.lines(triggered)
        self.unmetered_steps += bounded(steps + more, move.span)
        names = ["s", "me", *(writer.local(each.local) for each in move.parameters)]
        rest = ["if not settle(s):", *indented([*triggers, "settle(s)"] if triggers else []), "advance(s)"]
        general = f"{writer.function('rest', names, rest, move.span)}({', '.join(names)})"
        chosen = "".join(f"{writer.local(each.local)}, " for each in move.parameters if each.source)
        first = [numbered(f"me, s[FUEL] = s[DECIDER], {limits.PLAY_STEPS}"), *([f"{chosen}= values"] if chosen else [])]
        after = turns.after_move(move.body + (terms or ()), triggered, general, asked=terms is not None)
        return writer.function("play", ["s", "values"], [*first, *start, *body, *after], move.span)

    def _write_move(
        self, move: typed.CheckedMove, ask: typed.CheckedAsk | None, answer: typed.CheckedAnswer | None, turns: Turns
    ) -> _Written:
        expressions, writer = self.expressions, self._writer
        start, setup = [_CURRENT_ASK] if ask else [], []
        parameters = ["s", "me", *(writer.local(each.local) for each in move.parameters if each.source)]
        given: dict[typed.Local, Expr] = {}
        terms: dict[typed.Local, Expr] = {}
        if ask and answer:
            terms = _carried(ask)
            wanted = (each.local for each in move.parameters if each.mode == "given")
            given = {local: terms[value] for local, value in zip(wanted, answer.given, strict=True)}
            values = [given.get(p.local) or Expr("local", p.local.type, (), p.local, p.span) for p in move.parameters]
            terms |= {own.local: value for own, value in zip(answer.parameters, values, strict=True)}
            setup = [*start, numbered("s[ASKS] = s[ASKS][1:]"), *self.statements.lines(answer.body, terms)[0]]
            setup += [f"{writer.local(local)} = {expressions.code(value)}" for local, value in given.items()]
        extra = answer.requirements if answer else ()
        candidate = self._candidate(move, given, tuple(expressions.prepared(each.test, terms) for each in extra))
        messages = [expressions.prepared(each.message, given) for each in move.requirements]
        messages += [expressions.prepared(each.message, terms) for each in extra]
        self.unmetered_steps += bounded(sum(map(expressions.steps, (*candidate.tests, *messages))), move.span)
        broken = [
            f"if not {expressions.code(test)}: return {index}, {expressions.code(message)}"
            for index, (test, message) in enumerate(zip(candidate.tests, messages, strict=True))
        ]
        open_to = [
            *start,
            *listing.guarded(expressions, listing.by_depth(candidate)[0], ["return True"]),
            "return False",
        ]
        among = (
            writer.function("among", ["s", "me"], [f"return {expressions.code(s)}"], s.span) for s in candidate.sources
        )
        return _Written(
            MoveRule(self.labels[move], move, move.requirements + extra, self._names),
            candidate,
            self._write_play(move, turns, setup, answer.body if answer else None),
            writer.function("broken", parameters, [*start, *broken], move.span),
            writer.function("open_to", ["s", "me"], open_to, move.span),
            tuple(among),
        )

    def _write_listing(self, moves: list[_Written], decline: MoveRule | None, start: list[str]) -> str:
        writer = self._writer
        lines = [*start, "found = ()"]
        listed: dict[typed.CheckedMove, typed.Local] = {}
        asked_about = {move for each in moves for move in listing.moves_asked_about(each.candidate)}
        for rule, candidate, *_ in moves:
            candidate = listing.reusing(candidate, listed)
            own = self._tables.lines(rule, candidate) or listing.collected(self.expressions, candidate, rule)
            if rule.checked in asked_about and not start and self.expressions.optimise:
                flag = listed[rule.checked] = typed.Local(listing.LISTED, FLAG)
                own = ["earlier = found", *own, f"{writer.local(flag)} = len(found) > len(earlier)"]
            lines += own
        if decline:
            lines.append(f"found += {writer.constant((decline.moves[()],))}")
        return writer.function("listing", ["s", "me"], [*lines, "return found"], self._game.span)

    def _write_ask(self, ask: typed.CheckedAsk, turns: Turns) -> _WrittenMenu:
        moves = [self._write_move(answer.move, ask, answer, turns) for answer in ask.answers]
        decline = holds = declined = None
        if ask.offer or ask.otherwise is not None:
            decline = MoveRule(DECLINE, None, (), self._names)
        if ask.condition is not None:
            test = self.expressions.prepared(ask.condition, _carried(ask))
            pay = f"spend(s, {self.expressions.steps(test)}, {self._writer.constant(ask.span)})"
            body = ["me = ask.raiser", pay, f"return {self.expressions.code(test)}"]
            holds = self._writer.function("holds", ["s", "ask"], body, ask.span)
        if ask.otherwise is not None:
            lines, steps = self.statements.lines(ask.otherwise, _carried(ask))
            body = ["me = ask.raiser", f"spend(s, {steps}, {self._writer.constant(ask.span)})", *lines]
            declined = self._writer.function("declined", ["s", "ask"], body, ask.span)
        return _WrittenMenu(moves, decline, self._write_listing(moves, decline, [_CURRENT_ASK]), ask, holds, declined)


def _carried(ask: typed.CheckedAsk) -> dict[typed.Local, Expr]:
    return {local: Expr("carried", local.type, (), index, ask.span) for index, local in enumerate(ask.carried)}
