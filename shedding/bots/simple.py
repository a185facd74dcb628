"""The bots that do not look ahead."""

import random
from abc import ABC, abstractmethod
from typing import Protocol, runtime_checkable

from shedding.bots.appraisal import greediest
from shedding.engine.internals import outline_of, program_of, rule_of, state_of, with_suits, working_copy
from shedding.engine.view import View
from shedding.model.errors import SheddingError
from shedding.model.moves import Move


@runtime_checkable
class Bot(Protocol):
    """Any object that chooses a move from a view."""

    def choose(self, view: View, /) -> Move: ...


class SeededBot(ABC):
    _name: str  # as `simulate` takes it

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
        rule, state = rule_of(move), working_copy(state_of(view))
        taken = [number for number, choice in enumerate(rule.choices) if choice.zone is not None]
        cards = [card for number in taken for card in rule.pool(number, state, view.seat, outline_of(move))]
        self._random.shuffle(cards)
        return with_suits(program, state_of(view), move, cards)

    @abstractmethod
    def _pick(self, view: View) -> Move: ...


class RandomBot(SeededBot):
    _name = "random"

    def _pick(self, view: View) -> Move:
        return self._random.choice(view.legal_moves)


class GreedyBot(SeededBot):
    """Sheds as many cards as it can, lowest first, and takes cards only when it must."""

    _name = "greedy"

    def _pick(self, view: View) -> Move:
        return self._random.choice(greediest(program_of(view), state_of(view), view.legal_moves))
