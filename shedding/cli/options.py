"""The arguments that commands share."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from shedding.engine.rules import Rules, load, variants
from shedding.language.linking.library import Reference, all_bundled
from shedding.model.text import quoted, range_text

Command = TypeVar("Command", bound=Callable[..., Any])


class _NameOrPath(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "game"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Reference:
        text = str(value)
        is_path = text.lower() not in all_bundled() and (os.path.dirname(text) or os.path.isfile(text))
        return Path(text) if is_path else text


NAME_OR_PATH = _NameOrPath()


class _PlayerCounts(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """One count gives a number. Ranges and lists give a sorted tuple, however few they hold."""

    name = "counts"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int | tuple[int, ...]:
        with suppress(ValueError):
            return int(value)
        counts: set[int] = set()
        for part in str(value).split(","):
            ends = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:-\s*([0-9]{1,3})\s*)?", part)
            if not (ends and (some := range(int(ends[1]), int(ends[2] or ends[1]) + 1))):
                self.fail(f"{quoted(value)} is not a count, a range such as 2-6, or a list such as 2,4.", param, ctx)
            counts.update(some)
        return tuple(sorted(counts))


def _settings(_context: click.Context, _parameter: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    settings = {}
    for pair in pairs:
        name, _, value = map(str.strip, pair.partition("="))
        if not (name and value):
            raise click.BadParameter(f"{quoted(pair)} is not OPTION=VALUE.")
        settings[name.lower()] = value
    return settings


def _seed(_context: click.Context, _parameter: click.Parameter, seed: int | None) -> int | None:
    if seed is not None and abs(seed) >= 10**100:
        raise click.BadParameter("A seed has at most 100 digits.")
    return seed


def game_options(command: Command) -> Command:
    """Adds the parameters `players`, `seed`, `use` and `settings`."""
    players = "Seats at the table.  [default: the fewest allowed]"
    return _with_options(command, players, "Make the cards and bots repeatable.")


def reading_options(command: Command) -> Command:
    """For a command that deals nothing. It ignores --seed, so that a script can give every command the same flags."""
    ignored = "Has no effect, since this command deals no cards."
    return _with_options(command, "Fail unless the game allows this many players.", ignored, seeded=False)


def check_options(command: Command) -> Command:
    """The same parameters, whose defaults differ in a check."""
    players = "Check only this player count.  [default: every count]"
    return _with_options(command, players, "Choose the playouts.  [default: 0]")


def explain_options(command: Command) -> Command:
    players = "Look only at this player count.  [default: several]"
    return _with_options(command, players, "Choose the positions.  [default: 0]")


def lab_game_options(command: Command) -> Command:
    players = "Seats at the table: one count, or several as in 2-6 or 2,4.  [default: the fewest allowed]"
    return _with_options(command, players, "Make the cards and bots repeatable.", _PlayerCounts())


def _with_options(
    command: Command, players_help: str, seed_help: str, players_type: Any = int, seeded: bool = True
) -> Command:
    options = (
        click.option("--players", type=players_type, metavar="N", help=players_help),
        click.option("--seed", type=int, callback=_seed, metavar="N", help=seed_help, expose_value=seeded),
        click.option("--use", type=NAME_OR_PATH, multiple=True, metavar="RULE", help="Add a house rule. Repeats."),
        click.option(
            "--set",
            "settings",
            multiple=True,
            callback=_settings,
            metavar="OPTION=VALUE",
            help="Set an option. Repeats.",
        ),
        click.help_option("-h", "--help"),
    )
    for option in reversed(options):
        command = option(command)
    return command


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def loaded(
    game: Reference, use: Sequence[Reference], settings: Mapping[str, str], players: int | tuple[int, ...] | None
) -> Rules:
    """The rules that the arguments name, known to allow this many players."""
    if isinstance(game, str) and game.lower() in all_bundled() and game.lower() not in variants():
        raise click.UsageError(f"{quoted(game)} is not a game. `shedding list` names the games; --use adds a rule.")
    rules = load(game, use, settings)
    for count in (players,) if isinstance(players, int) else players or ():
        if count not in rules.players:
            message = f"{quoted(rules.name)} is for {range_text(rules.players)} players, not {quoted(count)}."
            raise click.BadParameter(message, param_hint="'--players'")
    return rules
