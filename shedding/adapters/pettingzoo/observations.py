"""A view as a vector of fixed length, with seats counted from the observer's."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shedding.adapters.pettingzoo.kinds import face_kinds, pack_kinds
from shedding.adapters.pettingzoo.variables import observed_variables
from shedding.engine.internals import move_limit_of, program_of, sighting_of, state_of
from shedding.engine.rules import Rules
from shedding.engine.view import View
from shedding.ir import typed
from shedding.ir.types import CARD, FLAG, NUMBER, PLAYER, PLAYERS, RANK, SHAPE, Type
from shedding.ir.walking import every_statement
from shedding.model import limits
from shedding.model.cards import NONE
from shedding.model.readings import Reading
from shedding.present.layout import wild_now
from shedding.runtime import state as slots
from shedding.runtime.seats import seating
from shedding.runtime.zones import Zone

Vector = NDArray[np.float32]
_LISTED_NUMBERS = 16
_FLOW = {
    "to_move": (slots.DECIDER, PLAYER),
    "holder": (slots.HOLDER, PLAYER),
    "turn_to": (slots.TURN_TO, PLAYER),
    "still_in": (slots.STILL_IN, PLAYERS),
    "direction": (slots.DIRECTION, NUMBER),
    "skips": (slots.SKIPS, NUMBER),
}


def _has_teams(game: typed.CheckedGame) -> bool:
    return game.team_size > 1 or any(isinstance(each, typed.TeamUp) for each in every_statement(game))


class Observer:
    """`fields` names the slices of the vector, and `low` and `high` bound it. It is given views and never a game."""

    def __init__(self, rules: Rules, players: int, actions: int, piles: int) -> None:
        program = program_of(rules)
        self._rules, self._players, self._piles = rules, players, piles
        self._cards, self._faces = pack_kinds(program), face_kinds(program)
        self._teams = len(set(seating(players, program.game.team_size)))
        self._observed = [each.name for each in observed_variables(rules)]  # Names survive pickling.
        self.fields: dict[str, slice] = {}
        self.low: list[float] = []
        self.high: list[float] = []
        self._declare("seat", players, 1)
        self._declare("progress", 1, 1)
        self._declare("spelt", actions, limits.MOVE_TEXT)
        self._declare("spelt.last", actions, 1)
        for name, (_, kind) in _FLOW.items():
            self._declare_value(name, kind)
        if _has_teams(program.game):
            self._declare_value("team", PLAYERS)
        if program.wilds:
            self._declare("wild", len(self._cards.names), 1)
        for zone in program.flow.zones:
            self._declare_zone(zone)
        for name, kind, _ in self._variables(0):
            self._declare_value(name, kind)
        for site in range(len(program.asks)):
            self._declare(f"ask[{site}]", 1, 1)
            for name, kind in self._carried(site):
                self._declare_value(name, kind)

    def vector(self, view: View, spelt: tuple[int, ...]) -> Vector:
        state, seat = state_of(view), view.seat or 0
        vector = np.zeros(len(self.low), np.float32)
        self._count(vector, "seat", [seat])
        vector[self.fields["progress"]] = view.ply / limit if (limit := move_limit_of(view)) else 0
        self._count(vector, "spelt", spelt)
        self._count(vector, "spelt.last", spelt[-1:])
        for name, (slot, kind) in _FLOW.items():
            self._write(vector, name, kind, state[slot], seat)
        self._write(vector, "team", PLAYERS, next(team for team in view.teams if seat in team), seat)
        self._write_wilds(vector, view)
        self._write_zones(vector, view, seat)
        for name, kind, slot in self._variables(seat):
            self._write(vector, name, kind, state[slot], seat)
        for ask in state[slots.ASKS][:1]:
            vector[self.fields[f"ask[{ask.site}]"]] = 1
            for (name, kind), value in zip(self._carried(ask.site), (ask.raiser, *ask.values), strict=True):
                self._write(vector, name, kind, value, seat)
        return vector

    def _variables(self, seat: int) -> Iterator[tuple[str, Type, int]]:
        """The field, type and slot of each value that this seat sees."""
        program = program_of(self._rules)
        teams = seating(self._players, program.game.team_size)
        by_name = {variable.name: (variable, slot) for variable, slot in program.variables.items()}
        for variable, slot in map(by_name.__getitem__, self._observed):
            if variable.per_team:
                for step in range(self._teams):
                    yield f"var {variable.name}[+{step}]", variable.type, slot + teams[(seat + step) % self._players]
            elif variable.visibility == "public" and not variable.per_player:
                yield f"var {variable.name}", variable.type, slot
            else:
                for step in range(self._players if variable.visibility == "public" else 1):
                    yield f"var {variable.name}[+{step}]", variable.type, slot + (seat + step) % self._players

    def _carried(self, site: int) -> list[tuple[str, Type]]:
        ask = program_of(self._rules).asks[site].ask
        values = [(f"ask[{site}].value[{at}]", local.type) for at, local in enumerate(ask.carried if ask else ())]
        return [(f"ask[{site}].raiser", PLAYER), *values]

    def _place(self, zone: Zone, index: int, seat: int) -> str:
        if zone.piles:
            return f"{zone.name}[{min(index, self._piles - 1)}]"
        return f"{zone.name}[+{(index - seat) % self._owners(zone)}]" if zone.per_player else zone.name

    def _owners(self, zone: Zone) -> int:
        """Teams take turns round the table, so they can be counted from a seat as players are."""
        return self._teams if zone.per_team else self._players

    def _declare(self, name: str, size: int, high: float, low: float = 0) -> None:
        self.fields[name] = slice(len(self.low), len(self.low) + size)
        self.low += [low] * size
        self.high += [high] * size

    def _declare_zone(self, zone: Zone) -> None:
        game = program_of(self._rules).game
        deck, kinds = game.deck, len(self._cards.names)
        for index in range(self._piles if zone.piles else self._owners(zone) if zone.per_player else 1):
            place = self._place(zone, index, 0)
            self._declare(f"{place}.size", 1, len(deck.pack))
            self._declare(f"{place}.cards", kinds, len(deck.pack))
            if zone.owners is not None:
                self._declare(f"{place}.owner", self._owners(zone), 1)
            if zone.holds:
                self._declare_value(f"{place}.shape", SHAPE)
                self._declare_value(f"{place}.rank", RANK)
                if game.possible_wilds:
                    self._declare(f"{place}.faces", len(self._faces.names), len(deck.pack))
            elif not zone.ordered:
                self._declare(f"{place}.order", kinds, 1)

    def _write_wilds(self, vector: Vector, view: View) -> None:
        if "wild" in self.fields:
            vector[self.fields["wild"]][[self._cards.index[card] for card in wild_now(view)]] = 1

    def _write_zones(self, vector: Vector, view: View, seat: int) -> None:
        program, state, kind_of = program_of(self._rules), state_of(view), self._cards.index
        known = sighting_of(view).knowledge(program)
        for zone in program.flow.zones:
            for index in zone.indexes(state):
                place, key, cards = self._place(zone, index, seat), zone.key(index), zone.cards(state, index)
                sure = known.located(key) if NONE in cards else cards
                vector[self.fields[f"{place}.size"]] += len(cards)
                self._count(vector, f"{place}.cards", (kind_of[card] for card in sure))
                if zone.owners is not None and cards:
                    vector[self.fields[f"{place}.owner"]][(state[zone.owners][index] - seat) % self._owners(zone)] = 1
                if zone.holds and isinstance(cards, Reading):
                    self._write(vector, f"{place}.shape", SHAPE, cards.shape, seat)
                    self._write(vector, f"{place}.rank", RANK, cards.rank, seat)
                    if f"{place}.faces" in self.fields:
                        self._count(vector, f"{place}.faces", (self._faces.index[face] for face in cards.faces))
                elif not zone.holds and not zone.ordered:
                    order = vector[self.fields[f"{place}.order"]]
                    for height, card in enumerate(known.stacks.get(key, ()) if NONE in cards else cards):
                        if card != NONE:
                            order[kind_of[card]] = 1 / (len(cards) - height)

    def _options(self, kind: Type) -> int:
        """How many values a type has; 0 for one that is not a closed set."""
        if kind == CARD:
            return len(self._faces.names)
        return self._players if kind == PLAYER else len(program_of(self._rules).names.words(kind.kind, kind.words))

    def _declare_value(self, name: str, kind: Type) -> None:
        item = kind.item or kind
        if options := self._options(item):
            self._declare(name, options, limits.LARGEST_NUMBER if kind.item else 1)
        elif kind == FLAG:
            self._declare(name, 1, 1)
        elif item.kind in ("number", "pile", "flag"):
            size = 1 + _LISTED_NUMBERS if kind.item else 1
            self._declare(name, size, limits.LARGEST_NUMBER, limits.SMALLEST_NUMBER)

    def _write(self, vector: Vector, name: str, kind: Type, value: Any, seat: int) -> None:
        if name not in self.fields:
            return
        item, values = (kind.item, value) if kind.item else (kind, (value,))
        field = vector[self.fields[name]]
        field[:] = 0
        if not self._options(item):
            numbers = (len(values), *values[:_LISTED_NUMBERS]) if kind.item else values
            field[: len(numbers)] = numbers
            return
        for each in values:
            if each != NONE:
                turned = (each - seat) % self._players if item == PLAYER else each
                field[self._faces.index[each] if item == CARD else turned] += 1

    def _count(self, vector: Vector, name: str, places: Iterable[int]) -> None:
        start = self.fields[name].start
        for place in places:
            vector[start + place] += 1
