"""A match between people and bots."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import Any

from attrs import evolve

from shedding.bots import Bot, bot
from shedding.engine.game import Game
from shedding.engine.internals import (
    HOST,
    labels_of,
    listed,
    open_view,
    program_of,
    rule_of,
    steps_of,
    trace_as_seen,
    values_of,
    working_copy,
)
from shedding.engine.rules import Rules
from shedding.engine.view import View
from shedding.ir.typed import DECLINE
from shedding.model.cards import NONE, Card, Seat
from shedding.model.errors import IllegalMove, RulesError, SheddingError
from shedding.model.moves import Move
from shedding.model.readings import Reading
from shedding.model.sentences import Sentence, Stock
from shedding.model.text import quoted
from shedding.model.traces import Trace
from shedding.present.data import LogLine, Offer, Offers, Scene
from shedding.present.log import Log
from shedding.present.moves import offer_of
from shedding.present.narrator import Names, Narrator, checked_names
from shedding.present.reading import read_move, without_labels
from shedding.present.scenes import scene_of
from shedding.present.selecting import offers_for, offers_out_of_turn
from shedding.runtime.state import ASKS, DECIDER, State
from shedding.words.voice import Translations, Voice

# None is the name of a usual suit or colour of cards.
_COLOURS = "Indigo Teal Ochre Coral Jade Plum Slate Amber Olive Ivory Russet Lilac Azure Sepia Maroon Silver"
_USUAL_NAMES = tuple(map(Stock, _COLOURS.split()))
_NOTHING_TO_UNDO = Stock("There is nothing to undo: you have not moved in this round.")
_CANNOT_UNDO = Stock("There is nothing to undo: you have not moved since the host stepped in.")
_OUT_OF_TURN = ("stale-ply", "wrong-seat", "round-over")
_NOT_DECIDING = Stock("It is not your move.")


class Table:
    """Every seat without a bot is a person's. Each method that takes a seat gives only what that seat may know."""

    game: Game

    def __init__(
        self,
        game: Game,
        bots: Mapping[Seat, Bot | str] | None = None,
        names: Names | None = None,
        translations: Translations | None = None,
        *,
        skip_declines: bool | None = None,
        open_cards: bool = False,
    ) -> None:
        if not isinstance(game, Game):
            raise SheddingError(f"A table is given a Game, as from `rules.new_game()`, not {quoted(game)}.")
        given, self._bots = checked_names(names), _checked_bots({} if bots is None else bots)
        for seat in (*self._bots, *given):
            _check_seat(game, seat)
        self.game, self._translations, self._open_cards = game, translations, open_cards
        self._skips = len(self.people) == 1 if skip_declines is None else skip_declines
        usual = map(Voice(labels_of(game.rules), translations=translations).phrase, (each() for each in _USUAL_NAMES))
        spare = [name for name in usual if name.lower() not in map(str.lower, given.values())][::-1]
        self._names = tuple(given.get(seat) or spare.pop() for seat in range(game.players))
        self._logs: dict[Seat | None, tuple[Rules, Log]] = {}
        self._continued: Set[tuple[int, int]] = set()  # each round and ply at which a run of moves went on

    def __copy__(self) -> "Table":
        """An independent match, with the same bots. The logs can be shared, since each follows any game."""
        twin = Table.__new__(Table)
        vars(twin).update(vars(self), game=self.game.copy(), _logs=dict(self._logs))
        return twin

    @property
    def names(self) -> tuple[str, ...]:
        return self._names

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in range(self.game.players) if seat not in self._bots)

    @property
    def waiting_for(self) -> Seat | None:
        """The person who must decide. None if `advance` has a move to make, or the round is over."""
        seat = self.game.to_move
        return None if seat in self._bots or self._is_spared(self.game.legal_moves()) else seat

    def narrator(self, seat: Seat | None) -> Narrator:
        """One with this table's names and translations."""
        return Narrator(self.game.rules, seat, self._names, self._translations)

    def scene(self, seat: Seat | None) -> Scene:
        """What to draw for a seat, or for a spectator."""
        open_cards = self._open_cards and seat is None
        return scene_of(
            self.game,
            open_view(self.game) if open_cards else self.game.view(seat),
            self._voice(seat),
            self._log(seat),
            is_asked=seat is not None and seat == self.waiting_for,
            can_undo=self._before_last_decision(seat) is not None,
            open_cards=open_cards,
        )

    def log(self, seat: Seat | None) -> list[LogLine]:
        """This round so far, with a line for each move."""
        _check_seat(self.game, seat)
        return self._log(seat).lines(self.game)

    def offers(self, seat: Seat, cards: Iterable[Card | str] | str = ()) -> Offers:
        """The moves that these cards make, those that take no card, and the cards that could join the selection."""
        view, chosen = self.game.view(seat), cards.split() if isinstance(cards, str) else list(cards)
        is_deciding = seat == self.waiting_for and view.legal_moves
        return (offers_for if is_deciding else offers_out_of_turn)(view, chosen, self._voice(seat))

    def combinations(self, seat: Seat) -> dict[str, list[Move]]:
        """The legal moves that take a group of cards, by what its shape is called."""
        found: dict[int, list[Move]] = {}
        for move in self.game.view(seat).legal_moves:
            for cards in (each for each in values_of(move) if isinstance(each, Reading)):
                found.setdefault(cards.shape, []).append(move)
        names, voice, labelled = program_of(self.game).names.words("shape"), self._voice(seat), dict[str, list[Move]]()
        for shape, moves in found.items():
            labelled.setdefault(voice.label("shape", names[shape]), []).extend(moves)
        return labelled

    def has_new_chance(self, seat: Seat) -> bool:
        """Whether the last step opened an any-time move to a seat that is not deciding. A host may then pause."""
        if not program_of(self.game).any_time or seat == self.waiting_for:
            return False
        now, earlier = set(self.game.view(seat).any_time_moves), self.game.copy()
        if now and steps_of(earlier):
            earlier.undo()
            now -= set(earlier.view(seat).any_time_moves)
        return bool(now)

    def describe(self, seat: Seat, move: Move | str) -> Offer:
        """What a typed move means. Raises IllegalMove like `play`."""
        view = self.game.view(seat)
        return offer_of(view, self._read(view, move), self._voice(seat))

    def hint(self, seat: Seat) -> Offer:
        """Asking again gives the same answer."""
        view = self.game.view(seat)
        if not view.legal_moves:
            raise SheddingError(self._voice(seat).say(_NOT_DECIDING()))
        return self.describe(seat, bot("search", f"hint {view.round} {view.ply}").choose(view))

    def why(self, seat: Seat, move: Move | str) -> Trace:
        """The rules that decide what a move does, as far as this seat can know."""
        view = self.game.view(seat)
        try:
            move = self._read(view, move)[0]
        except IllegalMove as refused:
            if refused.refusal.code != "requirement":
                raise
            if (as_typed := self.game.why_not(move)) and as_typed.code != "requirement":
                move = without_labels(str(move), view, self._names, self._voice(seat))
        return trace_as_seen(view, move)

    def play(self, seat: Seat, move: Move | str, ply: int | None = None) -> None:
        """Make the move or the offer's `text`; or raise IllegalMove, and change nothing."""
        game = self.game
        start = game.round, game.ply
        continued = {each for each in self._continued if each < start}
        if type(seat) is int and seat == game.to_move:
            with suppress(IllegalMove):  # Notation needs no view, and it is what programs send.
                game.play(move, seat, ply)
                self._continued = continued
                return
        view = game.view(seat)
        with self._refusing(seat):
            if game.to_move not in (None, seat) and isinstance(move, str) and view.any_time_moves:
                move = self._named_out_of_turn(view, move)
            if (refusal := game.why_not(move, seat, ply)) and refusal.code in _OUT_OF_TURN:
                raise IllegalMove(refusal)
        first, *others = self._read(view, move)
        game.play(first, seat)
        try:
            # A run stops where unseen cards cut it short. To refuse all of it would tell the player of them.
            for each in takewhile(lambda each: game.why_not(each, seat) is None, others):
                continued.add((game.round, game.ply))
                game.play(each)
        except RulesError:
            while game.ply > start[1]:
                game.undo()
            raise
        self._continued = continued

    def advance(self) -> bool:
        """Make one move that needs no person, if there is one: a bot's, or a `decline` that is the only choice."""
        game, seat = self.game, self.game.to_move
        if seat is None or self.waiting_for is not None:
            return False
        game.play(self._bots[seat].choose(game.view(seat)) if seat in self._bots else DECLINE)
        return True

    def leave(self, seat: Seat) -> None:
        """Take a person or a bot out of the match. The others play on."""
        with self._refusing(None):
            self.game.leave(seat)

    def signal(self, name: str) -> None:
        """Make one of the rules' host moves, or raise IllegalMove and change nothing."""
        with self._refusing(None):
            self.game.signal(name)

    def undo(self, seat: Seat | None) -> None:
        """Take back this seat's last decision in the round, and every move since. None is the host."""
        _check_seat(self.game, seat)
        if (steps := self._before_last_decision(seat)) is None:
            is_barred = any(_is_the_hosts(step) for step, _ in steps_of(self.game))
            raise SheddingError(self._voice(seat).say((_CANNOT_UNDO if is_barred else _NOTHING_TO_UNDO)()))
        for _ in range(steps):
            self.game.undo()

    def next_round(self, *, rules: Rules | None = None, variables: Mapping[str, Any] | None = None) -> None:
        self.game = self.game.next_round(rules=rules, variables=variables)

    def _voice(self, seat: Seat | None) -> Voice:
        return Voice(labels_of(self.game.rules), seat, dict(enumerate(self._names)), self._translations)

    def _log(self, seat: Seat | None) -> Log:
        if seat not in self._logs or self._logs[seat][0] is not self.game.rules:
            log = Log(self._voice(seat), HOST if seat is None and self._open_cards else seat)
            self._logs[seat] = self.game.rules, log
        return self._logs[seat][1]

    def _is_spared(self, legal: Sequence[Move]) -> bool:
        """An any-time move is no reason to put a question, since it can be made without one."""
        free = program_of(self.game).any_time
        return bool(self._skips and legal) and all(rule_of(move) in free or move.name == DECLINE for move in legal)

    def _before_last_decision(self, seat: Seat | None) -> int | None:
        """How many steps back it lies. A player cannot go back past what the host has done."""
        ply = self.game.ply
        for steps, (step, before) in enumerate(reversed(steps_of(self.game)) if seat not in self._bots else (), 1):
            if _is_the_hosts(step):
                return steps if seat is None else None
            ply -= isinstance(step, Move)
            if seat is not None and self._decided(seat, step, before) and (self.game.round, ply) not in self._continued:
                return steps
        return None

    def _decided(self, seat: Seat, step: Move | Seat, before: State) -> bool:
        if isinstance(step, Move) and rule_of(step).by is not None:
            return rule_of(step).by == seat
        if before[DECIDER] != seat or not before[ASKS] or (isinstance(step, Move) and step.name != DECLINE):
            return bool(before[DECIDER] == seat)
        return not self._is_spared(listed(program_of(self.game), working_copy(before), False))

    def _named_out_of_turn(self, view: View, text: str) -> str:
        """The game knows such a move only by the name that it starts with."""
        if self.game.why_not(text, view.seat) is None:
            return text
        return without_labels(text, view, self._names, self._voice(view.seat))

    def _read(self, view: View, move: Move | str) -> list[Move]:
        with self._refusing(view.seat):
            return read_move(view, move, self._names, self._voice(view.seat))

    @contextmanager
    def _refusing(self, seat: Seat | None) -> Iterator[None]:
        """Puts a refusal's message in the reader's words."""
        try:
            yield
        except IllegalMove as refused:
            sentence = refused.refusal.sentence
            message = Sentence(self._voice(seat).say(sentence), sentence.id, sentence.args)
            raise IllegalMove(evolve(refused.refusal, message=message)) from None


def _check_seat(game: Game, seat: Seat | None) -> None:
    game.view(seat)  # It refuses a seat that the game lacks.


def _is_the_hosts(step: Move | Seat) -> bool:
    return isinstance(step, Move) and rule_of(step).by == NONE


def _checked_bots(bots: Mapping[Seat, Bot | str]) -> dict[Seat, Bot]:
    if not isinstance(bots, Mapping):
        raise SheddingError(f"`bots` is a dict from seat to bot, not {quoted(bots)}.")
    for seat, each in bots.items():
        if type(seat) is not int:
            raise SheddingError(f"`bots` has the key {quoted(repr(seat))}, which is not a seat's number.")
        if not (isinstance(each, str) or hasattr(each, "choose")):
            raise SheddingError(f"The bot for seat {seat} needs a name or `choose(view)`, unlike {quoted(each)}.")
    return {seat: bot(each) if isinstance(each, str) else each for seat, each in bots.items()}
