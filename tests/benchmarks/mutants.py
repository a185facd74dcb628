"""Break bundled games in small ways, and report the share of the breaks that `shedding.check` catches."""

import argparse
from collections import Counter
from collections.abc import Callable, Collection, Iterable

import shedding
from shedding.engine.loading import Recipe
from shedding.engine.rules import Rules
from shedding.language.linking.library import Library, bundled
from shedding.model.diagnostics import Diagnostic
from shedding.validate.examples import check_examples
from shedding.validate.mutation.mutants import Change, Mutant, mutants_of, without_words

# The published figures are for these, so that they can be compared from release to release.
BASIC = (Change.DROP_REQUIREMENT, Change.DROP_STATEMENT, Change.FLIP_COMPARISON, Change.CHANGE_NUMBER)

# Cheapest first. The last is the whole default check, so the others only save time and name the level.
LEVELS: dict[str, Callable[[Rules], Iterable[Diagnostic]]] = {
    "static": lambda rules: shedding.check(rules, static=True).diagnostics,
    "examples": check_examples,
    "playouts": lambda rules: shedding.check(rules).diagnostics,
}


def described(mutant: Mutant) -> str:
    span, old = mutant.span, mutant.span.text.split("\n")[0]
    change = f"`{old}` to `{mutant.replacement}`" if mutant.replacement else f"`{old}`"
    return f"{span!r}:{span.column}: {mutant.change} {change}"


def mutants_of_game(game: str, changes: Collection[Change] = BASIC) -> list[Mutant]:
    """Those of the game's own file and of every file that it extends."""
    files = shedding.load(game)._linked.lineage
    return [mutant for file in files for mutant in mutants_of(without_words(file)) if mutant.change in changes]


def verdict(game: str, mutant: Mutant | None, levels: Iterable[str] = LEVELS) -> tuple[str, str] | None:
    """The first level to give an error or a warning, with its code. None means that the mutant survives."""
    library = Library(files=False)
    recipe = Recipe(library, library.open(game).key)
    try:
        rules = Rules(mutant.applied_to(recipe) if mutant else recipe)
    except shedding.RulesError as error:
        return "load", error.diagnostics[0].code
    for level in levels:
        for finding in LEVELS[level](rules):
            if finding.severity in ("error", "warning"):
                return level, finding.code
    return None


def report(game: str, changes: Collection[Change], levels: list[str], verbose: bool) -> float:
    """Print one game's figures and survivors, and return the percentage caught."""
    if fault := verdict(game, None, levels):
        raise SystemExit(f"{game} has the finding `{fault[1]}` unchanged, so every mutant would count as caught.")
    mutants, caught = mutants_of_game(game, changes), Counter[str]()
    for mutant in mutants:
        if found := verdict(game, mutant, levels):
            caught[found[0]] += 1
        if verbose or not found:
            print(f"  {' '.join(found) if found else 'survived'}: {described(mutant)}", flush=True)
    share = 100 * caught.total() / len(mutants)
    by_level = ", ".join(f"{level} {caught[level]}" for level in ("load", *levels))
    print(f"{game}: {caught.total()} of {len(mutants)} caught, {share:.1f}% ({by_level})", flush=True)
    return share


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="bundled games; all of them by default")
    parser.add_argument("--up-to", choices=list(LEVELS), default="playouts", help="the last level to run")
    parser.add_argument("--every-change", action="store_true", help="make all the changes of `check --mutate`")
    parser.add_argument("--at-least", type=float, default=0, metavar="PERCENT", help="fail if a game falls below this")
    parser.add_argument("--verbose", action="store_true", help="also list the caught mutants, with level and code")
    options = parser.parse_args(arguments)
    if unknown := [game for game in options.games if game not in bundled("")]:
        parser.error(f"no bundled game is called {unknown[0]!r}")
    levels = list(LEVELS)[: list(LEVELS).index(options.up_to) + 1]
    changes = list(Change) if options.every_change else BASIC
    shares = [report(game, changes, levels, options.verbose) for game in options.games or bundled("")]
    return int(min(shares) < options.at_least)


if __name__ == "__main__":
    raise SystemExit(main())
