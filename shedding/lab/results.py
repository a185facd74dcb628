"""What `simulate` and `compare` return."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from shedding.engine.internals import program_of, recipe_of
from shedding.lab import estimates
from shedding.lab.differences import rule_changes
from shedding.lab.estimates import Estimate, Ratio
from shedding.lab.figures import SECTIONS, Unit, measures, move_names
from shedding.lab.ledger import Ledger
from shedding.lab.outcomes import Compared, Effect, Figure, Simulated
from shedding.lab.plan import Plan
from shedding.lab.playing import DUELS, ROUNDS, house_rules
from shedding.lab.report import page
from shedding.model.results import MOVE_LIMIT, STUCK
from shedding.model.text import listing, quoted

_QUANTILES = {"10th percentile": 0.1, "median": 0.5, "90th percentile": 0.9}


@frozen
class Simulation(Simulated):
    def to_html(self) -> str:
        """One self-contained page with charts. It needs the `report` extra."""
        return page(self)


@frozen
class Comparison(Compared):
    def to_html(self) -> str:
        """One self-contained page with charts. It needs the `report` extra."""
        return page(self)


def simulation_of(plan: Plan, ledgers: Sequence[Ledger]) -> Simulation:
    figures: dict[str, dict[str, Figure]] = {}
    for section, label, unit, (ratio,) in measures(plan, ledgers):
        if found := _estimate(ratio, unit):
            figures.setdefault(section, {})[label] = Figure(found.value, found.low, found.high, unit)
    for label, fraction in _QUANTILES.items():
        found = estimates.quantile(ledgers[0].lengths, fraction)
        figures["length"][label] = Figure(found.value, found.low, found.high, "number")
    return Simulation(**_run(plan, ledgers), game=_title(plan, 0), figures=figures)


def comparison_of(plan: Plan, ledgers: Sequence[Ledger]) -> Comparison:
    rows, tests = [], {}
    for each in measures(plan, ledgers):
        before, after = each.ratios
        if before and after:
            tests[each.section, each.label] = estimates.difference(before, after, each.unit == "share")
        if before or after:
            rows.append((each._replace(ratios=()), _estimate(before, each.unit), _estimate(after, each.unit)))
    adjusted = dict(zip(tests, estimates.holm([p_value for _, p_value in tests.values()]), strict=True))
    figures: dict[str, dict[str, Effect]] = {section: {} for section in SECTIONS}
    for each, first, second in rows:
        key = each.section, each.label
        change, p_value = (tests[key][0], adjusted[key]) if key in tests else (None, None)
        clear = p_value is not None and p_value < 1 - estimates.CONFIDENCE
        figures[each.section][each.label] = Effect(first, second, change, p_value, clear, each.unit)
    return Comparison(
        **_run(plan, ledgers),
        first=_title(plan, 0),
        second=_title(plan, 1),
        rule_changes=tuple(rule_changes(*plan.sides)),
        figures={section: found for section, found in figures.items() if found},
    )


def _estimate(ratio: Ratio | None, unit: Unit) -> Estimate | None:
    return None if ratio is None else estimates.share(ratio) if unit == "share" else estimates.mean(ratio)


def _title(plan: Plan, side: int) -> str:
    """The game's name, with what the caller added to it."""
    rules = plan.sides[side]
    recipe = recipe_of(rules)
    added = [recipe.library.sources[key].name.rpartition("/")[2].removesuffix(".shed") for key in recipe.uses]
    added += [f"{name}={value}" for name, value in sorted(recipe.settings)]
    return f"{rules.name} with {', '.join(added)}" if added else rules.name


def _run(plan: Plan, ledgers: Sequence[Ledger]) -> dict[str, Any]:
    games = ledgers[0].games
    return {
        "players": plan.players,
        "seed": plan.seed,
        "bots": tuple(each.label for each in plan.bots),
        "games": games,
        "games_asked": plan.games,
        "rounds": plan.rounds,
        "skill_games": round(sum(ledgers[0].column(DUELS))),
        "move_limit": plan.move_limit,
        "interrupted": games < plan.games,
        "notes": tuple(dict.fromkeys(_notes(plan, ledgers))),
    }


def _notes(plan: Plan, ledgers: Sequence[Ledger]) -> Iterator[str]:
    if ledgers[0].games < plan.games:
        yield f"Interrupted after {ledgers[0].games:,} of {plan.games:,} games."
    causes = {MOVE_LIMIT: f"reached the limit of {plan.move_limit:,} moves", STUCK: "left a player with no move"}
    whose = [""] if len(ledgers) == 1 else [" under the first rules", " under the second rules"]
    for rules, ledger, under in zip(plan.sides, ledgers, whose, strict=True):
        for reason, cause in causes.items():
            if cut := sum(ledger.column(("endings", reason))):
                total = sum(ledger.column(ROUNDS))
                yield f"{cut:,.0f} of {total:,.0f} rounds{under} {cause}, and were placed by fewest cards."
        for rule in program_of(rules).signals:
            yield f"The host's move `{rule.name}` is never made here."
        for name, other in house_rules(rules).items():
            if other is None:
                yield f"The house rule `{name}` is not measured, because the rules do not load without it."
    for rules, ledger, under in zip(plan.sides, ledgers, whose, strict=True):
        if unmade := [f"`{name}`" for name in sorted(move_names(rules) - ledger.labels("moves"))]:
            moves = f"the move {unmade[0]}" if len(unmade) == 1 else f"the moves {listing(unmade, most=len(unmade))}"
            yield f"The bots never made {moves}{under}, so the figures leave out that part of the game."
    for each in plan.entrants:
        if not each.can_be_copied:
            yield f"The bot {quoted(each.label)} cannot be copied, so one object played all its seats and games."
