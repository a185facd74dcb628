"""Monte Carlo search over sampled deals, for any rule set."""

import math

from shedding.bots.appraisal import Appraiser, appraiser
from shedding.bots.simple import SeededBot
from shedding.engine.internals import listed, move_limit_of, program_of, rule_of, sampled_state, state_of, values_of
from shedding.engine.view import View
from shedding.model.errors import SheddingError
from shedding.model.moves import Move
from shedding.model.results import Result
from shedding.model.text import listing, quoted
from shedding.runtime.program import Program
from shedding.runtime.state import ASKS, PLAYING, RESULT, State

LEVELS = {"easy": 12, "normal": 600, "hard": 2400}
_MOST_CANDIDATES = 12
_LONGEST_ROLLOUT = 150
# A rollout is charged for each move, and for each legal move that was listed. One that costs more than its share
# counts as several iterations, so that a budget means about the same wait in every game.
_COST_OF_A_MOVE, _COST_OF_AN_ASK, _COST_OF_AN_ITERATION = 5, 8, 200
_WEIGHT_OF_DUTIES = 10
# The greedy move is kept unless another beats it by this many standard errors.
_DOUBT = 0.5
# Once a round has had this many moves for each player, every further move takes a hundredth off what can be won.
_PATIENCE, _KEPT_A_MOVE = 30, 0.99


class SearchBot(SeededBot):
    """Tries its moves on the same sampled deals, finishes each greedily, and drops the worse half until one is left."""

    def __init__(self, seed: int | str | None = None, level: str = "normal", iterations: int | None = None) -> None:
        super().__init__(seed)
        if level not in LEVELS:
            raise SheddingError(f"There is no level {quoted(level)}. Choose {listing(LEVELS)}.")
        if iterations is not None and (type(iterations) is not int or iterations < 1):
            raise SheddingError(f"`iterations` is a number from 1, not {quoted(iterations)}.")
        self._iterations = iterations or LEVELS[level]
        self._careless = level == "easy" and iterations is None
        self._name = "search" if level == "normal" and iterations is None else f"search:{iterations or level}"

    def _pick(self, view: View) -> Move:
        judge = appraiser(program_of(view))
        favourite, *others = candidates = self._candidates(view, judge)
        if not others:
            return favourite
        payoffs: dict[int, list[float]] = {index: [] for index in range(len(candidates))}
        alive, budget = list(payoffs), self._iterations * _COST_OF_AN_ITERATION
        for stages_left in range(math.ceil(math.log2(len(candidates))), 0, -1):
            stop = budget - budget // stages_left
            while budget > stop:
                budget -= self._try_all(view, judge, candidates, {index: payoffs[index] for index in {0, *alive}})
            alive.sort(key=lambda index: -sum(payoffs[index]))
            del alive[(len(alive) + 1) // 2 :]
        return candidates[alive[0]] if self._careless or _clearly_better(payoffs[alive[0]], payoffs[0]) else favourite

    def _candidates(self, view: View, judge: Appraiser) -> list[Move]:
        """The greediest move first. If there are too many, the best few of each name."""
        moves = view.legal_moves
        values = judge.values(state_of(view), moves)
        order = sorted(self._random.sample(range(len(moves)), len(moves)), key=lambda index: -values[index])
        counts: dict[object, int] = {}
        depth = {}
        for index in order:
            rule = rule_of(moves[index])
            depth[index] = counts.get(rule, 0)
            counts[rule] = depth[index] + 1
        return [moves[index] for index in sorted(order, key=depth.__getitem__)[:_MOST_CANDIDATES]]

    def _try_all(self, view: View, judge: Appraiser, moves: list[Move], payoffs: dict[int, list[float]]) -> int:
        """Play each move out on one deal, with the same luck. Returns the cost."""
        assert view.seat is not None
        program, dealt = program_of(view), sampled_state(view, self._random)
        weight = _weight(program)
        luck, cost = self._random.getrandbits(32), 0
        limit = move_limit_of(view)
        most = _LONGEST_ROLLOUT if limit is None else min(_LONGEST_ROLLOUT, limit - view.ply)
        patience = max(0, _PATIENCE * view.players - view.ply)
        for index in sorted(payoffs):
            state = dealt.copy()
            spent, length = _play_out(program, judge, state, moves[index], most, luck)
            cost += max(_COST_OF_AN_ITERATION, spent * weight)
            # A round that is cut short has not been won soon, however near the limit was.
            delay = (_LONGEST_ROLLOUT if state[RESULT].truncated else length) - patience
            payoffs[index].append(_outcome(program, state, view.seat, max(0, delay)))
        return cost


def _weight(program: Program) -> int:
    """Moves cost more where a turn is looked through, a hand is split, or shapes are many, in order or varying."""
    if program.game.duties:
        return _WEIGHT_OF_DUTIES
    shapes = [choice.shape for rule in program.turn.rules for choice in rule.choices if choice.shape]
    most = max((len(shape.leaves) for shape in shapes), default=1)
    is_dear = any(shape.has_order or program.wilds for shape in shapes) or (most > 4 and not program.any_suits)
    return 6 if program.split_shape or is_dear else 3 if most > 1 else 1


def _outcome(program: Program, state: State, seat: int, delay: int) -> float:
    """A delay brings a payoff nearer to that of last place. So a win is best soon, and a loss is not worth putting off.

    Duties leave time for few rollouts, and a lead in points tells more in each than a place does.
    """
    result: Result = state[RESULT]
    if not (program.game.duties and program.game.places_by_score):
        return (result.payoffs[seat] + 1) * _KEPT_A_MOVE**delay - 1
    scores = [result.scores[each] for each in state[PLAYING]]
    lead = result.scores[seat] - sum(scores) / len(scores)
    return -lead if program.game.lowest_wins else lead


def _play_out(program: Program, judge: Appraiser, state: State, move: Move, most: int, luck: int) -> tuple[int, int]:
    """Returns the cost, and the number of moves."""
    cost = left = 0
    for left in range(most, 0, -1):
        moves = rule_of(move).play(state, values_of(move))
        if not moves or left == 1:
            moves = listed(program, state, left == 1)
            if not moves:
                break
        cost += _COST_OF_A_MOVE + len(moves) + (_COST_OF_AN_ASK if state[ASKS] else 0)
        best = judge.best(state, moves) if len(moves) > 1 else moves
        luck = (luck * 1103515245 + 12345) & 0x7FFFFFFF  # Seeding a real generator would cost more than a rollout.
        move = best[(luck >> 8) % len(best)]
    return cost, most - left + 1


def _clearly_better(these: list[float], those: list[float]) -> bool:
    gains = [mine - theirs for mine, theirs in zip(these, those, strict=False)]
    return sum(gains) > _DOUBT * math.sqrt(sum(gain * gain for gain in gains))
