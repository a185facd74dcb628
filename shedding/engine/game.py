"""Where the layers above import a `Game` from."""

import json

from shedding.engine.objects import Game, Rules
from shedding.engine.restoring import restore
from shedding.engine.rounds import Setup
from shedding.engine.saves import SavedRound, save_text
from shedding.model.errors import SaveError

__all__ = ["Game"]


def _unpickled(
    rules: Rules, setup: Setup, _opening: object, _known: object, earlier: list[SavedRound], current: SavedRound
) -> Game:
    """The first release's pickles call this. Their state has that release's slots, so they are opened as its saves."""
    if setup.sampled:
        raise SaveError("This game was sampled from a view by the first release, so it has no history to replay.")
    text = save_text(setup, [each._replace(rules=rules) for each in (*earlier, current)])
    return restore(json.dumps(json.loads(text) | {"format": 1}))
