"""Moves and asks to Python."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from shedding.compiler import listing
from shedding.compiler.expressions import Bindings, Compiled, Expressions, bounded
from shedding.compiler.layout import Layout
from shedding.compiler.listing import Candidate
from shedding.compiler.program import Choice, Menu, MoveRule
from shedding.compiler.statements import Statements
from shedding.compiler.tabulation import Tabulated, tabulated
from shedding.compiler.templates import numbered
from shedding.compiler.turns import Turns
from shedding.compiler.writer import Writer, indented
from shedding.language import typed
from shedding.language.checker import DECLINE
from shedding.language.typed import Expr, short_names
from shedding.model import limits
from shedding.runtime.asks import AskRule
from shedding.runtime.display import Names
from shedding.runtime.shapes import Shape
from shedding.runtime.state import Cards, State
from shedding.runtime.tables import Table
from shedding.runtime.values import one_of_each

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
    ask: typed.Ask | None = None
    holds: str | None = None
    declined: str | None = None


class Moves:
    def __init__(self, game: typed.Game, writer: Writer, layout: Layout, names: Names, optimise: bool) -> None:
        self._game, self._writer, self._names = game, writer, names
        self.expressions = Expressions(writer, layout, optimise, self._can)
        self.statements = Statements(self.expressions, self._ask_site)
        self.labels = dict(zip(game.moves, short_names(move.name for move in game.moves), strict=True))
        self._tables: list[tuple[str, MoveRule, typed.Parameter, Tabulated]] = []
        self._cans: dict[typed.Move, Compiled] = {}
        self._plays: dict[typed.Move, str] = {}
        self._sites: list[typed.Ask] = []
        self._menus: list[_WrittenMenu] = []
        self.turns = Turns(game, self.expressions)
        for move in game.moves:
            self.expressions.readings |= {each.local: each.shape for each in move.parameters if each.shape}

    def write(self) -> None:
        """Write the turn's menu, and that of every ask which live rules raise. Call it after all other rules."""
        turn = [self._write_move(move, None, None) for move in self._game.moves if not move.asked]
        self._menus.append(_WrittenMenu(turn, None, self._write_listing(turn, None, [])))
        while len(self._menus) <= len(self._sites):
            self._menus.append(self._write_ask(self._sites[len(self._menus) - 1]))

    def build(self, shapes: Mapping[typed.Shape, Shape], any_suits: bool) -> tuple[list[Menu], tuple[AskRule, ...]]:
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
        for name, rule, parameter, table in self._tables:
            self._writer.namespace[name] = self._table(rule, parameter, table, any_suits).moves
        return menus, tuple(asks)

    def _choice(self, parameter: typed.Parameter, shapes: Mapping[typed.Shape, Shape], among: Any) -> Choice:
        kind = parameter.local.type
        zone = parameter.source.value if parameter.mode == "from" and parameter.source else None
        words = self._names.words(kind.kind, kind.words)
        shape = shapes[parameter.shape] if parameter.shape else None
        return Choice(parameter.local.name, "cards" if shape else kind.kind, words, zone, shape, among)

    def _ask_site(self, ask: typed.Ask) -> int:
        if ask not in self._sites:
            self._sites.append(ask)
        return self._sites.index(ask)

    def _candidate(self, move: typed.Move, bindings: Bindings, more: tuple[Expr, ...] = ()) -> Candidate:
        chosen = tuple(each for each in move.parameters if each.source is not None)
        sources = tuple(self.expressions.prepared(each.source) for each in chosen if each.source)
        tests = tuple(self.expressions.prepared(each.test, bindings) for each in move.requirements)
        return Candidate(chosen, sources, tests + more)

    def _can(self, move: typed.Move) -> Compiled:
        if move not in self._cans:
            lines, steps = listing.loops(self.expressions, self._candidate(move, {}), ["return True"])
            name = self._writer.function("can", ["s", "me"], [*lines, "return False"], move.span)
            self._cans[move] = Compiled(name, steps)
        return self._cans[move]

    def _play(self, move: typed.Move) -> str:
        if move not in self._plays:
            body, steps = self.statements.lines(move.body)
            triggered = tuple(each for trigger in move.triggers for each in trigger.body)
            triggers, more = self.statements.lines(triggered)
            bounded(steps + more, move.span)
            answers = (answer for ask in self._game.asks for answer in ask.answers if answer.move is move)
            after = triggers + ["settle(s)"] * self.turns.unsettles(triggered)
            if self.turns.unsettles((*(each for answer in answers for each in answer.body), *move.body)):
                after = ["if not settle(s):", *indented(after)]
            parameters = ["s", "me", *(self._writer.local(each.local) for each in move.parameters)]
            self._plays[move] = self._writer.function("play", parameters, [*body, *after, "advance(s)"], move.span)
        return self._plays[move]

    def _write_move(self, move: typed.Move, ask: typed.Ask | None, answer: typed.Answer | None) -> _Written:
        expressions, writer = self.expressions, self._writer
        play, start = self._play(move), [_CURRENT_ASK] if ask else []
        parameters = ["s", "me", *(writer.local(each.local) for each in move.parameters if each.source)]
        given: dict[typed.Local, Expr] = {}
        terms: dict[typed.Local, Expr] = {}
        if ask and answer:
            terms = _carried(ask)
            wanted = (each.local for each in move.parameters if each.mode == "given")
            given = {local: terms[value] for local, value in zip(wanted, answer.given, strict=True)}
            values = [given.get(p.local) or Expr("local", p.local.type, (), p.local, p.span) for p in move.parameters]
            terms |= {own.local: value for own, value in zip(answer.parameters, values, strict=True)}
            lines = [*start, numbered("s[ASKS] = s[ASKS][1:]"), *self.statements.lines(answer.body, terms)[0]]
            call = f"{play}({', '.join(['s', 'me', *map(expressions.code, values)])})"
            play = writer.function("answer", parameters, [*lines, call], ask.span)
        extra = answer.requirements if answer else ()
        candidate = self._candidate(move, given, tuple(expressions.prepared(each.test, terms) for each in extra))
        messages = [expressions.prepared(each.message, given) for each in move.requirements]
        messages += [expressions.prepared(each.message, terms) for each in extra]
        bounded(sum(map(expressions.steps, (*candidate.tests, *messages))), move.span)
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
            play,
            writer.function("broken", parameters, [*start, *broken], move.span),
            writer.function("open_to", ["s", "me"], open_to, move.span),
            tuple(among),
        )

    def _write_listing(self, moves: list[_Written], decline: MoveRule | None, start: list[str]) -> str:
        writer = self._writer
        lines = [*start, "found = []"]
        for rule, candidate, *_ in moves:
            assert rule.checked is not None
            values = "".join(f"{writer.local(each.local)}, " for each in candidate.parameters)
            found = [f"found.append({writer.constant(rule.moves)}[({values})])"]
            if candidate.parameters:
                found.append(
                    f"if len(found) > {limits.LEGAL_MOVES}: raise too_many_moves({writer.constant(rule.checked.span)})"
                )
            lines += self._tabulated(rule, candidate) or listing.loops(self.expressions, candidate, found)[0]
        if any(rule.checked and rule.checked.parameters for rule, *_ in moves):
            lines.append(
                f"if len(found) > {limits.LEGAL_MOVES}: raise too_many_moves({writer.constant(self._game.span)})"
            )
        if decline:
            lines.append(f"found.append({writer.constant(decline.moves)}[()])")
        return writer.function("listing", ["s", "me"], [*lines, "return tuple(found)"], self._game.span)

    def _tabulated(self, rule: MoveRule, candidate: Candidate) -> list[str]:
        expressions = self.expressions
        if not expressions.optimise or [each.mode for each in candidate.parameters] != ["from"]:
            return []
        (parameter,), (before, on_cards) = candidate.parameters, listing.by_depth(candidate)
        table = tabulated(expressions, parameter, on_cards)
        if table is None or any(test.op == "const" for test in before):
            return []
        if parameter.shape:
            expressions.shape(parameter.shape)
        name = self._writer.fresh("table")
        self._tables.append((name, rule, parameter, table))
        context = "".join(f"{expressions.code(each)}, " for each in table.context)
        return listing.guarded(
            expressions, before, [f"found += {name}(s, {expressions.code(candidate.sources[0])}, ({context}))"]
        )

    def _table(self, rule: MoveRule, parameter: typed.Parameter, written: Tabulated, any_suits: bool) -> Table:
        deck, found, shape = self._game.deck, self._writer.namespace, rule.choices[0].shape
        parts = parameter.shape.form.parts if parameter.shape else ()
        single_cards: Callable[[State, Cards], Cards] | None = None
        if shape is None or (len(parts) == 1 and parts[0].most == 1 and parts[0].loose and not parts[0].one_suit):
            as_they_are = parameter.source and parameter.source.value.ordered and len(set(deck.pack)) == len(deck.pack)
            alike = deck.rank_of if any_suits else None
            single_cards = (
                (lambda _, cards: cards) if as_they_are and not alike else (lambda _, c: one_of_each(c, alike))
            )
        return Table(found[written.allows], found[written.could], rule.moves, shape, single_cards)

    def _write_ask(self, ask: typed.Ask) -> _WrittenMenu:
        moves = [self._write_move(answer.move, ask, answer) for answer in ask.answers]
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


def _carried(ask: typed.Ask) -> dict[typed.Local, Expr]:
    return {local: Expr("carried", local.type, (), index, ask.span) for index, local in enumerate(ask.carried)}
