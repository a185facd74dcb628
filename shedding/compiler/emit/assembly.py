"""Putting a whole game together."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from shedding.analysis.effects import Inputs
from shedding.compiler.emit.expressions import ExpressionEmitter
from shedding.compiler.emit.listing import guarded, loops
from shedding.compiler.emit.moves import MoveEmitter
from shedding.compiler.emit.statements import StatementEmitter
from shedding.compiler.emit.turns import TurnEmitter
from shedding.compiler.emit.writer import Writer
from shedding.compiler.planning import CompilationPlan, planned
from shedding.ir import typed
from shedding.ir.typed import Body, Expr
from shedding.model.cards import Deck
from shedding.model.diagnostics import Span
from shedding.model.old_behaviours import OldBehaviour
from shedding.runtime import state as slots
from shedding.runtime.caches import Memo
from shedding.runtime.duties import ALL_MET, DutyHooks
from shedding.runtime.fast.shapes import QuickShape, SharedFinders
from shedding.runtime.program import Program
from shedding.runtime.scoring import NewTotal
from shedding.runtime.shapes import Shape
from shedding.runtime.skeleton import Hooks, Skeleton
from shedding.runtime.state import STILL_IN
from shedding.runtime.wilds import Wilds, shape_of_game

# The flow charges each turn enough to cover a hook this small.
_FREE_STEPS = 500
_STEPS_PER_MOVE = 500
_SETS_OF_FINDERS = 32
# The slots behind `Reads.ROUND`, and behind the reads that a move may change.
_ROUND_FACTS = (slots.SEATS, slots.PLAYING, slots.TEAMS, slots.ROUND, slots.TOTALS, slots.PREVIOUS)
_STANDING = (slots.OUT_ORDER, slots.DIRECTION, slots.HOLDER, slots.RESULT)


def compile_game(game: typed.CheckedGame) -> Program:
    return _Assembly(planned(game)).program()


class _Assembly:
    def __init__(self, plan: CompilationPlan) -> None:
        self._plan, self._live, self._game, self._costs = plan, plan.live, plan.live.game, plan.costs
        self._skeleton, self._writer = Skeleton(self._game), Writer()
        self._expressions = ExpressionEmitter(self._writer, self._skeleton, plan.costs, self._can)
        self._statements = StatementEmitter(self._expressions, plan)
        self._cans: dict[typed.CheckedMove, str] = {}

    def program(self) -> Program:
        live, skeleton, namespace = self._live, self._skeleton, self._writer.namespace
        moments = {moment: self._effects(body) for moment, body in live.hooks.items()}
        going_out = self._any(live.outs, lambda test: f"[me for me in s[{STILL_IN}] if {test}]", ["s"])
        ending, sitting_out, score = self._ending(), self._any(live.sit_outs), self._score()
        refills = {zone: self._effects(body) for zone, body in live.refills.items()}
        shown_when = {zone: self._any([test]) for zone, test in live.shown_when.items()}
        conditions = {form: self._condition(form, test) for form, test in live.shape_conditions.items() if test}
        eliminated, match_ends = self._any(live.eliminations), self._any(live.match_endings)
        new_totals = [(self._any([each.test]), self._number(each.value, each.span)) for each in live.new_totals]
        prompts, is_wild, (unmet, *reminders) = self._prompts(), self._is_wild(), self._duties()
        moves = MoveEmitter(self._plan, skeleton, self._statements, TurnEmitter(self._plan, self._statements, moments))
        self._writer.run()

        def functions(named: dict[Any, str]) -> dict[Any, Any]:
            return {key: namespace[name] for key, name in named.items() if name}

        wilds = (
            Wilds(self._game.deck, namespace[is_wild], self._wild_slots(), live.wild_when[0].span) if is_wild else None
        )
        shapes = self._shapes(functions(conditions), wilds)
        hooks = Hooks(
            moments=functions(moments),
            going_out=namespace.get(going_out),
            ending=namespace.get(ending),
            sitting_out=namespace.get(sitting_out),
            score=namespace.get(score),
            new_totals=tuple(NewTotal(namespace[test], namespace[total]) for test, total in new_totals if test),
            eliminated=namespace.get(eliminated),
            match_ends=namespace.get(match_ends),
            duties=DutyHooks(namespace[unmet], tuple(namespace[each] for each in reminders)) if unmet else None,
            wilds=wilds,
            refills=functions(refills),
            shown_when=functions(shown_when),
        )
        menus, asks, untimely = moves.build(shapes)
        splits = (
            shapes[each.shape]
            for each in live.expressions
            if isinstance(each, typed.SplitInto) and each.function != "groups"
        )
        program = skeleton.program(
            hooks,
            shapes,
            menus,
            asks,
            untimely,
            namespace[prompts],
            any_suits=self._plan.any_suits,
            split_shape=next(splits, None),
            unmetered_steps=_STEPS_PER_MOVE + moves.unmetered_steps,
            source=self._writer.source,
        )
        self._provide(program, shapes)
        return program

    def _provide(self, program: Program, shapes: dict[typed.CheckedShape, Shape]) -> None:
        """Give the generated code the names that it has counted on."""
        deck, flow, namespace = self._game.deck, program.flow, self._writer.namespace
        namespace |= {"deck": deck, "rank_of": deck.rank_of, "suit_of": deck.suit_of, "names": program.names}
        namespace |= {"alike_ranks": deck.rank_of if program.any_suits else None, "list_turn": program.turn.listing}
        namespace["wilds"] = program.wilds
        namespace["points"] = list(program.points)  # A list is read faster.
        namespace |= {self._expressions.shape(shape): built for shape, built in shapes.items()}
        namespace |= {self._statements.zone(zone): program.zones[zone.name] for zone in self._game.zones}
        general = ("settle", "advance", "take_turn", "show", "next_holder", "going_out")
        namespace |= {name: getattr(flow, name) for name in general}

    def _shapes(
        self, conditions: dict[typed.CheckedForm, Callable[..., bool]], wilds: Wilds | None
    ) -> dict[typed.CheckedShape, Shape]:
        forms = self._skeleton.forms(self._live.shape_conditions, conditions)
        risky = {built for form, built in forms.items() if self._plan.failure.may_fail(form)}
        merges = OldBehaviour.MERGED_SHAPES in self._game.old
        finders: Memo[Deck, SharedFinders] = Memo(lambda deck: SharedFinders(deck, risky, merges), _SETS_OF_FINDERS)

        def quick(shape: typed.CheckedShape, deck: Deck) -> Shape:
            return QuickShape(forms[shape.form], finders[deck], self._plan.any_suits, shape.span)

        return {
            shape: shape_of_game(forms[shape.form], self._game.deck, wilds, partial(quick, shape))
            for shape in self._live.shapes
        }

    def _is_wild(self) -> str:
        tests, span = self._live.wild_when, self._game.span
        lines = [self._expressions.spend(self._costs.of(*(each.value for each in tests)), span)]
        for each in tests:
            lines += [f"{self._writer.local(each.parameters[0])} = card"]
            lines += [f"if {self._expressions.code(each.value)}: return True"]
        return self._writer.function("is_wild", ["s", "card"], [*lines, "return False"], span) if tests else ""

    def _wild_slots(self) -> list[int]:
        inputs, layout = Inputs(self._live, [each.value for each in self._live.wild_when]), self._skeleton.layout
        found = [*_ROUND_FACTS, *(_STANDING if inputs.standing else ())]
        for holder in inputs.holders:
            found += range(layout.slot[holder], layout.slot[holder] + (layout.most_players if holder.per_player else 1))
        return found

    def _duties(self) -> list[str]:
        """The test of them all, then each one's message."""
        duties, code, pay = self._live.duties, self._expressions.code, self._expressions.spend
        if not duties:
            return [""]
        lines = [f"if not {code(each.test)}: return {number}" for number, each in enumerate(duties)]
        lines = [pay(self._costs.of(*(each.test for each in duties)), duties[0].span), *lines, f"return {ALL_MET}"]
        messages = [([f"return {code(each.message)}"], each.span) for each in duties]
        return [self._writer.function("duty", ["s", "me"], *each) for each in [(lines, duties[0].span), *messages]]

    def _can(self, move: typed.CheckedMove) -> str:
        if move not in self._cans:
            candidates = self._live.moves[move].candidates
            # A fault in any candidate is a fault, so the search cannot stop at the first that is legal.
            found = "legal = True" if self._plan.failure.must_run(move) else "return True"
            search = [] if candidates.never else loops(self._expressions, candidates, [found])
            lines = ["legal = False", *guarded(self._expressions, candidates.levels[0], search), "return legal"]
            self._cans[move] = self._writer.function("can", ["s", "me"], lines, move.span)
        return self._cans[move]

    def _paid(self, prefix: str, parameters: Sequence[str], lines: list[str], steps: int, span: Span) -> str:
        """A function that the flow may call any number of times in a move, so it pays for itself."""
        pay = [self._expressions.spend(steps, span)] if steps > _FREE_STEPS else []
        return self._writer.function(prefix, parameters, pay + lines, span)

    def _effects(self, body: Body) -> str:
        """Here and below, "" stands for a function that would do nothing."""
        steps = self._costs.of_body(body)
        return self._paid("hook", ["s", "me"], self._statements.lines(body), steps, body[0].span) if body else ""

    def _any(
        self, tests: list[Expr], result: Callable[[str], str] = str, parameters: Sequence[str] = ("s", "me")
    ) -> str:
        if all(isinstance(test, typed.Const) and not test.value for test in tests):
            return ""
        lines = [f"return {result(self._expressions.codes(tests, ' or '))}"]
        return self._paid("test", parameters, lines, self._costs.of(*tests), tests[0].span)

    def _score(self) -> str:
        score, written = self._live.score, self._game.score
        return "" if written is None else self._number(score, written.span)

    def _number(self, value: Expr | None, span: Span) -> str:
        assert value is not None
        lines = [f"return fitting({self._expressions.code(value)}, {self._writer.constant(span)})"]
        return self._paid("number", ["s", "me"], lines, self._costs.of(value), span)

    def _ending(self) -> str:
        endings, code = self._live.endings, self._expressions.code
        lines = [f"if {code(each.test)}: return {self._writer.constant(each.reason)}" for each in endings]
        steps = self._costs.of(*(each.test for each in endings))
        return self._paid("ending", ["s"], lines, steps, self._game.span) if endings else ""

    def _condition(self, form: typed.CheckedForm, test: Expr) -> str:
        lines = [self._expressions.spend(self._costs.of(test), test.span), f"return {self._expressions.code(test)}"]
        return self._writer.function("where", ["s", *map(self._writer.local, form.names)], lines, test.span)

    def _prompts(self) -> str:
        lines, code = ["found = []"], self._expressions.code
        for prompt in self._live.prompts:
            assert prompt.value is not None
            lines.append(self._expressions.spend(self._costs.of(prompt.test, prompt.value), prompt.span))
            lines.append(f"if {code(prompt.test)}: found.append({code(prompt.value)})")
        return self._writer.function("prompts", ["s", "me"], [*lines, "return found"], self._game.span)
