"""Faults that show without playing a move."""

from collections.abc import Sequence

from shedding.engine.rules import Rules
from shedding.model.diagnostics import Diagnostic
from shedding.validate.static import conditions, endings, hiding, pack, pointless, questions, unreachable, unused
from shedding.validate.static.survey import Survey


def check_static(rules: Rules, players: Sequence[int] | None = None) -> list[Diagnostic]:
    survey = Survey(rules)
    found = [
        *pack.oversized_deals(rules, players or rules.players),
        *endings.missing_ending(survey),
        *pack.impossible_shapes(survey),
        *pack.cards_without_points(survey),
        *hiding.hidden_names(survey),
        *unused.unused_parts(survey),
        *unused.idle_parts(survey),
        *pointless.cards_that_stay(survey),
        *pointless.unread_parameters(survey),
        *conditions.constant_conditions(survey),
        *unreachable.unreachable_parts(survey),
        *questions.missing_questions(survey),
    ]
    # A rule on a kind of move is checked once for each move of that kind.
    return list(dict.fromkeys(found))
