"""How much work the replay of a stranger's save may take."""

from typing import Any, SupportsIndex

from shedding.model import limits
from shedding.model.errors import SaveError
from shedding.runtime.program import Program
from shedding.runtime.state import FUEL, State

STEPS_PER_CARD = 10
STEPS_PER_CHANGE = limits.LOAD_STEPS // 10  # for each further rule set that a match uses
STEPS_PER_ENTRY = 100  # of a record, to read it
_STEPS_PER_SLOT = 8  # every move keeps a copy of the state, so a step for each byte bounds the memory too
_MOVES_PER_DEAL = 4  # setting up, dealing, forfeiting and taking the digest each pass over the whole state


class Budget:
    """Pays for everything that any rules do."""

    def __init__(self, steps: int | None) -> None:
        self._allowed, self._used = limits.REPLAY_STEPS if steps is None else steps, 0

    def spend(self, steps: int) -> None:
        self._used += steps
        if self._used > self._allowed:
            raise _too_many(self._allowed)

    def admit(self, program: Program, moves: int) -> None:
        """What a round costs outside its loops. It is charged first, so a long save is refused at once."""
        move = program.unmetered_steps + _STEPS_PER_SLOT * len(program.flow.blank)
        self.spend(STEPS_PER_CARD * len(program.game.deck.pack) + move * (_MOVES_PER_DEAL + moves))

    def watched(self, opening: State) -> State:
        state = _Watched(opening)
        state.budget = self
        return state

    def note_step(self, state: State) -> None:
        """A watched state has paid already."""


class Allowance(Budget):
    """For bundled rules, which do little in a move. It grows with each move that is really played.

    A stranger still chooses the options and the position, which can make listing the moves dear, so that is charged.
    """

    def admit(self, program: Program, moves: int) -> None:
        """Only one round's states are held at a time."""
        if moves * _STEPS_PER_SLOT * len(program.flow.blank) > limits.REPLAY_STEPS:
            raise _too_many(limits.REPLAY_STEPS)

    def watched(self, opening: State) -> State:
        return opening

    def note_step(self, state: State) -> None:
        self._allowed += limits.BUNDLED_MOVE_STEPS
        self.spend(limits.LIST_STEPS - state[FUEL])


class _Watched(list[Any]):
    """A state that reports the steps spent on it and on its copies, which ordinary play has no time to add up."""

    budget: Budget

    def copy(self) -> "_Watched":
        twin = _Watched(self)
        twin.budget = self.budget
        return twin

    def __setitem__(self, slot: SupportsIndex | slice, value: Any) -> None:
        if slot == FUEL and value not in (limits.PLAY_STEPS, limits.LIST_STEPS):
            self.budget.spend(max(0, self[FUEL] - value))
        super().__setitem__(slot, value)


def _too_many(steps: int) -> SaveError:
    return SaveError(
        f"Replaying this save takes more than {steps:,} steps, which is the limit. "
        "If you trust it, raise `max_steps`, which is `--max-steps` on the command line."
    )
