"""The rules that the form's choices name."""

import json
from functools import cache, lru_cache

import shedding
from playground.python.own_text import recipe_to_play
from shedding import Rules
from shedding.engine.fitting import fitting_house_rules
from shedding.language.linking.library import Library
from shedding.language.linking.linker import split_header

from .common import Data


def chosen_rules(choices: Data) -> Rules:
    return _loaded(json.dumps([choices[key] for key in ("game", "text", "use", "options")]))


@lru_cache(maxsize=8)
def _loaded(recipe: str) -> Rules:
    game, text, use, options = json.loads(recipe)
    if text:
        return Rules(recipe_to_play(text).changed(use, options))
    return shedding.load(game, use, options, files=False)


@lru_cache(maxsize=64)
def fitting_names(game: str, text: str, use: tuple[str, ...]) -> list[str]:
    rules = chosen_rules({"game": game, "text": text, "use": use, "options": {}})
    return [name for name in fitting_house_rules(rules) if name not in rules._recipe.library.sources]


@cache
def title_of(name: str) -> str:
    return split_header(Library(files=False).open(name))[0].title
