"""Lines of play under two rule sets, ours and theirs, and the points at which they part."""

from typing import NamedTuple

from attrs import frozen

from shedding.model.cards import Seat
from shedding.model.moves import Move
from shedding.runtime.state import DECIDER, State
from shedding.validate.looking import cards_of
from shedding.validate.situations.sketches import Sketch

Effect = tuple[str, ...]  # an aspect of play, then what tells one kind of change to it from another


class Side(NamedTuple):
    state: State
    legal: tuple[Move, ...]
    said: tuple[str, ...] = ()  # since the last move that both sides made
    just_said: int = 0  # how many of those came with the very last move


class Decision(NamedTuple):
    before: State
    move: Move
    is_ours_alone: bool = False  # it answers a question that the other rules do not ask

    @property
    def seat(self) -> Seat:
        return int(self.before[DECIDER])


@frozen(eq=False)
class PlayedLine:
    """A position and some moves, with where they have led under our rules and under theirs."""

    sketch: Sketch
    ours: Side
    theirs: Side
    steps: tuple[Decision, ...] = ()

    @property
    def actor(self) -> Seat:
        """Who made the last move that both sides know."""
        return next((step.seat for step in reversed(self.steps) if not step.is_ours_alone), self.sketch.to_move)

    @property
    def answers(self) -> list[Decision]:
        """Those made since then."""
        shared = [number for number, step in enumerate(self.steps, 1) if not step.is_ours_alone]
        return list(self.steps[max(shared, default=0) :])


@frozen(eq=False)
class Parting:
    """With no effects, it is a near miss. `tried` is a move that one side or both refuse, and `after` its outcome."""

    line: PlayedLine
    effects: frozenset[Effect]
    tried: Move | None = None
    after: Side | None = None

    @property
    def moves(self) -> list[tuple[State, Move]]:
        """Those of the line and then the one tried, each with our state before it."""
        made = [(step.before, step.move) for step in self.line.steps]
        return [*made, (self.line.ours.state, self.tried)] if self.tried else made

    @property
    def cards(self) -> list[int]:
        """Those that the moves name."""
        return [card for _, move in self.moves for card in cards_of(move)]
