"""`shedding list`"""

import json
from typing import Any

import click
from attrs import asdict

from shedding.cli.options import json_option
from shedding.cli.terminal import Terminal
from shedding.engine.rules import Rules, house_rules, load, variants
from shedding.language.linking.declarations import bundled_title
from shedding.model.text import listing, range_text


@click.command("list")
@json_option
@click.help_option("-h", "--help")
def list_rules(as_json: bool) -> None:
    """List the bundled games and house rules."""
    games = {name: load(name) for name in variants()}
    rules = {name: bundled_title(name) for name in house_rules()}
    fitting = {name: house_rules(game) for name, game in games.items()}
    fits = {rule: [name for name in games if rule in fitting[name]] for rule in rules}
    if as_json:
        listed = {
            "games": [_game_data(name, game) | {"house_rules": fitting[name]} for name, game in games.items()],
            "house_rules": [{"name": name, "about": about, "games": fits[name]} for name, about in rules.items()],
        }
        click.echo(json.dumps(listed, indent=2))
        return
    terminal = Terminal()
    terminal.say("Games", style="bold")
    terminal.rows((f"  {name}", f"{range_text(game.players)} players. {game.about}") for name, game in games.items())
    for group in sorted({tuple(names) for names in fits.values()}):
        terminal.say()
        terminal.say(f"House rules for {listing(group, 'and', most=len(games))}", style="bold")
        terminal.rows((f"  {name}", about) for name, about in rules.items() if tuple(fits[name]) == group)
    terminal.say()
    terminal.say("Add a house rule with --use, as in: shedding play GAME --use RULE")


def _game_data(name: str, rules: Rules) -> dict[str, Any]:
    return {
        "name": name,
        "title": rules.name,
        "about": rules.about,
        "players": list(rules.players),
        "options": [asdict(option) for option in rules.options.values()],
    }
