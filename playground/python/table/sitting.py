"""The game in play, with its choices and its log."""

import json

from shedding import Game

from .common import YOU, Data
from .log import Log
from .offers import offer_for
from .review import Review
from .scene import scene_of


class Table:
    game: Game
    choices: Data
    review: Review

    def sit(self, game: Game, choices: Data) -> Data:
        log = Log(game.rules, YOU)
        scene = _playing(game, choices, log)  # The rules may fail here, and then the old game stays.
        self.game, self.choices, self._log = game, choices, log
        return scene

    def scene(self) -> Data:
        return _playing(self.game, self.choices, self._log)


def _playing(game: Game, choices: Data, log: Log) -> Data:
    view = game.view(YOU)
    return scene_of(game, view, log) | {
        "offer": offer_for(game, view, []),
        "can_undo": any(line["seat"] == YOU for line in log.lines),
        "choices": choices,
        "stored": json.dumps({"choices": choices, "save": game.save()}),
    }
