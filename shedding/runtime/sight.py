"""A state as one seat sees it."""

from shedding.ir import typed
from shedding.model.cards import NONE, Cards, Seat
from shedding.runtime.places import HOST as HOST
from shedding.runtime.places import UNSEEN_CARDS
from shedding.runtime.program import Program
from shedding.runtime.records import EVERYONE
from shedding.runtime.state import ASKS, CHANCE, FUEL, PRESETS, ROLLS, SEATS, SHOWN, SHUFFLES, State


def sees(mask: int, seat: Seat | None) -> bool:
    return mask == EVERYONE if seat is None else seat == HOST or bool(mask >> seat & 1)


def redacted(program: Program, whole: State, seat: Seat | None) -> State:
    """The state with NONE for each card that the seat cannot see, and secret variables at their first values."""
    state, places = whole[:], program.places
    state[SHUFFLES] = state[ROLLS] = state[FUEL] = 0
    state[CHANCE], state[PRESETS] = None, ()
    if state[ASKS] and state[ASKS][0].held and seat != HOST:
        ask, *later = state[ASKS]
        held = tuple([each if each.seat == seat else each._replace(values=None) for each in ask.held])
        state[ASKS] = (ask._replace(held=held), *later)
    for slot in places.covered:
        state[slot] = UNSEEN_CARDS[len(state[slot])]
    for slot in places.topped:
        if cards := state[slot]:
            state[slot] = UNSEEN_CARDS[len(cards) - 1] + cards[-1:]
    for zone in places.concealed_rows:
        top = int(zone.visibility == "top")
        state[zone.slot] = tuple([UNSEEN_CARDS[len(pile[top:])] + pile[len(pile) - top :] for pile in whole[zone.slot]])
    for slot in state[SHOWN]:
        state[slot] = whole[slot]
    for slot, initial in places.secrets:
        state[slot] = initial
    for slot in places.own_slots[seat]:
        state[slot] = whole[slot]
    return state


def secret_slots(program: Program, state: State, seat: Seat | None) -> dict[int, typed.Variable]:
    """Where the values lie that the seat cannot see."""
    return {
        slot + index: variable
        for variable, slot in program.variables.items()
        if variable.visibility != "public"
        for index in (state[SEATS] if variable.per_player else (0,))
        if variable.visibility != "owner" or index != seat
    }


def with_stand_ins(program: Program, seen: State) -> State:
    """A redacted state on which requirements can be tested, with some card in place of each unseen one.

    They cannot tell which card it is, but they can tell that there is one, as in `[p.hand.top for p in players]`.
    """
    state, stand_in = seen[:], program.game.deck.pack[:1]
    for slot in program.places.singles:
        if (cards := state[slot]) and cards[0] == NONE:  # Unseen cards come first.
            state[slot] = stand_in * len(cards) if cards[-1] == NONE else _filled(cards, stand_in)
    for slot in program.places.rows:
        state[slot] = tuple([_filled(cards, stand_in) if NONE in cards else cards for cards in state[slot]])
    return state


def _filled(cards: Cards, stand_in: Cards) -> Cards:
    unseen = cards.count(NONE)
    return stand_in * unseen + cards[unseen:]
