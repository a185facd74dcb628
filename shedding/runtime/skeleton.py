"""The parts of a program that follow from a game's declarations. The compiler and the interpreter add its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from shedding.ir import typed
from shedding.ir.typed import DECLINE
from shedding.ir.walking import joined_bodies, short_names, statements_run
from shedding.model.cards import NONE, Seat
from shedding.model.old_behaviours import OldBehaviour
from shedding.runtime.asks import AskRule
from shedding.runtime.display import Names
from shedding.runtime.flow import Flow, Hook
from shedding.runtime.forms import Form, Sum, Union
from shedding.runtime.layout import Layout
from shedding.runtime.program import Choice, Menu, MoveRule, Program, Values
from shedding.runtime.shapes import Shape
from shedding.runtime.state import State
from shedding.runtime.zones import Zone


class Hooks(NamedTuple):
    """What the order of a round calls. Whatever is None or missing does nothing."""

    moments: Mapping[typed.Moment, Hook]
    going_out: Callable[[State], list[Seat]] | None
    ending: Callable[[State], str | None] | None
    sitting_out: Hook | None
    score: Hook | None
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
        among: Callable[[State, Seat], Values],
    ) -> Choice:
        kind, source = parameter.local.type, parameter.source
        zone = source.zone if isinstance(source, typed.ZoneCards) else None
        shape = shapes[parameter.shape] if parameter.shape else None
        words = self.names.words(kind.kind, kind.words)
        return Choice(parameter.local.name, "cards" if shape else kind.kind, words, zone, shape, among)

    def forms(
        self, wanted: Iterable[typed.CheckedForm], conditions: Mapping[typed.CheckedForm, Callable[..., bool]]
    ) -> dict[typed.CheckedForm, Form]:
        built: dict[typed.CheckedForm, Form] = {}

        def build(form: typed.CheckedForm) -> Form:
            if form not in built:
                members, condition = tuple(map(build, form.members)), conditions.get(form)
                if form.parts:
                    built[form] = Sum(form.shape.index, form.parts, condition)
                else:
                    alias = len(members) == 1 and condition is None
                    built[form] = members[0] if alias else Union(members, form.first_only, condition)
            return built[form]

        return {form: build(form) for form in wanted}

    def program(
        self,
        hooks: Hooks,
        shapes: Mapping[typed.CheckedShape, Shape],
        menus: Sequence[Menu],
        asks: tuple[AskRule, ...],
        prompts: Callable[[State, Seat], list[str]],
        *,
        any_suits: bool,
        split_shape: Shape | None,
        unmetered_steps: int,
        source: str,
    ) -> Program:
        """`menus` has the turn's, then one for each of `asks`."""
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
            going_out=hooks.going_out,
            ending=hooks.ending,
            sitting_out=hooks.sitting_out,
            score=hooks.score,
            lowest_wins=game.lowest_wins,
            places_by_score=game.places_by_score,
            shows=any(zone.shown_when for zone in game.zones),
            settles_ended_deal=OldBehaviour.UNSETTLED_DEAL not in game.old,
        )
        for rule in self._declines:
            rule.play = lambda state, _: flow.decline(state)
        move_names = {name: label for move, label in self.labels.items() for name in (move.name, label)}
        return Program(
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
        )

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
            drops_reading=OldBehaviour.LOST_READINGS in self.game.old,
        )
