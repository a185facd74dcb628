"""What can be played, and how."""

from typing import Annotated, TypedDict, cast, get_args

from shedding.adapters.rpc.data.parameters import BotLevel, BotName, GameChoice, HouseRules, Settings, TranslationsData
from shedding.adapters.rpc.data.rules import HouseRuleData, RulesData
from shedding.adapters.rpc.declaring import method
from shedding.adapters.rpc.hall import ServerHall
from shedding.adapters.rpc.translations import translations_of
from shedding.engine.internals import linked_of
from shedding.engine.rules import house_rules as house_rule_names
from shedding.engine.rules import variants
from shedding.language.linking.declarations import bundled_title
from shedding.present.messages import template


class ListedGame(TypedDict):
    name: str
    title: str


class CatalogueData(TypedDict):
    games: list[ListedGame]
    house_rules: list[HouseRuleData]
    bots: list[BotName]
    levels: list[BotLevel]


class FittingRule(HouseRuleData):
    in_force: Annotated[bool, "Whether the rules have it already."]


@method()
def catalogue() -> CatalogueData:
    """List the bundled games, house rules and bots."""
    return {
        "games": [{"name": name, "title": bundled_title(name)} for name in variants()],
        "house_rules": [{"name": name, "about": bundled_title(name)} for name in house_rule_names()],
        "bots": list(get_args(BotName)),
        "levels": list(get_args(BotLevel)),
    }


@method()
def house_rules(
    hall: ServerHall, game: GameChoice, use: HouseRules = None, options: Settings = None
) -> list[FittingRule]:
    """List the bundled house rules that these rules have, or that could be added to them."""
    rules = hall.rules(game, use, options)
    in_force = {file.key for file in linked_of(rules).house_rules}
    fitting = in_force.union(house_rule_names(rules))
    return [
        {"name": name, "about": bundled_title(name), "in_force": name in in_force}
        for name in house_rule_names()
        if name in fitting
    ]


@method()
def schema(hall: ServerHall, game: GameChoice, use: HouseRules = None, options: Settings = None) -> RulesData:
    """Describe the rules' player counts, options, cards, zones, variables and moves."""
    return cast(RulesData, hall.rules(game, use, options).to_dict())


@method()
def rulebook(
    hall: ServerHall,
    game: GameChoice,
    use: HouseRules = None,
    options: Settings = None,
    translations: TranslationsData | None = None,
) -> str:
    """Tell how to play these very rules, as Markdown."""
    return hall.rules(game, use, options).rulebook(translations_of(translations))


@method()
def messages(hall: ServerHall, game: GameChoice, use: HouseRules = None, options: Settings = None) -> str:
    """Give a gettext template of every sentence that the rules can show."""
    return template(hall.rules(game, use, options))
