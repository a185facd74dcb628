"""Finding the lines of a rule file that can be broken without an example noticing."""

from collections.abc import Iterator

from shedding.engine.internals import Recipe
from shedding.engine.rules import Rules
from shedding.language.linking.declarations import split_header
from shedding.language.linking.library import is_file
from shedding.language.syntax.parser import parse_tree
from shedding.model.diagnostics import Diagnostic, Source, diagnose
from shedding.model.errors import RulesError
from shedding.model.text import quoted
from shedding.validate.examples import check_examples
from shedding.validate.hosts import Hosts, is_house_rule
from shedding.validate.mutation.mutants import Change, Mutant, mutants_of, without_words
from shedding.validate.progress import Progress
from shedding.validate.shelf import Shelf

_DROPPED = {
    Change.DROP_REQUIREMENT: "this requirement",
    Change.DROP_STATEMENT: "this statement",
    Change.DROP_DECLARATION: "this declaration",
}


def unnoticed_changes(recipe: Recipe, progress: Progress | None = None) -> list[Diagnostic]:
    """One warning for each line of the author's files that some small change breaks unnoticed.

    If the rules fail as they are, every change would seem to be noticed, so the first error is given instead.
    """
    if error := _first_error(recipe):
        return [error]
    return [finding for file in _authors_files(recipe) for finding in _untested_lines(file, recipe, progress)]


def _authors_files(recipe: Recipe) -> list[Source]:
    """The files that were named. If all are bundled: the house rules, or else the game."""
    keys = [key for key in (recipe.game, *recipe.uses) if is_file(key)] or recipe.uses or [recipe.game]
    return [recipe.library.sources[key] for key in dict.fromkeys(keys)]


def _untested_lines(file: Source, recipe: Recipe, progress: Progress | None) -> Iterator[Diagnostic]:
    if not any(parse_tree(file, 0, len(file.text), "file").find_data("example")):
        message = "This file has no examples, so none of its own would notice a broken line."
        help = 'Add `example "..." { ... }` for each rule that it makes.'
        yield diagnose("untested-line", message, split_header(file)[0].span, help, "warning")
        return
    recipes = [recipe]
    # A house rule's examples for other games test lines that this game may never reach.
    if file.key != recipe.game and not _first_error(alone := Recipe(recipe.library, file.key)):
        recipes.insert(0, alone)
    mutants, reported = mutants_of(without_words(file)), set()
    for done, mutant in enumerate(mutants, 1):
        if mutant.span.line not in reported and not any(_first_error(mutant.applied_to(each)) for each in recipes):
            reported.add(mutant.span.line)
            yield _unnoticed(mutant)
        if progress:
            progress(f"changing {file.name}", done, len(mutants))


def _first_error(recipe: Recipe) -> Diagnostic | None:
    """From loading or from an example. Rules that loop run out of steps, which is an error too."""
    try:
        found = Hosts(recipe, Shelf()).failures() if is_house_rule(recipe) else check_examples(Rules(recipe))
        return next((each for each in found if each.severity == "error"), None)
    except RulesError as error:
        return error.diagnostics[0]


def _unnoticed(mutant: Mutant) -> Diagnostic:
    old = quoted(mutant.span.text.lstrip(", "))
    change = (
        f"With `{mutant.replacement}` for {old}"
        if mutant.replacement
        else f"Without {_DROPPED.get(mutant.change, old)}"
    )
    return diagnose("untested-line", f"{change}, no example fails.", mutant.span, severity="warning")
