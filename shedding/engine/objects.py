"""The three objects that hosts hold.

Rules deal games, games give views, and views sample games. So the three share a file, and their work is done below it.
"""

import json
import random
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from attrs import evolve

from shedding.engine import rounds, saves, view_data
from shedding.engine.base_game import BaseGame
from shedding.engine.base_view import BaseView
from shedding.engine.dealing import stacked_shuffles, with_variables
from shedding.engine.documents import Damaged, typed
from shedding.engine.host_steps import as_recorded
from shedding.engine.journal import add_what_is_shown
from shedding.engine.knowledge import Knowledge
from shedding.engine.loading import Recipe, compiled, fingerprint
from shedding.engine.matches import Backdrop, chained, unchained
from shedding.engine.positions import Position, Presets, ZoneContents, presets
from shedding.engine.records import writer_for
from shedding.engine.rounds import Opening, Setup, seed_text
from shedding.engine.sampling import guess_held_answers, sampler_for
from shedding.engine.saves import SavedRound
from shedding.engine.sightings import Memory, Sighting
from shedding.engine.view_reading import checked_view
from shedding.model import limits
from shedding.model.cards import Card, Seat
from shedding.model.errors import RulesError, SaveError, SheddingError, rules_error
from shedding.model.moves import Move
from shedding.model.old_behaviours import FORMAT_1, OldBehaviour
from shedding.model.options import Option
from shedding.model.results import Result
from shedding.model.text import quoted, range_text
from shedding.runtime import state as slots
from shedding.runtime.chance import Chance
from shedding.runtime.sight import redacted
from shedding.runtime.state import State
from shedding.words.speaking import GameWords

if TYPE_CHECKING:
    from shedding.words.schema import MoveInfo, RankInfo, Schema, SuitInfo, VariableInfo, ZoneInfo
    from shedding.words.voice import Translations

Seed = int | str
_SAMPLE_TRIES = 200


