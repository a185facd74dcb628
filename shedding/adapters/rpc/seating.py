"""A `Table` from settings that are plain data."""

import json
from hashlib import sha256

from shedding.adapters.rpc.data.parameters import BotChoice, BotSettings, TableSettings
from shedding.adapters.rpc.translations import translations_of
from shedding.bots import bot
from shedding.engine.game import Game
from shedding.engine.internals import setup_of
from shedding.engine.view import View
from shedding.model.errors import SheddingError
from shedding.model.moves import Move
from shedding.present.table import Table


class SteadyBot:
    """Each choice is seeded by its place in the match, so a restore or an undo meets the same answer."""

    def __init__(self, choice: BotChoice, game: Game) -> None:
        given: BotSettings = {"name": choice} if isinstance(choice, str) else choice
        self._name, self._level, self._iterations = given["name"], given.get("level"), given.get("iterations")
        self._seed = given.get("seed")
        if self._seed is None:  # The match's own seed would tell a bot the order of the stock.
            self._seed = sha256(json.dumps(["machine", setup_of(game).seed]).encode()).hexdigest()
        bot(self._name, 0, level=self._level, iterations=self._iterations)  # It refuses what does not go together.

    def choose(self, view: View) -> Move:
        seed = f"{self._seed}:{view.round}:{view.ply}"
        return bot(self._name, seed, level=self._level, iterations=self._iterations).choose(view)


def seated(game: Game, settings: TableSettings) -> Table:
    bots, names = settings.get("bots") or (), settings.get("names") or ()
    for name, given in ("bots", bots), ("names", names):
        if len(given) > game.players:
            raise SheddingError(f"`{name}` has {len(given)} entries, but the game has {game.players} seats.")
    return Table(
        game,
        {seat: SteadyBot(each, game) for seat, each in enumerate(bots) if each is not None},
        names,
        translations_of(settings.get("translations")),
        skip_declines=settings.get("skip_declines", False),
        open_cards=settings.get("open_cards", False),
    )
