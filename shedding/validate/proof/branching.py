"""Running one step of a round under every outcome of its shuffles and cuts."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple

from shedding.engine.internals import listed, rule_of, values_of, working_copy
from shedding.ir import typed
from shedding.ir.walking import substatements
from shedding.model import limits
from shedding.model.cards import Cards, Seat
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError
from shedding.model.moves import Move
from shedding.model.readings import by_value
from shedding.runtime.chance import Chance, Script
from shedding.runtime.program import Program
from shedding.runtime.state import ASKS, CHANCE, FUEL, KERNEL_SLOTS, SHUFFLES, STILL_IN, State

MOST_CARDS = 8
# The seats in a tie are alike, so a few tries show each of them winning.
_REDRAW_TRIES = 400


class Outcome(NamedTuple):
    """`moves` is None where the cards have been gathered and are about to be dealt."""

    state: State
    moves: tuple[Move, ...] | None
    shuffles: Script
    fault: RulesError | None = None


class _NewDeal(Exception):
    """A new deal begins. It is a state of its own, or a run of bad deals would branch for ever."""


class _Repeated(Exception):
    """What follows has been searched already."""


def state_key(state: State) -> tuple[Any, ...]:
    """Everything that play can depend on."""
    key = state[:CHANCE]
    if key[ASKS]:
        key[ASKS] = by_value(key[ASKS])
    key += [
        value
        if type(value) is int or not value or (type(value) is tuple and type(value[0]) is int)
        else by_value(value)
        for value in state[KERNEL_SLOTS:]
    ]
    return tuple(key)


@lru_cache(maxsize=512)
def _orders(cards: Cards) -> tuple[Cards, ...]:
    return tuple(dict.fromkeys(permutations(cards)))


class _Recorded(Chance):
    def __init__(self, seed: int) -> None:
        super().__init__(str(seed), 1)
        self.made: list[Cards] = []

    def shuffle(self, cards: Iterable[int], counter: int) -> Cards:
        self.made.append(super().shuffle(cards, counter))
        return self.made[-1]


class Branching(Chance):
    """Chance that takes each branch in turn."""

    def __init__(self, program: Program) -> None:
        super().__init__("", 1)
        self.runs = 0
        self._program = program
        self._state: State = []
        self._path: list[list[int]] = []  # for each choice so far: the branch taken, and how many there are
        self._depth = 0
        self._made: list[Cards | int] = []
        self._dealing = False
        self._first_cut = _opening_cut(program.game)
        self._cuts_seen: dict[Any, Cards | int] = {}
        self._winners: dict[Any, list[tuple[Seat, list[Cards]]]] = {}

    def outcomes(self, before: State, move: Move | None, exhausted: Callable[[], bool]) -> Iterator[Outcome]:
        """Every way that a move can go, or the deal if there is no move."""
        path = self._path = []
        self._cuts_seen.clear()
        while not exhausted():
            if outcome := self._run(before, move):
                yield outcome
            while path and path[-1][0] + 1 == path[-1][1]:
                path.pop()
            if not path:
                return
            path[-1][0] += 1

    def _run(self, before: State, move: Move | None) -> Outcome | None:
        state = self._state = working_copy(before)
        self.runs += 1
        self._depth, self._made, self._dealing = 0, [], move is None
        try:
            if move is None:
                self._program.flow.deal(state)
            moves = rule_of(move).play(state, values_of(move)) if move is not None else ()
            return Outcome(state, moves or listed(self._program, state, False), tuple(self._made))
        except _NewDeal:
            return Outcome(state, None, tuple(self._made))
        except _Repeated:
            return None
        except RulesError as error:
            return Outcome(state, (), tuple(self._made), error)

    def _choose(self, branches: int) -> int:
        if self._depth == len(self._path):
            self._path.append([0, branches])
        self._depth += 1
        return self._path[self._depth - 1][0]

    def shuffle(self, cards: Iterable[int], counter: int) -> Cards:
        if (self._made or not self._dealing) and self._gathered():
            raise _NewDeal
        orders = _orders(tuple(sorted(cards)))
        self._made.append(order := orders[self._choose(len(orders))])
        return order

    def roll(self, count: int, counter: int) -> int:
        self._made.append(number := self._choose(count))
        return number

    def _gathered(self) -> bool:
        state = self._state
        return not any(zone.cards(state, index) for zone in self._program.flow.zones for index in zone.indexes(state))

    def cut_winner(self, state: State, cards: Cards, span: Span, draw: Callable[[State], Seat]) -> Seat:
        """Ties can be redrawn for ever, so this branches on who wins."""
        key = (cards, state[STILL_IN])
        if key not in self._winners:
            self._winners[key] = _winners(state, draw)
        winners = self._winners[key]
        winner, redraws = winners[self._choose(len(winners))]
        opening = self._dealing and span == self._first_cut and len(self._made) == 1
        whole_pack = opening and len(cards) == len(self._program.flow.pack)
        # The pack is shuffled again, so only the winner is left of the first shuffle.
        if whole_pack and self._cuts_seen.setdefault(winner, self._made[0]) != self._made[0]:
            raise _Repeated
        self._made += redraws
        return winner


def _winners(state: State, draw: Callable[[State], Seat]) -> list[tuple[Seat, list[Cards]]]:
    """Each seat that can win a cut, with redraws that make it win."""
    found: dict[Seat, list[Cards]] = {}
    for seed in range(_REDRAW_TRIES):
        trial, chance = state.copy(), _Recorded(seed)
        trial[CHANCE], trial[SHUFFLES], trial[FUEL] = chance, 0, limits.PLAY_STEPS
        found.setdefault(draw(trial), chance.made)
        if not chance.made or len(found) == len(state[STILL_IN]):
            break
    return list(found.items())


def _opening_cut(game: typed.CheckedGame) -> Span | None:
    """The place of a cut that comes before anything else is done in the deal."""
    for trigger in game.triggers.get("deal", ()):
        for statement in substatements(trigger.body):
            if not isinstance(statement, typed.Branch):
                return statement.span if isinstance(statement, typed.Cut) else None
    return None
