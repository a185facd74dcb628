"""A whole game run by the reference interpreter, as a program that the engine can play."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from shedding.ir import typed
from shedding.ir.typed import Body, Expr
from shedding.ir.values import fitting
from shedding.ir.walking import joined_bodies, may_keep_turn
from shedding.model import limits
from shedding.model.cards import NONE, Seat
from shedding.model.diagnostics import Span
from shedding.model.moves import Move
from shedding.reference.statements import Performer
from shedding.reference.values import Evaluator, Frame, Names
from shedding.reference.watching import WatchedEvaluator, WatchedPerformer, Watcher
from shedding.runtime.asks import AskRule, Waiting
from shedding.runtime.duties import ALL_MET, DutyHooks
from shedding.runtime.forms import too_many_moves
from shedding.runtime.program import Menu, Program, Values
from shedding.runtime.scoring import NewTotal
from shedding.runtime.skeleton import Hooks, Skeleton
from shedding.runtime.state import ASKS, DECIDER, FUEL, STILL_IN, State


def interpreted(compiled: Program, watcher: Watcher | None = None) -> Program:
    """The same typed rules. Asks keep their numbers, so that either program can go on from the other's state."""
    game = compiled.game
    sites = list(dict.fromkeys([*(menu.ask for menu in compiled.asks if menu.ask), *game.asks]))
    return _Interpreter(game, sites, watcher).program


class _Interpreter:
    def __init__(self, game: typed.CheckedGame, sites: Sequence[typed.CheckedAsk], watcher: Watcher | None) -> None:
        self.game, self.skeleton = game, Skeleton(game)
        self.evaluator = WatchedEvaluator(self.skeleton, watcher) if watcher else Evaluator(self.skeleton)
        self.performer = (
            WatchedPerformer(self.evaluator, sites, watcher) if watcher else Performer(self.evaluator, sites)
        )
        hooks = Hooks(
            moments={moment: partial(self._fire, each) for moment, each in game.triggers.items()},
            going_out=lambda state: [seat for seat in state[STILL_IN] if self._holds(game.outs, state, seat)],
            ending=lambda state: next((e.reason for e in game.endings if self._holds([e], state, NONE)), None),
            sitting_out=partial(self._holds, game.sit_outs),
            score=partial(self._number, game.score, game.score.span) if game.score else None,
            new_totals=tuple(
                NewTotal(partial(self._holds, [each]), partial(self._number, each.value, each.span))
                for each in game.new_totals
                if each.value
            ),
            eliminated=partial(self._holds, game.eliminations),
            match_ends=partial(self._holds, game.match_endings),
            duties=DutyHooks(self._unmet, tuple(partial(self.value, each.message) for each in game.duties))
            if game.duties
            else None,
            wilds=self.evaluator.wilds,
            refills={zone: partial(self._run, zone.refill) for zone in game.zones if zone.refill},
            shown_when={zone: partial(self.value, zone.shown_when) for zone in game.zones if zone.shown_when},
        )
        turn = self._menu([_Asking(self, move, None, None) for move in game.moves if move.timing == "turn"], None)
        menus = [self._menu([_Asking(self, each.move, ask, each) for each in ask.answers], ask) for ask in sites]
        self.program = self.performer.program = self.skeleton.program(
            hooks,
            self.evaluator.shapes,
            [turn, *menus],
            tuple(map(self._ask, sites, menus)),
            [_Asking(self, move, None, None).rule for move in game.moves if move.timing in ("any time", "host")],
            self._prompts,
            any_suits=False,
            split_shape=None,
            unmetered_steps=0,
            source="",
        )

    def value(self, expr: Expr, state: State, me: Seat) -> Any:
        return self.evaluator.value(expr, Frame(state, me, {}))

    def _run(self, body: Body, state: State, me: Seat) -> None:
        self.performer.run(body, Frame(state, me, {}))

    def _fire(self, triggers: Sequence[typed.CheckedTrigger], state: State, me: Seat) -> None:
        for trigger in triggers:
            self.performer.run_part(trigger, Frame(state, me, {}))

    def _holds(self, conditions: Sequence[typed.CheckedCondition], state: State, me: Seat) -> bool:
        return any(self.evaluator.holds(each, Frame(state, me, {})) for each in conditions)

    def _unmet(self, state: State, me: Seat) -> int:
        duty = self.evaluator.broken(tuple(self.game.duties), Frame(state, me, {}))
        return self.game.duties.index(duty) if duty else ALL_MET

    def _number(self, value: Expr, span: Span, state: State, me: Seat) -> int:
        return fitting(self.value(value, state, me), span)

    def _prompts(self, state: State, me: Seat) -> list[str]:
        prompts = self.game.prompts
        return [self.value(each.value, state, me) for each in prompts if each.value and self._holds([each], state, me)]

    def _menu(self, offers: list["_Asking"], ask: typed.CheckedAsk | None) -> Menu:
        declining = [self.skeleton.decline()] if ask and ask.may_decline else []

        def listing(state: State, me: Seat) -> tuple[Move, ...]:
            moves = [move for offer in offers for move in offer.legal(state, me)]
            if len(moves) > limits.LEGAL_MOVES:
                raise too_many_moves(self.game.span)
            return (*moves, *(Move(rule, ()) for rule in declining))

        return Menu((*(offer.rule for offer in offers), *declining), listing, ask)

    def _ask(self, ask: typed.CheckedAsk, menu: Menu) -> AskRule:
        def raised(state: State, waiting: Waiting) -> Frame:
            return Frame(state, waiting.raiser, dict(zip(ask.carried, waiting.values, strict=True)))

        def holds(state: State, waiting: Waiting) -> bool:
            return ask.condition is None or bool(self.evaluator.value(ask.condition, raised(state, waiting)))

        def declined(state: State, waiting: Waiting) -> None:
            self.performer.run(ask.otherwise or (), raised(state, waiting))

        return self.skeleton.ask(menu, holds, None if ask.otherwise is None else declined)