class Rules:
    """A game with its house rules and options applied. It never changes, so threads can share it."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._linked = recipe.link()
        self._declared, self._program = compiled(self._linked)
        self._words = GameWords(self._linked, self._declared, self._program)
        self._own_program = self._program  # A twin that the interpreter runs has another `_program`.

    @property
    def name(self) -> str:
        return self._program.game.title

    @property
    def about(self) -> str:
        return self._program.game.about

    @property
    def players(self) -> range:
        return self._program.game.players

    @property
    def deck(self) -> tuple[Card, ...]:
        deck = self._program.game.deck
        return deck.public(deck.pack)

    @property
    def options(self) -> Mapping[str, Option]:
        return MappingProxyType(self._program.game.options)

    @cached_property
    def _schema(self) -> "Schema":
        from shedding.words.schema import Schema  # Few programs need it, so it stays out of the start-up.

        return Schema(self._words)

    @property
    def zones(self) -> Mapping[str, "ZoneInfo"]:
        return self._schema.zones

    @property
    def moves(self) -> Mapping[str, "MoveInfo"]:
        return self._schema.moves

    @property
    def variables(self) -> Mapping[str, "VariableInfo"]:
        return self._schema.variables

    @property
    def ranks(self) -> Mapping[str, "RankInfo"]:
        return self._schema.ranks

    @property
    def suits(self) -> Mapping[str, "SuitInfo"]:
        return self._schema.suits

    def to_dict(self) -> dict[str, Any]:
        """All that a host needs to know of these rules, as JSON data."""
        return self._schema.to_dict()

    def rulebook(self, translations: "Translations | None" = None) -> str:
        """How to play these very rules, as Markdown."""
        from shedding.words.rulebook import rulebook

        return rulebook(self._words, translations)

    def new_game(
        self,
        players: int | None = None,
        seed: Seed | None = None,
        move_limit: int | None = limits.DEFAULT_MOVE_LIMIT,
        *,
        variables: Mapping[str, Any] | None = None,
        stacked: ZoneContents | None = None,
    ) -> "Game":
        """Deal the first round of a match, by default for the fewest players. A server should give no seed.

        `variables` are set before the deal. `stacked` is the top of the shuffled pack, with the top card last.
        """
        setup = self._setup(players, seed, move_limit, None)
        if variables is None and stacked is None:
            return Game(self, setup)
        if stacked is not None:
            start = self._first_opening(setup, presets(variables))
            setup = evolve(setup, shuffles=stacked_shuffles(self._program, start, setup.seed, stacked))
        return Game(self, setup, self._first_opening(setup, presets(variables)))

    def _first_opening(self, setup: Setup, variables: Presets) -> Opening:
        return with_variables(self._program, rounds.opening(self._program, setup, None), variables)

    def position(
        self,
        players: int | None = None,
        zones: Mapping[str, ZoneContents] | None = None,
        to_move: Seat = 0,
        rest: str | None = None,
        variables: Mapping[str, Any] | None = None,
        seed: Seed | None = None,
        move_limit: int | None = limits.DEFAULT_MOVE_LIMIT,
    ) -> "Game":
        """Start a turn from cards laid out by hand. Those not named go, shuffled, under the ones in `rest`."""
        return Game(self, self._setup(players, seed, move_limit, Position.of(zones, to_move, rest, variables)))

    def _setup(self, players: int | None, seed: Seed | None, move_limit: int | None, start: Position | None) -> Setup:
        allowed = self.players
        players = allowed[0] if players is None else players
        if type(players) is not int or players not in allowed:
            span = self._linked.parts["rule", "players"].span
            counts = range_text(allowed)
            given = quoted(players) if type(players) is int else f"the {type(players).__name__} {quoted(players)}"
            raise rules_error("player-count", f"{self.name} is for {counts} players, not {given}.", span)
        if move_limit is not None and (type(move_limit) is not int or move_limit < 1):
            raise SheddingError(f"The move limit is None or a number from 1, not {quoted(move_limit)}.")
        return Setup(players, seed_text(seed), move_limit, start)

    @cached_property
    def _fingerprint(self) -> bytes:
        return fingerprint(self._linked, self._program)

    def __eq__(self, other: object) -> bool:
        """By the texts, house rules and option values, wherever the files were read from."""
        if not isinstance(other, Rules):
            return NotImplemented
        if self._program is not self._own_program or other._program is not other._own_program:
            return self is other
        return self is other or self._fingerprint == other._fingerprint

    def __hash__(self) -> int:
        return hash(self._fingerprint)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rules_from_json, (json.dumps(self._recipe.to_dict(), sort_keys=True),)

    def __deepcopy__(self, _: object) -> "Rules":
        return self

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"


class Game(BaseGame):
    """A round, as its host sees it. Get one from `Rules.new_game` or `Rules.position`."""

    __slots__ = ("_rules", "_writer")

    def __init__(self, rules: Rules, setup: Setup, opening: Opening | None = None) -> None:
        self._rules = rules
        BaseGame.__init__(self, rules._words, setup, opening)

    @property
    def rules(self) -> Rules:
        return self._rules

    def view(self, seat: Seat | None, *, history: bool = True) -> "View":
        """What this seat may know; None is a spectator. Without `history`, it knows only of the cards in sight."""
        if seat is not None and (type(seat) is not int or not 0 <= seat < self._setup.players):
            self._check_seat(seat)  # The test above spares the hot path this call.
        if history:
            sighting = self._recorded().sighting(seat)
        else:
            sighting = Sighting(None, [], redacted(self._program, self._state, seat))
            add_what_is_shown(self._backdrop.words, sighting, self._state)
        return View(self._rules, seat, sighting, self._ply, self._backdrop, self._legal)

    def next_round(self, *, rules: Rules | None = None, variables: Mapping[str, Any] | None = None) -> "Game":
        """Under other `rules`, it keeps the totals, the last result and the match variables that those have too."""
        rules = self._rules if rules is None else rules
        return Game(rules, self._setup, self._opening_under(rules, presets(variables)))

    def _opening_under(self, rules: Rules, variables: Presets) -> Opening:
        if not isinstance(rules, Rules):
            raise SheddingError(f"`rules` comes from `shedding.load`, so it cannot be {quoted(rules)}.")
        rules._setup(self.players, 0, None, None)
        return self._next_opening(rules._program, variables, self._saved_round())

    def _saved_round(self) -> SavedRound:
        return BaseGame._saved_round(self)._replace(rules=self._rules)

    def save(self) -> str:
        """The whole match as JSON, for `shedding.restore`. It shows every card, so it is for the host alone."""
        if self._setup.sampled:
            raise SaveError("A game sampled from a view has no history, so it cannot be saved.")
        played = [*self._earlier_rounds(), self._saved_round()]
        return saves.save_text(self._setup, played)

    def records(self, after: str | bytes | None = None) -> tuple[str, ...]:
        """What a store that ends with `after` must append, for `shedding.restore`. They are for the host alone."""
        if self._setup.sampled:
            raise SaveError("A game sampled from a view has no history, so it has no records.")
        if not hasattr(self, "_writer"):  # It is left unset until now, so that dealing and copying pay nothing.
            self._writer = writer_for(self._rules, self._setup, self._opening)
        self._end_run()
        return self._writer.records(self._trail, self._length(), after)

    def copy(self) -> "Game":
        if self._run:
            self._end_run()
        twin = Game.__new__(Game)
        twin._rules, twin._program, twin._setup, twin._opening = self._rules, self._program, self._setup, self._opening
        twin._state, twin._legal, twin._trail, twin._ply = self._state, self._legal, self._trail, self._ply
        twin._page, twin._move_limit, twin._backdrop = self._page, self._move_limit, self._backdrop
        twin._is_watched, twin._run = False, None
        return twin

    __copy__ = copy

    def __deepcopy__(self, _: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        # Linked lists would overflow pickle's stack, so this round is played again from its opening.
        opening = self._opening._replace(earlier=None, known=None, results=None)
        known = None
        if self._opening.known:
            seat, (knowledge, clues) = self._opening.known
            known = seat, knowledge.whereabouts(), knowledge.stacks, clues
        played = self._earlier_rounds(), self._saved_round(), unchained(self._opening.results)
        return _replayed_game, (self._rules, self._setup, opening, known, *played)

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"seat {self.to_move} to move"
        return f"<Game of {self._rules.name!r}, round {self.round}, ply {self._ply}, {status}>"


class View(BaseView):
    """A snapshot of what one seat, or a spectator, may know. It holds no secret, and no reference to its game."""

    __slots__ = ("_rules", "_sampler")

    def __init__(
        self,
        rules: Rules,
        seat: Seat | None,
        sighting: Sighting,
        ply: int,
        backdrop: Backdrop,
        legal: tuple[Move, ...] | None = None,
    ) -> None:
        BaseView.__init__(self, rules._program, seat, sighting, ply, backdrop, legal)
        self._rules = rules
        self._sampler: Callable[[random.Random], State] | None = None

    @property
    def rules(self) -> Rules:
        return self._rules

    def sample(self, seed: int | str | None = None) -> Game:
        """A whole game in which this seat has this view, with the cards that it does not know of dealt at random."""
        return self._sample(random.Random(f"sample:{seed_text(seed)}"))

    def _sample(self, chance: random.Random) -> Game:
        program = self._program
        known = Memory(self._sighting.knowledge(program), self._sighting.clues(program, self._seat))
        self._sampler = self._sampler or self._new_sampler(known)
        setup = Setup(self.players, str(chance.getrandbits(128)), self._backdrop.move_limit, None, sampled=True)
        for _ in range(_SAMPLE_TRIES):
            state = self._sampler(chance)
            state[slots.CHANCE] = Chance(setup.seed, self.round)
            if not guess_held_answers(program, state, chance):
                continue
            start = Opening(state, "nothing", None, self._ply, (self._seat, known), self._backdrop.earlier)
            game = Game(self._rules, setup, start)
            # Another seat that is to move must have been dealt something to move with.
            if game.to_move == self.to_move:
                return game
        raise SheddingError(f"None of {_SAMPLE_TRIES} sampled deals gives seat {self.to_move} a move.")

    def _new_sampler(self, known: Memory) -> Callable[[random.Random], State]:
        plain = sampler_for(self._program, self._sighting)
        if not known.clues:
            return plain.sample
        from shedding.engine.clue_fitting import Explainer  # Few programs need it, so it stays out of the start-up.

        return Explainer(self._program, self._seat, self._state, known.clues, plain).sample

    def to_dict(self) -> dict[str, Any]:
        """JSON data that is safe to send to this seat."""
        return view_data.to_data(self)

    @classmethod
    def from_dict(cls, rules: Rules, data: dict[str, Any]) -> "View":
        """The inverse of `to_dict`. Raises SaveError if the data is damaged, or is of other rules."""
        try:
            return cls._checked(rules, typed(data, dict, "it"))
        except (Damaged, SheddingError) as error:
            # It may have been stored before a bundled file gained a variable, or had a rule corrected.
            recipes = list(rules._recipe.as_released())
            if isinstance(error, RulesError):  # Its moves may have been listed without a test that fails.
                recipes.append(recipes[-1].with_old(frozenset([OldBehaviour.SKIPPED_FAULTS])))
            for recipe in recipes:
                try:
                    return cls._checked(shared_rules(recipe), typed(data, dict, "it"))
                except (Damaged, SheddingError) as older:
                    cause = older if isinstance(older, Damaged) and str(error).endswith("is missing") else error
            raise SaveError(f"This view cannot be read: {str(cause).rstrip('.')}.") from None

    @classmethod
    def _checked(cls, rules: Rules, data: dict[str, Any]) -> "View":
        read = checked_view(rules._words, data, lambda: shared_rules(rules._recipe.with_old(FORMAT_1))._words)
        return cls(rules, read._seat, read._sighting, read._ply, read._backdrop, read._legal)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self._seat, self._ply))

    def __reduce__(self) -> tuple[Any, ...]:
        # As text, so that two equal views give the same bytes however their values happen to be shared.
        return _view_from_json, (self._rules, json.dumps(self.to_dict()))

    def __repr__(self) -> str:
        whose = "a spectator" if self._seat is None else f"seat {self._seat}"
        return f"<View of {self._rules.name!r} for {whose}, ply {self._ply}>"


def shared_rules(recipe: Recipe) -> Rules:
    """A server that opens many saves of one game compiles it once."""
    return _rules_from_json(json.dumps(recipe.to_dict(), sort_keys=True))


@lru_cache(maxsize=8)
def _rules_from_json(recipe: str) -> Rules:
    return Rules(Recipe.from_dict(json.loads(recipe)))


def _view_from_json(rules: Rules, text: str) -> View:
    return View.from_dict(rules, json.loads(text))


def _replayed_game(
    rules: Rules,
    setup: Setup,
    opening: Opening,
    known: Any,
    earlier: Sequence[SavedRound],
    current: SavedRound,
    results: Sequence[Result],
) -> Game:
    opening = opening._replace(earlier=chained(earlier), results=chained(results))
    if known:
        seat, places, stacks, clues = known
        opening = opening._replace(
            known=(seat, Memory(Knowledge.of_whereabouts(rules._program, places, stacks), clues))
        )
    game = Game(rules, setup, opening)
    for move in current.moves.splitlines():
        game.play(as_recorded(move))
    if current.forfeit is not None:
        game.forfeit(current.forfeit)
    for seat in current.left:
        game.leave(seat)
    return game
