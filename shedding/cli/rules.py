"""`shedding rules`"""

import click

from shedding.cli.options import NAME_OR_PATH, loaded, reading_options
from shedding.cli.terminal import Terminal
from shedding.language.linking.library import Reference


@click.command()
@click.argument("game", type=NAME_OR_PATH)
@reading_options
def rules(game: Reference, players: int | None, use: tuple[Reference, ...], settings: dict[str, str]) -> None:
    """Tell how to play a game, with these options and house rules.

    It is laid out for a screen, and is Markdown when sent to a file or a pipe.
    """
    Terminal().markdown(loaded(game, use, settings, players).rulebook())
