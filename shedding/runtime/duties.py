"""`turn must end with`: a move is legal only if its player can go on to end the turn with every duty met.

The moves are tried on a copy of the game that has only what the player sees, so the verdicts tell them nothing new.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from shedding.model import limits
from shedding.model.cards import NONE, Cards, Seat
from shedding.model.errors import RulesError, rules_error
from shedding.model.moves import Move
from shedding.model.readings import Reading, by_value, faces_of, less, shape_of
from shedding.runtime import state as slots
from shedding.runtime.caches import Memo
from shedding.runtime.chance import Chance
from shedding.runtime.pile_order import bound_by_order
from shedding.runtime.program import Menu, MoveRule, Program, Values
from shedding.runtime.repeats import ListedMove, Pools, is_repeatable
from shedding.runtime.sight import redacted, with_stand_ins
from shedding.runtime.state import ENDING, FUEL, HOLDER, KEEP, KEPT, STILL_IN, TURN_TO, State, spend
from shedding.runtime.zones import flattened

ALL_MET = -1
_STEPS_PER_TRY = 20
_LONGEST_GLIDE = 4
_LONGEST_DIVE = 30
_REMEMBERED_PILES = 5_000


class DutyHooks(NamedTuple):
    unmet: Callable[[State, Seat], int]  # which is the first that does not hold, or ALL_MET
    messages: tuple[Callable[[State, Seat], str], ...]


class _Tried(NamedTuple):
    state: State
    goes_on: bool  # the same player moves again in this turn
    is_blind: bool  # it drew on chance, or on cards that the player has not seen


class _Waypoint:
    """A point in the turn. Whatever is worked out about it is kept, for the other moves that lead here."""

    __slots__ = ("after", "can_stop", "is_hopeless", "moves", "state")

    def __init__(self, state: State, can_stop: bool) -> None:
        self.state, self.can_stop, self.is_hopeless = state, can_stop, False
        self.moves: list[Move] | None = None  # those that may keep the turn
        self.after: dict[int, _Waypoint | None] = {}  # by move; None where it fails, or ends the turn badly


_ENDED_WELL = _Waypoint([], True)


class _OrderNeeded(Exception):
    """A move came up whose effects can tell the order of some piles."""


def with_duties(program: Program, duties: DutyHooks) -> Menu:
    """The turn's menu. Where no move leads to an end that meets the duties, they are waived, from the last back."""
    plain, traits = program.turn, _Traits(program)

    def lookaheads(state: State, me: Seat, moves: tuple[Move, ...]) -> Iterator[_Lookahead]:
        for binding in range(len(duties.messages), 0, -1):
            yield _Lookahead(traits, duties, binding, state, me, moves)

    def listing(state: State, me: Seat) -> tuple[Move, ...]:
        moves = plain.listing(state, me)
        if len(moves) < 2:
            return moves
        for ahead in lookaheads(state, me, moves):
            if allowed := tuple([move for move in moves if ahead.allows(move._rule, move._values)]):
                return allowed
        return moves

    def broken(
        rule: MoveRule, own: Callable[..., tuple[int, str] | None], state: State, me: Seat, *values: object
    ) -> tuple[int, str] | None:
        if refusal := own(state, me, *values):
            return refusal
        moves = plain.listing(state, me)
        for ahead in lookaheads(state, me, moves):
            if ahead.allows(rule, values):
                break
            if any(ahead.allows(move._rule, move._values) for move in moves):
                duty, after = ahead.obstacle(rule, values)
                return len(rule.requirements) - len(duties.messages) + duty, duties.messages[duty](after, me)
        return None

    for rule in plain.rules:
        rule.broken = partial(broken, rule, rule.broken)
        rule.requirements += tuple(program.game.duties)
    return Menu(plain.rules, listing)


class _Traits:
    """What a look ahead needs to know of the rules."""

    def __init__(self, program: Program) -> None:
        self.program, game, zones = program, program.game, program.flow.zones
        self.own = [zone for zone in zones if zone.per_player and not zone.per_team]
        self.rows = [zone for zone in zones if zone.piles]
        self.holding = [zone for zone in zones if zone.holds and not zone.piles]
        loose = {row: movers for row in game.zones if (movers := bound_by_order(game, row)) is not None}
        self.loose_rows = [program.zones[row.name] for row in loose]
        self.order_bound = {move for movers in loose.values() for move in movers}
        self.other_moves = [rule for rule in program.turn.rules if rule.may_keep_turn]
        self.last_moves = [rule for rule in program.turn.rules if not rule.may_keep_turn]
        # Each with the test of its requirements alone.
        self.repeatable = {rule: rule.broken for rule in self.other_moves if is_repeatable(program, rule)}
        self.alike = alike = game.deck.rank_of.__getitem__ if program.any_suits else int
        self.pile_keys: Memo[Cards, Hashable] = Memo(partial(_pile_key, alike), _REMEMBERED_PILES)


