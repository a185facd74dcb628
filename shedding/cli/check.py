"""`shedding check`"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence

import click
from attrs import evolve

from shedding import validate
from shedding.cli import status
from shedding.cli.options import NAME_OR_PATH, game_options, json_option
from shedding.cli.terminal import Terminal
from shedding.cli.wording import counted
from shedding.engine.rules import load
from shedding.language.library import Reference
from shedding.model.diagnostics import Diagnostic
from shedding.model.errors import RulesError

_STYLES = {"error": "bold red", "warning": "yellow", "note": "dim"}


@click.command()
@click.argument("games", metavar="GAME...", type=NAME_OR_PATH, nargs=-1, required=True)
@json_option
@game_options
def check(
    games: tuple[Reference, ...],
    as_json: bool,
    players: int | None,
    seed: int | None,
    use: tuple[Reference, ...],
    settings: dict[str, str],
) -> None:
    """Look for faults in games or house rules.

    With --players or --seed, that deal is tried too.
    """
    terminal = Terminal()
    everything: list[Diagnostic] = []
    for game in games:
        found = validate.check(game, use, settings).diagnostics
        if status.of(found) == status.OK and (players, seed) != (None, None):
            found += _deal_faults(game, use, settings, players, seed)
        everything += found
        if not as_json:
            _report(terminal, game, found)
    outcome = status.of(everything)
    if as_json:
        data = {"ok": outcome == status.OK, "diagnostics": [each.to_dict() for each in everything]}
        click.echo(json.dumps(data, indent=2))
    click.get_current_context().exit(outcome)


def _deal_faults(
    game: Reference, use: Sequence[Reference], settings: Mapping[str, str], players: int | None, seed: int | None
) -> tuple[Diagnostic, ...]:
    try:
        load(game, use, settings).new_game(players, seed or 0)
    except RulesError as error:
        # A house rule has no deal of its own.
        return tuple(each for each in error.diagnostics if each.code != "not-a-game")
    return ()


def _report(terminal: Terminal, game: Reference, found: Sequence[Diagnostic]) -> None:
    for each in found:
        shown = evolve(each, source_line="", help="", related=()) if each.severity == "note" else each
        first, *rest = str(shown).split("\n")
        terminal.say(first, style=_STYLES[each.severity], wrap=False)
        for line in rest:
            terminal.say(line, wrap=False)
    counts = Counter(each.severity for each in found)
    summary = ["ok"] * (not counts["error"]) + [counted(count, severity) for severity, count in sorted(counts.items())]
    terminal.say(f"{game}: {', '.join(summary)}", style="red" if counts["error"] else "green", wrap=False)
