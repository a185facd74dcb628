"""What a seat remembers of the telling steps, so that a sample can play them again. A clue holds no secret."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from shedding.engine.telling import Telling, tellings
from shedding.engine.values import exported
from shedding.model.cards import NONE, Cards, Seat
from shedding.runtime import state as slots
from shedding.runtime.program import Program
from shedding.runtime.records import Record
from shedding.runtime.state import State

# These bound the size of a view's data, and the work of a sample.
MOST_MOVES = 2  # telling moves that are remembered, besides the deal
MOST_BLURS = 6
MOST_TRANSFERS = 120

_IRREVERSIBLE = ("cut", "rotate", "team", "leave", "signal", "unrepeatable")


class Transfer(NamedTuple):
    """Cards that entered or left a zone that is not public, as the seat saw them.

    With no target it is a shuffle. Cards that are shown where they lie have that place as both source and target.
    """

    source: str
    target: str | None = None
    cards: Cards = ()
    under: bool = False


class Clue(NamedTuple):
    before: State  # redacted
    move: str | None  # as the seat saw it; None for the deal
    outcome: str
    transfers: tuple[Transfer, ...]  # in this step and those after it, up to the next clue
    turn_passed: bool = False  # in those later steps
    blurs: int = 0  # how many later steps have moved unseen cards

    @property
    def move_name(self) -> str | None:
        return self.move and self.move.partition(" ")[0]

    def telling(self, program: Program) -> Telling:
        return tellings(program)[self.move_name]


Clues = tuple[Clue, ...]


def after_step(
    program: Program,
    seat: Seat | None,
    clues: Clues,
    before: State,
    move: str | None,
    records: Sequence[Record],
    after: State,
) -> Clues:
    """The clues once the seat has seen one more step. `move` is its text, if it was a telling move."""
    deals = [index for index, record in enumerate(records) if record.kind == "deal"]
    if deals:
        clues, before, move, records = (), undealt(program, before), None, records[deals[-1] :]
    if after[slots.RESULT] or any(record.kind in _IRREVERSIBLE for record in records):
        return ()
    tells = None in tellings(program) if deals else move is not None
    if not (clues or tells):
        return ()
    transfers = _transfers(program, records)
    if any(NONE in each.cards for each in transfers):
        clues = tuple(clue._replace(blurs=clue.blurs + 1) for clue in clues)
    if tells:
        clues += (Clue(before, move, outcome(program, seat, records, after), transfers),)
    else:
        clues = (*clues[:-1], _extended(clues[-1], transfers, before[slots.HOLDER] != after[slots.HOLDER]))
    return _trimmed(program, clues)


def undealt(program: Program, state: State) -> State:
    """The state's round, before any card is dealt."""
    flow = program.flow
    start = list(flow.blank)
    for slot in (slots.SEATS, slots.ROUND, slots.PREVIOUS, slots.GONE, slots.TOTALS, *flow.match_slots):
        start[slot] = state[slot]
    flow.seat_everyone(start)
    return start


def outcome(program: Program, seat: Seat | None, records: Sequence[Record], after: State) -> str:
    """A digest of all that the seat saw of a step. The state may be whole or redacted."""
    names, seats = program.names, after[slots.SEATS]
    seen: list[object] = [(each.kind, each.seat, each.text, each.target, sorted(each.cards)) for each in records]
    seen += [after[slot] for slot in (slots.DECIDER, slots.HOLDER, slots.DIRECTION, slots.SKIPS, slots.TURN_TO)]
    seen.append(sorted(key for key, slot in showable(program, after).items() if slot in after[slots.SHOWN]))
    for waiting in after[slots.ASKS]:
        ask = program.asks[waiting.site].ask
        carried = zip(waiting.values, ask.carried if ask else (), strict=True)
        seen += [waiting.site, waiting.seats, *(exported(value, local.type, names) for value, local in carried)]
    for variable, slot in program.variables.items():
        for index in seats if variable.per_player else (0,):
            if variable.visibility == "public" or (variable.visibility == "owner" and index == seat):
                seen.append(exported(after[slot + index], variable.type, names))
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:12]


def showable(program: Program, state: State) -> dict[str, int]:
    """The slot of each place that is public on a condition."""
    return {
        zone.key(index): zone.slot + index
        for zone in program.flow.zones
        if zone.shown_when
        for index in (zone.indexes(state) if zone.per_player else (0,))
    }


def _transfers(program: Program, records: Sequence[Record]) -> tuple[Transfer, ...]:
    def concealed(key: str | None) -> bool:
        return key is not None and program.place(key)[0].visibility != "public"

    found = []
    for each in records:
        if each.kind in ("deal", "shuffle"):
            found.append(Transfer(each.source or ""))
        elif each.kind in ("cards", "reveal") and (concealed(each.source) or concealed(each.target)):
            source = each.source or ""
            found.append(Transfer(source, each.target or source, each.cards, each.under))
    return tuple(found)


def _extended(clue: Clue, transfers: tuple[Transfer, ...], turn_passed: bool) -> Clue:
    return clue._replace(transfers=clue.transfers + transfers, turn_passed=clue.turn_passed or turn_passed)


def _trimmed(program: Program, clues: Clues) -> Clues:
    moves = [index for index, clue in enumerate(clues) if clue.move is not None]
    if len(moves) > MOST_MOVES:
        oldest, later = clues[moves[0]], clues[moves[1] :]
        if moves[0] == 0 or oldest.telling(program).sets:
            clues = later  # Without a step that set secrets, those from the deal would be stale.
        else:
            passed = oldest.turn_passed or oldest.before[slots.HOLDER] != later[0].before[slots.HOLDER]
            clues = (_extended(clues[0], oldest.transfers, passed), *later)
    while clues and (clues[0].blurs > MOST_BLURS or sum(len(clue.transfers) for clue in clues) > MOST_TRANSFERS):
        clues = clues[1:]
    return clues
