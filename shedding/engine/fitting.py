"""Which bundled house rules a game can take."""

from shedding.engine.rules import Rules, house_rules
from shedding.language.checking.options import checked_option
from shedding.language.syntax import tree
from shedding.model.errors import RulesError


def fitting_house_rules(rules: Rules) -> list[str]:
    return [name for name in house_rules() if _fits(rules, name)]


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
