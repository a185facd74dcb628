"""Stepping through a save."""

import shedding
from playground.python.own_text import worded
from shedding import Game, RulesError, SaveError, Table

from .common import Data, scene_of


class Review:
    """A save, to step through with every card showing."""

    def __init__(self, text: str) -> None:
        saved = shedding.replay(text)
        self._note, self._fault = saved.note or "", ""
        self._games: list[Game] = []
        try:
            for game in saved.steps():
                self._games.append(game.copy())
        except SaveError as error:
            if not (self._games and isinstance(error.__cause__, RulesError)):
                raise
            self._fault = f"The rules fail here. {worded(error.__cause__)}"
        # Seats keep their numbers, since a counterexample's story goes by them.
        names = [f"Seat {seat}" for seat in range(saved.players)]
        self.table = Table(self._games[0], names=names, skip_declines=False, open_cards=True)

    def scene(self, step: int) -> Data:
        last = len(self._games) - 1
        step = min(max(step, 0), last)
        self.table.game = self._games[step]
        review = {"step": step, "last": last, "note": self._note, "fault": self._fault if step == last else ""}
        return scene_of(self.table, None) | {"review": review}
