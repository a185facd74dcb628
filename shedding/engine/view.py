"""What one seat may know."""

import json
import random
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from attrs import frozen

from shedding.engine import view_data
from shedding.engine.documents import Damaged, typed
from shedding.engine.notation import resolve, with_suits
from shedding.engine.rounds import Opening, Setup, seed_text, working_copy
from shedding.engine.sampling import Sampler
from shedding.engine.sightings import Sighting
from shedding.engine.values import exported, imported
from shedding.ir.types import CARDS
from shedding.model import limits
from shedding.model.cards import NONE, Card
from shedding.model.errors import IllegalMove, SaveError, SheddingError
from shedding.model.moves import Move, Refusal
from shedding.model.readings import Reading
from shedding.model.results import Result
from shedding.runtime import state as slots
from shedding.runtime.chance import Chance
from shedding.runtime.state import ASKS, DECIDER, SEATS

if TYPE_CHECKING:
    from shedding.engine.game import Game
    from shedding.engine.rules import Rules


_TRIES = 200


@frozen
class ZoneReading:
    """How the cards of a zone are read. `faces` gives what each card stands for, which is usually itself."""

    shape: str | None
    rank: str | None
    faces: tuple[Card, ...]


@frozen
class Ask:
    """A decision outside the normal turn: the seat that must answer, and the names of the moves that it may use."""

    seat: int
    moves: tuple[str, ...]
    may_decline: bool


def _listed(cards: object) -> object:
    return cards if isinstance(cards, str) else list(cards) if isinstance(cards, Iterable) else [cards]


def wrong_seat(to_move: int) -> Refusal:
    return Refusal("wrong-seat", f"It is seat {to_move}'s move.")


