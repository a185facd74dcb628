"""The parts of a program that follow from a game's declarations. The compiler and the interpreter add its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from attrs import evolve

from shedding.ir import typed
from shedding.ir.typed import DECLINE
from shedding.ir.walking import joined_bodies, statements_run
from shedding.model.cards import NONE, Seat
from shedding.model.old_behaviours import OldBehaviour
from shedding.model.text import short_names
from shedding.runtime.asks import AskRule, Waiting
from shedding.runtime.display import Names
from shedding.runtime.duties import DutyHooks, with_duties
from shedding.runtime.flow import Flow, Hook
from shedding.runtime.forms import Form, Ordered, Several, Sum, Union
from shedding.runtime.interruptions import interrupt, with_any_time
from shedding.runtime.layout import Layout
from shedding.runtime.program import Choice, Menu, MoveRule, Program, Values
from shedding.runtime.scoring import NewTotal, Scoring
from shedding.runtime.shapes import Shape
from shedding.runtime.state import State
from shedding.runtime.wilds import Wilds
from shedding.runtime.zones import Zone


class Hooks(NamedTuple):
    """What the order of a round calls. Whatever is None or missing does nothing."""

    moments: Mapping[typed.Moment, Hook]
    going_out: Callable[[State], list[Seat]] | None
    ending: Callable[[State], str | None] | None
    sitting_out: Hook | None
    score: Hook | None
    new_totals: tuple[NewTotal, ...]
    eliminated: Hook | None
    match_ends: Hook | None
    duties: DutyHooks | None
    wilds: Wilds | None
    refills: Mapping[typed.CheckedZone, Hook]
    shown_when: Mapping[typed.CheckedZone, Hook]


class Skeleton:
    def __init__(self, game: typed.CheckedGame) -> None:
        self.game, self.layout, self.points = game, Layout(game), game.card_points
        self.names = Names(game.deck, short_names(shape.name for shape in game.shapes))
        self.labels = dict(zip(game.moves, short_names(move.name for move in game.moves), strict=True))
        self._declines: list[MoveRule] = []

    def rule(self, move: typed.CheckedMove, requirements: tuple[typed.Requirement, ...]) -> MoveRule:
        return MoveRule(self.labels[move], move, requirements, self.names)

    def decline(self) -> MoveRule:
        self._declines.append(MoveRule(DECLINE, None, (), self.names))
        return self._declines[-1]

    def choice(
        self,
        parameter: typed.CheckedParameter,
        shapes: Mapping[typed.CheckedShape, Shape],
        among: Callable[..., Values],
        sizes: Callable[..., Values] | None,
    ) -> Choice:
        kind, source = parameter.local.type, parameter.source
        zone = source.zone if isinstance(source, typed.Stack) else None
        shape = shapes[parameter.shape] if parameter.shape else None
        words = self.names.words(kind.kind, kind.words)
        return Choice(parameter.local.name, kind, "cards" if shape else kind.kind, words, zone, shape, among, sizes)

    def forms(
        self, wanted: Iterable[typed.CheckedForm], conditions: Mapping[typed.CheckedForm, Callable[..., bool]]
    ) -> dict[typed.CheckedForm, Form]:
        built: dict[typed.CheckedForm, Form] = {}

        def build(form: typed.CheckedForm) -> Form:
            if form not in built:
                members, condition = tuple(map(build, form.members)), conditions.get(form)
                if form.in_order:
                    link = conditions.get(form.link) if form.link else None
                    built[form] = Ordered(form.shape.index, form.parts[0], link, condition)
                elif form.several:
                    built[form] = Several(form.shape.index, members, condition)
                elif form.parts:
                    built[form] = Sum(form.shape.index, form.parts, condition)
                else:
                    alias = len(members) == 1 and condition is None
                    built[form] = members[0] if alias else Union(members, form.first_only, condition)
            return built[form]

        return {form: build(form) for form in wanted}

    def ask(
        self,
        menu: Menu,
        holds: Callable[[State, Waiting], bool] | None,
        afterwards: Callable[[State, Waiting], None] | None,
    ) -> AskRule:
        ask, rules = menu.ask, [rule for rule in menu.rules if rule.checked]
        assert ask is not None
        names, acts = tuple(rule.name for rule in rules), tuple(rule.act for rule in rules)
        return AskRule(ask.span, ask.offer, names, holds, afterwards, ask.may_decline, ask.at_once, acts)

    def program(
        self,
        hooks: Hooks,
        shapes: Mapping[typed.CheckedShape, Shape],
        menus: Sequence[Menu],
        asks: tuple[AskRule, ...],
        untimely: Sequence[MoveRule],
        prompts: Callable[[State, Seat], list[str]],
        *,
        any_suits: bool,
        split_shape: Shape | None,
        unmetered_steps: int,
        source: str,
    ) -> Program:
        """`menus` has the turn's, then one for each of `asks`. `untimely` has the any-time moves and the host's."""
        game, layout = self.game, self.layout
        zones = {zone.name: self._zone(zone, hooks, shapes) for zone in game.zones}
        for zone in zones.values():
            zone.neighbours = tuple(zones.values())
        ending = statements_run(joined_bodies(game.triggers.get("turn end", ())))
        flow = Flow(
            span=game.span,
            taking_span=next((each.span for each in ending if isinstance(each, typed.TakeTurn)), game.span),
            pack=game.deck.pack,
            zones=tuple(zones.values()),
            blank=tuple(layout.blank),
            match_slots=tuple(layout.lasting["match"]),
            turn_slots=tuple(layout.lasting["turn"]),
            asks=asks,
            on_deal=hooks.moments.get("deal"),
            on_turn_start=hooks.moments.get("turn start"),
            on_turn_end=hooks.moments.get("turn end"),
            on_out=hooks.moments.get("out"),
            on_round_end=hooks.moments.get("round end"),
            on_leave=hooks.moments.get("player leaves"),
            going_out=hooks.going_out,
            ending=hooks.ending,
            sitting_out=hooks.sitting_out,
            scoring=Scoring(
                score=hooks.score,
                per_team=game.score_per_team,
                lowest_wins=game.lowest_wins,
                places_by_score=game.places_by_score,
                hands=tuple(zone.slot for zone in zones.values() if zone.per_player and not zone.per_team),
                new_totals=hooks.new_totals,
                eliminated=hooks.eliminated,
                match_ends=hooks.match_ends,
            ),
            team_size=game.team_size,
            shows=any(zone.shown_when for zone in game.zones),
            settles_ended_deal=OldBehaviour.UNSETTLED_DEAL not in game.old,
        )
        self._hand_to(flow, menus, untimely)
        for_players = ((move, label) for move, label in self.labels.items() if move.timing != "host")
        move_names = {name: label for move, label in for_players for name in (move.name, label)}
        program = Program(
            game=game,
            names=self.names,
            flow=flow,
            zones=zones,
            variables={variable: layout.slot[variable] for variable in game.variables},
            move_names=move_names | {DECLINE: DECLINE},
            turn=menus[0],
            asks=tuple(menus[1:]),
            prompts=prompts,
            any_suits=any_suits,
            points=self.points,
            split_shape=split_shape,
            unmetered_steps=unmetered_steps,
            source=source,
            any_time=tuple(rule for rule in untimely if rule.by is None),
            signals=tuple(rule for rule in untimely if rule.by is not None),
            wilds=hooks.wilds,
        )
        turn = with_duties(program, hooks.duties) if hooks.duties else program.turn
        turn, *answers = (with_any_time(menu, program.any_time) for menu in (turn, *program.asks))
        return evolve(program, turn=turn, asks=tuple(answers))

    def _hand_to(self, flow: Flow, menus: Sequence[Menu], untimely: Sequence[MoveRule]) -> None:
        """The moves that the kernel plays itself."""
        for rule in self._declines:
            rule.play = lambda state, _: flow.decline(state)
        for menu in menus:
            for number, rule in enumerate(menu.rules if menu.ask and menu.ask.at_once else ()):
                rule.play, rule.is_held = partial(flow.hold_answer, number), True
        for rule in untimely:
            rule.by = NONE if rule.checked and rule.checked.timing == "host" else None
            rule.play = partial(interrupt, flow, rule, None)

    def _refill(self, zone: typed.CheckedZone, hooks: Hooks) -> Hook | None:
        """A deal that runs short goes on after any declared refill, even an idle one. Nobody's zone stays empty."""
        if not zone.refill:
            return None
        refill = hooks.refills.get(zone, lambda *_: None)
        if not zone.per_player or OldBehaviour.REFILLED_NOBODY in self.game.old:
            return refill
        return lambda state, seat: None if seat == NONE else refill(state, seat)

    def _zone(self, zone: typed.CheckedZone, hooks: Hooks, shapes: Mapping[typed.CheckedShape, Shape]) -> Zone:
        return Zone(
            zone.name,
            self.layout.slot[zone],
            self.game.deck,
            zone.visibility,
            zone.per_player,
            zone.piles,
            zone.ordered,
            holds=shapes[zone.holds] if zone.holds else None,
            refill=self._refill(zone, hooks),
            shown_when=hooks.shown_when.get(zone),
            per_team=zone.per_team,
            owners=self.layout.slot[zone.owners] if zone.owners else None,
            drops_reading=OldBehaviour.LOST_READINGS in self.game.old,
        )
