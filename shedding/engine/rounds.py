"""Stepping a round: each function takes a state, leaves it untouched, and gives the next with its legal moves."""

from random import SystemRandom
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from shedding.engine.matches import Earlier
from shedding.engine.positions import Position, Presets
from shedding.engine.sightings import Memory
from shedding.engine.timeouts import most_passive
from shedding.model import limits
from shedding.model.cards import NONE, Seat
from shedding.model.errors import SheddingError
from shedding.model.moves import Move
from shedding.model.old_behaviours import OldBehaviour
from shedding.model.results import FORFEIT, MOVE_LIMIT, STUCK, Result
from shedding.model.sentences import Sentence, as_sentence
from shedding.runtime.chance import Chance, Script
from shedding.runtime.forfeits import forfeit
from shedding.runtime.program import Program
from shedding.runtime.records import Record, note
from shedding.runtime.state import ASKS, DECIDER, FUEL, LEAVING, LOG, ROUND, State

_MOST_ANSWERS = 200
_SEED_BITS = 3000
Log = list[Record] | None
Stepped = tuple[State, tuple[Move, ...]]


@frozen
class Setup:
    """How a match began."""

    players: int
    seed: str = field(repr=False)
    move_limit: int | None
    position: Position | None = field(repr=False)
    shuffles: Script = field(default=(), repr=False)
    sampled: bool = False


class Opening(NamedTuple):
    """A round before any rule has run. `begin` says what is left to do."""

    state: State
    begin: Literal["deal", "turn", "nothing"]
    earlier: Any = None  # an `Earlier` of each SavedRound
    ply: int = 0
    known: tuple[Seat | None, Memory] | None = None  # in a sample: its seat, and what that seat knew
    results: Earlier[Result] = None
    variables: Presets = ()  # those that the host set


def opening(program: Program, setup: Setup, previous: State | None) -> Opening:
    number = previous[ROUND] + 1 if previous else 1
    state = program.flow.fresh(
        setup.players, Chance(setup.seed, number, scripted=() if previous else setup.shuffles), previous
    )
    if setup.position is None or previous:
        return Opening(state, "deal")
    setup.position.lay_out(program, state, Chance(setup.seed, number, "position"))
    return Opening(state, "turn")


def begun(program: Program, start: Opening, log: Log = None) -> Stepped:
    state = unlisted_start(program, start, log)
    return state, listed(program, state, False)


def unlisted_start(program: Program, start: Opening, log: Log = None) -> State:
    state = working_copy(start.state, log)
    if start.begin == "deal":
        program.flow.deal(state)
    else:
        note(state, "position", NONE)
        if start.begin == "turn":
            program.flow.start_turn(state)
    return state


def played(program: Program, before: State, move: Move, last: bool, log: Log = None) -> Stepped:
    """`last` says that the move reaches the move limit."""
    state = working_copy(before, log)
    moves = move._rule.play(state, move._values)
    if not moves or last:
        return state, listed(program, state, last)
    state[LOG] = None
    return state, moves


def forfeited(program: Program, before: State, seat: Seat, log: Log = None) -> Stepped:
    state = working_copy(before, log)
    if OldBehaviour.FREE_FORFEITS in program.game.old:
        program.flow.finish(state, FORFEIT, True, seat)
    else:
        forfeit(program.flow, state, seat)
    return state, listed(program, state, False)


def working_copy(before: State, log: Log = None) -> State:
    state = before.copy()
    state[FUEL], state[LOG] = limits.PLAY_STEPS, log
    return state


def listing_copy(position: State) -> State:
    """A working copy with the steps that a listing may take."""
    state = position.copy()
    state[FUEL], state[LOG] = limits.LIST_STEPS, None
    return state


def listed(program: Program, state: State, last: bool) -> tuple[Move, ...]:
    """The legal moves. If there are none, or no more are allowed, this ends the round."""
    moves: tuple[Move, ...] = ()
    if state[LEAVING]:
        _answer_for_leavers(program, state)
    if state[DECIDER] != NONE:
        state[FUEL] = limits.LIST_STEPS
        moves = () if last else program.menu(state).listing(state, state[DECIDER])
        if not moves:
            state[FUEL] = limits.PLAY_STEPS
            program.flow.finish(state, MOVE_LIMIT if last else STUCK, True)
    state[LOG] = None
    return moves


def _answer_for_leavers(program: Program, state: State) -> None:
    """An ask to a seat that has left gets the answer of a time-out. Once those run out, the ask is dropped."""
    for answers_left in range(_MOST_ANSWERS, -1, -1):
        if state[DECIDER] not in state[LEAVING]:
            return
        state[FUEL] = limits.LIST_STEPS
        moves = program.menu(state).listing(state, state[DECIDER]) if answers_left else ()
        note(state, "unrepeatable", NONE)
        if moves:
            move = most_passive(moves)
            move._rule.play(state, move._values)
            continue
        state[FUEL], (ask, *later) = limits.PLAY_STEPS, state[ASKS]
        if answers_left:  # It has no answer. Seeing it off now could spoil those that the others have given at once.
            state[ASKS] = (ask._replace(seats=ask.seats[1:]), *later)
        else:
            program.flow.see_off(state)
        program.flow.advance(state)


def prompts_at(program: Program, state: State) -> tuple[Sentence, ...]:
    found = () if state[DECIDER] == NONE else program.prompts(working_copy(state), state[DECIDER])
    return tuple(map(as_sentence, found))


def seed_text(seed: int | str | None) -> str:
    if type(seed) is int and seed.bit_length() <= _SEED_BITS:
        return str(seed)
    if seed is None:
        return str(SystemRandom().getrandbits(128))
    if isinstance(seed, str) and len(seed) <= 1000 and seed.isprintable():
        return seed
    if hasattr(seed, "__index__") and int(seed).bit_length() <= _SEED_BITS:
        return str(int(seed))
    raise SheddingError("A seed is a whole number or printable text, of at most 1,000 characters.")
