import pytest

import shedding


def complaints(report):
    return [str(each) for each in report.diagnostics if each.severity != "note"]


@pytest.mark.parametrize("game", shedding.variants())
def test_a_bundled_game_passes_with_no_error_or_warning(game):
    assert complaints(shedding.check(game)) == []


@pytest.mark.parametrize("rule", shedding.house_rules())
def test_a_bundled_house_rule_has_no_static_finding(rule):
    assert complaints(shedding.check(rule, static=True)) == []
