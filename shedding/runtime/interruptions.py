"""Steps that are no answer to the decision in hand: any-time moves, the host's moves, and leaving."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from shedding.ir.types import PLAYER
from shedding.model.cards import NONE, Seat
from shedding.model.moves import Move
from shedding.runtime.flow import Flow
from shedding.runtime.program import Choice, Menu, MoveRule, Program, Values
from shedding.runtime.records import note
from shedding.runtime.state import ASKS, DECIDER, LEAVING, SEATS, STILL_IN, State

LEAVE = "leave"


def interrupt(flow: Flow, rule: MoveRule, seat: Seat | None, state: State, values: Values) -> None:
    """With no seat, `me` is whoever was to decide."""
    flow.interrupt(state)
    if state[ASKS] and state[ASKS][0].held:  # Answers that were chosen before this may not fit after it.
        ask, *later = state[ASKS]
        state[ASKS] = (ask._replace(seats=(*(each.seat for each in ask.held), *ask.seats), held=()), *later)
    if rule.by == NONE:
        note(state, "signal", NONE, rule.name)
    elif seat is not None:
        note(state, "unrepeatable", NONE)
    flow.follow_up(state, [rule.act(state, state[DECIDER] if seat is None else seat, values, None)])
    flow.advance(state)


def with_any_time(menu: Menu, any_time: Sequence[MoveRule]) -> Menu:
    """They are no way out for a player who has no other move."""
    rules = [rule for rule in any_time if all(rule.checked is not own.checked for own in menu.rules)]
    if not rules or (menu.ask and menu.ask.at_once):
        return menu

    def listing(state: State, me: Seat) -> tuple[Move, ...]:
        moves = menu.listing(state, me)
        return moves and sum((rule.legal(state, me) for rule in rules), moves)

    return Menu((*menu.rules, *rules), listing, menu.ask)


def may_interrupt(program: Program, state: State, seat: Seat | None) -> bool:
    is_in = state[DECIDER] != NONE and seat in state[STILL_IN] and seat not in state[LEAVING]
    return bool(program.any_time) and is_in and not (state[ASKS] and program.flow.asks[state[ASKS][0].site].at_once)


def out_of_turn(program: Program, move: Move, seat: Seat) -> Move:
    """An any-time move, as made by a seat that is not deciding."""
    return Move(evolve(move._rule, by=seat, play=partial(interrupt, program.flow, move._rule, seat)), move._values)


def as_mover(state: State, rule: MoveRule) -> State:
    """The state before a step, with the seat that takes it as the one to decide."""
    if rule.by is None or rule.by == NONE:
        return state
    changed = state.copy()
    changed[DECIDER] = rule.by
    return changed


def leaving(program: Program, seat: Seat) -> Move:
    choice = Choice("player", PLAYER, "player", (), None, None, lambda state, _: state[SEATS])
    rule = MoveRule(LEAVE, None, (), program.names, (choice,), by=NONE)
    rule.play = lambda state, _: program.flow.leave(state, seat)
    return Move(rule, (seat,))
