"""What one seat may know."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from attrs import frozen

from shedding.engine.host_steps import any_time_moves, any_time_step, in_turn
from shedding.engine.matches import Backdrop, InAMatch
from shedding.engine.notation import resolve
from shedding.engine.rounds import listing_copy, prompts_at
from shedding.engine.sightings import Sighting
from shedding.engine.suiting import with_suits
from shedding.engine.timeouts import most_passive
from shedding.engine.values import imported, variables_seen
from shedding.ir.types import CARDS
from shedding.model.cards import NONE, Card, Seat
from shedding.model.errors import IllegalMove, SheddingError
from shedding.model.moves import Move, Refusal
from shedding.model.readings import Reading
from shedding.model.sentences import Sentence, Stock
from shedding.runtime import state as slots
from shedding.runtime.program import Program
from shedding.runtime.sight import with_stand_ins
from shedding.runtime.state import ASKS, DECIDER, SEATS

_NOT_YOURS = Stock("It is {player}'s move.")


@frozen
class ZoneReading:
    """How the cards of a zone are read. `faces` gives what each card stands for, which is usually itself."""

    shape: str | None
    rank: str | None
    faces: tuple[Card, ...]


@frozen
class Ask:
    """A decision outside the normal turn: the seat that must answer, and the names of the moves that it may use."""

    seat: Seat
    moves: tuple[str, ...]
    may_decline: bool


def _listed(cards: object) -> object:
    return cards if isinstance(cards, str) else list(cards) if isinstance(cards, Iterable) else [cards]


def wrong_seat(to_move: Seat) -> Refusal:
    return Refusal("wrong-seat", _NOT_YOURS(player=to_move))


class BaseView(InAMatch):
    """The part of a `View` that needs only the compiled program."""

    __slots__ = ("_legal", "_ply", "_seat", "_sighting")

    def __init__(
        self,
        program: Program,
        seat: Seat | None,
        sighting: Sighting,
        ply: int,
        backdrop: Backdrop,
        legal: tuple[Move, ...] | None = None,
    ) -> None:
        self._program, self._seat, self._sighting, self._state = program, seat, sighting, sighting.state
        self._ply, self._backdrop = ply, backdrop
        self._legal = legal if seat == self._state[DECIDER] != NONE else ()

    @property
    def seat(self) -> Seat | None:
        return self._seat

    @property
    def ply(self) -> int:
        return self._ply

    @property
    def players(self) -> int:
        return len(self._state[SEATS])

    @property
    def to_move(self) -> Seat | None:
        return None if self._state[DECIDER] == NONE else int(self._state[DECIDER])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Empty unless this seat decides."""
        if self._legal is None:
            state = listing_copy(with_stand_ins(self._program, self._state))
            self._legal = self._program.menu(state).listing(state, state[DECIDER])
        return self._legal

    @property
    def any_time_moves(self) -> tuple[Move, ...]:
        """Those that this seat may make now, whoever is to decide."""
        if not self._program.any_time:
            return ()
        return any_time_moves(self._program, with_stand_ins(self._program, self._state), self._seat)

    @property
    def zones(self) -> dict[str, tuple[Card | None, ...]]:
        """Every zone, with None for each card that this seat cannot see."""
        seen = self._program.game.deck.seen
        return {key: seen(cards) for key, cards in self._program.places.contents(self._state).items()}

    @property
    def shown(self) -> dict[str, tuple[Card, ...]]:
        """The zones that the rules show everyone once the round is over."""
        return {key: self._program.game.deck.public(cards) for key, cards in self._sighting.shown.items()}

    @property
    def readings(self) -> dict[str, ZoneReading]:
        program, found = self._program, {}
        deck, shapes = program.game.deck, (*program.names.words("shape"), None)
        for zone in program.places.holding:
            for index in zone.indexes(self._state):
                if isinstance(cards := zone.cards(self._state, index), Reading):
                    rank = (*deck.ranks, None)[cards.rank]
                    found[zone.key(index)] = ZoneReading(shapes[cards.shape], rank, deck.public(cards.faces))
        return found

    @property
    def variables(self) -> dict[str, Any]:
        """Those that this seat sees. One that is per player is a tuple by seat, with None where it is secret."""
        return variables_seen(self._program, self._state, self._seat, tuple)

    @property
    def ask(self) -> Ask | None:
        if not self._state[ASKS]:
            return None
        rule = self._program.flow.asks[self._state[ASKS][0].site]
        return Ask(self._state[DECIDER], rule.moves, rule.may_decline)

    @property
    def prompts(self) -> tuple[Sentence, ...]:
        """What the rules have to tell whoever decides now, such as the cards to be answered."""
        if self._sighting.prompts is not None:
            return self._sighting.prompts
        return prompts_at(self._program, with_stand_ins(self._program, self._state))

    @property
    def question(self) -> Sentence | None:
        """What this seat is being asked. None unless it decides."""
        if not self.legal_moves:
            return None
        return self._backdrop.words.question(with_stand_ins(self._program, self._state), self.legal_moves)

    @property
    def default_move(self) -> Move | None:
        """A legal and passive move, for a time-out. None unless this seat decides."""
        return most_passive(self.legal_moves) if self.legal_moves else None

    @property
    def players_out(self) -> tuple[Seat, ...]:
        """The seats that are out, from the best placed."""
        order, leaving = self._state[slots.OUT_ORDER], self._state[slots.LEAVING]
        out = set(self._state[SEATS]) - set(self._state[slots.STILL_IN]) | set(leaving)
        return tuple(sorted(out, key=lambda seat: (slots.LEFT if seat in leaving else order[seat], seat)))

    @property
    def round(self) -> int:
        return int(self._state[slots.ROUND])

    def parse_move(self, text: str) -> Move:
        """The legal move that the text names. Raises IllegalMove with the reason if there is none."""
        program, state = self._program, with_stand_ins(self._program, self._state)
        if self.to_move is None or self.to_move == self._seat:
            found = resolve(program, state, text)
        else:
            step = None if self._seat is None else any_time_step(program, state, self._seat, text)
            found = in_turn(program, step) if isinstance(step, Move) else step or wrong_seat(self.to_move)
        if isinstance(found, Refusal):
            raise IllegalMove(found)
        return found

    def moves_with(self, cards: str | Iterable[Card | str], partial: bool = False) -> tuple[Move, ...]:
        """The legal moves that use exactly these cards; or, with `partial`, these and perhaps more."""
        program = self._program
        try:
            chosen = imported(_listed(cards), CARDS, program.names, self.players)
        except ValueError as error:
            raise SheddingError(f"{error}.") from None
        wanted = Counter(program.game.deck.public(chosen))
        ranks = Counter(card.rank for card in wanted.elements())
        sized = (move for move in self.legal_moves if partial or len(move.cards) == len(chosen))
        close = (move for move in sized if ranks <= Counter(card.rank for card in move.cards))
        state = with_stand_ins(program, self._state)
        moves = (with_suits(program, state, move, chosen) for move in close)
        return tuple(move for move in moves if wanted <= Counter(move.cards))
