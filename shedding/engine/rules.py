"""A loaded rule set."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from shedding.engine.game import Game
from shedding.engine.loading import Recipe, compiled
from shedding.engine.positions import Position, ZoneContents
from shedding.engine.rounds import Opening, Setup, seed_text
from shedding.language.linking.library import Library, Reference, bundled
from shedding.language.syntax.source import source
from shedding.model import limits
from shedding.model.cards import Card
from shedding.model.errors import SheddingError, rules_error
from shedding.model.options import Option, OptionValue
from shedding.model.text import quoted, range_text

Seed = int | str


class Rules:
    """A game with its house rules and options applied. It never changes, so threads can share it."""

    def __init__(self, recipe: Recipe, optimise: bool = True) -> None:
        self._recipe = recipe
        self._linked = recipe.link()
        self._declared, self._program = compiled(self._linked, optimise)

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

    def new_game(
        self, players: int | None = None, seed: Seed | None = None, move_limit: int | None = limits.DEFAULT_MOVE_LIMIT
    ) -> Game:
        """Deal the first round of a match, by default for the fewest players. A server should give no seed."""
        return Game(self, self._setup(players, seed, move_limit, None))

    def position(
        self,
        players: int | None = None,
        zones: Mapping[str, ZoneContents] | None = None,
        to_move: int = 0,
        rest: str | None = None,
        variables: Mapping[str, Any] | None = None,
        seed: Seed | None = None,
        move_limit: int | None = limits.DEFAULT_MOVE_LIMIT,
    ) -> Game:
        """Start a turn from cards laid out by hand. Those not named go, shuffled, under the ones in `rest`."""
        return Game(self, self._setup(players, seed, move_limit, Position.of(zones, to_move, rest, variables)))

    def _game(self, setup: Setup, opening: Opening) -> Game:
        return Game(self, setup, opening)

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

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_json, (json.dumps(self._recipe.to_dict(), sort_keys=True),)

    def __deepcopy__(self, _: object) -> "Rules":
        return self

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"


def shared_rules(recipe: Recipe) -> Rules:
    """A server that opens many saves of one game compiles it once."""
    return _from_json(json.dumps(recipe.to_dict(), sort_keys=True))


@lru_cache(maxsize=8)
def _from_json(recipe: str) -> Rules:
    return Rules(Recipe.from_dict(json.loads(recipe)))


def load(
    game: Reference, use: Iterable[Reference] = (), options: Mapping[str, OptionValue] | None = None, files: bool = True
) -> Rules:
    """Load a bundled game by name, or a file by a path. With `files=False`, only bundled names are accepted."""
    library = Library(files)
    return Rules(Recipe(library, library.open(game).key).changed(use, options))


def loads(text: str, use: Iterable[str] = (), options: Mapping[str, OptionValue] | None = None) -> Rules:
    """Load rules from text. They may build on bundled names, and no other file is read."""
    if not isinstance(text, str):
        raise rules_error("encoding", f"Rules are given as a str, not as {type(text).__name__}.", None)
    library = Library(files=False)
    return Rules(Recipe(library, library.add(source("rules.shed", "<text>", text)).key).changed(use, options))


def variants() -> list[str]:
    """The names of the bundled games."""
    return list(bundled(""))


def house_rules() -> list[str]:
    """The names of the bundled house rules."""
    return list(bundled("house-rules"))