class View:
    """A snapshot of what one seat, or a spectator, may know. It holds no secret, and no reference to its game."""

    __slots__ = ("_legal", "_move_limit", "_ply", "_rules", "_sampler", "_seat", "_sighting", "_state")

    def __init__(
        self,
        rules: "Rules",
        seat: int | None,
        sighting: Sighting,
        ply: int,
        move_limit: int | None,
        legal: tuple[Move, ...] | None = None,
    ) -> None:
        self._rules, self._seat, self._sighting, self._state = rules, seat, sighting, sighting.state
        self._ply, self._move_limit = ply, move_limit
        self._legal = legal if seat == self._state[DECIDER] != NONE else ()
        self._sampler: Sampler | None = None

    @property
    def rules(self) -> "Rules":
        return self._rules

    @property
    def seat(self) -> int | None:
        return self._seat

    @property
    def ply(self) -> int:
        return self._ply

    @property
    def players(self) -> int:
        return len(self._state[SEATS])

    @property
    def to_move(self) -> int | None:
        return None if self._state[DECIDER] == NONE else int(self._state[DECIDER])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Empty unless this seat decides."""
        if self._legal is None:
            state = working_copy(self._state)
            state[slots.FUEL] = limits.LIST_STEPS
            self._legal = self._rules._program.menu(state).listing(state, state[DECIDER])
        return self._legal

    @property
    def zones(self) -> dict[str, tuple[Card | None, ...]]:
        """Every zone, with None for each card that this seat cannot see."""
        program, state = self._rules._program, self._state
        faces = (*program.game.deck.faces, None)
        return {
            zone.key(index): tuple(map(faces.__getitem__, zone.cards(state, index)))
            for zone in program.flow.zones
            for index in zone.indexes(state)
        }

    @property
    def readings(self) -> dict[str, ZoneReading]:
        program, found = self._rules._program, {}
        deck, shapes = program.game.deck, (*program.names.words("shape"), None)
        for zone in program.flow.zones:
            for index in zone.indexes(self._state) if zone.holds else ():
                if isinstance(cards := zone.cards(self._state, index), Reading):
                    rank = (*deck.ranks, None)[cards.rank]
                    found[zone.key(index)] = ZoneReading(shapes[cards.shape], rank, deck.public(cards.faces))
        return found

    @property
    def variables(self) -> dict[str, Any]:
        """Those that this seat sees. One that is per player is a tuple by seat, with None where it is secret."""
        program, found = self._rules._program, {}
        for variable, slot in program.variables.items():
            if variable.visibility != "hidden":
                values = tuple(
                    exported(self._state[slot + index], variable.type, program.names)
                    if variable.visibility == "public" or index == self._seat
                    else None
                    for index in range(self.players if variable.per_player else 1)
                )
                found[variable.name] = values if variable.per_player else values[0]
        return found

    @property
    def ask(self) -> Ask | None:
        if not self._state[ASKS]:
            return None
        rule = self._rules._program.flow.asks[self._state[ASKS][0].site]
        return Ask(self._state[DECIDER], rule.moves[: -1 if rule.may_decline else None], rule.may_decline)

    @property
    def prompts(self) -> tuple[str, ...]:
        """What the rules have to tell whoever decides now, such as the cards to be answered."""
        if self.to_move is None:
            return ()
        return tuple(self._rules._program.prompts(working_copy(self._state), self.to_move))

    @property
    def players_out(self) -> tuple[int, ...]:
        """The seats that are out, from the best placed."""
        order = self._state[slots.OUT_ORDER]
        return tuple(sorted(set(self._state[SEATS]) - set(self._state[slots.STILL_IN]), key=lambda s: (order[s], s)))

    @property
    def round(self) -> int:
        return int(self._state[slots.ROUND])

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(self._state[slots.TOTALS])

    @property
    def result(self) -> Result | None:
        result: Result | None = self._state[slots.RESULT]
        return result

    def parse_move(self, text: str) -> Move:
        """The legal move that the text names. Raises IllegalMove with the reason if there is none."""
        if self.to_move is not None and self.to_move != self._seat:
            raise IllegalMove(wrong_seat(self.to_move))
        found = resolve(self._rules._program, self._state, text)
        if isinstance(found, Refusal):
            raise IllegalMove(found)
        return found

    def moves_with(self, cards: str | Iterable[Card | str], partial: bool = False) -> tuple[Move, ...]:
        """The legal moves that use exactly these cards; or, with `partial`, these and perhaps more."""
        program = self._rules._program
        try:
            chosen = imported(_listed(cards), CARDS, program.names, self.players)
        except ValueError as error:
            raise SheddingError(f"{error}.") from None
        wanted = Counter(program.game.deck.public(chosen))
        ranks = Counter(card.rank for card in wanted.elements())
        sized = (move for move in self.legal_moves if partial or len(move.cards) == len(chosen))
        close = (move for move in sized if ranks <= Counter(card.rank for card in move.cards))
        moves = (with_suits(program, self._state, move, chosen) for move in close)
        return tuple(move for move in moves if wanted <= Counter(move.cards))

    def sample(self, seed: int | str | None = None) -> "Game":
        """A whole game in which this seat has this view, with the cards that it does not know of dealt at random."""
        return self._sample(random.Random(f"sample:{seed_text(seed)}"))

    def _sample(self, chance: random.Random) -> "Game":
        program = self._rules._program
        known = self._sighting.knowledge(program)
        self._sampler = self._sampler or Sampler(program, self._state, known)
        setup = Setup(self.players, str(chance.getrandbits(128)), self._move_limit, None, sampled=True)
        for _ in range(_TRIES):
            state = self._sampler.sample(chance)
            state[slots.CHANCE] = Chance(setup.seed, self.round)
            game = self._rules._game(setup, Opening(state, "", None, self._ply, (self._seat, known)))
            # Another seat that is to move must have been dealt something to move with.
            if game.to_move == self.to_move:
                return game
        raise SheddingError(f"None of {_TRIES} sampled deals gives seat {self.to_move} a move.")

    def to_dict(self) -> dict[str, Any]:
        """JSON data that is safe to send to this seat."""
        return view_data.to_data(self)

    @classmethod
    def from_dict(cls, rules: "Rules", data: dict[str, Any]) -> "View":
        """The inverse of `to_dict`. Raises SaveError if the data is damaged, or is of other rules."""
        try:
            reader = view_data.Reader(rules._program, typed(data, dict, "it"))
            view = cls(rules, reader.seat, reader.sighting(), reader.ply, reader.move_limit)
            for key, value in view.to_dict().items():
                if key not in data or data[key] != value:
                    raise Damaged(f"`{key}` does not agree with the rest")
            if view.seat == view.to_move is not None and not view.legal_moves:
                raise Damaged("the seat that is to move has no move")
        except (Damaged, SheddingError) as error:
            raise SaveError(f"This view cannot be read: {str(error).rstrip('.')}.") from None
        return view

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self._seat, self._ply))

    def __reduce__(self) -> tuple[Any, ...]:
        # As text, so that two equal views give the same bytes however their values happen to be shared.
        return _from_json, (self._rules, json.dumps(self.to_dict()))

    def __repr__(self) -> str:
        whose = "a spectator" if self._seat is None else f"seat {self._seat}"
        return f"<View of {self._rules.name!r} for {whose}, ply {self._ply}>"


def _from_json(rules: "Rules", text: str) -> View:
    return View.from_dict(rules, json.loads(text))
