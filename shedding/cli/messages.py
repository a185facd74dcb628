"""`shedding messages`"""

import click

from shedding.cli.options import NAME_OR_PATH, loaded, reading_options
from shedding.language.linking.library import Reference
from shedding.present.messages import template


@click.command()
@click.argument("game", type=NAME_OR_PATH)
@reading_options
def messages(game: Reference, players: int | None, use: tuple[Reference, ...], settings: dict[str, str]) -> None:
    """Print a gettext template of every sentence that a game can show."""
    click.echo(template(loaded(game, use, settings, players)).encode(errors="replace"), nl=False)
