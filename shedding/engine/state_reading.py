"""Reading the redacted state back from a view's JSON data."""

from typing import Any

from shedding.engine.clues import showable
from shedding.engine.documents import Damaged, items, member, optional, typed
from shedding.engine.flow_data import FLOW, RARE_FLOW, carried_types
from shedding.engine.notation import resolve
from shedding.engine.positions import find_place
from shedding.engine.values import imported
from shedding.engine.view_data import FORMAT
from shedding.ir import types
from shedding.ir.types import CARD, CARDS, NUMBER, PLAYER, PLAYERS, Type
from shedding.model import limits
from shedding.model.cards import NONE, Cards, Seat
from shedding.model.moves import Move
from shedding.model.readings import reading
from shedding.model.results import Result
from shedding.model.text import printable, quoted
from shedding.runtime import state as slots
from shedding.runtime.asks import HeldAnswer, Waiting
from shedding.runtime.program import Program
from shedding.runtime.seats import seating, successors
from shedding.runtime.sight import redacted, with_stand_ins
from shedding.runtime.state import State


class StateReader:
    """Raises Damaged. The caller checks that the result gives the same data again."""

    def __init__(self, program: Program, data: dict[str, Any]) -> None:
        self._program, self._data = program, data
        if member(data, "format", int) != FORMAT:
            raise Damaged(f"it has format {quoted(data['format'])}, but this release reads format {FORMAT}")
        if member(data, "game", str) != program.game.title:
            raise Damaged(f"it is a view of {quoted(data['game'])}, not of {quoted(program.game.title)}")
        self.players = member(data, "players", int)
        if self.players not in program.game.players:
            raise Damaged("`players` is not a number that the game allows")
        seat = self.value(data, "seat", PLAYER)
        self.seat: Seat | None = None if seat == NONE else seat
        self.ply, self.move_limit = self.value(data, "ply", NUMBER), optional(data, "move_limit", int)
        if self.ply < 0 or (self.move_limit is not None and self.move_limit < max(1, self.ply)):
            raise Damaged("`ply` is not between 0 and `move_limit`")

    def state(self) -> State:
        state = list(self._program.flow.blank)
        state[slots.SEATS] = tuple(range(self.players))
        self._read_flow(state)
        self._read_zones(state)
        self.read_variables(state)
        self._read_held(state)
        return redacted(self._program, state, self.seat)

    def result(self, data: dict[str, Any]) -> Result:
        places, scores = self._by_seat(data, "places"), self._by_seat(data, "scores")
        return Result(places, scores, printable(member(data, "reason", str)), member(data, "truncated", bool))

    def _read_held(self, state: State) -> None:
        given = self._data["flow"]["asks"][:1]
        if not given or "held" not in given[0]:
            return
        program, (ask, *later), held = self._program, state[slots.ASKS], []
        names = [rule.name for rule in program.menu(state).rules if rule.is_held]
        for each in items(given[0], "held", dict, "flow.asks[].")[: self.players]:
            seat, name, values = self.value(each, "seat", PLAYER), member(each, "name", str), None
            if seat == self.seat:
                then = with_stand_ins(program, state)
                then[slots.DECIDER] = seat
                own = resolve(program, then, member(each, "move", str))
                values = own._values if isinstance(own, Move) and own.name == name else None
            if name not in names or seat == NONE or (seat == self.seat and values is None):
                raise Damaged("`flow.asks` holds an answer that these rules do not allow")
            held.append(HeldAnswer(seat, names.index(name), values))
        state[slots.ASKS] = (ask._replace(held=tuple(held)), *later)

    def _read_match(self, state: State) -> None:
        flow, seats = self._data["flow"], state[slots.SEATS]
        state[slots.TEAMS] = declared = seating(self.players, self._program.game.team_size)
        for name, (slot, kind) in RARE_FLOW.items():
            state[slot] = self.value(flow, name, kind, "flow.") if name in flow else state[slot]
        teams, gone, order = state[slots.TEAMS], state[slots.GONE] or [0] * len(seats), state[slots.OUT_ORDER]
        holders: list[Any] = [*self._program.game.zones, *self._program.variables]
        if (
            {len(teams), len(gone), len(state[slots.OWN_PLACES] or seats)} != {len(seats)}
            or teams != tuple(map(teams.index, teams))
            or (teams != declared and any(each.per_team for each in holders))
            or not all(0 <= mark <= len(seats) for mark in gone)
            or any(mark > slots.LEFT and not left for mark, left in zip(order, gone, strict=True))
        ):
            raise Damaged("`flow` does not agree with itself")
        state[slots.PLAYING] = tuple(seat for seat in seats if order[seat] < slots.LEFT)
        if self._data.get("result") is None:
            staying = (seat for seat in state[slots.STILL_IN] if gone[seat])
            state[slots.LEAVING] = tuple(sorted(staying, key=gone.__getitem__))

    def _converted(self, value: Any, kind: Type, where: str) -> Any:
        try:
            return imported(value, kind, self._program.names, self.players)
        except ValueError as error:
            raise Damaged(f"in {quoted(where)}, {error}") from None

    def value(self, data: dict[str, Any], key: str, kind: Type, inside: str = "") -> Any:
        if key not in data:
            raise Damaged(f"`{inside}{key}` is missing")
        return self._converted(data[key], kind, inside + key)

    def _by_seat(self, data: dict[str, Any], key: str) -> tuple[int, ...]:
        numbers = tuple(items(data, key, int))
        if len(numbers) != self.players or any(number.bit_length() > 128 for number in numbers):
            raise Damaged(f"`{key}` must have a number for each seat")
        return numbers

    def cards(self, texts: Any, where: str) -> Cards:
        if len(typed(texts, list, quoted(where))) > limits.DECK:
            raise Damaged(f"{quoted(where)} has more cards than any deck")
        return tuple(self._converted(text, CARD, where) for text in texts)

    def _read_flow(self, state: State) -> None:
        data, flow, program = self._data, member(self._data, "flow", dict), self._program
        for name, (slot, kind) in FLOW.items():
            state[slot] = self.value(flow, name, kind, "flow.")
        state[slots.ROUND], state[slots.TOTALS] = self.value(data, "round", NUMBER), self._by_seat(data, "totals")
        state[slots.DECIDER], order = self.value(data, "to_move", PLAYER), self._by_seat(flow, "out_order")
        state[slots.STILL_IN] = still_in = tuple(seat for seat, mark in enumerate(order) if mark == slots.IN_PLAY)
        self._read_match(state)
        state[slots.SHOWN] = tuple(
            slot for key, slot in showable(program, state).items() if key in items(flow, "shown", str)
        )
        state[slots.ASKS] = asks = tuple(map(self._read_ask, items(flow, "asks", dict, "flow.")[: limits.WAITING_ASKS]))
        if (result := optional(data, "result", dict)) is not None:
            state[slots.RESULT], state[slots.ENDING] = self.result(result), result["reason"]
        decider = NONE if result else asks[0].seats[0] if asks and asks[0].seats else state[slots.HOLDER]
        between_moves = state[slots.STAGE], state[slots.KEEP], state[slots.TURN_TO]
        if (
            state[slots.DECIDER] != decider
            or (not result and (decider not in still_in or decider in state[slots.LEAVING]))
            or (not (result or asks) and between_moves != (slots.Stage.MOVED, 0, NONE))
            or (result and asks)
            or state[slots.DIRECTION] not in (1, -1)
            or state[slots.KEEP] not in (slots.KEPT, 0, slots.ENDED)
            or min(state[slots.SKIPS], state[slots.HOLDER], state[slots.ROUND] - 1) < 0
            or len(state[slots.PREVIOUS]) not in (0, self.players)
        ):
            raise Damaged("`flow` does not agree with itself or with `to_move`")
        state[slots.NEXT] = successors(self.players, still_in, state[slots.DIRECTION])

    def _read_ask(self, data: dict[str, Any]) -> Waiting:
        site, values = member(data, "site", int, "flow.asks[]."), member(data, "values", list, "flow.asks[].")
        if not 0 <= site < len(self._program.asks) or len(values) != len(carried_types(self._program, site)):
            raise Damaged("`flow.asks` holds an ask that these rules do not make")
        carried = tuple(
            self._converted(*pair, "flow.asks") for pair in zip(values, carried_types(self._program, site), strict=True)
        )
        if "readings" in data:
            carried = self._with_readings(carried, data["readings"])
        return Waiting(site, self.value(data, "seats", PLAYERS), self.value(data, "raiser", PLAYER), carried)

    def _with_readings(self, value: Any, read: Any) -> Any:
        if read is None:
            return value
        if isinstance(value, tuple) and isinstance(read, list) and len(read) == len(value):
            return tuple(map(self._with_readings, value, read))
        if isinstance(value, tuple) and isinstance(read, dict):
            faces, shape = self.value(read, "faces", CARDS), self.value(read, "shape", types.SHAPE)
            if len(faces) == len(value):
                whole = reading(value, faces, shape, self.value(read, "rank", types.RANK))
                whole.sizes = self.value(read, "sizes", types.NUMBERS) if "sizes" in read else ()
                if not whole.sizes or (sum(whole.sizes) == len(whole) and min(whole.sizes) > 0):
                    return whole
        raise Damaged("the readings in `flow.asks` do not fit their cards")

    def _read_zones(self, state: State) -> None:
        program, readings = self._program, member(self._data, "readings", dict)
        places = {
            find_place(program, key, self.players): (key, texts)
            for key, texts in member(self._data, "zones", dict).items()
        }
        for (zone, index), (key, texts) in sorted(places.items(), key=lambda item: item[0][1]):
            cards = self.cards(texts, key)
            if zone.ordered:
                cards = tuple(sorted(cards))
            if zone.holds and cards:
                read = member(readings, key, dict, "readings.")
                faces, rank = self.value(read, "faces", CARDS), self.value(read, "rank", types.RANK)
                shapes = {program.names.words("shape")[leaf]: leaf for leaf in zone.holds.leaves}
                if len(faces) != len(cards):
                    raise Damaged(f"the reading of {quoted(key)} does not fit its cards")
                cards = reading(cards, faces, shapes.get(optional(read, "shape", str) or "", NONE), rank)
            if zone.piles:
                state[zone.slot] += (cards,)
            else:
                state[zone.slot + index] = cards

    def read_variables(self, state: State) -> None:
        given = member(self._data, "variables", dict)
        for variable, slot in self._program.variables.items():
            if variable.visibility == "hidden":
                continue
            if not variable.per_player:
                state[slot] = self.value(given, variable.name, variable.type, "variables.")
                continue
            for seat, value in enumerate(member(given, variable.name, list, "variables.")[: self.players]):
                if variable.visibility == "public" or seat == self.seat:
                    keeper = state[slots.TEAMS][seat] if variable.per_team else seat
                    state[slot + keeper] = self._converted(value, variable.type, variable.name)
        for zone in self._program.flow.zones:
            owners = None if zone.owners is None else state[zone.owners]
            if owners is not None and (len(owners) != len(state[zone.slot]) or NONE in owners):
                raise Damaged(f"`{zone.name}.owners` does not have a seat for each pile")
