"""The examples of a game's files: which apply, which must hold, and what has outdated the others."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from shedding.engine.internals import Recipe, linked_of, program_of, recipe_of
from shedding.engine.rules import Rules, variants
from shedding.language.linking.declarations import split_header
from shedding.language.linking.library import is_file, scope_of
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic, Source, diagnose
from shedding.model.errors import RulesError
from shedding.model.text import listing, quoted
from shedding.validate.examples.running import recipe_for, run, uses_of
from shedding.validate.shelf import Shelf

_TITLES_TOLD = 3


def check_examples(rules: Rules, shelf: Shelf | None = None, dry: bool = False) -> Iterator[Diagnostic]:
    """The game's own examples must hold. An inherited one stops applying if it holds where it was written.

    A `dry` check runs nothing, and looks only at the names in the author's own examples.
    """
    shelf, recipe, linked = shelf or Shelf(rules), recipe_of(rules), linked_of(rules)
    outdated: dict[tuple[str, str], list[tuple[tree.Example, Diagnostic]]] = {}
    for example in linked.examples:
        home = example.span.source
        if dry and not is_file(home.key):
            continue
        try:
            if not is_for(example, rules):
                continue
            origin = _origin(example, rules)
        except RulesError as error:
            yield from error.diagnostics
            continue
        if not _fails(example, recipe, origin, shelf, dry):
            continue
        inherited = origin != recipe and split_header(recipe.library.sources[origin.game])[0].kind == "game"
        if not inherited or run(example, origin, shelf, dry=dry):
            yield from filter(None, [run(example, recipe, shelf, traced=True, dry=dry)])
        elif not dry and (cause := _cause(example, rules, origin, shelf)):
            failure = run(example, recipe, shelf, strangers=_strangers(example, recipe, origin, shelf))
            outdated.setdefault((home.key, cause), []).extend([(example, failure)] if failure else [])
    yield from (_outdated(failures, cause) for (_, cause), failures in outdated.items())


def is_for(example: tree.Example, rules: Rules) -> bool:
    lineage = [source.key for source in linked_of(rules).lineage]
    return not example.game or recipe_of(rules).library.copy().fetch(example.game).key in lineage


def _origin(example: tree.Example, rules: Rules) -> Recipe:
    """The rules that it was written for."""
    home, recipe = example.span.source, recipe_of(rules)
    kind, named = split_header(home)[0].kind, example.game and recipe.library.copy().fetch(example.game).key
    if kind == "house rule":
        return Recipe(recipe.library, named or recipe.game, (home.key,))
    return Recipe(recipe.library, home.key if kind == "game" else named or home.key)


def _strangers(example: tree.Example, recipe: Recipe, origin: Recipe, shelf: Shelf) -> set[Source]:
    """The files that its author had no sight of."""
    here, there = (shelf.if_sound(recipe_for(example, each)) for each in (recipe, origin))
    return set(linked_of(here).files) - set(linked_of(there).files) if here and there else set()


def _fails(example: tree.Example, recipe: Recipe, origin: Recipe, shelf: Shelf, dry: bool = False) -> bool:
    if run(example, recipe, shelf, dry=dry) is None:
        return False
    try:
        strangers = set() if dry or origin == recipe else _strangers(example, recipe, origin, shelf)
    except RulesError:
        return True
    return not strangers or run(example, recipe, shelf, strangers=strangers) is not None


def _cause(example: tree.Example, rules: Rules, origin: Recipe, shelf: Shelf) -> str:
    """What has outdated it. Nothing, if that is a bundled game, which the author can do nothing about."""
    recipe, linked = recipe_of(rules), linked_of(rules)
    fails = partial(_fails, example, origin=origin, shelf=shelf)
    keys = [file.key for file in linked.lineage]
    heirs = [evolve(origin, game=key) for key in keys[keys.index(origin.game) + 1 :]]
    # A game's own house rules are tried before the game, which would otherwise take their blame.
    others = [file for file in linked.house_rules if file.key not in origin.uses]
    for heir in heirs:
        if heir.game in variants() and not origin.uses and fails(heir):
            return ""
    alone = (file for file in others if shelf.if_sound(evolve(origin, uses=(*origin.uses, file.key))))
    if culprit := next((file for file in alone if fails(evolve(origin, uses=(*origin.uses, file.key)))), None):
        return f"the house rule `{scope_of(culprit)}`"
    for heir in heirs:
        if shelf.if_sound(heir) and fails(heir):
            return quoted(heir.game.rpartition("/")[2])
    for count in range(1, len(recipe.uses) + 1):
        some = evolve(recipe, uses=(*recipe.uses[:count], *origin.uses), settings=())
        if shelf.if_sound(some) and fails(some):
            return f"`{scope_of(recipe.library.sources[recipe.uses[count - 1]])}`, with the rules before it,"
    settings = [f"{name}={value}" for name, value in recipe.settings]
    alone_set = (
        each for each, pair in zip(settings, recipe.settings, strict=True) if fails(evolve(recipe, settings=(pair,)))
    )
    return f"the setting {quoted(next(alone_set, ', '.join(settings)))}" if settings else "this set of rules"


def _outdated(failures: list[tuple[tree.Example, Diagnostic]], cause: str) -> Diagnostic:
    """One line for the examples of one file that have one cause, at the first step that it changes."""
    (example, failure), *others = failures
    steps = (step for step in example.steps if (step.span.source.name, step.span.line) == (failure.file, failure.line))
    step = next((each for each in reversed(list(steps)) if each.span.column <= failure.column), None)
    change = f"the outcome of {quoted(step.span.text)}" if step else "what it starts from or uses"
    message = f'"{example.title}" no longer applies: {cause} changes {change}.'
    if others:
        titles = listing((f'"{each.title}"' for each, _ in others), "and", _TITLES_TOLD)
        message += f" Also outdated in this file: {titles}."
    return diagnose("example-outdated", message, step.span if step else example.span.heading, severity="note")


def shown_by_example(file: Source, rules: Rules, without: Rules) -> bool:
    """Whether one of the file's examples holds under these rules, and fails under the others, which lack some of it."""
    here, there = Shelf(rules), Shelf(without)
    for example in linked_of(rules).examples:
        if example.span.source == file and _could_arise(example, rules) and not run(example, recipe_of(rules), here):
            failure = run(example, recipe_of(without), there)
            if failure and (failure.code == "example-failed" or failure.file == file.name):
                return True
    return False


def _could_arise(example: tree.Example, rules: Rules) -> bool:
    """One for another game may give a variable a value that it never has in this one."""
    in_use, variables = {file.key for file in linked_of(rules).house_rules}, program_of(rules).variables
    given = {fact.name for step in example.steps if isinstance(step, tree.Given) for fact in step.facts}
    try:
        has_its_rules = in_use.issuperset(uses_of(example, recipe_of(rules).library.copy()))
        return has_its_rules and (is_for(example, rules) or given.isdisjoint(each.name for each in variables))
    except RulesError:
        return False
