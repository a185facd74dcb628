"""Results as words and table cells, for the terminal and the page alike."""

import difflib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shedding.lab.differences import RuleChange
from shedding.lab.estimates import Estimate
from shedding.lab.figures import SECTIONS, Unit
from shedding.lab.outcomes import Compared, Effect, Figure, Simulated

Outcome = Simulated | Compared
SAME_RULES = "The rules are the same."
_MOST_DIGITS = 7
_OVERVIEW = {
    "Starter wins": ("starter", "starter"),
    "Moves in a round": ("length", "mean"),
    "Forced moves": ("decisions", "forced moves"),
}


class Row(NamedTuple):
    cells: tuple[str, ...]
    marked: bool = False


class Grid(NamedTuple):
    section: str
    title: str
    caption: str
    heads: tuple[str, ...]
    rows: list[Row]


def title(outcome: Outcome) -> str:
    return outcome.game if isinstance(outcome, Simulated) else f"{outcome.first}, against {outcome.second}"


def setting(outcome: Outcome) -> str:
    noun = "game" if outcome.games == 1 else "games"
    games = f"{outcome.games:,} paired {noun}" if isinstance(outcome, Compared) else f"{outcome.games:,} {noun}"
    length = "one round" if outcome.rounds == 1 else f"up to {outcome.rounds:,} rounds"
    return (
        f"{games} of {length}, {outcome.players} players, bots {', '.join(outcome.bots)}, seed {outcome.seed}. "
        "Brackets hold 95% confidence intervals."
    )


def tables(outcome: Outcome) -> Iterator[Grid]:
    heads = ("", "Estimate", "") if isinstance(outcome, Simulated) else ("", "First", "Second", "Difference", "")
    for section, figures in outcome.figures.items():
        heading, caption = SECTIONS[section]
        if section == "skill":
            caption += f" Rounds for each: {outcome.skill_games:,}."
        yield Grid(section, heading, caption, heads, [_row(label, each) for label, each in figures.items()])


def overview(outcomes: Sequence[Outcome]) -> Grid:
    """A row for each of several player counts."""
    rows = []
    for outcome in outcomes:
        figures = [outcome.figures.get(section, {}).get(label) for section, label in _OVERVIEW.values()]
        rows.append(Row((f"{outcome.players} players", *map(_overview_cell, figures))))
    caption = "Each count has its own games." if isinstance(outcomes[0], Simulated) else "Second rules less first."
    return Grid("", "By number of players", caption, ("", *_OVERVIEW), rows)


def _overview_cell(each: Figure | Effect | None) -> str:
    if isinstance(each, Effect):
        return _cell(each.difference, each.unit, "+")
    return _cell(each, each.unit) if each else "-"


def verdict(comparison: Compared) -> tuple[str, list[str]]:
    """A sentence, and a line for each difference that is beyond noise."""
    effects = [(section, *each) for section, found in comparison.figures.items() for each in found.items()]
    lines = [
        f"{SECTIONS[section][0]}, {label}: {_number(each.first.value, each.unit)} "
        f"becomes {_number(each.second.value, each.unit)}"
        for section, label, each in effects
        if each.beyond_noise and each.first and each.second and section != "lengths"
    ]
    if bands := sum(each.beyond_noise for each in comparison.figures["lengths"].values()):
        lines.append(f"{SECTIONS['lengths'][0]}: {bands} of {len(comparison.figures['lengths'])} bands")
    compared = len([each for _, _, each in effects if each.difference is not None])
    if not lines:
        return f"None of the {compared} figures differs beyond noise. More games could show a smaller effect.", []
    return f"Beyond noise, allowing for the {compared} figures compared:", lines


def changed_lines(change: RuleChange) -> list[str]:
    """The rule's text with `-` and `+` before the lines that go and come."""
    lines = list(difflib.unified_diff(change.before.splitlines(), change.after.splitlines(), n=1, lineterm=""))[3:]
    return ["  ..." if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in lines]


def _row(label: str, each: Figure | Effect) -> Row:
    if isinstance(each, Figure):
        return Row((label, _number(each.value, each.unit), _interval(each, each.unit)))
    cells = (_cell(each.first, each.unit), _cell(each.second, each.unit), _cell(each.difference, each.unit, "+"))
    return Row((label, *cells, "*" if each.beyond_noise else ""), each.beyond_noise)


def _cell(found: Estimate | None, unit: Unit, sign: str = "") -> str:
    return f"{_number(found.value, unit, sign)} {_interval(found, unit, sign)}" if found else "-"


def _interval(found: Estimate, unit: Unit, sign: str = "") -> str:
    """With as many more digits as it takes for bounds that differ to look different."""
    for more in range(_MOST_DIGITS):
        low, high = ("?" if each is None else _number(each, unit, sign, more) for each in (found.low, found.high))
        if low != high or found.low == found.high:
            break
    return f"[{low.rstrip('%')}, {high.rstrip('%')}]"


def _number(value: float, unit: Unit, sign: str = "", more_digits: int = 0) -> str:
    if unit == "share":
        return f"{value:{sign}z.{1 + more_digits}%}"
    return f"{value:{sign}z.{0 if isinstance(value, int) else more_digits + (2 if abs(value) < 10 else 1)}f}"
