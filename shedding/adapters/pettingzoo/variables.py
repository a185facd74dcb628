"""Which variables an agent observes. One that a bundled file gains must not move a released game's fields."""

from collections import Counter

from shedding.adapters.pettingzoo.first_release import first_released, in_order_of
from shedding.analysis.failure import Fallibility
from shedding.compiler.optimise.folding import Folder
from shedding.compiler.optimise.reachable import live_rules
from shedding.engine.internals import program_of
from shedding.engine.rules import Rules
from shedding.ir import typed
from shedding.ir.walking import operands, subexpressions
from shedding.language.linking.declarations import split_header
from shedding.language.linking.library import is_file
from shedding.language.linking.released import released_names


def every_variable(rules: Rules) -> list[typed.Variable]:
    """All but the owners of piles, which are observed with their piles."""
    game = program_of(rules).game
    owners = [zone.owners for zone in game.zones]
    return [each for each in game.variables if each not in owners]


def observed_variables(rules: Rules) -> list[typed.Variable]:
    """All but the hidden ones, and any that a bundled file has gained and these rules do not need.

    Rules that the first release's files can load need none of those.
    """
    seen = [each for each in every_variable(rules) if each.visibility != "hidden"]
    if first := first_released(rules):
        names = [each.name for each in every_variable(first)]
        return [seen[at] for at in in_order_of(names, [each.name for each in seen]) if seen[at].name in names]
    new = set(filter(_is_newer_than_its_file, seen))
    idle = new and new - _used(program_of(rules).game)
    return [each for each in seen if each not in idle]


def _is_newer_than_its_file(variable: typed.Variable) -> bool:
    file = variable.span.source
    names = None if is_file(file.key) else released_names(file, *split_header(file))
    return names is not None and ("value", variable.name) not in names


def _used(game: typed.CheckedGame) -> set[typed.Variable]:
    """Those that are read for more than to set themselves."""
    failure = Fallibility(game)
    live = live_rules(game, Folder(game, failure), failure)
    reads = Counter(each.variable for each in live.expressions if isinstance(each, typed.VariableValue))
    for store in (each for each in live.statements if isinstance(each, typed.Store)):
        within = (each for operand in operands(store) for each in subexpressions(operand))
        own = store.target.variable
        reads[own] -= sum(isinstance(each, typed.VariableValue) and each.variable is own for each in within)
    return set(+reads)
