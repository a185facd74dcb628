"""Loading a rule set."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress

from shedding.engine.loading import Recipe
from shedding.engine.objects import Rules, shared_rules
from shedding.language.checking.options import checked_option
from shedding.language.linking.library import Library, Reference, bundled
from shedding.language.syntax import tree
from shedding.language.syntax.source import source
from shedding.model.errors import RulesError, rules_error
from shedding.model.old_behaviours import FORMAT_1
from shedding.model.options import OptionValue

__all__ = ["Rules", "house_rules", "load", "loads", "variants"]


def load(
    game: Reference, use: Iterable[Reference] = (), options: Mapping[str, OptionValue] | None = None, files: bool = True
) -> Rules:
    """Load a bundled game by name, or a file by a path. With `files=False`, only bundled names are accepted."""
    library = Library(files)
    return Rules(Recipe(library, library.open(game).key).changed(use, options))


def loads(text: str, use: Iterable[str] = (), options: Mapping[str, OptionValue] | None = None) -> Rules:
    """Load rules from text. They may build on bundled names, and no other file is read."""
    if not isinstance(text, str):
        raise rules_error("encoding", f"Rules are given as a str, not as {type(text).__name__}.", None)
    library = Library(files=False)
    return Rules(Recipe(library, library.add(source("rules.shed", "<text>", text)).key).changed(use, options))


def variants() -> list[str]:
    """The names of the bundled games."""
    return list(bundled(""))


def house_rules(game: Rules | Reference | None = None) -> list[str]:
    """The names of the bundled house rules: all of them, or those that fit a game."""
    rules = game if isinstance(game, Rules | None) else load(game)
    return [name for name in bundled("house-rules") if rules is None or _fits(rules, name)]


def _fits(rules: Rules, name: str) -> bool:
    """A bundled rule states its needs and ranks up front, so linking it tells as much as loading it, and sooner."""
    try:
        linked = rules._recipe.changed([name], None).link()
        for part in linked.parts.values():
            if isinstance(part, tree.OptionDeclaration) and part.name not in rules.options:
                checked_option(part, linked.settings.get(part.name), rules._program.game.deck)
    except RulesError:
        return False
    return True


def _from_json(recipe: str) -> Rules:
    """The first release's pickles call this. They keep its faults only if their text cannot stand without them."""
    data = json.loads(recipe)
    with suppress(RulesError):
        rules = shared_rules(Recipe.from_dict(data | {"old_behaviours": []}))
        if rules._recipe.to_dict()["sources"] == data["sources"]:
            return rules
    return shared_rules(Recipe.from_dict(data | {"old_behaviours": list(map(str, FORMAT_1))}))
