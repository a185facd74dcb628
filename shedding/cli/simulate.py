"""`shedding simulate`"""

from typing import Any

import click

from shedding import lab
from shedding.cli.measuring import lab_options, measure
from shedding.cli.options import NAME_OR_PATH, lab_game_options, loaded
from shedding.language.linking.library import Reference


@click.command()
@click.argument("game", type=NAME_OR_PATH)
@lab_options
@lab_game_options
def simulate(game: Reference, use: tuple[Reference, ...], settings: dict[str, str], **flags: Any) -> None:
    """Measure a game over many rounds between bots."""
    measure(lab.simulate, (loaded(game, use, settings, flags["players"]),), **flags)
