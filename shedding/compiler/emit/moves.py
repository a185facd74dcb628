"""Moves and asks to Python."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from shedding.analysis.cost import bounded
from shedding.analysis.live import LiveAsk, LiveMove
from shedding.compiler.emit.listing import collected, guarded
from shedding.compiler.emit.lookups import LookupEmitter
from shedding.compiler.emit.statements import StatementEmitter
from shedding.compiler.emit.turns import TurnEmitter
from shedding.compiler.emit.writer import indented
from shedding.compiler.optimise.menus import ListingPlan
from shedding.compiler.planning import CompilationPlan
from shedding.ir import typed
from shedding.model import limits
from shedding.runtime.asks import AskRule
from shedding.runtime.program import Menu, MoveRule
from shedding.runtime.shapes import Shape
from shedding.runtime.skeleton import Skeleton
from shedding.runtime.state import ASKS, DECIDER, FUEL


class _WrittenMove(NamedTuple):
    """A move rule whose functions exist, so far, only as source with these names."""

    rule: MoveRule
    play: str
    broken: str
    open_to: str
    parameters: tuple[typed.CheckedParameter, ...]
    among: list[str]


class _WrittenMenu(NamedTuple):
    moves: list[_WrittenMove]
    decline: MoveRule | None
    listing: str
    ask: typed.CheckedAsk | None = None
    holds: str | None = None
    declined: str | None = None


class MoveEmitter:
    def __init__(
        self, plan: CompilationPlan, skeleton: Skeleton, statements: StatementEmitter, turns: TurnEmitter
    ) -> None:
        self._plan, self._skeleton, self._statements, self._turns = plan, skeleton, statements, turns
        self._expressions, self._writer = statements.expressions, statements.expressions.writer
        self._lookups = LookupEmitter(self._expressions)
        self.unmetered_steps = 0
        turn = [self._move(move, None) for move in plan.live.moves.values()]
        self._menus = [_WrittenMenu(turn, None, self._listing(turn, plan.turn_listing, None, []))]
        self._menus += map(self._ask, plan.live.asks, plan.ask_listings)

    def build(self, shapes: Mapping[typed.CheckedShape, Shape]) -> tuple[list[Menu], tuple[AskRule, ...]]:
        """The turn's menu, then one for each ask; and the asks. Call it once the generated code has run."""
        found: dict[Any, Any] = {**self._writer.namespace, None: None}
        menus, asks = [], []
        for menu in self._menus:
            for rule, play, broken, open_to, parameters, among in menu.moves:
                rule.play, rule.broken, rule.open_to = found[play], found[broken], found[open_to]
                pairs = zip(parameters, among, strict=True)
                rule.choices = tuple(self._skeleton.choice(each, shapes, found[name]) for each, name in pairs)
            rules = (*(each.rule for each in menu.moves), *([menu.decline] if menu.decline else []))
            menus.append(Menu(rules, found[menu.listing], menu.ask))
            if menu.ask:
                names = tuple(rule.name for rule in rules)
                asks.append(AskRule(menu.ask.span, menu.ask.offer, names, found[menu.holds], found[menu.declined]))
        self._lookups.build(self._skeleton.game.deck, self._plan.any_suits)
        return menus, tuple(asks)

    def _unpacked(self, ask: LiveAsk | None, waiting: str = f"s[{ASKS}][0]") -> list[str]:
        """A line that names the values which the ask carries."""
        names = "".join(f"{self._writer.local(local)}, " for local in ask.carried) if ask else ""
        return [f"{names}= {waiting}.values"] if names else []

    def _play(self, live: LiveMove, ask: LiveAsk | None) -> str:
        """A function of the state and the chosen values. It may return the next legal moves."""
        writer, move, lines, costs = self._writer, live.move, self._statements.lines, self._plan.costs
        self.unmetered_steps += bounded(costs.of_body(live.body) + costs.of_body(live.triggers), move.span)
        costs.of_body(live.terms)  # It raises if they could never run within the limit.
        names = ["s", "me", *(writer.local(each.local) for each in move.parameters)]
        triggers = [*lines(live.triggers), "settle(s)"] if live.triggers else []
        rest = writer.function("rest", names, ["if not settle(s):", *indented(triggers), "advance(s)"], move.span)
        body = [f"me, s[{FUEL}] = s[{DECIDER}], {limits.PLAY_STEPS}"]
        if chosen := "".join(f"{writer.local(each.local)}, " for each in live.candidates.parameters):
            body.append(f"{chosen}= values")
        if ask:
            body += [*self._unpacked(ask), f"s[{ASKS}] = s[{ASKS}][1:]"]
        body += lines(live.terms + live.body)
        body += self._turns.after_move(live, f"{rest}({', '.join(names)})", asked=ask is not None)
        return writer.function("play", ["s", "values"], body, move.span)

    def _move(self, live: LiveMove, ask: LiveAsk | None) -> _WrittenMove:
        code, writer, span = self._expressions.code, self._writer, live.move.span
        start, chosen = self._unpacked(ask), live.candidates.parameters
        exprs = (expr for each in live.requirements for expr in (each.test, each.message))
        self.unmetered_steps += bounded(self._plan.costs.of(*exprs), span)
        broken = [
            f"if not {code(each.test)}: return {index}, {code(each.message)}"
            for index, each in enumerate(live.requirements)
        ]
        open_to = guarded(self._expressions, live.candidates.levels[0], ["return True"])
        return _WrittenMove(
            self._skeleton.rule(live.move, live.requirements),
            self._play(live, ask),
            writer.function(
                "broken", ["s", "me", *(writer.local(each.local) for each in chosen)], start + broken, span
            ),
            writer.function("open_to", ["s", "me"], [*start, *open_to, "return False"], span),
            chosen,
            [
                writer.function("among", ["s", "me"], [f"return {code(each)}"], each.span)
                for each in live.candidates.sources
            ],
        )

    def _listing(
        self, moves: list[_WrittenMove], plans: Sequence[ListingPlan], decline: MoveRule | None, start: list[str]
    ) -> str:
        writer, lines = self._writer, [*start, "found = ()"]
        for written, plan in zip(moves, plans, strict=True):
            candidates, own = plan.candidates, []
            if plan.table:
                own = self._lookups.lines(written.rule, candidates, plan.table)
            elif not candidates.never:
                own = collected(self._expressions, plan, written.rule)
            own = guarded(self._expressions, candidates.levels[0], own)
            if plan.flag:
                own = ["earlier = found", *own, f"{writer.local(plan.flag)} = len(found) > len(earlier)"]
            lines += own
        if decline:
            lines.append(f"found += {writer.constant((decline.moves[()],))}")
        return writer.function("listing", ["s", "me"], [*lines, "return found"], self._skeleton.game.span)

    def _ask(self, live: LiveAsk, plans: Sequence[ListingPlan]) -> _WrittenMenu:
        expressions, ask, costs = self._expressions, live.ask, self._plan.costs
        moves = [self._move(answer, live) for answer in live.answers]
        start = ["me = ask.raiser", *self._unpacked(live, "ask")]
        decline = self._skeleton.decline() if ask.offer or ask.otherwise is not None else None
        holds = declined = None
        if live.condition is not None:
            body = [expressions.spend(costs.of(live.condition), ask.span), f"return {expressions.code(live.condition)}"]
            holds = self._writer.function("holds", ["s", "ask"], start + body, ask.span)
        if live.otherwise is not None:
            body = [expressions.spend(costs.of_body(live.otherwise), ask.span), *self._statements.lines(live.otherwise)]
            declined = self._writer.function("declined", ["s", "ask"], start + body, ask.span)
        return _WrittenMenu(
            moves, decline, self._listing(moves, plans, decline, self._unpacked(live)), ask, holds, declined
        )
