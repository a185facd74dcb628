"""Putting a whole game together."""

from collections.abc import Callable, Sequence
from typing import Any

from shedding.compiler.moves import Moves
from shedding.compiler.shapes import Shapes
from shedding.compiler.templates import numbered
from shedding.compiler.turns import Turns
from shedding.compiler.writer import Writer
from shedding.ir import typed
from shedding.ir.typed import Body, Expr, Local, short_names
from shedding.language.checking.checker import DECLINE, MOMENTS
from shedding.model.diagnostics import Span
from shedding.runtime.display import Names
from shedding.runtime.flow import Flow
from shedding.runtime.layout import Layout
from shedding.runtime.program import Program
from shedding.runtime.zones import Zone

# The flow charges each turn enough to cover a hook this small.
_FREE_STEPS = 500
_STEPS_PER_MOVE = 500


def compile_game(game: typed.CheckedGame, optimise: bool = True) -> Program:
    return _Assembly(game, optimise).program()


def compile_probes(
    program: Program, exprs: Sequence[Expr], inputs: Sequence[Local]
) -> list[Callable[..., tuple[Any, str]]]:
    """Functions of the state, a player and `inputs` that give each expression's value and its text."""
    return _Assembly(program.game, False).probes(exprs, inputs, program.any_suits)


