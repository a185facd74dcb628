"""Words for players that cannot be worked out. Bare play never asks for them, so it would not find that out."""

from collections.abc import Iterator, Sequence

from shedding.engine.game import Game
from shedding.engine.internals import linked_of, restarted
from shedding.engine.rules import Rules
from shedding.language.linking.library import is_file
from shedding.model.diagnostics import Diagnostic
from shedding.model.errors import RulesError
from shedding.present.table import Table
from shedding.validate.playouts.playing import Playout

_MOVES_A_ROUND, _MOVES = 150, 600


def failing_words(rules: Rules, playouts: Sequence[Playout]) -> Iterator[Diagnostic]:
    if not any(is_file(line.span.source.key) for line in linked_of(rules).words_read):
        return
    budget = _MOVES
    for game in (game for playout in playouts for game in playout.games):
        try:
            _tell(game)
        except RulesError as error:
            yield error.diagnostics[0]
            return
        if (budget := budget - 1 - min(len(game.history), _MOVES_A_ROUND)) <= 0:
            return


def _tell(finished: Game) -> None:
    """Each decision as its player is shown it, and the end."""
    table = Table(restarted(finished), skip_declines=False)
    for move in finished.history[:_MOVES_A_ROUND]:
        table.scene(table.game.to_move)
        table.game.play(move)
    Table(finished).scene(None)
