"""Which figures a run gives, and how each comes from its counts."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from shedding.engine.internals import program_of
from shedding.engine.rules import Rules
from shedding.lab.estimates import Ratio
from shedding.lab.ledger import Ledger
from shedding.lab.plan import Plan
from shedding.lab.playing import CHOICES, DUELS, FORCED, MOVES, REPLAYS, ROUNDS, Key, duels, house_rules

Unit = Literal["share", "number"]
_MOST_BINS = 10
SECTIONS = {
    "seats": ("Wins by seat", "Share of rounds in first place. A shared win counts for each winner."),
    "starter": (
        "Wins by starter",
        "The same, in a game's first round, counting seats from whoever has the first turn.",
    ),
    "later_starter": ("Wins by starter, in later rounds", "The same, in the rounds after the first."),
    "bots": ("Wins by bot", "Share of rounds that one such bot wins."),
    "length": ("Round length", "Moves in a round."),
    "lengths": ("Spread of round lengths", "Share of rounds with this many moves."),
    "endings": ("How rounds end", "Share of rounds."),
    "decisions": ("Decisions", "A forced move is the only legal one."),
    "moves": ("Moves", "Times made in a round."),
    "rounds_with": ("Rounds with each move", "Share of rounds in which it is made."),
    "house_rules": ("House rules in play", "Share of games that would have gone differently without the rule."),
    "skill": ("Skill", "Share of opponents that one stronger bot finishes ahead of. 50% is no advantage."),
}


class Measure(NamedTuple):
    section: str
    label: str
    unit: Unit
    ratios: tuple[Ratio | None, ...]  # for each rule set; None where the figure does not apply


def measures(plan: Plan, ledgers: Sequence[Ledger]) -> Iterator[Measure]:
    def measure(section: str, label: str, top: Key, bottom: Key = ROUNDS, unit: Unit = "share") -> Measure:
        return Measure(section, label, unit, tuple(Ratio.of(each.column(top), each.column(bottom)) for each in ledgers))

    def seen(group: str) -> set[str]:
        return set().union(*(ledger.labels(group) for ledger in ledgers))

    for seat in range(plan.players):
        yield measure("seats", f"seat {seat}", ("seats", str(seat)))
    for section in ("starter", "later_starter"):
        for seat in range(plan.players):
            label = f"starter + {seat}" if seat else "starter"
            yield measure(section, label, (section, str(seat)), ("started", section))
    if len(set(plan.bots)) > 1:
        for name in dict.fromkeys(each.label for each in plan.bots):
            yield measure("bots", name, ("bots", name), ("seated", name))
    yield measure("length", "mean", MOVES, unit="number")
    for label, inside in _bins([length for ledger in ledgers for game in ledger.lengths for length in game]):
        columns = [[sum(length in inside for length in game) for game in each.lengths] for each in ledgers]
        ratios = tuple(Ratio.of(tops, each.column(ROUNDS)) for tops, each in zip(columns, ledgers, strict=True))
        yield Measure("lengths", label, "share", ratios)
    for reason in sorted(seen("endings")):
        yield measure("endings", reason, ("endings", reason))
    yield measure("decisions", "choices per decision", CHOICES, MOVES, "number")
    yield measure("decisions", "forced moves", FORCED, MOVES)
    names = sorted(seen("moves").union(*map(move_names, plan.sides)))
    for name in names:
        yield measure("moves", name, ("moves", name), unit="number")
    for name in names:
        yield measure("rounds_with", name, ("rounds_with", name))
    for name in dict.fromkeys(name for rules in plan.sides for name in house_rules(rules)):
        found = measure("house_rules", name, ("house_rules", name), REPLAYS)
        pairs = zip(found.ratios, plan.sides, strict=True)
        yield found._replace(ratios=tuple(ratio if house_rules(rules).get(name) else None for ratio, rules in pairs))
    for label in duels(plan):
        yield measure("skill", label, ("skill", label), DUELS)


def move_names(rules: Rules) -> set[str]:
    return {rule.name for menu in (program_of(rules).turn, *program_of(rules).asks) for rule in menu.rules}


def _bins(lengths: list[int]) -> Iterator[tuple[str, range]]:
    """Bins of one round width. The longest few rounds share the last, or they would squeeze the rest into the first."""
    lengths.sort()
    least, usual, most = lengths[0], lengths[len(lengths) * 49 // 50], lengths[-1]
    rough = (usual - least + 1) / _MOST_BINS
    scale = 10 ** max(0, math.floor(math.log10(rough)))
    width = next(step * scale for step in (1, 2, 5, 10) if step * scale >= rough)
    for start in range(least // width * width, usual + 1, width):
        end = start + width - 1 if start + width <= usual else max(most, start + width - 1)
        yield (f"{start} to {end}" if end > start else str(start)), range(start, end + 1)
