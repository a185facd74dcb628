"""The course of one round: its state, the steps that led there, and their record."""

from collections.abc import Callable, Iterator
from typing import Any

from shedding.engine import host_steps, rounds, saves
from shedding.engine.base_view import wrong_seat
from shedding.engine.dealing import carried_over, with_variables
from shedding.engine.events import page_events
from shedding.engine.journal import Page, first_page
from shedding.engine.matches import Backdrop, InAMatch, is_match_over, unchained
from shedding.engine.notation import ROUND_OVER, resolve
from shedding.engine.positions import Presets
from shedding.engine.refusals import HAS_GONE
from shedding.engine.rounds import Opening, Setup
from shedding.engine.saves import SavedRound
from shedding.model.cards import NONE, Card, Seat
from shedding.model.errors import IllegalMove, RulesError, SheddingError
from shedding.model.events import Event
from shedding.model.moves import Move, Refusal
from shedding.model.sentences import Stock
from shedding.model.text import quoted
from shedding.model.traces import Trace
from shedding.runtime.program import Program
from shedding.runtime.records import Record
from shedding.runtime.state import DECIDER, RESULT, ROUND, State
from shedding.words.speaking import GameWords

# The steps so far, newest first: (the trail before, a move or the seat that forfeited, the state before).
# States are never changed once made, so copies of a game share their trail.
Trail = tuple[Any, Move | Seat, State] | None
_STALE = Stock("That move was meant for ply {meant}, but the game is at ply {number}.", meant="literal")


