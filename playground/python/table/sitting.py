"""The game in play, with the choices that it was dealt from."""

import json

from shedding import Game, Table

from .common import YOU, Data, scene_of
from .machine import Machine

_MOST_QUIET_MOVES = 20  # The page cannot reach the worker until they are made.


class Sitting:
    def __init__(self, game: Game, choices: Data) -> None:
        others = (seat for seat in range(game.players) if seat != YOU)
        self.table = Table(game, dict.fromkeys(others, Machine(game, choices["level"])))
        self.choices = choices

    def advance(self) -> None:
        """Play on until there is something to tell, or the visitor must decide."""
        told = len(self.table.log(YOU))
        for _ in range(_MOST_QUIET_MOVES):
            if not self.table.advance() or len(self.table.log(YOU)) > told:
                return

    def scene(self) -> Data:
        table = self.table
        return scene_of(table, YOU) | {
            "deciding": table.waiting_for == YOU,
            "offer": table.offers(YOU),
            "choices": self.choices,
            "stored": json.dumps({"choices": self.choices, "save": table.game.save()}),
        }
