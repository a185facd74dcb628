"""A round as one seat saw it. Nothing here holds a secret, so a view can keep it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from shedding.engine.clues import Clues, after_step
from shedding.engine.knowledge import Knowledge
from shedding.engine.telling import tellings
from shedding.model.cards import Cards, Seat
from shedding.model.sentences import Sentence
from shedding.runtime.program import Program
from shedding.runtime.records import Record
from shedding.runtime.state import State

_NOTHING_SHOWN: Mapping[str, Cards] = {}


class Memory(NamedTuple):
    """All that a seat keeps of the steps so far."""

    knowledge: Knowledge
    clues: Clues


class Sighting:
    """What the seat saw happen in some steps, and the redacted state that the last of them led to.

    A step is plain if its records tell all that the seat learns of the cards. All but the last one are.
    """

    __slots__ = (
        *("_clues", "_ends_plainly", "_known", "_telling_move", "table_data", "data"),
        *("previous", "prompts", "shown", "state", "steps"),
    )

    def __init__(
        self,
        previous: "Sighting | None",
        steps: list[list[Record]],
        state: State,
        ends_plainly: bool = False,
        memory: Memory | None = None,
        telling_move: str | None = None,
    ) -> None:
        self.previous, self.steps, self.state = previous, steps, state
        self._ends_plainly, self._telling_move = ends_plainly, telling_move
        self.data: dict[str, Any] | None = None  # These two are kept here by `changes_between`.
        self.table_data: dict[str, Any] | None = None
        self.prompts: tuple[Sentence, ...] | None = None  # given only where they reveal what `state` lacks
        self.shown: Mapping[str, Cards] = _NOTHING_SHOWN  # at the round's end, by key
        self._known = memory.knowledge if memory else None
        self._clues = memory.clues if memory else None

    def with_all_shown(self, program: Program) -> State:
        state = self.state[:]
        for key, cards in self.shown.items():
            zone, index = program.place(key)
            if zone.visibility != "public":
                zone.store(state, index, cards)
        return state

    def knowledge(self, program: Program) -> Knowledge:
        """Worked out on demand, from the latest step for which that has been done. Callers must not change it."""
        if self._known is None:
            later, start = [], self
            while start._known is None and start.previous is not None:
                later.append(start)
                start = start.previous
            known = start._known.copy() if start._known else Knowledge.of_view(program, start.state)
            for seen in reversed(later):
                for records in seen.steps if seen._ends_plainly else seen.steps[:-1]:
                    known.learn(records)
                if not seen._ends_plainly:
                    known.learn(seen.steps[-1], seen.state)
            self._known = known
        return self._known

    def clues(self, program: Program, seat: Seat | None) -> Clues:
        """Worked out on demand, like the knowledge. Where a step can tell something, each has a sighting."""
        if self._clues is None and tellings(program):
            steps, start = [], self
            while start._clues is None and start.previous is not None:
                steps.append(start)
                start = start.previous
            clues, before = start._clues or (), start.state
            for step in reversed(steps):
                clues = after_step(program, seat, clues, before, step._telling_move, step.steps[-1], step.state)
                before = step.state
            self._clues = clues
        return self._clues or ()
