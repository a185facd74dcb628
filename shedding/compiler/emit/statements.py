"""Statements to Python."""

from collections.abc import Sequence
from typing import assert_never

from shedding.compiler.emit.expressions import ExpressionEmitter
from shedding.compiler.emit.writer import indented
from shedding.compiler.optimise.peepholes import can_go_unsaid, closing_search, reset_for_everyone
from shedding.compiler.optimise.transfers import Landing, Leaving, QuickTransfer, quick_transfer, shuffles_in_place
from shedding.compiler.planning import CompilationPlan
from shedding.ir import typed
from shedding.ir.typed import Body, Expr, Statement
from shedding.ir.types import CARDS, NUMBER
from shedding.model.cards import NONE
from shedding.model.old_behaviours import OldBehaviour
from shedding.runtime.state import ENDED, ENDING, GONE, KEEP, KEPT, LOG, REDEAL, SKIPS, TURN_TO

_SURELY_FITS = 2**30 - 1  # Python compares numbers this small fastest.
_FEW_SLOTS = 9  # So many are set sooner one by one than as a slice.


class StatementEmitter:
    def __init__(self, expressions: ExpressionEmitter, plan: CompilationPlan) -> None:
        live, self._failure = plan.live, plan.failure
        self._tallied = {zone for zone in plan.tallied if zone.ordered and not zone.holds}
        self.expressions, self._writer, self._code = expressions, expressions.writer, expressions.code
        self._sites = {each.ask: site for site, each in enumerate(live.asks)}
        self._carries_readings = OldBehaviour.LOST_READINGS not in live.game.old
        self._actions: dict[typed.Routine, str] = {}

    def zone(self, zone: typed.CheckedZone) -> str:
        return self._writer.name(zone, "zone")

    def lines(self, body: Body) -> list[str]:
        return [line for statement in body for line in self._lines(statement)]

    def branch(self, branch: typed.Branch, first: list[str]) -> list[str]:
        """`first` runs before whichever block is taken."""
        if found := closing_search(branch):
            guards, search = found
            loop = [f"{self.expressions.loop(search, search.test)}:", f"    if not {self._code(search.test)}: break"]
            loop += ["else:", *indented([*first, *self.lines(branch.then)])]
            return [f"if {self.expressions.codes(guards, ' and ')}:", *indented(loop)] if guards else loop
        lines = [f"if {self._code(branch.test)}:", *indented([*first, *self.lines(branch.then)])]
        return [*lines, "else:", *indented([*first, *self.lines(branch.otherwise)])] if branch.otherwise else lines

    def resets(self, slots: Sequence[int]) -> list[str]:
        """Lines that give neighbouring slots their first values."""
        blank, constant = self.expressions.layout.blank, self._writer.constant
        if len(slots) <= _FEW_SLOTS:
            return ["; ".join(f"s[{slot}] = {constant(blank[slot])}" for slot in slots)]
        return [f"s[{slots[0]}:{slots[-1] + 1}] = {constant(tuple(blank[slot] for slot in slots))}"]

    def _lines(self, statement: Statement) -> list[str]:
        code, local, span = self._code, self._writer.local, self._writer.constant(statement.span)
        match statement:
            case typed.Bind(name, value):
                return [f"{local(name)} = {code(value)}"]
            case typed.Store():
                return self._store(statement, span)
            case typed.RunAction(action, me, arguments):
                return [f"{self._action(action)}(s, {self.expressions.codes((me, *arguments))})"]
            case typed.Branch():
                return self.branch(statement, [])
            case typed.ForEach():
                return self._for_each(statement)
            case typed.RepeatWhile(count, test, body):
                costs = self.expressions.costs
                pay = self.expressions.spend(costs.of_body(body) + costs.of(test), statement.span)
                return [
                    f"for _ in range({code(count)}):",
                    *indented([pay, f"if not {code(test)}: break", *self.lines(body)]),
                ]
            case typed.PutCards(cards, source, target, under, from_top):
                places = f"{self._place(source)}, {self._place(target)}"
                return self._transfer(statement, f"put(s, {code(cards)}, {places}, {span}, {from_top}, {under})")
            case typed.DealCards(count, source, target):
                places = f"{self._place(source)}, {self._place(target)}"
                tally = self._tally(target)
                return self._transfer(statement, f"deal_quickly(s, {code(count)}, {places}, {span}, {tally})")
            case typed.DealRound(count, source, zone):
                share = code(count) if count else "None"
                return [f"deal_round_quickly(s, {share}, {self._place(source)}, {self.zone(zone)}, {span})"]
            case typed.Shuffle(stack):
                general = f"shuffle(s, {self._place(stack)})"
                if not shuffles_in_place(stack):
                    return [general]
                held = code(stack)
                return [f"if s[{LOG}] is not None: {general}", f"elif {held}: {held} = shuffled(s, {held})"]
            case typed.Rotate(zone, seats):
                return [f"rotate(s, {self.zone(zone)}, {code(seats)})"]
            case typed.Cut(stack, winner):
                return [f"{local(winner) if winner else f's[{TURN_TO}]'} = cut(s, {self._place(stack)}, {span})"]
            case typed.Roll(name, count):
                return [f"{local(name)} = rolled(s, {code(count)})"]
            case typed.ShowCards(cards, place, viewers):
                where = self._place(place) if place else "None, 0"
                return [f"reveal(s, me, {code(cards)}, {where}, {code(viewers) if viewers else None})"]
            case typed.Say(text, voice):
                say = f"speak(s, {voice!r}, me, {code(text)})"
                return [f"if s[{LOG}] is not None: {say}" if can_go_unsaid(text, self._failure) else say]
            case typed.RaiseAsk(ask, seats, raiser, carried):
                values = "".join(f"{self._carried(each, span)}, " for each in carried)
                return [f"raise_ask(s, {self._sites[ask]}, {code(seats)}, {code(raiser)}, ({values}), {span})"]
            case typed.KeepTurn():
                return [f"s[{KEEP}] = s[{KEEP}] or {KEPT}"]
            case typed.EndTurn():
                return [f"s[{KEEP}] = {ENDED}"]
            case typed.TakeTurn(player):
                return [f"take_turn(s, {code(player)})"]
            case typed.TurnTo(player):
                return [f"s[{TURN_TO}] = {code(player)}"]
            case typed.Skip(count):
                return [f"s[{SKIPS}] = fitting(s[{SKIPS}] + max({code(count)}, 0), {span})"]
            case typed.Reverse():
                return ["reverse(s)"]
            case typed.Retire(seats):
                return [f"retire(s, {code(seats)})"]
            case typed.Finish(seats):
                return [f"finish(s, {code(seats)})"]
            case typed.TeamUp(seats):
                return [f"team_up(s, {code(seats)})"]
            case typed.EndRound(reason):
                return [f"s[{ENDING}] = s[{ENDING}] or {code(reason)} or 'finished'"]
            case typed.Redeal():
                return [f"if s[{ENDING}] is None: s[{ENDING}] = {REDEAL}"]
            case _:
                assert_never(statement)

    def _store(self, store: typed.Store, span: str) -> list[str]:
        owner, value = store.target.owner, store.value
        target, code = self._code(store.target), self._code(value)
        lines = [f"somebody({self._code(owner)}, {span})"] if owner and not isinstance(owner, typed.Me) else []
        if isinstance(value, typed.Const) or value.type not in (NUMBER, CARDS):
            return [*lines, f"{target} = {code}"]
        if value.type == CARDS:
            return [*lines, f"{target} = tuple({code})"]
        check = f"if not {-_SURELY_FITS} < number < {_SURELY_FITS}: fitting(number, {span})"
        return [*lines, f"{target} = number = {code}", check]

    def _carried(self, value: Expr, span: str) -> str:
        if value.type != NUMBER and value.type.item is None:
            return self._code(value)
        kind = self._writer.constant(value.type)
        return f"carried(s, {self._code(value)}, {kind}, {self._carries_readings}, {span})"

    def _for_each(self, loop: typed.ForEach) -> list[str]:
        expressions = self.expressions
        items = expressions.metered(loop.items, expressions.costs.of_body(loop.body), loop.span)
        lines = [f"for {self._writer.local(loop.local)} in {items}:", *indented(self.lines(loop.body))]
        if variable := reset_for_everyone(loop):
            start = expressions.layout.slot[variable]
            at_once = self.resets(range(start, start + expressions.layout.most_players))
            return [f"if s[{GONE}]:", *indented(lines), "else:", *indented(at_once)]
        return lines

    def _place(self, place: typed.Place) -> str:
        """As the runtime takes it: a zone and an index."""
        if isinstance(place, typed.RowCards):
            return f"{self.zone(place.zone)}, {f'row_of({self._code(place.owner)})' if place.owner else NONE}"
        index = place.pile if isinstance(place, typed.PileCards) else place.owner
        return f"{self.zone(place.zone)}, {self._code(index) if index else 0}"

    def _action(self, action: typed.Routine) -> str:
        if action not in self._actions:
            parameters = ["s", "me", *map(self._writer.local, action.parameters)]
            self._actions[action] = self._writer.function("action", parameters, self.lines(action.body), action.span)
        return self._actions[action]

    def _tally(self, place: typed.Place) -> str | None:
        """What follows the cards of the player's own zone, if a table reads their holdings."""
        is_own = isinstance(place, typed.ZoneCards) and isinstance(place.owner, typed.Me)
        return self.expressions.tally(place.zone) if is_own and place.zone in self._tallied else None

    def _transfer(self, statement: typed.PutCards | typed.DealCards, general: str) -> list[str]:
        quick = quick_transfer(statement)
        if quick is None:
            return [general]
        possible, leaving = self._leaving(quick, self._writer.constant(statement.span))
        test = " and ".join([f"s[{LOG}] is None", *possible])
        return [f"if {test}:", *indented([*leaving, *self._landing(quick)]), "else:", *indented([general])]

    def _leaving(self, quick: QuickTransfer, span: str) -> tuple[list[str], list[str]]:
        """What must hold for the quick way, and lines that take the cards out as `moved`, or the top one as `card`."""
        origin, what = self._code(quick.source), self._code(quick.what)

        def from_top(count: str) -> list[str]:
            return [f"moved = {origin}[-{count}:]", f"{origin} = {origin}[:-{count}]"]

        match quick.leaving, quick.what:
            case Leaving.TOP_CARD, _:
                return [origin], [f"card = {origin}[-1]", f"{origin} = {origin}[:-1]"]
            case Leaving.COUNTED, typed.Const(count) if count > 0:
                return [f"len({origin}) >= {what}"], from_top(what)
            case Leaving.COUNTED, _:
                return [f"0 < (count := {what}) <= len({origin})"], from_top("count")
            case Leaving.EVERYTHING, _:
                return [], [f"moved = {origin}", f"{origin} = ()"]
        if tally := self._tally(quick.source):
            removal = [f"{origin} = {tally}.minus({origin}, moved, me)"]
        else:
            removal = [f"cards = [*{origin}]", "for card in moved: cards.remove(card)", f"{origin} = tuple(cards)"]
        fault = f"except ValueError: raise not_there(s, moved, {self._place(quick.source)}, {span}) from None"
        return [], [f"moved = {what}", "try:", *indented(removal), fault]

    def _landing(self, quick: QuickTransfer) -> list[str]:
        there, holds = self._code(quick.target), quick.target.zone.holds
        moved = "(card,)" if quick.leaving is Leaving.TOP_CARD else "moved"
        if holds:
            return [f"{there} = {self.expressions.shape(holds)}.merged(s, {there}, moved) if {there} else moved"]
        if quick.landing is Landing.ON_TOP:
            return [f"{there} += {moved}"]
        if tally := self._tally(quick.target):
            return [f"{there} = {tally}.plus({there}, {moved}, me)"]
        if quick.leaving is Leaving.TOP_CARD:
            return [f"cards = [*{there}]", "insort(cards, card)", f"{there} = tuple(cards)"]
        return [f"cards = [*{there}, *moved]", "cards.sort()", f"{there} = tuple(cards)"]
