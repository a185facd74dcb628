"""The rules that the form's choices name."""

import json
from functools import lru_cache
from typing import Any

import shedding
from playground.python.own_text import OwnText
from shedding import Game, Rules

Choices = dict[str, Any]


def chosen_rules(choices: Choices) -> Rules:
    return _loaded(json.dumps([choices[key] for key in ("game", "text", "use", "options")]))


def dealt(choices: Choices) -> Game:
    """For the nearest number of players that the rules allow."""
    rules = chosen_rules(choices)
    players = min(max(choices["players"], rules.players[0]), rules.players[-1])
    return rules.new_game(players, choices["seed"] or None)


@lru_cache(maxsize=8)
def _loaded(recipe: str) -> Rules:
    game, text, use, options = json.loads(recipe)
    return OwnText(text).rules(use, options) if text else shedding.load(game, use, options, files=False)
