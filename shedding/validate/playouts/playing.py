"""Seeded matches between policies."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from random import Random

from attrs import Factory, define

from shedding.bots.appraisal import greediest
from shedding.engine.game import Game
from shedding.engine.internals import Setup, program_of, restarted, rule_of, state_of, steps_of, stuck_state, values_of
from shedding.engine.rules import Rules
from shedding.ir import typed
from shedding.model.cards import NONE
from shedding.model.diagnostics import Diagnostic
from shedding.model.errors import RulesError
from shedding.model.moves import Move
from shedding.runtime.departures import remaining
from shedding.runtime.interruptions import leaving
from shedding.runtime.program import MoveRule
from shedding.runtime.state import DECIDER
from shedding.validate.choosing import picked
from shedding.validate.interruptions import can_be_interrupted, interruptions
from shedding.validate.properties import Arrival, Claim

Policy = Callable[[Game], Sequence[Move]]  # the moves to pick among
Further = Callable[[Sequence[int], int, int], Iterator["Playout"]]  # from player counts, moves in all, moves a round


LONG_ROUND = 2_000
_WANDERING_MOVES = 200
_MOVES_TRIED = 6
_TRYING_UNTIL = 500  # trying moves costs several times as much as making one
_LOOKS_ASIDE = 0.3  # the share of decisions at which the steps outside a turn are listed
# The chance at each of those that another seat makes an any-time move, the host a move, or a player leaves.
_BUTTS_IN, _SIGNALS, _LEAVES = 0.3, 0.15, 0.15
_PATIENCE = 300  # In two matches of three, the host ends no round before this many moves.


def seeking(game: Game) -> Sequence[Move]:
    moves = game.legal_moves()
    if len(moves) == 1:
        return moves
    best = greediest(program_of(game), state_of(game), moves)
    if values_of(best[0]) or game.ply >= _TRYING_UNTIL:
        return best
    # The appraisal shuns any move that might take cards, even one that sheds them. Trying a few tells which do.
    tried = islice((move for move in moves if values_of(move)), _MOVES_TRIED)
    return [move for move in tried if _sheds(game, move)] or best


def _sheds(game: Game, move: Move) -> bool:
    seat, after = state_of(game)[DECIDER], game.copy()
    try:
        after.play(move)
    except RulesError:
        return True  # so that it is played, and the fault is met
    owned = [zone for zone in program_of(game).flow.zones if zone.per_player and not zone.per_team]
    return sum(len(zone.cards(state_of(after), seat)) - len(zone.cards(state_of(game), seat)) for zone in owned) < 0


def _ends_round(game: Game, move: Move) -> bool:
    after = game.copy()
    try:
        after.play(move)
    except RulesError:
        return False  # so that it is played, and the fault is met
    return after.is_over and not stuck_state(after)


def aimless(game: Game) -> Sequence[Move]:
    return game.legal_moves()


def wandering(game: Game) -> Sequence[Move]:
    """Random play finds odd positions but may take very long, so progress takes over to reach the next round."""
    return game.legal_moves() if game.ply < _WANDERING_MOVES else seeking(game)


@define(eq=False)
class Playout:
    """A match as far as it was played. A fault with no `faulty_move` came in the deal after the last game.

    It stops with a fault too where it breaks the `claim`, though every move was made.
    """

    rules: Rules
    setup: Setup
    games: list[Game] = Factory(list)
    claim: Claim | None = None
    fault: Diagnostic | None = None
    faulty_move: Move | None = None
    offered: set[MoveRule] = Factory(set)  # the rules of the moves that were ever legal
    offered_aside: set[typed.CheckedMove | None] = Factory(set)  # the same, of steps outside a turn
    with_leaving: bool = False

    @property
    def moves(self) -> int:
        return sum(game.ply for game in self.games)

    @property
    def unfinished(self) -> bool:
        return self.fault is None and not self.games[-1].is_over

    def next_game(self) -> Game:
        self.games.append(self.games[-1].next_round() if self.games else Game(self.rules, self.setup))
        self._test(Arrival(state_of(self.games[-1])))
        return self.games[-1]

    def play(self, move: Move) -> None:
        game = self.games[-1]
        before, self.faulty_move = state_of(game), move
        game.play(move)
        self.faulty_move = None
        if self.claim:
            made, _ = steps_of(game, game.ply - 1)[0]  # `move` may be only the text of a step outside a turn.
            assert isinstance(made, Move)
            self._test(Arrival(state_of(game), before, made))

    def interruption(self, chance: Random, is_host_patient: bool) -> Move | None:
        """Now and then, a step that is no answer to the decision in hand."""
        game = self.games[-1]
        if chance.random() >= _LOOKS_ASIDE:
            return None
        steps = interruptions(program_of(game), state_of(game))
        self.offered_aside.update(rule_of(step).checked for step in steps)
        signals = [step for step in steps if rule_of(step).by == NONE]
        leavers = remaining(state_of(game)) if self.with_leaving else ()
        for share, some in (
            (_LEAVES, [leaving(program_of(game), seat) for seat in leavers]),
            (_SIGNALS, signals),
            (_BUTTS_IN, [step for step in steps if rule_of(step).by != NONE]),
        ):
            if some and chance.random() < share:
                step = picked(some, chance)
                must_wait = some is signals and is_host_patient and game.ply < _PATIENCE and _ends_round(game, step)
                return None if must_wait else step
        return None

    def _test(self, arrival: Arrival) -> None:
        if self.claim and self.claim.occasion in arrival.occasions and (breach := self.claim.breach(arrival)):
            raise RulesError(breach)


def play_out(
    rules: Rules,
    players: int,
    seed: int,
    policy: Policy,
    limit: int,
    rounds: int = 2,
    claim: Claim | None = None,
    with_leaving: bool = False,
) -> Playout:
    """Stops at a fault, a stuck position, or a round of `limit` moves."""
    playout = Playout(rules, Setup(players, str(seed), None, None), claim=claim, with_leaving=with_leaving)
    chance = Random(f"{players}:{seed}")
    is_interrupted = with_leaving or can_be_interrupted(program_of(rules))
    try:
        for _ in range(rounds):
            game = playout.next_game()
            while game.legal_moves() and game.ply < limit:
                playout.offered.update(map(rule_of, game.legal_moves()))
                if is_interrupted and (step := playout.interruption(chance, is_host_patient=seed % 3 != 2)):
                    playout.play(step)
                    continue
                playout.play(picked(policy(game), chance))
            if not game.is_over or game.match_over or stuck_state(game):
                break
    except RulesError as error:
        playout.fault = error.diagnostics[0]
    return playout


def series(rules: Rules, counts: Sequence[int], seed: int, moves: int, limit: int = LONG_ROUND) -> Iterator[Playout]:
    """Matches with each policy at each player count in turn, until about `moves` moves have been made."""
    for number in count():
        policy = wandering if number // len(counts) % 2 else seeking
        playout = play_out(rules, counts[number % len(counts)], seed + number, policy, limit)
        yield playout
        moves -= playout.moves + 10  # the deals count too, or matches with no moves would never stop
        if moves <= 0:
            return


def after_moves(game: Game, moves: Sequence[Move]) -> Game:
    """The same round, with only these made."""
    earlier = restarted(game)
    for move in moves:
        earlier.play(move)
    return earlier
