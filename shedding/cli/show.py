"""`shedding show`"""

import sys

import click

from shedding.cli.options import NAME_OR_PATH, game_options, loaded
from shedding.language.library import Reference
from shedding.model.text import printable


@click.command()
@click.argument("game", type=NAME_OR_PATH)
@game_options
def show(
    game: Reference, players: int | None, seed: int | None, use: tuple[Reference, ...], settings: dict[str, str]
) -> None:
    """Print a game's rules as one file.

    Every `extends`, `use` and `set` is applied, and a comment gives each part's origin.
    """
    text = loaded(game, use, settings, players)._linked.text()
    if sys.stdout and sys.stdout.isatty():
        click.echo("\n".join(map(printable, text.split("\n"))), nl=False)
    else:
        click.echo(text.encode(errors="replace"), nl=False)  # A rule file is UTF-8, whatever the locale.
