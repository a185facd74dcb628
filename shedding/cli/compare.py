"""`shedding compare`"""

from typing import Any

import click

from shedding import lab
from shedding.cli.measuring import lab_options, measure
from shedding.cli.options import NAME_OR_PATH, lab_game_options, loaded
from shedding.language.linking.library import Reference


@click.command()
@click.argument("first", metavar="GAME", type=NAME_OR_PATH)
@click.argument("second", metavar="GAME", type=NAME_OR_PATH)
@lab_options
@lab_game_options
def compare(
    first: Reference, second: Reference, use: tuple[Reference, ...], settings: dict[str, str], **flags: Any
) -> None:
    """Say how two rule sets differ, and what that does to play.

    --use and --set apply to the second game only.
    """
    sides = loaded(first, (), {}, flags["players"]), loaded(second, use, settings, flags["players"])
    measure(lab.compare, sides, **flags)
