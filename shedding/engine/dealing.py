"""What a host may arrange before a deal: variables, the top of the pack, and other rules than the last round's."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from shedding.engine.positions import Presets, ZoneContents, as_text, set_variables, taken_from_pack
from shedding.engine.rounds import Opening, working_copy
from shedding.engine.values import exported, imported
from shedding.ir.typed import Variable
from shedding.model.cards import Cards
from shedding.model.errors import RulesError, SheddingError
from shedding.model.readings import without
from shedding.runtime.chance import Chance
from shedding.runtime.program import Program
from shedding.runtime.state import CHANCE, KERNEL_SLOTS, PRESETS, SEATS, TEAMS, State


def with_variables(program: Program, start: Opening, variables: Presets) -> Opening:
    if not variables:
        return start
    state = start.state.copy()
    set_variables(program, state, variables)
    changed = (slot for slot in range(KERNEL_SLOTS, len(state)) if state[slot] != start.state[slot])
    state[PRESETS] = tuple((slot, state[slot]) for slot in changed)
    return start._replace(state=state, variables=variables)


def carried_over(old: Program, state: State, new: Program) -> State:
    """A finished round's state, with each match variable where the new rules keep one of its name and kind."""
    carried = [*state[:KERNEL_SLOTS], *new.flow.blank[KERNEL_SLOTS:]]
    earlier, players = {variable.name: variable for variable in old.variables}, len(state[SEATS])
    for variable, slot in new.variables.items():
        was = earlier.get(variable.name)
        if was is None or not was.lasts == variable.lasts == "match" or _kind(was) != _kind(variable):
            continue
        for index in range(players if variable.per_player else 1):
            keeper = state[TEAMS][index] if was.per_team else index
            value = exported(state[old.variables[was] + keeper], was.type, old.names)
            try:
                carried[slot + index] = imported(value, variable.type, new.names, players)
            except ValueError as error:
                raise SheddingError(f"The new rules cannot keep `{variable.name}`: {error}.") from None
    return carried


def _kind(variable: Variable) -> tuple[str, bool, bool, bool]:
    return variable.type.innermost.kind, variable.type.item is None, variable.per_player, variable.per_team


def stacked_shuffles(program: Program, start: Opening, seed: str, cards: ZoneContents) -> tuple[Cards, ...]:
    """The shuffles of a first deal in which these cards are on top, however often the whole pack is shuffled."""
    state = working_copy(start.state)
    top = taken_from_pack(program, "stacked", as_text(cards), Counter(program.game.deck.pack))[:]
    chance = state[CHANCE] = _Stacking(seed, program, state, top)
    with suppress(_Dealt, RulesError):  # A fault will show in the real deal.
        program.flow.deal(state)
    return tuple(chance.made)


class _Dealt(Exception):
    """Later shuffles are left to chance, or a `redeal` would give the same cards for ever."""


class _Stacking(Chance):
    def __init__(self, seed: str, program: Program, state: State, top: Cards) -> None:
        super().__init__(seed, 1)
        self._pack, self._state, self._top = program.flow.zones[0], state, top
        self.made: list[Cards] = []

    def shuffle(self, cards: Iterable[int], counter: int) -> Cards:
        order = super().shuffle(cards, counter)
        if self.made and not len(order) == len(self._pack.cards(self._state, 0)) == len(self.made[0]):
            raise _Dealt
        self.made.append(without(order, self._top) + self._top)
        return self.made[-1]
