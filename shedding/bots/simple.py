"""The bots that do not look ahead."""

import random
from abc import ABC, abstractmethod

from shedding.bots.appraisal import greediest
from shedding.engine.internals import program_of, rule_of, state_of, with_suits
from shedding.engine.view import View
from shedding.model.errors import SheddingError
from shedding.model.moves import Move


class Bot(ABC):
    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.Random(None if seed is None else f"bot:{seed}")

    def choose(self, view: View) -> Move:
        """A legal move. Where suits never matter they are picked at random, so that they tell nothing."""
        if not isinstance(view, View):
            raise SheddingError(f"A bot is given `game.view(game.to_move)`, not a {type(view).__name__}.")
        if view.seat is None or not view.legal_moves:
            raise SheddingError("This view's seat has no move to make.")
        move = self._pick(view)
        program = program_of(view)
        if not (program.any_suits and move.cards):
            return move
        sources = [choice.among for choice in rule_of(move).choices if choice.zone is not None]
        cards = [card for among in sources for card in among(state_of(view), view.seat)]
        self._random.shuffle(cards)
        return with_suits(program, state_of(view), move, cards)

    @abstractmethod
    def _pick(self, view: View) -> Move: ...


class RandomBot(Bot):
    def _pick(self, view: View) -> Move:
        return self._random.choice(view.legal_moves)


class GreedyBot(Bot):
    """Sheds as many cards as it can, lowest first, and takes cards only when it must."""

    def _pick(self, view: View) -> Move:
        return self._random.choice(greediest(program_of(view), state_of(view), view.legal_moves))
