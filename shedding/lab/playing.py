"""Playing one game of a plan, and counting what happens in it."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from shedding.bots import Bot
from shedding.bots.appraisal import greediest
from shedding.engine.game import Game
from shedding.engine.internals import linked_of, program_of, rule_of, state_of
from shedding.engine.rules import Rules
from shedding.engine.view import View
from shedding.lab.entrants import GREEDY, RANDOM, Entrant
from shedding.lab.plan import Plan
from shedding.language.linking.library import scope_of
from shedding.model.errors import IllegalMove, RulesError, SheddingError
from shedding.model.moves import Move
from shedding.model.text import quoted
from shedding.runtime.state import ASKS, PLAYING
from shedding.validate.altering import only_gathers, without
from shedding.validate.playouts.influence import first_difference

Key = tuple[str, str]
Counts = dict[Key, float]
Player = Callable[[Game], Move]
Checkpoint = Callable[[], None]  # raises if the run has been given up

ROUNDS, MOVES, CHOICES, FORCED = (("total", name) for name in ("rounds", "moves", "choices", "forced"))
REPLAYS, DUELS = ("total", "replays"), ("total", "duels")
_REPLAYED_GAMES = 200


class Tally(NamedTuple):
    counts: Counts
    lengths: tuple[int, ...]


class _BotFault(SheddingError):
    """A caller's own bot went wrong."""


def tallies(plan: Plan, number: int, checkpoint: Checkpoint) -> tuple[Tally, ...]:
    """The game with this number under each of the plan's rule sets."""
    seed = hashlib.sha256(f"{plan.seed}:{number}".encode()).hexdigest()[:32]
    where = f"This was in game {number + 1:,} with seed {plan.seed}."
    try:
        return tuple(_tally(plan, rules, number, seed, checkpoint) for rules in plan.sides)
    except RulesError as error:
        first, *rest = error.diagnostics
        help = f"{first.help} {where} `shedding check` looks for a round to replay."
        raise RulesError(evolve(first, help=help.strip()), *rest) from None
    except _BotFault as fault:
        raise SheddingError(f"{fault} {where}") from fault.__cause__


def duels(plan: Plan) -> dict[str, tuple[Entrant, Entrant]]:
    pairs = ((GREEDY, RANDOM), (plan.strong, GREEDY))
    return {f"{strong.label} against {weak.label}": (strong, weak) for strong, weak in pairs}


@lru_cache(maxsize=4)
def house_rules(rules: Rules) -> dict[str, Rules | None]:
    """The game without each house rule, or None where it is needed. Files that only gather others are left out."""
    return {scope_of(file): without(rules, file) for file in linked_of(rules).house_rules if not only_gathers(file)}


def _tally(plan: Plan, rules: Rules, number: int, seed: str, checkpoint: Checkpoint) -> Tally:
    counts: Counts = defaultdict(float)
    # The bots move round a seat each game, so that no seat is favoured by who sits in it.
    lineup = [plan.bots[(seat + number) % plan.players % len(plan.bots)] for seat in range(plan.players)]
    players = _seated(lineup, seed, checkpoint)
    rounds = [rules.new_game(plan.players, seed, plan.move_limit)]
    _count_round(rounds[0], players, lineup, counts)
    while len(rounds) < plan.rounds and not rounds[-1].match_over:
        checkpoint()
        rounds.append(rounds[-1].next_round())
        _count_round(rounds[-1], players, lineup, counts)
    if plan.picks(number, _REPLAYED_GAMES) is not None:
        counts[REPLAYS] = 1
        for name, other in house_rules(rules).items():
            counts["house_rules", name] = 1 if other is not None and first_difference(rounds, other) else 0
    if (place := plan.picks(number, plan.skill)) is not None:
        counts[DUELS] = 1
        for label, (strong, weak) in duels(plan).items():
            seat = place % plan.players
            game = rules.new_game(plan.players, seed, plan.move_limit)
            team = next(each for each in game.teams if seat in each)
            players = _seated([strong if each in team else weak for each in range(plan.players)], seed, checkpoint)
            while (mover := game.to_move) is not None:
                game.play(players[mover](game))
            counts["skill", label] = _share_beaten(game, seat)
    return Tally(dict(counts), tuple(game.ply for game in rounds))


def _share_beaten(game: Game, seat: int) -> float:
    """Of the seat's opponents. A tie counts as half."""
    assert game.result is not None
    places, team = game.result.places, next(each for each in game.teams if seat in each)
    if len(team) in (1, game.players):
        return (game.result.payoffs[seat] + 1) / 2
    others = [place for each, place in enumerate(places) if each not in team]
    return sum((place > places[seat]) + (place == places[seat]) / 2 for place in others) / len(others)


def _count_round(game: Game, players: Sequence[Player], lineup: Sequence[Entrant], counts: Counts) -> None:
    starter, made = None, set[str]()
    while (seat := game.to_move) is not None:
        if starter is None and not state_of(game)[ASKS]:
            starter = seat
        choices, move = len(game.legal_moves()), players[seat](game)
        counts[CHOICES] += choices
        counts[FORCED] += 1 if choices == 1 else 0
        name = rule_of(move).name
        counts["moves", name] += 1
        made.add(name)
        game.play(move)
    assert game.result is not None
    counts[ROUNDS] += 1
    counts[MOVES] += game.ply
    counts["endings", game.result.reason] += 1
    # Later rounds are apart, since the last round's result often says who starts them, and with what cards.
    section = "starter" if game.round == 1 else "later_starter"
    counts["started", section] += 0 if starter is None else 1
    for name in made:
        counts["rounds_with", name] += 1
    for seat in state_of(game)[PLAYING]:
        counts["seated", lineup[seat].label] += 1
    for seat in game.result.winners:
        counts["seats", str(seat)] += 1
        counts["bots", lineup[seat].label] += 1
        if starter is not None:
            counts[section, str((seat - starter) % game.players)] += 1


def _seated(lineup: Sequence[Entrant], seed: str, checkpoint: Checkpoint) -> list[Player]:
    return [_player(each, f"{seed}:{seat}", checkpoint) for seat, each in enumerate(lineup)]


def _player(entrant: Entrant, seed: str, checkpoint: Checkpoint) -> Player:
    """The simple bots skip building a view, which would cost several times as much as their move."""
    if entrant in (RANDOM, GREEDY):
        pick = random.Random(seed).choice
        if entrant == RANDOM:
            return lambda game: pick(game.legal_moves())
        return lambda game: pick(greediest(program_of(game), state_of(game), game.legal_moves()))
    thinker = entrant.fresh(seed)

    def think(game: Game) -> Move:
        checkpoint()
        if not isinstance(entrant.bot, str):  # It is asked even for a forced move, since it may be keeping track.
            return _checked_choice(thinker, entrant.label, game.view(game.to_move))
        moves = game.legal_moves()
        return moves[0] if len(moves) == 1 else thinker.choose(game.view(game.to_move))

    return think


def _checked_choice(thinker: Bot, label: str, view: View) -> Move:
    try:
        choice = thinker.choose(view)
    except RulesError:
        raise
    except Exception as error:
        raise _BotFault(f"The bot {quoted(label)} failed with {type(error).__name__}: {quoted(error)}.") from error
    if not isinstance(choice, Move | str):
        raise _BotFault(f"The bot {quoted(label)} returned {quoted(choice)}, which is not a move.")
    try:
        return view.parse_move(str(choice))
    except IllegalMove as error:
        raise _BotFault(f"The bot {quoted(label)} chose {quoted(choice)}, which is refused: {error}") from None