class _Assembly:
    def __init__(self, game: typed.CheckedGame, optimise: bool) -> None:
        self._game, self._layout, self._writer = game, Layout(game), Writer()
        self._names = Names(game.deck, short_names(shape.name for shape in game.shapes))
        self._moves = Moves(game, self._writer, self._layout, self._names, optimise)
        self._expressions = self._moves.expressions
        self._shapes = Shapes(self._expressions)
        self._points = (*(value or 0 for value in game.points or ()), 0)
        deck = game.deck
        self._writer.namespace |= {"deck": deck, "rank_of": deck.rank_of, "suit_of": deck.suit_of}
        self._writer.namespace |= {"names": self._names, "points": list(self._points)}  # A list is read faster.

    def probes(self, exprs: Sequence[Expr], inputs: Sequence[Local], any_suits: bool) -> list[Callable[..., Any]]:
        parameters = ["s", "me", *map(self._writer.local, inputs)]
        names = []
        for expr in map(self._expressions.prepared, exprs):
            self._expressions.steps(expr)
            body = [f"return {self._expressions.code(expr)}, {self._expressions.phrase(expr)}"]
            names.append(self._writer.function("probe", parameters, body, expr.span))
        self._shapes.write()
        self._run(any_suits)
        return [self._writer.namespace[name] for name in names]

    def _run(self, any_suits: bool) -> dict[typed.CheckedShape, Any]:
        self._writer.run()
        self._writer.namespace["alike_ranks"] = self._game.deck.rank_of if any_suits else None
        return self._shapes.build(self._game.deck, any_suits)

    def program(self) -> Program:
        game, namespace = self._game, self._writer.namespace
        hooks = self._write_hooks()
        zone_rules = {zone: self._write_zone(zone) for zone in game.zones}
        prompts = self._write_prompts()
        self._moves.write(Turns(game, self._moves.statements, hooks))
        self._shapes.write()
        any_suits = not (self._expressions.reads_suits or self._deck_tells_suits_apart())
        shapes = self._run(any_suits)
        zones = {}
        for zone, (refill, shown_when) in zone_rules.items():
            traits = (zone.visibility, zone.per_player, zone.piles, zone.ordered)
            rules = (shapes[zone.holds] if zone.holds else None, namespace.get(refill), namespace.get(shown_when))
            zones[zone.name] = Zone(zone.name, self._layout.slot[zone], game.deck, *traits, *rules)
            namespace[self._moves.statements.zone(zone)] = zones[zone.name]
        (turn, *menus), asks = self._moves.build(shapes, any_suits)
        flow = Flow(
            span=game.span,
            pack=game.deck.pack,
            zones=tuple(zones.values()),
            blank=tuple(self._layout.blank),
            match_slots=tuple(self._layout.lasting["match"]),
            turn_slots=tuple(self._layout.lasting["turn"]),
            asks=asks,
            shows=any(zone.shown_when for zone in game.zones),
            lowest_wins=game.lowest_wins,
            places_by_score=game.places_by_score,
            **{field: namespace.get(name) for field, name in hooks.items()},
        )
        general = ("settle", "advance", "take_turn", "decline", "show", "next_holder", "going_out")
        namespace |= {name: getattr(flow, name) for name in general} | {"list_turn": turn.listing}
        variables = {variable: self._layout.slot[variable] for variable in game.variables}
        move_names = {name: label for move, label in self._moves.labels.items() for name in (move.name, label)}
        move_names[DECLINE] = DECLINE
        split = next((shapes[shape] for shape in self._expressions.split_shapes), None)
        parts = (zones, variables, move_names, turn, tuple(menus), namespace[prompts])
        return Program(
            game,
            self._names,
            flow,
            *parts,
            any_suits,
            self._points,
            split,
            _STEPS_PER_MOVE + self._moves.unmetered_steps,
            self._writer.source,
        )

    def _deck_tells_suits_apart(self) -> bool:
        deck = self._game.deck
        traits = {(deck.rank_of[c], c in deck.wild, self._game.points and self._points[c]) for c in deck.pack}
        return len(traits) > len({rank for rank, _, _ in traits})

    def _paid(self, prefix: str, parameters: list[str], lines: list[str], steps: int, span: Span) -> str:
        """A function that the flow may call any number of times in a move, so it pays for itself."""
        pay = [f"spend(s, {steps}, {self._writer.constant(span)})"] if steps > _FREE_STEPS else []
        return self._writer.function(prefix, parameters, pay + lines, span)

    def _effects(self, body: Body) -> str:
        lines, steps = self._moves.statements.lines(body)
        return self._paid("hook", ["s", "me"], lines, steps, body[0].span) if lines else ""

    def _value(self, exprs: Sequence[Expr], shape: Callable[[str], str] = str, parameters: str = "s, me") -> str:
        """A function that gives the first expression, or whether any of them holds."""
        prepared = list(map(self._expressions.prepared, exprs))
        if all(expr.op == "const" and expr.value is False for expr in prepared):
            return ""
        code = " or ".join(map(self._expressions.code, prepared))
        steps = sum(map(self._expressions.steps, prepared))
        return self._paid("value", [parameters], [f"return {shape(code)}"], steps, exprs[0].span)

    def _write_hooks(self) -> dict[str, str]:
        game = self._game
        hooks = {}
        for moment in MOMENTS:
            body = tuple(each for trigger in game.triggers.get(moment, ()) for each in trigger.body)
            hooks["on_" + moment.replace(" ", "_")] = self._effects(body)
        tests = {kind: [each.test for each in conditions] for kind, conditions in game.conditions.items()}
        still_in = numbered("s[STILL_IN]")
        hooks["going_out"] = self._value(
            tests.get("out when", []), lambda test: f"[me for me in {still_in} if {test}]", "s"
        )
        hooks["sitting_out"] = self._value(tests.get("sit out when", []))
        span = self._writer.constant(game.score and game.score.span)
        hooks["score"] = self._value([game.score] if game.score else [], lambda score: f"fitting({score}, {span})")
        lines, steps = [], 0
        for ending in game.conditions.get("end when", ()):
            test = self._expressions.prepared(ending.test)
            lines.append(f"if {self._expressions.code(test)}: return {self._writer.constant(ending.reason)}")
            steps += self._expressions.steps(test)
        hooks["ending"] = self._paid("ending", ["s"], lines, steps, game.span) if lines else ""
        return hooks

    def _write_zone(self, zone: typed.CheckedZone) -> tuple[str, str]:
        if zone.holds:
            self._expressions.shape(zone.holds)
        return self._effects(zone.refill), self._value([zone.shown_when] if zone.shown_when else [])

    def _write_prompts(self) -> str:
        lines = ["found = []"]
        for prompt in self._game.conditions.get("prompt", ()):
            assert prompt.text is not None
            test, text = self._expressions.prepared(prompt.test), self._expressions.prepared(prompt.text)
            lines.append(
                f"spend(s, {sum(map(self._expressions.steps, (test, text)))}, {self._writer.constant(prompt.span)})"
            )
            lines.append(f"if {self._expressions.code(test)}: found.append({self._expressions.code(text)})")
        return self._writer.function("prompts", ["s", "me"], [*lines, "return found"], self._game.span)
