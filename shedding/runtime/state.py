"""A game's state is one flat list of immutable values, so a snapshot is a slice.

The kernel's slots come first. The compiler gives each zone and variable the slots after them.
"""

from collections.abc import Sized
from enum import IntEnum
from typing import Any, TypeVar

from shedding.model import limits
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error

State = list[Any]

(
    SEATS,  # every seat, in order
    PLAYING,  # those that are dealt in, less any that left before they had a place
    TEAMS,  # by seat: the first seat of its team
    STILL_IN,  # the seats that have not gone out
    OUT_ORDER,  # by seat: a number that sorts the seats by when they went out
    JUST_OUT,  # seats whose `on out` has yet to run
    FINISHED,  # seats that went out by `finish`
    LEAVING,  # seats that have left the match, and stay in until no ask waits
    NEXT,  # by seat: the next seat still in
    DIRECTION,
    HOLDER,  # whose turn it is
    DECIDER,  # who must choose now: the holder, an asked seat, or NONE once the round is over
    SKIPS,
    TURN_TO,
    KEEP,  # KEPT after `keep turn`; ENDED after `end turn`, which outweighs it; otherwise 0
    STAGE,
    ASKS,  # waiting asks, the current one first
    RAISED,  # asks that have yet to join the queue
    SHOWN,  # slots of zones whose condition makes them public for now
    ENDING,  # the reason given by `end round`, or REDEAL
    RESULT,
    OWN_PLACES,  # where there are teams: the places that the players took by themselves
    MATCH_ENDED,  # an `end match when` has held
    ROUND,
    PREVIOUS,  # the last round's places, with 0 for a seat that is not dealt in
    GONE,  # by seat: 0, or a number that sorts those who are out of the match by when they went; or () for none
    TOTALS,
    CHANCE,
    SHUFFLES,
    ROLLS,
    PRESETS,  # (slot, value) for each variable that the host set before the deal, which a `redeal` sets again
    FUEL,  # steps left for this call
    LOG,  # a list while events are being recorded, otherwise None
    KERNEL_SLOTS,
) = range(34)


class Stage(IntEnum):
    DEALING = 0
    TURN_STARTING = 1
    MOVED = 2  # the holder is choosing a move, or has made one
    TURN_ENDING = 3


KEPT, ENDED = 1, -1
REDEAL = 0  # It is false, so that `end round` outweighs it.
# OUT_ORDER is below this for seats that went out, and above it for seats that were retired.
IN_PLAY = limits.PLAYERS + 1
LEFT = 3 * IN_PLAY  # It is above this for those that left the match in this round,
ABSENT = 5 * IN_PLAY  # and above this for those that were not dealt in.

_Items = TypeVar("_Items", bound=Sized)


def out_of_steps(span: Span | None) -> RulesError:
    return rules_error(
        "limit",
        f"This rule runs past the limit of {limits.PLAY_STEPS:,} steps to play a move, "
        f"or {limits.LIST_STEPS:,} to list the moves.",
        span,
        "Look for loops inside loops, triggers that set each other off, or a move with very many choices, "
        "such as several wild cards in a large hand give.",
    )


def spend(state: State, steps: int, span: Span | None) -> None:
    state[FUEL] -= steps
    if state[FUEL] < 0:
        raise out_of_steps(span)


def metered(state: State, items: _Items, steps_each: int, span: Span) -> _Items:
    """Pay for a whole loop before it starts."""
    state[FUEL] -= len(items) * steps_each
    if state[FUEL] < 0:
        raise out_of_steps(span)
    return items
