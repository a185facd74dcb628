"""Telling, from the rules alone, which moves make the most progress for whoever makes them."""

from weakref import WeakKeyDictionary

from shedding.engine.rounds import working_copy
from shedding.ir import typed
from shedding.ir.typed import Body
from shedding.ir.walking import statements_run
from shedding.model import limits
from shedding.model.moves import Move
from shedding.runtime.program import MoveRule, Program
from shedding.runtime.state import DECIDER, Cards, State

_APPRAISERS: WeakKeyDictionary[Program, "Appraiser"] = WeakKeyDictionary()
_TAKING, _NOTHING, _SHEDDING = 1, 2, 3
_SCALE = limits.DECK + 1


def appraiser(program: Program) -> "Appraiser":
    return _APPRAISERS.get(program) or _APPRAISERS.setdefault(program, Appraiser(program))


def greediest(program: Program, state: State, moves: tuple[Move, ...]) -> list[Move]:
    return appraiser(program).best(state, moves)


def _takings(body: Body) -> list[typed.PutCards | typed.DealCards]:
    """The statements that give the mover cards."""
    moving = (each for each in statements_run(body) if isinstance(each, typed.PutCards | typed.DealCards))
    return [
        each for each in moving if isinstance(each.target, typed.ZoneCards) and isinstance(each.target.owner, typed.Me)
    ]


def _always_takes(move: typed.CheckedMove) -> bool:
    return bool(_takings(tuple(each for each in move.body if not isinstance(each, typed.Branch))))


class Appraiser:
    """More cards shed is better, then lower ones. Taking cards is worse than doing nothing."""

    def __init__(self, program: Program) -> None:
        takings = {move: _takings(move.body) for move in program.game.moves}
        self._may_take = {move for move, statements in takings.items() if statements}
        self._always_takes = set(filter(_always_takes, self._may_take))
        # Where a whole pile can be picked up, big plays come straight back, and rounds would go round in circles.
        self._lowest_first = any(
            isinstance(each, typed.PutCards) and isinstance(each.cards, typed.ZoneCards)
            for found in takings.values()
            for each in found
        )
        self._rank_of, self._points, self._split = program.game.deck.rank_of, program.points, program.split_shape

    def best(self, state: State, moves: tuple[Move, ...]) -> list[Move]:
        values = self.values(state, moves)
        best = max(values)
        return [move for move, value in zip(moves, values, strict=True) if value == best]

    def values(self, state: State, moves: tuple[Move, ...]) -> list[int]:
        values = [move._worth or self._worth(move) for move in moves]
        if self._split is not None:
            unmatched: dict[Cards, Cards] = {}
            for index, move in enumerate(moves):
                if values[index] >= _SHEDDING:
                    values[index] = self._against_split(state, move, unmatched)
        return values

    def _shed(self, move: Move) -> list[tuple[Cards, int]]:
        """The mover's own cards that the move names, with their rank."""
        pairs = zip(move._rule.choices, move._outline, strict=True)
        own = [(choice.shape, value) for choice, value in pairs if choice.zone and choice.zone.per_player]
        return [(value, value.rank) if shape else ((value,), self._rank_of[value]) for shape, value in own]

    def _worth(self, move: Move) -> int:
        checked, shed = move._rule.checked, self._shed(move)
        if checked in (self._always_takes if shed else self._may_take):
            move._worth = _TAKING
        elif not shed:
            move._worth = _NOTHING
        else:
            count, lowness = sum(len(cards) for cards, _ in shed), limits.DECK - shed[-1][1]
            move._worth = _SHEDDING + (lowness * _SCALE + count if self._lowest_first else count * _SCALE + lowness)
        return move._worth

    def _against_split(self, state: State, move: Move, unmatched: dict[Cards, Cards]) -> int:
        """These rules judge a hand by what it leaves unmatched. A move with more conditions is the rarer chance."""
        assert self._split is not None
        rule: MoveRule = move._rule
        hand = next(each.among for each in rule.choices if each.zone and each.zone.per_player)(state, state[DECIDER])
        if hand not in unmatched:
            unmatched[hand] = self._split.split(working_copy(state), hand, self._points)[1]
        loose = [card for cards, _ in self._shed(move) for card in cards if card in unmatched[hand]]
        return _SHEDDING + max(0, sum(self._points[card] + 1 for card in loose)) * _SCALE + len(rule.requirements)
