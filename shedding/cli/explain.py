"""`shedding explain`"""

import json

import click
from rich.text import Text

from shedding.cli.options import NAME_OR_PATH, explain_options, json_option
from shedding.cli.progress import progress_bar
from shedding.cli.terminal import Terminal
from shedding.engine.loading import Recipe
from shedding.language.linking.library import Library, Reference
from shedding.model.text import printable
from shedding.validate.explain import explain_recipe


@click.command()
@click.argument("game", metavar="GAME_OR_RULE", type=NAME_OR_PATH)
@json_option
@explain_options
def explain(
    game: Reference,
    as_json: bool,
    players: int | None,
    seed: int | None,
    use: tuple[Reference, ...],
    settings: dict[str, str],
) -> None:
    """Show the situations in which a house rule changes play.

    Name the rule alone, or a game with --use. Of several rules, the last is explained.
    """
    library = Library(files=True)
    recipe = Recipe(library, library.open(game).key).changed(use, settings)
    with progress_bar(game) as progress:
        found = explain_recipe(recipe, players, seed or 0, progress)
    if as_json:
        click.echo(json.dumps(found.to_dict(), indent=2))
        return
    terminal = Terminal()
    terminal.say(f"{found.rule}: {found.summary}", style="bold")
    for number, each in enumerate(found.situations, 1):
        terminal.say()
        title, style = (f"Near miss: {each.title}", "yellow") if each.near_miss else (each.title, "bold")
        terminal.rows([(f"{number}.", Text(printable(title), style)), ("", each.story)])
    for note in found.notes:
        terminal.say()
        terminal.say(note)
    if found.situations:
        terminal.heading("As examples, to paste into the rule's file")
    for each in found.situations:
        terminal.say()
        for line in each.example.split("\n"):
            terminal.say(line, wrap=False)
