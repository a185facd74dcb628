"""A position as an example would give it: by names, so that any rules can start from it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from shedding.engine.internals import Opening, exported
from shedding.ir import typed
from shedding.ir.types import PLAYER, PLAYERS
from shedding.model.cards import NONE, Cards, Seat
from shedding.model.readings import faces_of, joined, with_faces, without, written
from shedding.runtime import seats
from shedding.runtime.chance import Chance
from shedding.runtime.program import Program
from shedding.runtime.state import HOLDER, SEATS, State
from shedding.validate.standing import Standing

Spot = tuple[str, int]  # the name of a zone or variable, with its seat or pile, or else 0


def contents(program: Program, state: State) -> dict[Spot, Cards]:
    """Where there are any."""
    places = ((zone, index) for zone in program.flow.zones for index in zone.indexes(state))
    return {(zone.name, index): cards for zone, index in places if (cards := zone.cards(state, index))}


def changed_variables(program: Program, state: State) -> dict[Spot, Any]:
    return {
        (variable.name, seat): state[slot + seat]
        for variable, slot in program.variables.items()
        for seat in (state[SEATS] if variable.per_player else (0,))
        if state[slot + seat] != variable.initial
    }


@frozen
class Sketch:
    players: int
    zones: Mapping[Spot, Cards]
    variables: Mapping[Spot, Any]
    rest: Spot  # where the other cards lie, under any that are named
    to_move: Seat = 0
    standing: Standing = Standing()  # noqa: RUF009
    is_deal: bool = False
    seed: int = 0

    @classmethod
    def of(cls, program: Program, state: State) -> "Sketch":
        """Of a state in which no question waits."""
        zones = {spot: with_faces(tuple(cards), faces_of(cards)) for spot, cards in contents(program, state).items()}
        variables, first = changed_variables(program, state), (program.flow.zones[0].name, 0)
        return cls(
            len(state[SEATS]), zones, variables, first, state[HOLDER], Standing.of(state, program.game.team_size)
        )

    @classmethod
    def of_a_deal(cls, program: Program, players: int, seed: int) -> "Sketch":
        return cls(players, {}, {}, (program.flow.zones[0].name, 0), is_deal=True, seed=seed)

    def opening(self, program: Program) -> Opening:
        """Just what its `facts` give. It leaves out the zones and variables that these rules lack."""
        state = program.flow.fresh(self.players, Chance(str(self.seed), self.standing.round))
        state[HOLDER], zones = self.to_move, dict(self.zones)
        if not self.is_deal and (spare := self.spare(program)):
            others = Chance(str(self.seed), 1, "position").shuffle(spare, 0)
            zones[self.rest] = joined(others, zones.get(self.rest, ()))
        for (name, index), cards in sorted(zones.items(), key=lambda item: item[0][1]):
            if name in program.zones:
                program.zones[name].store(state, index, cards)
        slots = {variable.name: slot for variable, slot in program.variables.items()}
        for (name, seat), value in self._with_owners(program).items():
            if name in slots:
                state[slots[name] + seat] = value
        self.standing.set_in(state)
        return Opening(state, "deal" if self.is_deal else "turn")

    def _with_owners(self, program: Program) -> dict[Spot, Any]:
        """The variables, with one owner for each pile, since piles and variables are taken away separately."""
        variables = dict(self.variables)
        for zone in program.game.zones:
            if zone.owners:
                piles = max((index + 1 for name, index in self.zones if name == zone.name), default=0)
                given = variables.pop((zone.owners.name, 0), ())
                variables |= {(zone.owners.name, 0): (given + (0,) * piles)[:piles]} if piles else {}
        return variables

    def spare(self, program: Program) -> list[int]:
        named = [card for cards in self.zones.values() for card in cards]
        pack = program.game.deck.pack
        return [] if len(named) == len(pack) else list((Counter(pack) - Counter(named)).elements())

    def holding(self, spot: Spot, cards: Iterable[int]) -> "Sketch":
        """With just these named there. Those that were there before join the rest."""
        cards = cards if isinstance(cards, tuple) else tuple(cards)
        return evolve(self, zones={each: held for each, held in {**self.zones, spot: cards}.items() if held})

    def given(self, program: Program, spot: Spot, card: int) -> "Sketch":
        """With the card on top there, if it can be taken without spoiling a meld or emptying a place."""
        sketch = self
        if card not in self.spare(program):
            homes = (each for each, cards in self.zones.items() if card in cards and each != spot and len(cards) > 1)
            home = next((each for each in homes if program.zones[each[0]].plain), None)
            if home is None:
                return self
            sketch = self.holding(home, without(self.zones[home], (card,)))
        return sketch.holding(spot, (*sketch.zones.get(spot, ()), card))

    def turned(self, program: Program) -> "Sketch | None":
        """With the player to move at seat 0."""
        return self.reseated(program, [(self.to_move + step) % self.players for step in range(self.players)])

    def reseated(self, program: Program, order: Sequence[Seat]) -> "Sketch | None":
        """With these of its seats, numbered in this order. None if it cannot do without the others."""
        is_same = list(order) == list(range(self.players))
        if program.game.team_size > 1 or self.standing.teams or self.standing.gone:
            return self if is_same else None
        new = {old: seat for seat, old in enumerate(order)} | {NONE: NONE}
        declared = {variable.name: variable for variable in program.variables}
        zones, variables = {}, {}
        for (name, index), cards in self.zones.items():
            if not program.zones[name].per_player:
                zones[name, index] = cards
            elif index in new:
                zones[name, new[index]] = cards
        for (name, seat), value in self.variables.items():
            variable = declared[name]
            if variable.per_player and seat not in new:
                continue
            if variable.type == PLAYER and value not in new:
                return None
            if any(zone.owners is variable for zone in program.game.zones) and not new.keys() >= set(value):
                return None
            renumbered = tuple(new[each] for each in value if each in new) if variable.type == PLAYERS else value
            variables[name, new[seat] if variable.per_player else 0] = (
                new[value] if variable.type == PLAYER else renumbered
            )
        is_personal, was = program.zones[self.rest[0]].per_player, self.standing
        if self.to_move not in new or (is_personal and self.rest[1] not in new):
            return None
        standing = was._replace(
            totals=tuple(was.totals[old] for old in order if was.totals),
            previous=seats.places([was.previous[old] for old in order if was.previous]),
            out=tuple(new[old] for old in was.out if old in new),
        )
        rest = (self.rest[0], new[self.rest[1]]) if is_personal else self.rest
        return Sketch(len(order), zones, variables, rest, new[self.to_move], standing, self.is_deal, self.seed)

    def facts(self, program: Program) -> list[str]:
        zones, standing = program.zones, self.standing
        declared = {variable.name: variable for variable in program.variables}
        in_order = sorted(self.zones, key=lambda spot: (zones[spot[0]].per_player, list(zones).index(spot[0]), spot[1]))
        found = [f"players = {self.players}", *([f"to_move = {self.to_move}"] if self.to_move else [])]
        found += [
            f"{zones[name].key(index)} = {written(program.game.deck, self.zones[name, index])}"
            for name, index in in_order
        ]
        if self.rest[0] != program.flow.zones[0].name:
            found.append(f"rest = {zones[self.rest[0]].key(self.rest[1])}")
        for (name, seat), value in self._with_owners(program).items():
            found.append(
                f"{name}{f'[{seat}]' if declared[name].per_player else ''} = {spelt(program, declared[name], value)}"
            )
        found += [f"round = {standing.round}"] if standing.round > 1 else []
        found += [f"total[{seat}] = {total}" for seat, total in enumerate(standing.totals) if total]
        found += [f"previous = {' '.join(map(str, standing.previous))}"] if standing.previous else []
        found += ["direction = reversed"] if standing.direction < 0 else []
        found += [f"out = {' '.join(map(str, standing.out))}"] if standing.out else []
        found += [f"gone = {' '.join(map(str, standing.gone))}"] if standing.gone else []
        found += [f"team[{team[0]}] = {' '.join(map(str, team))}" for team in standing.teams]
        return found + ([f"seed = {self.seed}"] if self.seed else [])


def spelt(program: Program, variable: typed.Variable, value: Any) -> str:
    plain = exported(value, variable.type, program.names)
    return " ".join(map(_word, plain if isinstance(plain, tuple) else (plain,))) or "empty"


def _word(value: object) -> str:
    return {None: "none", True: "yes", False: "no"}[value] if isinstance(value, bool | None) else str(value)
