"""Stepping through a save."""

from playground.python.own_text import worded
from shedding import Game, View
from shedding.engine.restoring import FaultInReplay, opened
from shedding.engine.sightings import Sighting

from .common import Data
from .log import Log
from .scene import scene_of


class Review:
    """A save, to step through with every card showing."""

    def __init__(self, text: str) -> None:
        self._replay, self._fault = opened(text), ""
        self._games: list[Game] = []
        try:
            for game in self._replay.steps():
                self._games.append(game.copy())
        except FaultInReplay as fault:
            if not self._games:
                raise
            self._fault = worded(fault)
        self._step, self._log = 0, Log(self._replay.rules, None)

    def scene(self, step: int) -> Data:
        last = len(self._games) - 1
        step = min(max(step, 0), last)
        game = self._games[step]
        if step < self._step or game.round != self._games[self._step].round:
            self._log = Log(game.rules, None)
        self._step = step
        view = View(game.rules, None, Sighting(None, [], game._state), game.ply, None)
        review = {
            "step": step,
            "last": last,
            "note": self._replay.note or "",
            "fault": self._fault if step == last else "",
        }
        return scene_of(game, view, self._log) | {"review": review}
