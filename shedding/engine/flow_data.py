"""The turn's bookkeeping as JSON data: the `flow` of a view."""

from typing import Any

from shedding.engine.clues import showable
from shedding.engine.values import exporter
from shedding.ir import types
from shedding.ir.types import CARDS, NUMBER, PLAYER, PLAYERS, Type
from shedding.model.cards import NONE
from shedding.model.readings import Reading
from shedding.runtime import state as slots
from shedding.runtime.asks import HeldAnswer, Waiting
from shedding.runtime.display import Names
from shedding.runtime.program import MoveRule, Program
from shedding.runtime.seats import seating
from shedding.runtime.state import State

_STAGES = ("deal", "turn start", "turn", "turn end")
# The kernel's slots that hold one value, by their names under `flow`.
FLOW = {
    "holder": (slots.HOLDER, PLAYER),
    "turn_to": (slots.TURN_TO, PLAYER),
    "direction": (slots.DIRECTION, NUMBER),
    "skips": (slots.SKIPS, NUMBER),
    "keep": (slots.KEEP, NUMBER),
    "stage": (slots.STAGE, Type("choice", words=_STAGES)),
    "out_order": (slots.OUT_ORDER, types.NUMBERS),
    "previous_places": (slots.PREVIOUS, types.NUMBERS),
}
# These are given only where they are not as a round begins, so stored data lacks them.
RARE_FLOW = {
    "teams": (slots.TEAMS, PLAYERS),
    "finished": (slots.FINISHED, PLAYERS),
    "gone": (slots.GONE, types.NUMBERS),
    "own_places": (slots.OWN_PLACES, types.NUMBERS),
    "match_ended": (slots.MATCH_ENDED, types.FLAG),
}


def flow_data(program: Program, state: State) -> dict[str, Any]:
    flow = {  # `FLOW`, spelt out because every view's data has it
        "holder": None if state[slots.HOLDER] == NONE else state[slots.HOLDER],
        "turn_to": None if state[slots.TURN_TO] == NONE else state[slots.TURN_TO],
        "direction": state[slots.DIRECTION],
        "skips": state[slots.SKIPS],
        "keep": state[slots.KEEP],
        "stage": _STAGES[state[slots.STAGE]],
        "out_order": [*state[slots.OUT_ORDER]],
        "previous_places": [*state[slots.PREVIOUS]],
    }
    for name, (slot, kind) in RARE_FLOW.items():
        if state[slot] and (slot != slots.TEAMS or state[slot] != seating(len(state[slot]), program.game.team_size)):
            flow[name] = _data(state[slot], kind, program.names)
    shown = state[slots.SHOWN]
    flow["shown"] = [key for key, slot in showable(program, state).items() if slot in shown] if shown else []
    flow["asks"] = [_ask_data(program, ask) for ask in state[slots.ASKS]] if state[slots.ASKS] else []
    return flow


def _data(value: Any, kind: Type, names: Names) -> Any:
    return exporter(kind, names, list)(value)


def _ask_data(program: Program, ask: Waiting) -> dict[str, Any]:
    names, raiser = program.names, None if ask.raiser == NONE else ask.raiser
    values = [_data(*pair, names) for pair in zip(ask.values, carried_types(program, ask.site), strict=True)]
    data = {"site": ask.site, "seats": [*ask.seats], "raiser": raiser, "values": values}
    if any(readings := [_reading_data(value, names) for value in ask.values]):
        data["readings"] = readings
    if ask.held:
        data["held"] = [_held_data(program.asks[ask.site].rules[each.rule], each) for each in ask.held]
    return data


def _held_data(rule: MoveRule, answer: HeldAnswer) -> dict[str, Any]:
    text = None if answer.values is None else rule.text(answer.values)
    return {"seat": answer.seat, "name": rule.name, "move": text}


def _reading_data(value: Any, names: Names) -> Any:
    """How a carried value's cards are read, nested as the value is. None if no cards in it have a reading."""
    if isinstance(value, Reading):
        fields = (("shape", value.shape, types.SHAPE), ("rank", value.rank, types.RANK), ("faces", value.faces, CARDS))
        sizes = {"sizes": [*value.sizes]} if value.sizes else {}
        return {name: _data(field, kind, names) for name, field, kind in fields} | sizes
    inner = [_reading_data(each, names) for each in value] if isinstance(value, tuple) else []
    return inner if any(inner) else None


def carried_types(program: Program, site: int) -> list[Type]:
    ask = program.asks[site].ask
    return [local.type for local in ask.carried] if ask else []
