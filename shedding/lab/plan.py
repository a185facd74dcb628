"""What to play. A game's number and the plan settle everything that happens in it."""

import secrets
from collections.abc import Iterable, Sequence

from attrs import frozen

from shedding.bots import Bot
from shedding.bots.appraisal import greediest
from shedding.engine.internals import program_of, seed_text, state_of
from shedding.engine.rules import Rules
from shedding.lab.entrants import GREEDY, Entrant, entered
from shedding.model.errors import SheddingError
from shedding.model.text import quoted

GAMES, MOVE_LIMIT, STRONG_BOT = 1_000, 1_000, "search:40"
_SKILL_MOVES, _LEAST_SKILL_GAMES, _PILOT_ROUNDS = 2_000, 10, 5


class BadPlan(SheddingError):
    """The call is wrong, rather than the rules."""


@frozen
class Plan:
    sides: tuple[Rules, ...]
    players: int
    seed: str
    games: int
    rounds: int
    bots: tuple[Entrant, ...]
    skill: int
    strong: Entrant
    move_limit: int

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(dict.fromkeys((*self.bots, self.strong)))

    def picks(self, number: int, wanted: int) -> int | None:
        """This game's place among `wanted` games spread evenly over the run, or None if it is not one of them."""
        wanted = min(wanted, self.games)
        return number * wanted // self.games if number * wanted % self.games < wanted else None


def planned(
    sides: tuple[Rules, ...],
    players: int | None,
    seed: int | str | None,
    games: int,
    rounds: int,
    bots: str | Bot | Sequence[str | Bot],
    skill: int | None,
    strong: str | Bot,
    move_limit: int,
) -> Plan:
    for name, count in (("games", games), ("rounds", rounds), ("move_limit", move_limit)):
        check_count(name, count)
    if skill is not None:
        check_count("skill", skill, 0)
        if skill > games:
            raise BadPlan(f"`skill` is at most the number of games, {games:,}, not {quoted(skill)}.")
    players = _players(sides, players)
    *lineup, stronger = _entrants(bots, strong)
    if not 1 <= len(lineup) <= players:
        raise BadPlan(f"Name from 1 to {players} bots for {players} players, not {len(lineup)}.")
    if skill is None:
        skill = min(_affordable_skill(rules, players, games, move_limit) for rules in sides)
    seed = seed_text(chosen_seed() if seed is None else seed)
    skill = skill if players > 1 else 0
    # A bot that plays no game need not be fit to send to workers.
    return Plan(sides, players, seed, games, rounds, tuple(lineup), skill, stronger if skill else GREEDY, move_limit)


def chosen_seed() -> int:
    return secrets.randbelow(10**9)


def check_count(name: str, count: int, least: int = 1) -> None:
    if type(count) is not int or count < least:
        raise BadPlan(f"`{name}` is a whole number from {least}, not {quoted(count)}.")


def _players(sides: Sequence[Rules], players: int | None) -> int:
    if players is None:
        players = max(rules.players[0] for rules in sides)
        if any(players not in rules.players for rules in sides):
            raise BadPlan(f"No number of players suits both {quoted(sides[0].name)} and {quoted(sides[1].name)}.")
    for rules in sides:
        rules.new_game(players, seed=0)  # Refuses a count that the rules, or the pack, do not allow.
    return players


def _entrants(bots: str | Bot | Sequence[str | Bot], strong: str | Bot) -> list[Entrant]:
    several = bots.split(",") if isinstance(bots, str) else bots
    try:
        return entered(
            [several, strong] if isinstance(several, Bot) or not isinstance(several, Iterable) else [*several, strong]
        )
    except SheddingError as error:
        raise BadPlan(str(error)) from None


def _affordable_skill(rules: Rules, players: int, games: int, move_limit: int) -> int:
    """A search is paid for at every move, so long rounds get fewer. Counting moves, not time, keeps runs repeatable."""
    moves = 0
    for seed in range(_PILOT_ROUNDS):
        game = rules.new_game(players, seed, min(move_limit, _SKILL_MOVES // _LEAST_SKILL_GAMES))
        try:
            while legal := game.legal_moves():
                best = greediest(program_of(game), state_of(game), legal)
                game.play(best[game.ply % len(best)])
        except SheddingError:
            pass  # The run itself reports the fault, with the game that it came in.
        moves += game.ply
    cost = max(1, moves) * (4 if program_of(rules).split_shape else 1)
    return min(games, max(_LEAST_SKILL_GAMES, min(games // 5, _SKILL_MOVES * _PILOT_ROUNDS // cost)))
