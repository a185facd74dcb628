"""What `simulate` and `compare` have measured, as text for the terminal."""

from collections.abc import Sequence

from rich.cells import cell_len

from shedding.cli.terminal import Terminal
from shedding.lab import wording
from shedding.lab.results import Comparison
from shedding.model.text import printable

_MOST_CHANGES_WITH_TEXT = 12


def print_outcomes(terminal: Terminal, outcomes: Sequence[wording.Outcome]) -> None:
    for number, outcome in enumerate(outcomes):
        if number:
            terminal.say()
        _print(terminal, outcome)
    if len(outcomes) > 1:
        _print_table(terminal, wording.overview(outcomes))


def _print(terminal: Terminal, outcome: wording.Outcome) -> None:
    terminal.say(wording.title(outcome), "bold")
    terminal.say(wording.setting(outcome))
    if isinstance(outcome, Comparison):
        _print_changes(terminal, outcome)
    for table in wording.tables(outcome):
        _print_table(terminal, table)
    if isinstance(outcome, Comparison):
        terminal.heading("What that does to play")
        sentence, effects = wording.verdict(outcome)
        terminal.say(sentence)
        for effect in effects:
            terminal.say(f"* {effect}")
    for note in outcome.notes:
        terminal.say()
        terminal.say(note, "yellow")


def _print_changes(terminal: Terminal, comparison: Comparison) -> None:
    terminal.heading("How the second rules differ")
    if not comparison.rule_changes:
        terminal.say(wording.SAME_RULES)
    for change in comparison.rule_changes:
        terminal.say(change.text)
        if len(comparison.rule_changes) <= _MOST_CHANGES_WITH_TEXT:
            for line in wording.changed_lines(change):
                terminal.say(f"  {line}", {"+": "green", "-": "red"}.get(line[0], "dim"), wrap=False)


def _print_table(terminal: Terminal, table: wording.Grid) -> None:
    terminal.heading(table.title)
    terminal.say(table.caption, "dim")
    rows = [wording.Row(table.heads), *table.rows] if "Estimate" not in table.heads else table.rows
    lines = [[printable(cell) for cell in row.cells] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for row, (label, *cells) in zip(rows, lines, strict=True):
        numbers = "  ".join(cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        line = f"{label}{' ' * (widths[0] - cell_len(label))}  {numbers}"
        terminal.say(line.rstrip(), "bold" if row.marked else "", wrap=False)
