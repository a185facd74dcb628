"""The rules that a request names, compiled once for all the tables that play them."""

import re
from collections.abc import Callable, Hashable
from typing import Any

from attrs import evolve

from shedding.adapters.rpc.data.parameters import GameChoice, HouseRules, RuleText, Settings
from shedding.adapters.rpc.errors import BadRequest, ErrorCode
from shedding.engine.internals import Recipe, recipe_of
from shedding.engine.rules import Rules
from shedding.language.linking.library import SUFFIX, Library
from shedding.language.syntax.source import source
from shedding.model.text import quoted

_MOST_KEPT = 32
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,99}")


class RulesCache:
    def __init__(self, files: bool, in_play_at: Callable[[int], Rules]) -> None:
        self._files, self._in_play_at = files, in_play_at
        self._kept: dict[Hashable, Rules] = {}  # the least recently used first

    def __call__(self, game: GameChoice, use: HouseRules = None, options: Settings = None) -> Rules:
        if (number := _table_in(game)) is not None and not use and not options:
            return self._in_play_at(number)
        recipe = self.recipe(game, use, options)
        library = recipe.library
        if library.paths:
            recipe.link()  # It reads the files that those name, any of which may have been edited since last time.
        key = recipe, tuple(library.sources.values()), tuple(library.links.items()), library.old
        rules = self._kept[key] = self._kept.pop(key) if key in self._kept else Rules(recipe)
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return rules

    def recipe(self, game: GameChoice, use: HouseRules = None, options: Settings = None) -> Recipe:
        if (number := _table_in(game)) is None:
            library = Library(self._files)
            recipe = Recipe(library, _added(library, game, "rules"))
        else:
            recipe = recipe_of(self._in_play_at(number)).changed((), None)
            recipe.library.files = self._files
        first = len(recipe.uses) + 1
        uses = [_added(recipe.library, each, f"rule{place}") for place, each in enumerate(use or (), first)]
        return evolve(recipe, uses=(*recipe.uses, *uses)).changed((), options)


def _table_in(game: Any) -> int | None:
    return None if isinstance(game, str) else game.get("table")


def _added(library: Library, file: str | RuleText | Any, usual_name: str) -> str:
    """Gives its key."""
    if isinstance(file, str):
        return library.open(file).key
    name = file.get("name", usual_name).removesuffix(SUFFIX)
    if not _NAME.fullmatch(name):
        fault = f"A text's `name` is a letter and then up to 99 letters, digits, `-` or `_`, unlike {quoted(name)}."
        raise BadRequest(ErrorCode.INVALID_PARAMS, fault)
    if name + SUFFIX in library.sources:
        raise BadRequest(ErrorCode.INVALID_PARAMS, f"Two files are called {quoted(name)}. Give each its own `name`.")
    return library.add(source(name + SUFFIX, name + SUFFIX, file["text"], library.old)).key
