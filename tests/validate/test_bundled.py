import pytest

import shedding
from shedding.validate import playouts
from tests.test_example_house_rules import FILES


def complaints(report):
    return [str(each) for each in report.diagnostics if each.severity != "note"]


@pytest.mark.parametrize("game", shedding.variants())
def test_a_bundled_game_passes_with_no_error_or_warning(game):
    assert complaints(shedding.check(game)) == []


@pytest.mark.parametrize("rule", [*shedding.house_rules(), *FILES], ids=lambda rule: getattr(rule, "stem", rule))
def test_a_house_rule_passes_with_no_error_or_warning(rule, monkeypatch):
    # A tenth of the usual matches keeps this quick. Those played to settle a warning are not cut.
    for budget in ("_MATCHES", "_LEAST_MATCHES", "_MOVES", "_LEAST_MOVES"):
        monkeypatch.setattr(playouts, budget, max(1, getattr(playouts, budget) // 10))
    assert complaints(shedding.check(rule)) == []
