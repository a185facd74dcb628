"""What a seat sees, worked out from the zones' traits and their true contents, and not from the engine's events."""

from typing import NamedTuple

from shedding import Move
from shedding.engine.internals import listed, rule_of, values_of, working_copy
from shedding.engine.rounds import Opening
from shedding.model.cards import Cards
from shedding.runtime.program import Program
from shedding.runtime.records import Record
from shedding.runtime.state import SHOWN, State


class Glimpse(NamedTuple):
    """The table just after something happened."""

    happening: tuple[object, ...]  # without its cards
    cards: dict[str, Cards]  # those in sight, by place
    uncovers: bool  # it may have brought cards into sight


def sees_all(program: Program, key: str, seat: int | None) -> bool:
    zone = program.zones[key.partition("[")[0]]
    return zone.visibility == "public" or (zone.visibility == "owner" and key == zone.key(seat))


def in_sight(program: Program, state: State, seat: int | None, between_moves: bool) -> dict[str, Cards]:
    found = {}
    for zone in program.flow.zones:
        for index in zone.indexes(state):
            key, cards = zone.key(index), tuple(zone.cards(state, index))
            shown = between_moves and zone.slot + (index if zone.per_player else 0) in state[SHOWN]
            if shown or sees_all(program, key, seat):
                found[key] = cards
            elif zone.visibility == "top":
                found[key] = cards[-1:]
    return found


class Film(list[Record]):
    """One step, played again with a copy of the state kept at each record."""

    def __init__(self, program: Program, before: State) -> None:
        self.program, self.before, self.frames = program, before, []
        self.state = working_copy(before, self)

    def append(self, record: Record) -> None:
        super().append(record)
        self.frames.append(self.state[:])

    @classmethod
    def of_opening(cls, program: Program, opening: Opening) -> "Film":
        film = cls(program, opening.state)
        (program.flow.deal if opening.begin == "deal" else program.flow.start_turn)(film.state)
        listed(program, film.state, False)
        return film

    @classmethod
    def of_move(cls, program: Program, before: State, move: Move, last: bool) -> "Film":
        film = cls(program, before)
        rule_of(move).play(film.state, values_of(move))
        listed(program, film.state, last)
        return film

    def glimpses(self, seat: int | None) -> list[Glimpse]:
        program = self.program
        found = [Glimpse((), in_sight(program, self.before, seat, True), True)]
        for record, frame in zip(self, self.frames, strict=True):
            cards = in_sight(program, frame, seat, False)
            held_up = record.kind in ("cut", "reveal")
            uncovers = (
                held_up
                or record.kind == "deal"
                or not (record.source is None or sees_all(program, record.source, seat))
            )
            happening = (record.kind, record.source, record.target, len(record.cards))
            found.append(Glimpse(happening, cards | ({"held up": record.cards} if held_up else {}), uncovers))
        shown = self.state[SHOWN]
        return [*found, Glimpse(shown, in_sight(program, self.state, seat, True), bool(shown))]


def cards_seen(glimpses: list[Glimpse]) -> set[int]:
    return {card for glimpse in glimpses for cards in glimpse.cards.values() for card in cards}


def shown_other_cards(first: list[Glimpse], second: list[Glimpse]) -> bool:
    """Whether two steps went alike until the seat was shown a card that differs between them."""
    for one, other in zip(first, second, strict=False):
        if one != other:
            return one.happening == other.happening and one.uncovers
    return False
