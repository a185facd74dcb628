"""The player in every seat but the visitor's."""

import json
from hashlib import sha256

import shedding
from shedding import Game, Move, View


class Machine:
    """Each choice is seeded by its place in the match, so that a reload or an undo meets the same answer."""

    def __init__(self, game: Game, level: str) -> None:
        # The match's own seed would tell a bot the order of the stock.
        self._seed = sha256(json.dumps(["machine", json.loads(game.save())["seed"]]).encode()).hexdigest()
        self._level = level

    def choose(self, view: View) -> Move:
        return shedding.bot("search", f"{self._seed}:{view.round}:{view.ply}", level=self._level).choose(view)
