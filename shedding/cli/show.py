"""`shedding show`"""

import os
import sys

import click

from shedding.cli.options import NAME_OR_PATH, loaded, reading_options
from shedding.engine.internals import flat_text
from shedding.language.linking.library import Reference
from shedding.model.text import printable


@click.command()
@click.argument("game", type=NAME_OR_PATH)
@reading_options
def show(game: Reference, players: int | None, use: tuple[Reference, ...], settings: dict[str, str]) -> None:
    """Print a game's rules as one file.

    Every `extends`, `use` and `set` is applied, and a comment gives each part's origin.
    """
    text = flat_text(loaded(game, use, settings, players))
    if sys.stdout and sys.stdout.isatty():
        text = "\n".join(map(printable, text.split("\n")))
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        click.echo(text if plain else _coloured(text), nl=False)
    else:
        click.echo(text.encode(errors="replace"), nl=False)  # A rule file is UTF-8, whatever the locale.


def _coloured(text: str) -> str:
    # Imported here so that the other commands start without the lexer.
    from pygments import highlight
    from pygments.formatters import TerminalFormatter

    from shedding.highlighting import ShedLexer

    return highlight(text, ShedLexer(stripnl=False), TerminalFormatter())
