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
from shedding.compiler.optimise.menus import ListingPlan, tallied_by_all
from shedding.compiler.planning import CompilationPlan
from shedding.ir import typed
from shedding.ir.typed import Expr
from shedding.ir.walking import locals_read
from shedding.model import limits
from shedding.runtime.asks import AskRule
from shedding.runtime.program import Menu, MoveRule, in_pieces
from shedding.runtime.shapes import Shape
from shedding.runtime.skeleton import Skeleton
from shedding.runtime.state import ASKS, DECIDER, FUEL


class _WrittenMove(NamedTuple):
    """A move rule whose functions exist, so far, only as source with these names."""

    rule: MoveRule
    play: str | None
    broken: str
    open_to: str
    parameters: tuple[typed.CheckedParameter, ...]
    among: list[str]
    sizes: str | None
    act: str | None = None
    legal: str | None = None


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
        self._lookups = LookupEmitter(self._expressions, plan)
        self.unmetered_steps = 0
        unasked = [(move.timing, self._move(live, None)) for move, live in plan.live.moves.items()]
        turn = [written for timing, written in unasked if timing == "turn"]
        self._untimely = [written for timing, written in unasked if timing != "turn"]
        self._menus = [_WrittenMenu(turn, None, self._listing(turn, plan.turn_listing, None, []))]
        self._menus += map(self._ask, plan.live.asks, plan.ask_listings)

    def build(
        self, shapes: Mapping[typed.CheckedShape, Shape]
    ) -> tuple[list[Menu], tuple[AskRule, ...], list[MoveRule]]:
        """The turn's menu, then one for each ask; the asks; and the moves that are on no menu of their own.

        Call it once the generated code has run.
        """
        found: dict[Any, Any] = {**self._writer.namespace, None: None}
        for written in (*(each for menu in self._menus for each in menu.moves), *self._untimely):
            rule = written.rule
            rule.play, rule.broken, rule.open_to = found[written.play], found[written.broken], found[written.open_to]
            rule.act, rule.legal = found[written.act], found[written.legal]
            rule.choices = tuple(
                self._skeleton.choice(each, shapes, found[among], found[written.sizes] if each.sizes else None)
                for each, among in zip(written.parameters, written.among, strict=True)
            )
        menus, asks = [], []
        for menu in self._menus:
            rules = (*(each.rule for each in menu.moves), *([menu.decline] if menu.decline else []))
            menus.append(Menu(rules, found[menu.listing], menu.ask))
            if menu.ask:
                asks.append(self._skeleton.ask(menus[-1], found[menu.holds], found[menu.declined]))
        self._lookups.build()
        return menus, tuple(asks), [each.rule for each in self._untimely]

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
        body += self._chosen(live)
        if ask:
            body += [*self._unpacked(ask), f"s[{ASKS}] = s[{ASKS}][1:]"]
        body += lines(live.terms + live.body)
        body += self._turns.after_move(live, f"{rest}({', '.join(names)})", asked=ask is not None)
        return writer.function("play", ["s", "values"], body, move.span)

    def _chosen(self, live: LiveMove) -> list[str]:
        chosen = "".join(f"{self._writer.local(each.local)}, " for each in live.candidates.parameters)
        return [f"{chosen}= values"] if chosen else []

    def _act(self, live: LiveMove, ask: LiveAsk | None) -> str:
        writer, lines, span, costs = self._writer, self._statements.lines, live.move.span, self._plan.costs
        names = ["s", "me", *(writer.local(each.local) for each in live.move.parameters)]
        triggers = writer.function("triggers", names, lines(live.triggers), span)
        steps = bounded(costs.of_body(live.terms + live.body) + costs.of_body(live.triggers), span)
        body = [self._expressions.spend(steps, span), *self._chosen(live), *self._unpacked(ask, "ask")]
        body += [*lines(live.terms + live.body), f"return partial({triggers}, {', '.join(names)})"]
        return writer.function("act", ["s", "me", "values", "ask"], body, span)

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
        names = ["s", "me", *(writer.local(each.local) for each in chosen)]

        def after_choices(prefix: str, expr: Expr, earlier: int) -> str:
            lines = [*start, f"return {code(expr)}"] if locals_read(expr) else [f"return {code(expr)}"]
            return writer.function(prefix, names[: 2 + earlier], lines, expr.span)

        sizes, group = live.candidates.sizes, next((n for n, each in enumerate(chosen) if each.shape), 0)
        is_whole = not ask.ask.at_once if ask else live.move.timing == "turn"
        written = _WrittenMove(
            self._skeleton.rule(live.move, live.requirements),
            self._play(live, ask) if is_whole else None,
            writer.function("broken", names, start + broken, span),
            writer.function("open_to", ["s", "me"], [*start, *open_to, "return False"], span),
            chosen,
            [after_choices("among", each, number) for number, each in enumerate(live.candidates.sources)],
            after_choices("sizes", sizes, group) if sizes else None,
        )
        if not in_pieces(self._skeleton.game, live.move, ask.ask if ask else None):
            return written
        if ask:
            return written._replace(act=self._act(live, ask))
        rule, settling = written.rule, self._plan.settling
        rule.may_keep_turn, rule.idle_for = settling.may_keep_turn(live), settling.idle_for(live)
        legal = self._listing([written], self._plan.own_listings[live.move], None, [])
        return written._replace(act=self._act(live, None), legal=legal)

    def _listing(
        self, moves: list[_WrittenMove], plans: Sequence[ListingPlan], decline: MoveRule | None, start: list[str]
    ) -> str:
        writer, tallied = self._writer, tallied_by_all(plans)
        lines = [*start, "found = ()", *(self._lookups.holdings(tallied) if tallied else [])]
        for written, plan in zip(moves, plans, strict=True):
            candidates, own = plan.candidates, []
            if plan.table:
                own = self._lookups.lines(written.rule, candidates, plan.table, tallied is not None)
            elif not candidates.never:
                own = collected(self._expressions, plan, written.rule)
            if plan.flag:
                flag = writer.local(plan.flag)
                lines.append(f"{flag} = False")
                if candidates.parameters:
                    own = ["earlier = len(found)", *own, f"{flag} = len(found) > earlier"]
                elif own:
                    own.append(f"{flag} = True")
            lines += guarded(self._expressions, plan.guards, own)
        if decline:
            lines.append(f"found += {writer.constant((decline.moves[()],))}")
        return writer.function("listing", ["s", "me"], [*lines, "return found"], self._skeleton.game.span)

    def _ask(self, live: LiveAsk, plans: Sequence[ListingPlan]) -> _WrittenMenu:
        expressions, ask, costs = self._expressions, live.ask, self._plan.costs
        moves = [self._move(answer, live) for answer in live.answers]
        start = ["me = ask.raiser", *self._unpacked(live, "ask")]
        decline = self._skeleton.decline() if ask.may_decline else None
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