class BaseGame(InAMatch):
    """The part of a `Game` that needs only the compiled program.

    Moves that nobody looks between are a run. They change one copy of the state in place, and join the trail only
    when somebody does look. So whatever keeps `_state` beyond the next move must call `_end_run` first.
    """

    __slots__ = (
        *("_is_watched", "_legal", "_move_limit", "_opening", "_page", "_ply"),
        *("_run", "_run_start", "_setup", "_trail"),
    )

    def __init__(self, words: GameWords, setup: Setup, opening: Opening | None) -> None:
        self._program, self._setup = words.program, setup
        self._opening = opening or rounds.opening(self._program, setup, None)
        self._backdrop = Backdrop(words, setup.move_limit, self._opening.results)
        self._state, self._legal = rounds.begun(self._program, self._opening)
        self._trail: Trail = None
        self._run: list[Move] | None = None
        self._run_start: tuple[Trail, State, int]  # the trail, the state and the ply
        self._ply, self._move_limit = self._opening.ply, setup.move_limit
        self._page: Page | None = None
        self._is_watched = False

    @property
    def players(self) -> int:
        return self._setup.players

    @property
    def ply(self) -> int:
        """How many moves this round has had."""
        return self._ply

    @property
    def round(self) -> int:
        return int(self._state[ROUND])

    @property
    def to_move(self) -> Seat | None:
        seat: Seat = self._state[DECIDER]
        return None if seat == NONE else seat

    @property
    def is_over(self) -> bool:
        return not self._legal

    @property
    def history(self) -> tuple[Move, ...]:
        """This round's moves. They show hidden cards, so they are for the host alone."""
        moves, trail = [], self._trail
        while trail is not None:
            trail, step, before = trail
            if isinstance(step, Move) and not before[RESULT]:
                moves.append(step)
        return (*reversed(moves), *(self._run or ()))

    def legal_moves(self) -> tuple[Move, ...]:
        return self._legal

    def play(self, move: Move | str, seat: Seat | None = None, ply: int | None = None) -> None:
        """Make a move, or raise IllegalMove and change nothing. `seat` and `ply` are checked first if given.

        A `seat` that is not to move may still make an any-time move.
        """
        for legal in self._legal if seat is None and ply is None else self._open_to(seat, ply):
            if legal is move:
                break
        else:
            self._step(self._found(move, seat, ply))
            return
        if (run := self._run) is None:
            if self._is_watched and self._play_recorded(legal):
                return
            self._run_start, run = (self._trail, self._state, self._ply), []
            self._state, self._run = self._state.copy(), run
        # This is `rounds.played`, spelt out because it is the hot path.
        ply, make = self._ply + 1, legal._rule.play
        try:
            moves = make(self._state, legal._values)
            if not moves or ply == self._move_limit:
                moves = rounds.listed(self._program, self._state, ply == self._move_limit)
            run.append(legal)
            self._legal, self._ply = moves, ply
        except BaseException:
            self._abandon_move(run)
            raise

    def _end_run(self) -> None:
        """The states within it are found by playing it again."""
        if run := self._run:
            trail, before = self._after(run[:-1])
            self._trail, self._run = (trail, run[-1], before), None

    def _abandon_move(self, run: list[Move]) -> None:
        """It has left the state half changed."""
        self._trail, self._state = self._after(run[: self._ply - self._run_start[2]])
        self._run = None

    def _after(self, moves: list[Move]) -> tuple[Trail, State]:
        """The first moves of the run, none of which ends the round."""
        trail, state, _ = self._run_start
        for move in moves:
            trail, (state, _) = (trail, move, state), rounds.played(self._program, state, move, False)
        return trail, state

    def _step(self, step: Move | Refusal) -> None:
        if isinstance(step, Refusal):
            raise IllegalMove(step)
        self._end_run()
        if self._is_watched and step._rule.by is None and self._play_recorded(step):
            return
        before, ply = self._state, self._ply + (not self.is_over)
        self._state, self._legal = rounds.played(self._program, before, step, ply == self._move_limit)
        self._ply, self._trail = ply, (self._trail, step, before)

    def leave(self, seat: Seat) -> None:
        """Take a player out of the match, during a round or after it. The others play on."""
        self._check_seat(seat)
        self._step(host_steps.leave_step(self._program, self._state, seat))

    def signal(self, name: str) -> None:
        """Make one of the rules' host moves, or raise IllegalMove and change nothing."""
        self._step(host_steps.signal_step(self._program, self._state, name))

    def why_not(self, move: Move | str, seat: Seat | None = None, ply: int | None = None) -> Refusal | None:
        """None if the move is legal, and otherwise the reason."""
        found = self._found(move, seat, ply)
        return found if isinstance(found, Refusal) else None

    def trace(self, move: Move | str) -> Trace:
        """The rules that this move would run, in order. It shows hidden cards, so it is for the host alone."""
        from shedding.engine.tracing import traced  # Few programs need it, so it stays out of the start-up.

        return traced(self._program, self._state, move)

    def forfeit(self, seat: Seat) -> None:
        """End the round with this seat last."""
        self._check_seat(seat)
        if self.is_over:
            raise IllegalMove(ROUND_OVER)
        if seat in self.players_gone:
            raise IllegalMove(Refusal("wrong-seat", HAS_GONE(player=seat)))
        self._end_run()
        before = self._state
        self._state, self._legal = rounds.forfeited(self._program, before, seat)
        self._trail = (self._trail, seat, before)

    def _next_opening(self, program: Program, variables: Presets, saved: SavedRound) -> Opening:
        """A match that is over by its own rules may go on under others by which it is not."""
        if not self.is_over or (self.match_over and is_match_over(program, self._state)):
            raise SheddingError("The match is over." if self.is_over else "The round is not over yet.")
        if (left := self.players - len(self.players_gone)) < program.game.players[0]:
            raise SheddingError(f"Those rules are for at least {program.game.players[0]} players, and {left} are left.")
        last = self._state if program is self._program else carried_over(self._program, self._state, program)
        start = with_variables(program, rounds.opening(program, self._setup, last), variables)
        return start._replace(earlier=(self._opening.earlier, saved), results=(self._opening.results, last[RESULT]))

    def _earlier_rounds(self) -> tuple[SavedRound, ...]:
        return unchained(self._opening.earlier)

    def _saved_round(self) -> SavedRound:
        late = list(self._late_steps())[::-1]
        return SavedRound(
            "\n".join(map(str, self.history)),
            next((step for step in late if not isinstance(step, Move)), None),
            saves.digest(self._program, self._state, self._ply),
            tuple(step._values[0] for step in late if isinstance(step, Move)),
            self._opening.variables,
        )

    def _late_steps(self) -> Iterator[Move | Seat]:
        """From the last: those that are no ply, which are a forfeit and leaving once the round is over."""
        trail = None if self._run else self._trail
        while trail is not None and (not isinstance(trail[1], Move) or trail[2][RESULT]):
            yield trail[1]
            trail = trail[0]

    def _map_states(self, change: Callable[[State], State]) -> None:
        self._end_run()
        self._opening, self._state = self._opening._replace(state=change(self._opening.state)), change(self._state)
        steps, self._trail, self._page = self._steps(0), None, None
        for step, before in steps:
            self._trail = (self._trail, step, change(before))

    def zones(self) -> dict[str, tuple[Card, ...]]:
        """Every card, exactly once. For the host alone."""
        deck, state = self._program.game.deck, self._state
        return {key: deck.public(cards) for key, cards in self._program.places.contents(state).items()}

    def undo(self) -> None:
        """Take back the last move, a forfeit, a signal or a player's leaving."""
        self._end_run()
        if self._trail is None:
            raise SheddingError("There is nothing to undo: this is the start of the round.")
        earlier, step, before = self._trail
        state = before[:]
        self._state, self._legal, self._trail = state, rounds.listed(self._program, state, False), earlier
        if isinstance(step, Move) and not before[RESULT]:
            self._ply -= 1
        if self._page and self._page.number > self._length():
            self._page = self._page.previous

    def events(self, seat: Seat | None, since: int = 0) -> tuple[Event, ...]:
        """This round as the seat saw it, less the first `since` of its own events."""
        if seat is not None and (type(seat) is not int or not 0 <= seat < self._setup.players):
            self._check_seat(seat)  # The test above spares the hot path this call.
        if type(since) is not int or since < 0:
            raise SheddingError(f"`since` counts events from 0, so it cannot be {quoted(since)}.")
        pages: list[Page] = []
        page: Page | None = self._recorded()
        while page is not None and page.events > since:
            pages.append(page)
            page = page.previous
        events: list[Event] = []
        for later in reversed(pages):
            is_deciding = later is self._page and seat == self._state[DECIDER]
            events += page_events(later, seat, self._backdrop, self._legal if is_deciding else None)
        return tuple(events[since - (page.events if page else 0) :])

    def _recorded(self) -> Page:
        """The latest step's page. The next move is then recorded as it is played."""
        page, self._is_watched = self._page, True
        if page is not None and page.number == self._length():
            return page
        program, page = self._program, page or first_page(self._backdrop.words, self._opening)
        for step, before in self._steps(page.number):
            log: list[Record] = []
            if isinstance(step, Move):
                ply = page.ply + (not before[RESULT])
                after, _ = rounds.played(program, before, step, ply == self._move_limit, log)
                page = Page(page.journal, page, before, None if step._rule.by == NONE else step, log, after, ply)
            else:
                after, _ = rounds.forfeited(program, before, step, log)
                page = Page(page.journal, page, before, None, log, after, page.ply)
        self._page = page
        return page

    def _play_recorded(self, move: Move) -> bool:
        """False if the record has fallen behind, or the rules fail, which they may do only when recording."""
        page, before, ply, log = self._page, self._state, self._ply + 1, list[Record]()
        self._is_watched = False  # A copy that is played out unwatched is then as quick as any game.
        if page is None or page.number != self._length():
            return False
        try:
            self._state, self._legal = rounds.played(self._program, before, move, ply == self._move_limit, log)
        except RulesError:
            return False
        self._ply, self._trail = ply, (self._trail, move, before)
        self._page = Page(page.journal, page, before, move, log, self._state, ply)
        return True

    def _length(self) -> int:
        return self._ply - self._opening.ply + (0 if self._legal else len(list(self._late_steps())))

    def _steps(self, start: int) -> list[tuple[Move | Seat, State]]:
        """The trail from its `start`th step on, oldest first."""
        self._end_run()
        steps: list[tuple[Move | Seat, State]] = []
        trail, wanted = self._trail, self._length() - start
        while trail is not None and len(steps) < wanted:
            trail, step, before = trail
            steps.append((step, before))
        return steps[::-1]

    def _check_seat(self, seat: Seat) -> None:
        if isinstance(seat, bool) or not isinstance(seat, int) or not 0 <= seat < self.players:
            raise SheddingError(f"There is no seat {quoted(seat)}: the seats are 0 to {self.players - 1}.")

    def _open_to(self, seat: Seat | None, ply: int | None) -> tuple[Move, ...]:
        return self._legal if seat in (None, self.to_move) and ply in (None, self._ply) else ()

    def _found(self, move: Move | str, seat: Seat | None, ply: int | None) -> Move | Refusal:
        program, state = self._program, self._state
        step = host_steps.recorded_step(program, state, move) if seat is None else None
        if step is None and self.to_move is None:
            return ROUND_OVER
        if self.to_move is not None and seat is not None and seat != self.to_move:
            step = host_steps.any_time_step(program, state, seat, move) if type(seat) is int else None
            if step is None:
                return wrong_seat(self.to_move)
        if ply is not None and ply != self._ply:
            return Refusal("stale-ply", _STALE(meant=quoted(ply), number=self._ply))
        return step or resolve(program, state, move)