class _Lookahead:
    """Nothing that it remembers changes a verdict, so a move is judged alone just as it is in a listing."""

    def __init__(
        self, traits: _Traits, duties: DutyHooks, binding: int, state: State, me: Seat, moves: tuple[Move, ...]
    ) -> None:
        """Only the first `binding` duties count."""
        program, self._binding = traits.program, binding
        self._traits, self._flow, self._duties, self._payer, self._me = traits, program.flow, duties, state, me
        self._span = program.game.duties[0].span
        self._budget = max(limits.POSITIONS_AHEAD_EACH, limits.POSITIONS_AHEAD // max(1, len(moves)))
        self._last_moves, self._other_moves = traits.last_moves, traits.other_moves
        seen = redacted(program, list(state), me)
        self._start, self._stand_in = with_stand_ins(program, seen), program.game.deck.pack[0]
        self._start[slots.CHANCE], self._start[slots.LOG] = Chance("", 0), None
        self._unseen = [
            (zone.slot + (0 if zone.piles else index), zone.piles)
            for zone in self._flow.zones
            if zone.visibility != "public"
            for index in zone.indexes(seen)
            if NONE in zone.cards(seen, index)
        ]
        self._read = [
            zone.slot + index for zone in traits.holding for index in (state[slots.SEATS] if zone.per_player else (0,))
        ]
        self._listed = moves
        self._is_sorting = False  # whether the piles of loose rows are put in one order
        self._known: dict[Hashable, _Waypoint] = {}
        self._failed: set[int] | None = None  # the duties that stood in the way, where a refusal is being explained

    def allows(self, rule: MoveRule, values: Values) -> bool:
        tried = self._tried(self._start, rule, values)
        if tried is None:
            return True  # The fault will show when the move is made.
        if not tried.goes_on:
            return self._is_done(tried.state)
        state = tried.state
        try:
            return tried.is_blind or self._can_stop(state) or self._glide(state) or self._has_a_way(state)
        except RulesError as error:
            if len(self._known) > limits.POSITIONS_AHEAD_EACH and error.diagnostics[0].code == "limit":
                raise self._too_many_ways(state) from None
            raise

    def _too_many_ways(self, state: State) -> RulesError:
        state[FUEL] = limits.PLAY_STEPS
        duty = self._traits.program.game.duties[max(0, self._duties.unmet(state, self._me))]
        message = f"This turn can go in too many ways to look through within {limits.LIST_STEPS:,} steps."
        help = "Add a requirement that rules out hopeless moves, or that limits how many a turn may have."
        return rules_error("limit", message, duty.span.heading, help)

    def obstacle(self, rule: MoveRule, values: Values) -> tuple[int, State]:
        """The duty to blame for a move that is not allowed, and the position after that move."""
        tried = self._tried(self._start, rule, values)
        assert tried is not None
        duty = self._unmet(tried.state)
        if duty == ALL_MET:
            self._failed, self._known = set(), {}
            self.allows(rule, values)
            duty = min(self._failed, default=0)
        tried.state[FUEL] = limits.PLAY_STEPS
        return duty, tried.state

    @cached_property
    def _repeats(self) -> list[ListedMove]:
        """The listed moves that may keep the turn, the biggest first."""
        traits = self._traits
        moves = sorted((move for move in self._listed if move._rule in traits.repeatable), key=_size, reverse=True)
        return [ListedMove(move._rule, move._values, traits.alike) for move in moves]

    def _glide(self, state: State) -> bool:
        """Like a dive, but through moves that are listed already, since listing costs more than trying."""
        pools, left = Pools(state, self._me, self._traits.alike), _LONGEST_GLIDE
        for repeat in self._repeats:
            values = repeat.values_in(pools)
            if values is not None and self._meets_requirements(repeat.rule, values, state):
                tried, left = self._tried(state, repeat.rule, values), left - 1
                if not tried or not tried.goes_on:
                    return bool(tried and self._is_done(tried.state))
                state = tried.state
                if (found := self._can_stop(state)) or not left:
                    return found
                pools = Pools(state, self._me, self._traits.alike)
        return False

    def _meets_requirements(self, rule: MoveRule, values: Values, state: State) -> bool:
        state[FUEL] = self._payer[FUEL]
        refusal = self._traits.repeatable[rule](state, self._me, *values)
        self._payer[FUEL] = state[FUEL]
        return refusal is None

    def _has_a_way(self, state: State) -> bool:
        """From a position in which the turn cannot be ended."""
        try:
            return self._search(state, is_sorting=True)
        except _OrderNeeded:
            return self._search(state, is_sorting=False)

    def _search(self, state: State, is_sorting: bool) -> bool:
        self._is_sorting = is_sorting
        start = self._position(state.copy())
        return not start.is_hopeless and (self._dive(start) or self._sweep(start))

    def _dive(self, position: _Waypoint) -> bool:
        """Where most ways work, following the biggest moves finds one at once."""
        for _ in range(_LONGEST_DIVE):
            sizes = list(map(_size, self._moves(position)))
            after = self._after(position, sizes.index(max(sizes))) if sizes else None
            if after is None or after.can_stop:
                return after is not None
            position = after
        return False

    def _sweep(self, start: _Waypoint) -> bool:
        """The shortest ways first, as far as the budget goes."""
        waiting, seen = deque([start]), {start}
        while waiting and len(seen) <= self._budget:
            position = waiting.popleft()
            for index in range(len(self._moves(position))):
                after = self._after(position, index)
                if after is not None and after not in seen:
                    if after.can_stop:
                        return True
                    seen.add(after)
                    waiting.append(after)
        for position in () if waiting else seen:
            position.is_hopeless = True
        return False

    def _moves(self, position: _Waypoint) -> list[Move]:
        if position.moves is None:
            position.moves = [move for rule in self._other_moves for move in self._legal(rule, position.state)]
        return position.moves

    def _after(self, position: _Waypoint, index: int) -> _Waypoint | None:
        if index not in position.after:
            move = self._moves(position)[index]
            self._check_order(move._rule)
            tried = self._tried(position.state, move._rule, move._values)
            if tried and tried.goes_on:
                position.after[index] = self._position(tried.state)
            else:
                position.after[index] = _ENDED_WELL if tried and self._is_done(tried.state) else None
        return position.after[index]

    def _position(self, state: State) -> _Waypoint:
        """One for all the states that no rule can tell apart."""
        traits, key = self._traits, state.copy()
        for row in traits.rows:
            key[row.slot] = piles = tuple(map(traits.pile_keys.__getitem__, state[row.slot]))
            if self._is_sorting and len(piles) > 1 and row in traits.loose_rows:
                owners = piles if row.owners is None else state[row.owners]
                order = sorted(range(len(piles)), key=list(zip(owners, piles, strict=True)).__getitem__)
                key[row.slot] = tuple([piles[place] for place in order])
                state[row.slot] = tuple([state[row.slot][place] for place in order])
                if row.owners is not None:
                    key[row.owners] = state[row.owners] = tuple([owners[place] for place in order])
        for slot in self._read:
            key[slot] = by_value(key[slot])
        key[FUEL] = self._is_sorting  # The two kinds of search share no position.
        found = self._known.get(known := tuple(key))
        if found is None:
            found = self._known[known] = _Waypoint(state, self._can_stop(state, self._check_order))
        return found

    def _check_order(self, rule: MoveRule) -> None:
        if self._is_sorting and rule.checked in self._traits.order_bound:
            raise _OrderNeeded

    def _can_stop(self, state: State, check: Callable[[MoveRule], None] | None = None) -> bool:
        unmet = self._unmet(state)
        for rule in self._last_moves:
            if unmet not in rule.idle_for or self._failed is not None:
                for move in self._legal(rule, state):
                    if check:
                        check(rule)
                    if (tried := self._tried(state, rule, move._values)) and self._is_done(tried.state):
                        return True
        return False

    def _is_done(self, state: State) -> bool:
        unmet = self._unmet(state)
        if self._failed is not None and unmet != ALL_MET:
            self._failed.add(unmet)
        return unmet == ALL_MET

    def _unmet(self, state: State) -> int:
        state[FUEL] = self._payer[FUEL]
        unmet = self._duties.unmet(state, self._me)
        self._payer[FUEL] = state[FUEL]
        return unmet if unmet < self._binding else ALL_MET

    def _legal(self, rule: MoveRule, state: State) -> tuple[Move, ...]:
        state[FUEL] = self._payer[FUEL]
        moves = rule.legal(state, self._me)
        self._payer[FUEL] = state[FUEL]
        return moves

    def _tried(self, before: State, rule: MoveRule, values: Values) -> _Tried | None:
        """None if a rule fails. Any asks that the move raises are passed over."""
        state, me = before.copy(), self._me
        state[FUEL] = limits.PLAY_STEPS
        try:
            self._flow.follow_up(state, [rule.act(state, me, values, None)])
        except RulesError:
            return None
        finally:
            spend(self._payer, _STEPS_PER_TRY + limits.PLAY_STEPS - state[FUEL], self._span)
        is_kept = state[KEEP] == KEPT and state[TURN_TO] == NONE and state[HOLDER] == me
        goes_on = is_kept and state[ENDING] is None and me in state[STILL_IN]
        state[KEEP], state[slots.RAISED] = 0, ()
        is_blind = self._is_blind(before, state)
        for zone in self._traits.own if is_blind else ():  # The player cannot count on what came to them.
            held = zone.cards(state, me)[:]
            zone.store(state, me, less(held, less(held, zone.cards(before, me))))
        return _Tried(state, goes_on, is_blind)

    def _is_blind(self, before: State, after: State) -> bool:
        for slot, is_row in self._unseen:
            if after[slot] is not before[slot]:
                then, now = (flattened(each[slot]) if is_row else each[slot] for each in (before, after))
                if now.count(self._stand_in) < then.count(self._stand_in):
                    return True
        return bool(after[slots.SHUFFLES] > before[slots.SHUFFLES] or after[slots.ROLLS] > before[slots.ROLLS])


def _pile_key(alike: Callable[[int], int], pile: Cards) -> Hashable:
    rank = pile.rank if isinstance(pile, Reading) else NONE
    return tuple(map(alike, faces_of(pile))), tuple(map(alike, pile)), shape_of(pile), rank


def _size(move: Move) -> int:
    return sum([len(value) for value in move._outline if isinstance(value, tuple)])
