"""`shedding list`"""

import json
from typing import Any

import click
from attrs import asdict

from shedding.cli.options import json_option, player_counts
from shedding.cli.terminal import Terminal
from shedding.engine.rules import Rules, house_rules, load, variants
from shedding.language.library import Library
from shedding.language.linker import split_header


@click.command("list")
@json_option
@click.help_option("-h", "--help")
def list_rules(as_json: bool) -> None:
    """List the bundled games and house rules."""
    games = {name: load(name) for name in variants()}
    rules = {name: split_header(Library(files=False).open(name))[0].title for name in house_rules()}
    if as_json:
        listed = {
            "games": [_game_data(name, game) for name, game in games.items()],
            "house_rules": [{"name": name, "about": about} for name, about in rules.items()],
        }
        click.echo(json.dumps(listed, indent=2))
        return
    terminal = Terminal()
    terminal.say("Games", style="bold")
    terminal.rows((f"  {name}", f"{player_counts(game)} players. {game.about}") for name, game in games.items())
    if rules:
        terminal.say()
        terminal.say("House rules (add one with --use)", style="bold")
        terminal.rows((f"  {name}", about) for name, about in rules.items())


def _game_data(name: str, rules: Rules) -> dict[str, Any]:
    return {
        "name": name,
        "title": rules.name,
        "about": rules.about,
        "players": list(rules.players),
        "options": [asdict(option) for option in rules.options.values()],
    }
