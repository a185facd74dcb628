"""Finding faults in rule sets."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from shedding.engine.loading import Recipe
from shedding.engine.rules import Rules
from shedding.language.library import Library, Reference
from shedding.language.linker import split_header
from shedding.model.diagnostics import Diagnostic
from shedding.model.errors import RulesError
from shedding.model.options import OptionValue
from shedding.validate.examples import check_examples, check_house_rule


@frozen
class Report:
    diagnostics: tuple[Diagnostic, ...]

    @property
    def ok(self) -> bool:
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)


def check(
    game: Reference | Rules, use: Iterable[Reference] = (), options: Mapping[str, OptionValue] | None = None
) -> Report:
    """Validate a game or a house rule, given by name, by path or as Rules. Faults are reported, not raised."""
    try:
        library = Library(files=True)
        recipe = game._recipe if isinstance(game, Rules) else Recipe(library, library.open(game).key)
        recipe = recipe.changed(use, options)
        if split_header(recipe.library.sources[recipe.game])[0].kind == "house rule":
            return Report(tuple(check_house_rule(recipe)))
        return Report(tuple(check_examples(Rules(recipe))))
    except RulesError as error:
        return Report(error.diagnostics)
