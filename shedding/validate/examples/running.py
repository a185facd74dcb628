"""Running one example."""

from collections.abc import Collection
from contextlib import suppress

from attrs import evolve

from shedding.engine.internals import Recipe
from shedding.language.linking.library import Library
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic, Source, Span, diagnose
from shedding.model.errors import IllegalMove, RulesError
from shedding.model.traces import Trace
from shedding.validate.examples.dry import DryRun
from shedding.validate.examples.steps import StepFailed, Walkthrough
from shedding.validate.shelf import Shelf


def uses_of(example: tree.Example, library: Library) -> list[str]:
    return [library.fetch(rule).key for step in example.steps if isinstance(step, tree.Use) for rule in step.rules]


def recipe_for(example: tree.Example, recipe: Recipe) -> Recipe:
    """With the example's own `use` and `set` lines."""
    library = recipe.library.copy()
    uses = uses_of(example, library)
    settings = {step.name: step.value.text for step in example.steps if isinstance(step, tree.Set)}
    return Recipe(library, recipe.game, (*recipe.uses, *uses), recipe.settings).changed((), settings)


def run(
    example: tree.Example,
    recipe: Recipe,
    shelf: Shelf,
    *,
    strangers: Collection[Source] = (),
    traced: bool = False,
    dry: bool = False,
) -> Diagnostic | None:
    """How it fails, if it does. Offers from the `strangers` are declined. A `dry` run only checks the names."""
    attempt = None
    try:
        rules = shelf.rules(recipe_for(example, recipe))
        attempt = (DryRun if dry else Walkthrough)(rules, example, shelf, strangers)
        attempt.run()
    except StepFailed as failed:
        help = "Mend the rules, or the example if it is what is wrong."
        found = diagnose("example-failed", f'The example "{example.title}" fails: {failed.message}', failed.span, help)
    except RulesError as error:
        found = error.diagnostics[0]
        if found.file == "<options>":
            return diagnose(found.code, found.message, example.span.heading, found.help)
    else:
        return None
    return evolve(found, trace=attempt.trace()) if traced and attempt else found


def traces(example: tree.Example, recipe: Recipe, shelf: Shelf) -> list[tuple[Span, Trace]]:
    """Each step that names a move, with its trace, up to any that fails."""
    attempt, found = Walkthrough(shelf.rules(recipe_for(example, recipe)), example, shelf, ()), []
    with suppress(StepFailed, RulesError):
        attempt.run()
    for span, game, move in attempt.tried:
        with suppress(IllegalMove):
            found.append((span, game.trace(move)))
    return found
