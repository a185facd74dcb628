"""Holding a match to the properties that its rule files state."""

import warnings
from collections.abc import Sequence

from shedding.engine.game import Game
from shedding.engine.internals import linked_of
from shedding.language.linking.library import is_file
from shedding.model.errors import RulesError
from shedding.validate.intentions import is_intended
from shedding.validate.playouts.faults import breach_in
from shedding.validate.properties import arrivals, properties_of


def check_properties(rounds: Sequence[Game]) -> None:
    """Of the last of these rounds. A release may add to the bundled files' properties, so inheriting one only warns."""
    rules, properties = rounds[-1].rules, properties_of(rounds[-1].rules)
    if properties.errors:
        raise RulesError(*properties.errors)
    reported = set()
    for ply, arrival in enumerate(arrivals(rounds[-1])):
        for claim, breach in properties.breaches(arrival):
            if claim.node.span in reported or is_intended(breach, linked_of(rules)):
                continue
            reported.add(claim.node.span)
            finding = breach_in(rounds, ply, claim, rules.players)
            if claim.is_own or is_file(claim.node.span.source.key):
                raise AssertionError(f"Broken: a property holds.\n{finding}")
            warnings.warn(str(finding), stacklevel=3)