class _Asking:
    """A move on a turn, or as one ask's answer."""

    def __init__(
        self,
        whole: _Interpreter,
        move: typed.CheckedMove,
        ask: typed.CheckedAsk | None,
        answer: typed.CheckedAnswer | None,
    ) -> None:
        self._whole, self._evaluator, self._move, self._ask, self._answer = whole, whole.evaluator, move, ask, answer
        self._chosen = [each for each in move.parameters if each.source]
        self._terms = answer.requirements if answer else ()
        self.rule = rule = whole.skeleton.rule(move, move.requirements + self._terms)
        rule.play, rule.broken, rule.act, rule.legal = self._play, self._refusal, self._act, self.legal
        if whole.game.duties:  # Otherwise the look ahead would list every move at every step.
            triggers = (*move.triggers, *whole.game.triggers.get("out", ()))
            rule.may_keep_turn = may_keep_turn(move.body + joined_bodies(triggers))
        rule.choices = tuple(
            whole.skeleton.choice(
                each,
                whole.evaluator.shapes,
                partial(self._after_choices, each.source),
                partial(self._after_choices, each.sizes) if each.sizes else None,
            )
            for each in self._chosen
            if each.source
        )

    def _after_choices(self, expr: Expr, state: State, me: Seat, *earlier: Any) -> Any:
        return self._evaluator.value(expr, self._frames(state, me, earlier)[0])

    def _frames(self, state: State, me: Seat, values: Values, waiting: Waiting | None = None) -> tuple[Frame, Frame]:
        """What names mean to the move's own rules, and to the ask's terms. The later values may be lacking."""
        own: Names = {each.local: value for each, value in zip(self._chosen, values, strict=False)}
        terms: Names = {}
        if self._ask and self._answer:
            terms = dict(zip(self._ask.carried, (waiting or state[ASKS][0]).values, strict=True))
            given = (each.local for each in self._move.parameters if each.mode == "given")
            own |= {local: terms[name] for local, name in zip(given, self._answer.given, strict=True)}
            pairs = zip(self._answer.parameters, self._move.parameters, strict=True)
            terms |= {alias.local: own[parameter.local] for alias, parameter in pairs if parameter.local in own}
        return Frame(state, me, own), Frame(state, me, terms)

    def _broken(self, state: State, me: Seat, values: Values) -> tuple[typed.Requirement, Frame] | None:
        own, terms = self._frames(state, me, values)
        for requirements, frame in ((self._move.requirements, own), (self._terms, terms)):
            if requirement := self._evaluator.broken(requirements, frame):
                return requirement, frame
        return None

    def _refusal(self, state: State, me: Seat, *values: Any) -> tuple[int, str] | None:
        if (broken := self._broken(state, me, values)) is None:
            return None
        requirement, frame = broken
        return self.rule.requirements.index(requirement), self._evaluator.value(requirement.message, frame)

    def legal(self, state: State, me: Seat) -> tuple[Move, ...]:
        tried = self._evaluator.candidates(self._move.parameters, self._frames(state, me, ())[0])
        choices = (tuple(names[each.local] for each in self._chosen) for names in tried)
        return tuple(Move(self.rule, values) for values in choices if not self._broken(state, me, values))

    def _act(self, state: State, me: Seat, values: Values, waiting: Waiting | None) -> Callable[[], None]:
        performer, (own, terms) = self._whole.performer, self._frames(state, me, values, waiting)
        if self._answer:
            performer.run_part(self._answer, terms)
        performer.run_part(self._move, own)

        def triggers() -> None:
            for trigger in self._move.triggers:
                performer.run_part(trigger, own)

        return triggers

    def _play(self, state: State, values: Values) -> None:
        performer, flow = self._whole.performer, self._whole.program.flow
        state[FUEL] = limits.PLAY_STEPS
        me, waiting = state[DECIDER], state[ASKS][0] if self._answer else None
        state[ASKS] = state[ASKS][1:]
        triggers = self._act(state, me, values, waiting)
        if flow.settle(state):
            performer.drop(self._move.triggers, self._frames(state, me, values, waiting)[0])
        else:
            triggers()
            flow.settle(state)
        flow.advance(state)
