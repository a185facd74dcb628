"""Break bundled games in small ways, and report the share of the breaks that `shedding.check` catches."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from attrs import frozen
from lark import Token, Tree

import shedding
from shedding.engine.loading import Recipe
from shedding.engine.rules import Rules
from shedding.language.linking.library import Library, bundled
from shedding.language.syntax.parser import parse_tree
from shedding.language.syntax.source import source
from shedding.model.diagnostics import Diagnostic, Source
from shedding.validate.examples import check_examples

# Each comparison becomes its opposite, and an ordering also moves its boundary.
FLIPS = {"==": ["!="], "!=": ["=="], "is": ["is not"], "is not": ["is"], "in": ["not in"], "not in": ["in"]}
FLIPS |= {"<": [">=", "<="], "<=": [">", "<"], ">": ["<=", ">="], ">=": ["<", ">"]}

# Cheapest first. The last is the whole default check, so the others only save time and name the level.
LEVELS: dict[str, Callable[[Rules], Iterable[Diagnostic]]] = {
    "static": lambda rules: shedding.check(rules, static=True).diagnostics,
    "examples": check_examples,
    "playouts": lambda rules: shedding.check(rules).diagnostics,
}


@frozen
class Mutant:
    file: Source
    kind: str
    start: int
    end: int
    replacement: str

    @property
    def text(self) -> str:
        return self.file.text[: self.start] + self.replacement + self.file.text[self.end :]

    def __str__(self) -> str:
        before = self.file.text[: self.start].split("\n")
        old = self.file.text[self.start : self.end].split("\n")[0]
        change = f"`{old}` to `{self.replacement}`" if self.replacement else f"`{old}`"
        return f"{self.file.key}.shed:{len(before)}:{len(before[-1]) + 1}: {self.kind} {change}"


def mutants_of_file(file: Source) -> list[Mutant]:
    return list(_mutants(file, parse_tree(file, 0, len(file.text), "file")))


def _mutants(file: Source, node: Tree[Token]) -> Iterator[Mutant]:
    # Examples are the tests, not the rules, and the digits in a deck are the names of ranks.
    if node.data in ("example", "deck"):
        return
    for child in node.children:
        if isinstance(child, Tree):
            if node.data == "block":
                kind = "drop requirement" if child.data == "require" else "drop statement"
                yield Mutant(file, kind, child.meta.start_pos, child.meta.end_pos, "")
            yield from _mutants(file, child)
        elif node.data in ("comparing", "being"):
            yield from (Mutant(file, "flip comparison", child.start_pos, child.end_pos, new) for new in FLIPS[child])
        elif isinstance(child, Token) and child.type == "INT":
            numbers = [str(number) for number in (int(child) - 1, int(child) + 1) if number >= 0]
            yield from (Mutant(file, "change number", child.start_pos, child.end_pos, new) for new in numbers)


def mutants_of_game(game: str) -> list[Mutant]:
    """Those of the game's own file and of every file that it extends."""
    return [mutant for file in shedding.load(game)._linked.lineage for mutant in mutants_of_file(file)]


def verdict(game: str, mutant: Mutant | None, levels: Iterable[str] = LEVELS) -> tuple[str, str] | None:
    """The first level to give an error or a warning, with its code. None means that the mutant survives."""
    library = Library(files=False)
    if mutant:
        library.add(source(mutant.file.key, mutant.file.key + ".shed", mutant.text))
    try:
        rules = Rules(Recipe(library, library.open(game).key))
    except shedding.RulesError as error:
        return "load", error.diagnostics[0].code
    for level in levels:
        for finding in LEVELS[level](rules):
            if finding.severity in ("error", "warning"):
                return level, finding.code
    return None


def report(game: str, levels: list[str], verbose: bool) -> float:
    """Print one game's figures and survivors, and return the percentage caught."""
    if fault := verdict(game, None, levels):
        raise SystemExit(f"{game} has the finding `{fault[1]}` unchanged, so every mutant would count as caught.")
    mutants, caught = mutants_of_game(game), Counter[str]()
    for mutant in mutants:
        if found := verdict(game, mutant, levels):
            caught[found[0]] += 1
        if verbose or not found:
            print(f"  {' '.join(found) if found else 'survived'}: {mutant}", flush=True)
    share = 100 * caught.total() / len(mutants)
    by_level = ", ".join(f"{level} {caught[level]}" for level in ("load", *levels))
    print(f"{game}: {caught.total()} of {len(mutants)} caught, {share:.1f}% ({by_level})", flush=True)
    return share


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="bundled games; all of them by default")
    parser.add_argument("--up-to", choices=list(LEVELS), default="playouts", help="the last level to run")
    parser.add_argument("--at-least", type=float, default=0, metavar="PERCENT", help="fail if a game falls below this")
    parser.add_argument("--verbose", action="store_true", help="also list the caught mutants, with level and code")
    options = parser.parse_args(arguments)
    if unknown := [game for game in options.games if game not in bundled("")]:
        parser.error(f"no bundled game is called {unknown[0]!r}")
    levels = list(LEVELS)[: list(LEVELS).index(options.up_to) + 1]
    shares = [report(game, levels, options.verbose) for game in options.games or bundled("")]
    return int(min(shares) < options.at_least)


if __name__ == "__main__":
    raise SystemExit(main())
