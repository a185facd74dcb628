"""Which variables an agent observes. A hook that a family gains must not move a released game's fields."""

import json
from collections import Counter
from functools import cache

from shedding.analysis.failure import Fallibility
from shedding.compiler.optimise.folding import Folder
from shedding.compiler.optimise.reachable import live_rules
from shedding.engine.internals import linked_of, program_of
from shedding.engine.rules import Rules
from shedding.ir import typed
from shedding.ir.walking import operands, subexpressions
from shedding.language.linking.library import bundled_folder


def every_variable(rules: Rules) -> list[typed.Variable]:
    """All but the owners of piles, which are observed with their piles."""
    game = program_of(rules).game
    owners = [zone.owners for zone in game.zones]
    return [each for each in game.variables if each not in owners]


def observed_variables(rules: Rules) -> list[typed.Variable]:
    """All but the hidden ones, and any that a bundled file has gained and these rules do not need.

    Rules made of released files alone play as they always did, so they need none of those.
    """
    game = program_of(rules).game
    seen = [each for each in every_variable(rules) if each.visibility != "hidden"]
    new = set(filter(_is_newer_than_its_file, seen))
    is_released = all(file.key in _released() for file in linked_of(rules).lineage)
    idle = new if is_released or not new else new - _used(game)
    return [each for each in seen if each not in idle]


@cache
def _released() -> dict[str, str]:
    """The variables of each bundled file, when agents were first trained on it. An entry is never edited."""
    record: dict[str, str] = json.loads((bundled_folder() / "observed-variables.json").read_bytes())
    return record


def _is_newer_than_its_file(variable: typed.Variable) -> bool:
    names = _released().get(variable.span.source.key)
    return names is not None and variable.name.rpartition(".")[2] not in names.split()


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
