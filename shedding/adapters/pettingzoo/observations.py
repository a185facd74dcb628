"""A view as a vector of fixed length, with seats counted from the observer's."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shedding.adapters.pettingzoo.extents import Extent, Extents
from shedding.adapters.pettingzoo.fields import ONE, Bounds, Fields, blank, remembered, single, zeros
from shedding.adapters.pettingzoo.first_release import first_released, in_order_of
from shedding.adapters.pettingzoo.kinds import pack_kinds
from shedding.adapters.pettingzoo.values import Encoder, ValueFields
from shedding.adapters.pettingzoo.variables import every_variable, observed_variables
from shedding.adapters.pettingzoo.zones import Contents, ZoneFields
from shedding.engine.internals import move_limit_of, program_of, sighting_of, state_of
from shedding.engine.rules import Rules
from shedding.engine.view import View
from shedding.ir import typed
from shedding.ir.types import NUMBER, PLAYER, PLAYERS
from shedding.ir.walking import every_statement
from shedding.model.cards import NONE, Cards, Seat
from shedding.present.layout import wild_now
from shedding.runtime import state as slots
from shedding.runtime.seats import seating, sides
from shedding.runtime.state import ASKS, State
from shedding.runtime.zones import Zone

Vector = NDArray[np.float32]
_Slotted = list[tuple[Encoder, Sequence[int]]]  # For each field: its encoder, and the slot that each seat reads.
_FLOAT32 = np.dtype(np.float32)


class Outlook(NamedTuple):
    """What is observed. With `whole`, it is given views that hide nothing, and has a field for every variable."""

    rules: Rules
    players: int
    spelt: tuple[int, ...]  # how often each word can occur in one move
    added: int  # how many of the last words have their fields at the end, so as to move no other
    piles: int
    bounds: Bounds
    history: bool
    whole: bool = False


class _Group(NamedTuple):
    """Neighbouring fields for one seat, which are looked up together."""

    read: Callable[[State], tuple[Any, ...]]
    pieces: dict[tuple[Any, ...], bytes]


class Observer:
    """It is given views and never a game."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.fields = outlook, Fields()
        program, players, fields = program_of(outlook.rules), outlook.players, self.fields
        self._program, self._seats, self._history = program, range(players), outlook.history
        self._teams = seating(players, program.game.team_size)
        self._extents = Extents(program.game, players)
        self._values = ValueFields(fields, program, players, outlook.bounds)
        self._seat = [b""] * players
        if not outlook.whole:
            one_hot = self._values.declare("seat", PLAYER, Extent())
            self._seat = [one_hot(seat, 0) for seat in self._seats]
        fields.declare("progress", [1])
        self._count_at: list[int] = []  # by word
        self._last_at: list[int] = []
        words = len(outlook.spelt) - outlook.added
        self._declare_words("spelt", outlook.spelt[:words])
        self._unspelt = zeros(2 * words)
        self._flow = self._grouped(self._declare_flow)
        self._sides = self._declare_teams()
        self._wilds = self._declare_wilds()
        self._places: list[list[tuple[int, Any, ZoneFields]]] = [[] for _ in self._seats]
        for zone in program.flow.zones:
            self._declare_zone(zone)
        self._variables = self._grouped(self._declare_variables)
        start = len(fields)
        sites = in_order_of(_answers(first_released(outlook.rules) or outlook.rules), _answers(outlook.rules))
        self._asks = {site: self._declare_ask(number, site, start) for number, site in enumerate(sites)}
        if outlook.added:  # The asks' piece is padded with zeros to cover these.
            self._declare_words("added", outlook.spelt[words:])
        self._no_ask = zeros(len(fields) - start)

    @property
    def adjustable(self) -> list[str]:
        """The names that `bounds` may have."""
        return list(dict.fromkeys(self._values.adjustable))

    def __reduce__(self) -> tuple[Any, ...]:
        return Observer, (self.outlook,)

    def __deepcopy__(self, _: object) -> "Observer":
        return self

    def table(self, view: View) -> bytes:
        """The vector with nothing spelt, which stands until the next move."""
        state, seat, limit = state_of(view), view.seat or 0, move_limit_of(view)
        read, flow = self._flow[seat]
        pieces = [self._seat[seat], single(view.ply / limit if limit else 0), self._unspelt, flow[read(state)]]
        if self._sides is not None:
            pieces.append(self._sides[sides(state), seat])
        if self._wilds is not None:
            pieces.append(self._wilds[wild_now(view)])
        known = sighting_of(view).knowledge(program_of(view)) if self._history else None
        for slot, key, zone in self._places[seat]:
            cards = state[slot]
            if type(key) is not str:
                pieces += self._row(state, seat, known, key, zone)
            elif not cards or cards[0] != NONE:  # Unseen cards come first.
                pieces.append(zone.in_sight[cards])
            else:
                pieces.append(zone.known[_contents(cards, key, known, NONE)])
        read, variables = self._variables[seat]
        pieces += variables[read(state)], self._ask(state, seat) if state[ASKS] else self._no_ask
        return b"".join(pieces)

    def vector(self, table: bytes, spelt: Sequence[int]) -> Vector:
        own = bytearray(table)
        if spelt:
            entries, count_at = memoryview(own).cast("f"), self._count_at
            for word in spelt:
                entries[count_at[word]] += 1.0
            entries[self._last_at[spelt[-1]]] = 1.0
        return np.frombuffer(own, _FLOAT32)

    def _row(self, state: State, seat: Seat, known: Any, row: Zone, zone: ZoneFields) -> list[bytes]:
        piles, apart = state[row.slot], self.outlook.piles
        contents = []
        for index, cards in enumerate(piles):
            owner = (state[row.owners][index] - seat) % self._owners(row) if cards and row.owners is not None else NONE
            is_seen = not cards or cards[0] != NONE
            contents.append((cards, cards, cards, owner) if is_seen else _contents(cards, row.key(index), known, owner))
        if len(piles) > apart:
            return [*map(zone.known.__getitem__, contents[: apart - 1]), zone.together(contents[apart - 1 :])]
        return [*map(zone.known.__getitem__, contents), zone.empty * (apart - len(piles))]

    def _ask(self, state: State, seat: Seat) -> bytes:
        ask = state[ASKS][0]
        before, encoders = self._asks[ask.site]
        values = [encode(value, seat) for encode, value in zip(encoders, (ask.raiser, *ask.values), strict=True)]
        return b"".join([before, *values]).ljust(len(self._no_ask), b"\0")

    def _owners(self, zone: Zone) -> int:
        """Teams take turns round the table, so they can be counted from a seat as players are."""
        return len(set(self._teams)) if zone.per_team else len(self._seats)

    def _grouped(self, declare: Callable[[], _Slotted]) -> list[_Group]:
        start, slotted = len(self.fields), declare()

        def encoded(seat: Seat, values: tuple[Any, ...]) -> bytes:
            return b"".join([encode(value, seat) for (encode, _), value in zip(slotted, values, strict=False)])

        padding = [slots.SEATS] * (2 - len(slotted))  # `itemgetter` gives a tuple only for two or more.
        return [
            _Group(
                itemgetter(*(by_seat[seat] for _, by_seat in slotted), *padding),
                remembered(partial(encoded, seat), len(self.fields) - start),
            )
            for seat in self._seats
        ]

    def _declare_words(self, name: str, most: Sequence[int]) -> None:
        start, words = len(self.fields), len(most)
        self.fields.declare(name, most)
        self.fields.declare(f"{name}.last", [1] * words)
        self._count_at += range(start, start + words)
        self._last_at += range(start + words, start + 2 * words)

    def _declare_flow(self) -> _Slotted:
        can_skip = any(isinstance(each, typed.Skip) for each in every_statement(self._program.game))
        flow = [
            ("to_move", slots.DECIDER, PLAYER, Extent()),
            ("holder", slots.HOLDER, PLAYER, Extent()),
            ("turn_to", slots.TURN_TO, PLAYER, Extent()),
            ("still_in", slots.STILL_IN, PLAYERS, Extent()),
            ("direction", slots.DIRECTION, NUMBER, Extent(-1, 1)),
            ("skips", slots.SKIPS, NUMBER, Extent(0, inf if can_skip else 1)),
        ]
        players = len(self._seats)
        return [(self._values.declare(name, kind, extent), [slot] * players) for name, slot, kind, extent in flow]

    def _declare_teams(self) -> dict[tuple[tuple[Seat, ...], Seat], bytes] | None:
        game = self._program.game
        if game.team_size == 1 and not any(isinstance(each, typed.TeamUp) for each in every_statement(game)):
            return None
        names = [f"team[+{step}]" for step in self._seats] if self.outlook.whole else ["team"]
        encoders = [self._values.declare(name, PLAYERS, Extent()) for name in names]

        def encoded(key: tuple[tuple[Seat, ...], Seat]) -> bytes:
            teams, seat = key
            members = ([each for each in self._seats if teams[each] == own] for own in teams[seat:])
            return b"".join([encode(team, seat) for encode, team in zip(encoders, members, strict=False)])

        return remembered(encoded, len(names) * len(self._seats))

    def _declare_wilds(self) -> dict[frozenset[int], bytes] | None:
        if not self._program.wilds:
            return None
        kinds = pack_kinds(self._program)
        self.fields.declare("wild", [1] * len(kinds.names))

        def encoded(cards: frozenset[int]) -> bytes:
            piece = blank(len(kinds.names))
            for card in cards:
                piece[kinds.index[card]] = 1
            return piece.tobytes()

        return remembered(encoded, len(kinds.names))

    def _declare_zone(self, zone: Zone) -> None:
        owners = self._owners(zone)
        count = owners if zone.per_player and not zone.piles else 1
        names = [f"{zone.name}[+{step}]" for step in range(count)] if zone.per_player else [zone.name]
        if zone.piles:
            names = [zone.key(index) for index in range(self.outlook.piles)]
        fields = ZoneFields(self.fields, self._program, zone, names, owners)
        for seat, places in enumerate(self._places):
            indexes = [(seat + step) % count for step in range(count)]
            places += [(zone.slot + index, zone if zone.piles else zone.key(index), fields) for index in indexes]

    def _declare_variables(self) -> _Slotted:
        rules, whole, players = self.outlook.rules, self.outlook.whole, len(self._seats)
        slotted: _Slotted = []
        for variable in every_variable(rules) if whole else observed_variables(rules):
            slot, extent = self._program.variables[variable], self._extents.of(variable)
            keepers = self._teams if variable.per_team else self._seats if variable.per_player else [0] * players
            is_open = whole or variable.per_team or variable.visibility == "public"
            for step in range(len(set(keepers)) if is_open else 1):
                name = f"var {variable.name}[+{step}]" if variable.per_player else f"var {variable.name}"
                by_seat = [slot + keepers[(seat + step) % players] for seat in self._seats]
                slotted.append((self._values.declare(name, variable.type, *extent), by_seat))
        return slotted

    def _declare_ask(self, number: int, site: int, start: int) -> tuple[bytes, list[Encoder]]:
        """What comes before its values, counting from the first ask's field; and an encoder for each value."""
        before, ask = zeros(len(self.fields) - start) + ONE, self._program.asks[site].ask
        self.fields.declare(f"ask[{number}]", [1])
        encoders = [self._values.declare(f"ask[{number}].raiser", PLAYER, Extent())]
        for at, local in enumerate(ask.carried if ask else ()):
            encoders.append(self._values.declare(f"ask[{number}].value[{at}]", local.type, *self._extents.of(local)))
        return before, encoders


def _answers(rules: Rules) -> list[tuple[str, ...]]:
    """An ask is known from one release to the next by the moves that answer it."""
    return [tuple(rule.name for rule in menu.rules) for menu in program_of(rules).asks]


def _contents(cards: Cards, key: str, known: Any, owner: int) -> Contents:
    """Of a place with unseen cards. Without knowledge, there is only any card that shows on top."""
    if known is None:
        return cards, cards[-1:] if cards[-1] != NONE else (), cards, owner
    return cards, known.located(key), known.stacks.get(key, ()), owner
