"""`shedding play`"""

import hashlib
import json
import secrets
from pathlib import Path

import click

from shedding import Game, Table, bots, restore
from shedding.bots.search import LEVELS
from shedding.cli.match import Match
from shedding.cli.options import NAME_OR_PATH, game_options, loaded
from shedding.cli.saving import SAVE_TO_READ, SaveFile, check_unused, max_steps_option, read_save
from shedding.cli.terminal import Terminal
from shedding.language.linking.library import Reference
from shedding.model.text import quoted


@click.command()
@click.argument("game", type=NAME_OR_PATH, required=False)
@click.option(
    "--humans", type=click.IntRange(min=0), default=1, metavar="N", help="People at this keyboard; 0 to watch."
)
@click.option(
    "--bot", type=click.Choice(sorted(bots.BOTS)), help="The others.  [default: search; greedy with --humans 0]"
)
@click.option("--level", type=click.Choice(list(LEVELS)), help="How well the search bot plays.  [default: normal]")
@click.option("--name", "names", multiple=True, metavar="NAME", help="A player's name, from seat 0 on. Repeats.")
@click.option(
    "--skip-declines/--ask-declines",
    default=None,
    help="Whether to decline for a person who can do nothing else.  [default: skip for a lone person]",
)
@click.option("--rounds", type=click.IntRange(min=1), metavar="N", help="Play this many rounds, without asking.")
@click.option(
    "--save", type=click.Path(path_type=Path), metavar="FILE", help="Keep the match in FILE after every move."
)
@click.option("--resume", type=SAVE_TO_READ, metavar="FILE", help="Go on with a saved match, and keep saving it.")
@max_steps_option
@game_options
def play(
    game: Reference | None,
    humans: int,
    bot: str | None,
    level: str | None,
    names: tuple[str, ...],
    skip_declines: bool | None,
    rounds: int | None,
    save: Path | None,
    resume: Path | None,
    max_steps: int,
    players: int | None,
    seed: int | None,
    use: tuple[Reference, ...],
    settings: dict[str, str],
) -> None:
    """Play a game against the machine.

    GAME is a bundled name or a rule file. Type `help` during play.
    """
    opponent = _opponent(bot, level, humans)
    file = None
    if save and not (resume and save.resolve() == resume.resolve()):
        check_unused(save)
        file = SaveFile(save)
    if resume:
        stored = read_save(resume)
        file = file or SaveFile(resume, stored)
        current = restore(stored, max_steps)
        _check_same_game(current, game, players, bool(use or settings))
        _check_humans(humans, current.players)
    elif game is None:
        raise click.UsageError("Name a game, or a save with --resume. `shedding list` names the games.")
    else:
        rules = loaded(game, use, settings, players)
        _check_humans(humans, players or rules.players[-1])
        current = rules.new_game(players or max(humans, rules.players[0]), seed)
    seats = range(humans, current.players)
    machines = {seat: bots.bot(opponent, _bot_seed(seed, f"seat {seat}"), level=level) for seat in seats}
    table = Table(current, machines, _checked_names(names, current.players), skip_declines=skip_declines)
    keep = (lambda played: file.keep(played.save())) if file else (lambda _: None)
    Match(Terminal(), table, keep).run(rounds or (None if humans else 1))


def _opponent(bot: str | None, level: str | None, humans: int) -> str:
    if level and bot not in (None, "search"):
        raise click.BadParameter(f"Only `search` has levels, not {quoted(bot)}.", param_hint="'--level'")
    # Some rounds have hundreds of moves, which is too long to watch if each is searched for.
    return bot or ("search" if humans or level else "greedy")


def _check_same_game(game: Game, named: Reference | None, players: int | None, changes_rules: bool) -> None:
    other_game = named is not None and Path(named).stem.lower() != Path(json.loads(game.save())["game"]).stem.lower()
    if other_game or changes_rules or players not in (None, game.players):
        message = (
            f"The save is of {quoted(game.rules.name)} for {game.players} players, and its rules cannot be changed."
        )
        raise click.BadParameter(message, param_hint="'--resume'")


def _check_humans(humans: int, seats: int) -> None:
    if humans > seats:
        raise click.BadParameter(f"There are only {seats} seats, not {quoted(humans)}.", param_hint="'--humans'")


def _checked_names(names: tuple[str, ...], seats: int) -> tuple[str, ...]:
    if len(names) > seats:
        raise click.BadParameter(f"There are {len(names)} names for {seats} seats.", param_hint="'--name'")
    return names


def _bot_seed(seed: int | None, role: str) -> str:
    """A bot that held the game's own seed could work out the deal."""
    return secrets.token_hex() if seed is None else hashlib.sha256(f"{role} of {seed}".encode()).hexdigest()
