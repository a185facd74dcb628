"""The rules that the form's choices name."""

import json
from functools import lru_cache

import shedding
from playground.python.own_text import OwnText, addable_house_rules
from shedding import Game, Rules

from .common import Data


def chosen_rules(choices: Data) -> Rules:
    return _loaded(json.dumps([choices[key] for key in ("game", "text", "use", "options")]))


def dealt(choices: Data) -> Game:
    """For the nearest number of players that the rules allow."""
    rules = chosen_rules(choices)
    players = min(max(choices["players"], rules.players[0]), rules.players[-1])
    return rules.new_game(players, choices["seed"] or None)


@lru_cache(maxsize=8)
def _loaded(recipe: str) -> Rules:
    game, text, use, options = json.loads(recipe)
    return OwnText(text).rules(use, options) if text else shedding.load(game, use, options, files=False)


@lru_cache(maxsize=64)
def fitting_names(game: str, text: str, use: tuple[str, ...]) -> list[str]:
    return addable_house_rules(chosen_rules({"game": game, "text": text, "use": use, "options": {}}))
