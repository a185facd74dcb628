"""`shedding play`"""

import hashlib

import click

from shedding import bots
from shedding.cli.match import Match
from shedding.cli.options import NAME_OR_PATH, game_options, loaded
from shedding.cli.terminal import Terminal
from shedding.language.library import Reference
from shedding.model.text import quoted


@click.command()
@click.argument("game", type=NAME_OR_PATH)
@click.option(
    "--humans", type=click.IntRange(min=0), default=1, metavar="N", help="People at this keyboard; 0 to watch."
)
@click.option("--bot", type=click.Choice(sorted(bots.BOTS)), default="greedy", show_default=True, help="The others.")
@click.option("--rounds", type=click.IntRange(min=1), metavar="N", help="Play this many rounds, without asking.")
@game_options
def play(
    game: Reference,
    humans: int,
    bot: str,
    rounds: int | None,
    players: int | None,
    seed: int | None,
    use: tuple[Reference, ...],
    settings: dict[str, str],
) -> None:
    """Play a game against the machine.

    GAME is a bundled name or a rule file. Type `help` during play.
    """
    rules = loaded(game, use, settings, players)
    most = players or rules.players[-1]
    if humans > most:
        raise click.BadParameter(f"There are only {most} seats, not {quoted(humans)}.", param_hint="'--humans'")
    players = players or max(humans, rules.players[0])
    machines = {seat: bots.bot(bot, _bot_seed(seed, seat)) for seat in range(humans, players)}
    Match(Terminal(), rules.new_game(players, seed), machines).run(rounds or (None if humans else 1))


def _bot_seed(seed: int | None, seat: int) -> str | None:
    """A bot that held the game's own seed could work out the deal."""
    return None if seed is None else hashlib.sha256(f"seat {seat} of {seed}".encode()).hexdigest()
