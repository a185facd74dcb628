"""The order of a round. Compiled rules fill in the hooks."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import frozen

from shedding.model import limits
from shedding.model.cards import NONE, Cards
from shedding.model.diagnostics import Span
from shedding.model.results import DESERTED
from shedding.runtime import departures, seats
from shedding.runtime import state as slots
from shedding.runtime.asks import AskRule, HeldAnswer, Waiting
from shedding.runtime.chance import Chance, shuffled
from shedding.runtime.records import note
from shedding.runtime.scoring import Scoring
from shedding.runtime.state import (
    ASKS,
    DECIDER,
    ENDED,
    ENDING,
    HOLDER,
    IN_PLAY,
    JUST_OUT,
    KEEP,
    KEPT,
    LEAVING,
    NEXT,
    OUT_ORDER,
    RAISED,
    REDEAL,
    RESULT,
    SEATS,
    SHOWN,
    SKIPS,
    STAGE,
    STILL_IN,
    TURN_TO,
    Stage,
    State,
    spend,
)
from shedding.runtime.zones import Zone

Hook = Callable[[State, int], Any]
_STEPS_PER_TURN = 20
DEALING, TURN_STARTING, MOVED, TURN_ENDING = Stage  # A global is read sooner than a member.


@frozen
class Flow:
    span: Span
    taking_span: Span  # a `take turn` that may run as the turn ends, or else the game
    pack: Cards
    zones: tuple[Zone, ...]
    blank: tuple[Any, ...]  # every slot at its starting value
    match_slots: tuple[int, ...]
    turn_slots: tuple[int, ...]
    asks: tuple[AskRule, ...]
    on_deal: Hook | None
    on_turn_start: Hook | None
    on_turn_end: Hook | None
    on_out: Hook | None
    on_round_end: Hook | None
    on_leave: Hook | None
    going_out: Callable[[State], list[int]] | None
    ending: Callable[[State], str | None] | None
    sitting_out: Hook | None
    scoring: Scoring
    team_size: int
    shows: bool  # some zone is public on a condition
    settles_ended_deal: bool

    def fresh(self, players: int, chance: Chance, before: State | None = None) -> State:
        """A round with no cards anywhere yet; the one after `before`, if that is given."""
        state = list(self.blank)
        state[SEATS] = tuple(range(players))
        state[slots.CHANCE], state[slots.FUEL] = chance, limits.PLAY_STEPS
        state[slots.TOTALS] = (0,) * players
        if before is not None:
            state[slots.ROUND] = before[slots.ROUND] + 1
            state[slots.PREVIOUS] = before[slots.OWN_PLACES] or before[RESULT].places
            state[slots.TOTALS], state[slots.GONE] = before[slots.TOTALS], before[slots.GONE]
            for slot in self.match_slots:
                state[slot] = before[slot]
        self.seat_everyone(state)
        return state

    def deal(self, state: State) -> None:
        self._deal(state)
        self.advance(state)

    def start_turn(self, state: State) -> None:
        """Where a hand-made position begins: its turn variables stay as they were given."""
        self._open_turn(state)
        self.advance(state)

    def seat_everyone(self, state: State) -> None:
        state[STILL_IN] = state[slots.PLAYING] = everyone = state[SEATS]
        state[slots.TEAMS] = seats.seating(len(everyone), self.team_size)
        state[OUT_ORDER] = (IN_PLAY,) * len(everyone)
        state[NEXT] = seats.successors(len(everyone), everyone, 1)
        if state[slots.GONE]:
            departures.leave_out_of_deal(state)

    def _deal(self, state: State) -> None:
        while True:
            first = self.zones[0]
            first.store(state, 0, shuffled(state, self.pack))
            note(state, "deal", NONE, source=first.key(0))
            if self.on_deal:
                self.on_deal(state, NONE)
            self.settle(state)
            if state[ENDING] != REDEAL:
                return
            self._gather(state)

    def _gather(self, state: State) -> None:
        spend(state, _STEPS_PER_TURN * len(self.pack), self.span)
        lasting = (SEATS, *range(slots.ROUND, slots.KERNEL_SLOTS), *self.match_slots)
        kept = [state[slot] for slot in lasting]
        presets = [each for each in state[slots.PRESETS] if each[0] not in self.match_slots]
        state[:] = self.blank
        for slot, value in (*zip(lasting, kept, strict=True), *presets):
            state[slot] = value
        self.seat_everyone(state)

    def settle(self, state: State) -> bool:
        """Put players out and test the endings. True when the round is over or is to be dealt again."""
        if state[ENDING] == REDEAL:
            return True
        if state[STAGE] == DEALING and (state[ENDING] is None or not self.settles_ended_deal):
            return state[ENDING] is not None
        while True:
            leaving = self.going_out(state) if self.going_out else None
            if leaving:
                seats.go_out(state, leaving)
            if not state[JUST_OUT]:
                break
            leaving, state[JUST_OUT] = state[JUST_OUT], ()
            if self.on_out:
                for seat in leaving or ():
                    self.on_out(state, seat)
        if state[ENDING] is None:
            state[ENDING] = self.ending(state) if self.ending else None
            if state[ENDING] is None and not state[STILL_IN]:
                state[ENDING] = "everyone is out"
        return state[ENDING] is not None

    def advance(self, state: State) -> None:
        """Run on until somebody must decide, or the round is over."""
        while True:
            if state[ENDING] is not None:
                if state[ENDING] != REDEAL:
                    self.finish(state, state[ENDING])
                    return
                self._gather(state)
                self._deal(state)
                continue
            if state[ASKS] or state[RAISED]:
                if self._put_ask(state):
                    break
                continue
            if state[LEAVING]:
                self.see_off(state)
                continue
            stage, holder = state[STAGE], state[HOLDER]
            if stage in (TURN_STARTING, MOVED):
                wanted = state[KEEP] == KEPT if stage == MOVED else state[KEEP] != ENDED
                if wanted and state[TURN_TO] == NONE and holder in state[STILL_IN]:
                    state[DECIDER], state[STAGE], state[KEEP] = holder, MOVED, 0
                    break
                state[STAGE] = TURN_ENDING
                if self.on_turn_end:
                    self.on_turn_end(state, holder)
                    self.settle(state)
                    if state[STAGE] != TURN_ENDING:  # The turn was taken, so it will end again.
                        spend(state, _STEPS_PER_TURN, self.taking_span)
                continue
            spend(state, _STEPS_PER_TURN, self.span)
            state[HOLDER] = self.next_holder(state)
            self.reset_turn(state)
            self._open_turn(state)
        if self.shows:
            self.show(state)

    def interrupt(self, state: State) -> None:
        """Before a step that is no answer to the decision in hand, so that `advance` comes back to that."""
        state[slots.FUEL] = limits.PLAY_STEPS
        if not state[ASKS]:
            state[KEEP] = KEPT

    def leave(self, state: State, seat: int) -> None:
        """The seat stays in while any ask waits, so that no rule loses a player between two of its steps."""
        departures.mark_gone(state, [seat])
        note(state, "leave", seat)
        if state[RESULT] is None:
            self.interrupt(state)
            state[LEAVING] += (seat,) if seat in state[STILL_IN] else ()
            self.advance(state)

    def see_off(self, state: State) -> None:
        leaving, state[LEAVING] = state[LEAVING], ()
        for seat in leaving:
            if self.on_leave and seat in state[STILL_IN]:
                self.on_leave(state, seat)
            departures.leave_round(state, seat)
        if not self.settle(state) and departures.is_deserted(state[slots.TEAMS], state[STILL_IN]):
            state[ENDING] = DESERTED

    def show(self, state: State) -> None:
        """Bring conditional visibility up to date. It waits for the deal to end."""
        shown = []
        for zone in self.zones:
            if zone.shown_when and state[STAGE] != DEALING:
                seats_or_table = zone.indexes(state) if zone.per_player else (0,)
                shown += [zone.slot + index for index in seats_or_table if zone.shown_when(state, index)]
        state[SHOWN] = tuple(shown)

    def reset_turn(self, state: State) -> None:
        state[SKIPS], state[TURN_TO], state[KEEP] = 0, NONE, 0
        for slot in self.turn_slots:
            state[slot] = self.blank[slot]

    def take_turn(self, state: State, seat: int) -> None:
        state[HOLDER] = seat
        self.reset_turn(state)
        if state[STAGE] == DEALING:
            state[TURN_TO] = seat
        else:
            state[STAGE] = MOVED

    def _open_turn(self, state: State) -> None:
        state[STAGE] = TURN_STARTING
        if self.on_turn_start:
            self.on_turn_start(state, state[HOLDER])
        self.settle(state)

    def next_holder(self, state: State) -> int:
        following: tuple[int, ...] = state[NEXT]
        seat: int = state[TURN_TO]
        if seat == NONE and state[STAGE] == DEALING and not state[SKIPS]:
            seat = state[HOLDER]
        if seat != NONE:
            return seat if seat in state[STILL_IN] else following[seat]
        playing = state[STILL_IN]
        if self.sitting_out:
            playing = tuple([each for each in playing if not self.sitting_out(state, each)]) or playing
            following = seats.successors(len(state[SEATS]), playing, state[slots.DIRECTION])
        seat = state[HOLDER]
        steps = state[SKIPS] if state[STAGE] == DEALING else state[SKIPS] + 1
        for passed_over in range(1 + (steps - 1) % max(1, len(playing))):
            if passed_over:
                note(state, "skip", seat)
            seat = following[seat]
        return seat

    def _put_ask(self, state: State) -> bool:
        """Put the first waiting ask to its seat. False if it was dropped instead."""
        raised = state[RAISED]
        if len(raised) > 1:
            raised = tuple(sorted(raised, key=lambda ask: self.asks[ask.site].offer))
        queue: tuple[Waiting, ...] = raised + state[ASKS]
        ask, later = queue[0], queue[1:]
        rule = self.asks[ask.site]
        spend(state, _STEPS_PER_TURN + len(later), rule.span)
        state[ASKS], state[RAISED] = later, ()
        if rule.holds and not rule.holds(state, ask):
            return False
        left = asked = ask.seats
        if state[STILL_IN] is not state[SEATS]:
            left = tuple(filter(state[STILL_IN].__contains__, asked))
        if not left:
            if rule.at_once:
                self._all_answered(state, ask)
            elif rule.offer:
                self._all_declined(state, ask)
            return False
        state[ASKS], state[DECIDER] = queue if left == asked else (ask._replace(seats=left), *later), left[0]
        return True

    def decline(self, state: State) -> None:
        ask, *later = state[ASKS]
        state[slots.FUEL] = limits.PLAY_STEPS
        if self.asks[ask.site].offer:
            state[ASKS] = (ask._replace(seats=ask.seats[1:]), *later)
        else:
            state[ASKS] = tuple(later)
            self._all_declined(state, ask)
        self.advance(state)

    def _all_declined(self, state: State, ask: Waiting) -> None:
        declined = self.asks[ask.site].afterwards
        if declined:
            declined(state, ask)
            self.settle(state)

    def hold_answer(self, rule: int, state: State, values: tuple[Any, ...]) -> None:
        (ask, *later), seat = state[ASKS], state[DECIDER]
        others = tuple([each for each in ask.seats if each != seat])
        state[ASKS] = (ask._replace(seats=others, held=(*ask.held, HeldAnswer(seat, rule, values))), *later)
        state[slots.FUEL] = limits.PLAY_STEPS
        self.advance(state)

    def _all_answered(self, state: State, ask: Waiting) -> None:
        """The answers are one step: nothing settles until every body has run."""
        rule = self.asks[ask.site]
        note(state, "unrepeatable", NONE)
        triggers = [rule.acts[held.rule](state, held.seat, held.values, ask) for held in ask.held]
        if rule.afterwards:
            rule.afterwards(state, ask)
        self.follow_up(state, triggers)

    def follow_up(self, state: State, triggers: Iterable[Callable[[], None]]) -> None:
        """What comes after the bodies of moves."""
        if not self.settle(state):
            for run in triggers:
                run()
            self.settle(state)

    def finish(self, state: State, reason: str, cut_short: bool = False, last: int = NONE) -> None:
        state[ENDING] = reason
        for seat in state[LEAVING]:
            departures.leave_round(state, seat)
        state[LEAVING] = ()
        if self.on_round_end:
            self.on_round_end(state, NONE)
        state[DECIDER], state[ASKS], state[RAISED], state[JUST_OUT] = NONE, (), (), ()
        self.scoring.record(state, str(reason), cut_short, last)
        if self.shows:
            self.show(state)
        note(state, "end", NONE, reason)
        self.scoring.update_match(state)
