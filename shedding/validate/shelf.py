"""Loading each rule set once, since one check meets the same ones many times."""

from shedding.engine.internals import Recipe, recipe_of
from shedding.engine.rules import Rules
from shedding.model.errors import RulesError


class Shelf:
    def __init__(self, *known: Rules) -> None:
        self._loaded: dict[object, Rules | RulesError] = {_key(recipe_of(rules)): rules for rules in known}

    def rules(self, recipe: Recipe) -> Rules:
        """Raises a RulesError if they do not load."""
        key = _key(recipe)
        if key not in self._loaded:
            try:
                self._loaded[key] = Rules(recipe)
            except RulesError as error:
                self._loaded[key] = error
        if isinstance(found := self._loaded[key], RulesError):
            raise found
        return found

    def if_sound(self, recipe: Recipe) -> Rules | None:
        try:
            return self.rules(recipe)
        except RulesError:
            return None


def _key(recipe: Recipe) -> object:
    """The files of one check are the same throughout, so their names are enough."""
    return recipe.game, tuple(dict.fromkeys(recipe.uses)), recipe.settings
