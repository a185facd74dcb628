"""`shedding check`"""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
from attrs import evolve

from shedding import validate
from shedding.cli import status
from shedding.cli.options import NAME_OR_PATH, check_options, json_option
from shedding.cli.progress import progress_bar
from shedding.cli.saving import check_replaceable, taken, write_file
from shedding.cli.terminal import Terminal
from shedding.language.linking.library import Reference
from shedding.model.diagnostics import Diagnostic, Severity
from shedding.model.text import counted, printable

_STYLES: dict[Severity, str] = {"error": "bold red", "warning": "yellow", "note": "dim"}


@click.command()
@click.argument("games", metavar="GAME...", type=NAME_OR_PATH, nargs=-1, required=True)
@json_option
@click.option("--static", is_flag=True, help="Only read the rules: no examples and no playouts.")
@click.option("--examples", is_flag=True, help="Read the rules and run the examples, with no playouts.")
@click.option("--mutate", is_flag=True, help="Name the lines that can be broken without an example noticing.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--prove", is_flag=True, help="Also search every deal and move of a shrunk game.")
@click.option(
    "--counterexample",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the round that shows a fault, for `shedding replay`.",
)
@check_options
def check(
    games: tuple[Reference, ...],
    as_json: bool,
    static: bool,
    examples: bool,
    mutate: bool,
    strict: bool,
    prove: bool,
    counterexample: Path | None,
    players: int | None,
    seed: int | None,
    use: tuple[Reference, ...],
    settings: dict[str, str],
) -> None:
    """Look for faults in games or house rules."""
    levels = {"static": static, "examples": examples, "mutate": mutate, "prove": prove}
    first, *others = [name for name, wanted in levels.items() if wanted] or [""]
    if others and (first, others) != ("examples", ["mutate"]):
        raise click.UsageError(
            f"--{first} plays {'nothing' if static else 'no rounds'}, so it cannot go with --{others[-1]}."
        )
    if counterexample:
        check_replaceable(counterexample, "counterexample", _is_disposable)
    terminal = Terminal()
    everything: list[Diagnostic] = []
    for game in games:
        with progress_bar(game) as progress:
            found = validate.check(
                game, use, settings, players=players, seed=seed or 0, progress=progress, **levels
            ).diagnostics
        everything += found
        if not as_json:
            _report(terminal, game, found, strict)
    outcome = _status(everything, strict)
    if as_json:
        data = {"ok": outcome == status.OK, "diagnostics": [each.to_dict() for each in everything]}
        click.echo(json.dumps(data, indent=2))
    if counterexample:
        click.echo(_write_counterexample(counterexample, everything), err=True)
    elif not as_json and any(each.counterexample and each.severity != "note" for each in everything):
        terminal.say("To step through a round, add `--counterexample FILE`, then run `shedding replay FILE`.", "dim")
    click.get_current_context().exit(outcome)


def _status(found: Sequence[Diagnostic], strict: bool) -> int:
    warned = strict and any(each.severity == "warning" for each in found)
    return max(status.of(found), status.FAULTY if warned else status.OK)


def _is_disposable(content: bytes) -> bool:
    """An earlier counterexample may be written over. A rule file or a saved match may not."""
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        return False
    return isinstance(data, dict) and isinstance(data.get("note"), str)


def _write_counterexample(path: Path, found: Sequence[Diagnostic]) -> str:
    for each in sorted(found, key=lambda each: list(_STYLES).index(each.severity)):
        if each.counterexample:
            if aside := write_file(path, each.counterexample.save.encode(), _is_disposable):
                raise taken(path, f"The round for {each.code} is in {aside}.")
            return printable(f"Wrote the round for {each.code}. Step through it with: shedding replay {path}")
    return printable(f"No finding has a counterexample, so {path} was not written.")


def _report(terminal: Terminal, game: Reference, found: Sequence[Diagnostic], strict: bool) -> None:
    for each in found:
        shown = evolve(each, source_line="", help="", related=()) if each.severity == "note" else each
        first, *rest = str(shown).split("\n")
        terminal.say(first, style=_STYLES[each.severity], wrap=False)
        for line in rest:
            terminal.say(line, wrap=False)
    counts, passed = Counter(each.severity for each in found), _status(found, strict) == status.OK
    summary = ["ok"] if passed else []
    summary += [counted(counts[severity], severity) for severity in _STYLES if counts[severity]]
    terminal.say(f"{game}: {', '.join(summary)}", style="green" if passed else "red", wrap=False)
