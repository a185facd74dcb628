"""Telling, from the rules alone, which moves make the most progress for whoever makes them."""

from threading import Lock

from shedding.bots.manners import Manners
from shedding.engine.internals import outline_of, rule_of, working_copy
from shedding.ir import typed
from shedding.ir.typed import Body
from shedding.ir.walking import every_statement, statements_run
from shedding.model import limits
from shedding.model.cards import Cards
from shedding.model.moves import Move
from shedding.runtime.program import Program
from shedding.runtime.state import DECIDER, State

_TAKING, _NOTHING, _SHEDDING = 1, 2, 3
_SCALE = limits.DECK + 1
_REMEMBERED_MOVES = 20_000


def appraiser(program: Program) -> "Appraiser":
    found: Appraiser = program.once[Appraiser]
    return found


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


def _lays_a_meld(move: typed.CheckedMove) -> bool:
    zones = (each.target.zone for each in statements_run(move.body) if isinstance(each, typed.PutCards))
    return any(zone.piles and zone.holds for zone in zones)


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
        # Where the highest score wins, melds are what earns it. So those moves go first, the biggest before the rest.
        self._melds = {move for move in program.game.moves if not program.game.lowest_wins and _lays_a_meld(move)}
        self._rank_of, self._points, self._split = program.game.deck.rank_of, program.points, program.split_shape
        teams_up = any(isinstance(each, typed.TeamUp) for each in every_statement(program.game))
        self._manners = Manners(program) if program.any_time or program.game.team_size > 1 or teams_up else None
        # By `id`, since hashing a move spells it out. `_kept` holds the moves, so that no id is used again.
        self._worths: dict[int, int] = {}
        self._kept: list[Move] = []
        self._lock = Lock()

    def best(self, state: State, moves: tuple[Move, ...]) -> list[Move]:
        values = self.values(state, moves)
        best = max(values)
        if values.count(best) == 1:
            return [moves[values.index(best)]]
        return [move for index, move in enumerate(moves) if values[index] == best]

    def values(self, state: State, moves: tuple[Move, ...]) -> list[int]:
        known = self._worths.get
        values = [known(id(move)) or self._worth(move) for move in moves]
        if self._split is not None:
            unmatched: dict[Cards, Cards] = {}
            for index, move in enumerate(moves):
                if values[index] >= _SHEDDING:
                    values[index] = self._against_split(state, move, unmatched)
        if self._manners:
            self._manners.adjust(state, moves, values, _NOTHING)
        return values

    def _shed(self, move: Move) -> list[tuple[Cards, int]]:
        """The mover's own cards that the move names, with their rank."""
        pairs = zip(rule_of(move).choices, outline_of(move), strict=True)
        own = [(choice.shape, value) for choice, value in pairs if choice.zone and choice.zone.per_player]
        return [(value, value.rank) if shape else ((value,), self._rank_of[value]) for shape, value in own]

    def _worth(self, move: Move) -> int:
        checked, shed = rule_of(move).checked, self._shed(move)
        if checked in (self._always_takes if shed else self._may_take):
            worth = _TAKING
        elif not shed:
            worth = _NOTHING
        else:
            count, lowness = sum([len(cards) for cards, _ in shed]), limits.DECK - shed[-1][1]
            worth = _SHEDDING + (lowness * _SCALE + count if self._lowest_first else count * _SCALE + lowness)
            if checked in self._melds:
                worth = _SHEDDING + (_SCALE + count) * _SCALE + lowness
        if type(move) is Move:  # Other kinds are made afresh for each listing.
            self._remember(move, worth)
        return worth

    def _remember(self, move: Move, worth: int) -> None:
        with self._lock:
            if len(self._kept) >= _REMEMBERED_MOVES:
                self._worths.clear()
                self._kept.clear()
            self._kept.append(move)
            self._worths[id(move)] = worth

    def _against_split(self, state: State, move: Move, unmatched: dict[Cards, Cards]) -> int:
        """These rules judge a hand by what it leaves unmatched. A move with more conditions is the rarer chance."""
        assert self._split is not None
        rule = rule_of(move)
        own = next(number for number, each in enumerate(rule.choices) if each.zone and each.zone.per_player)
        hand = rule.pool(own, state, state[DECIDER], outline_of(move))
        if hand not in unmatched:
            unmatched[hand] = self._split.split(working_copy(state), hand, self._points)[1]
        loose = [card for cards, _ in self._shed(move) for card in cards if card in unmatched[hand]]
        return _SHEDDING + max(0, sum(self._points[card] + 1 for card in loose)) * _SCALE + len(rule.requirements)
