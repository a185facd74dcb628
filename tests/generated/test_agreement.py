"""A short run of the comparison with the interpreter, and proof that it can fail."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings

from shedding import Rules, RulesError
from shedding.model.old_behaviours import OldBehaviour
from tests.generated.agreement import check_agreement
from tests.generated.focused import THEMES
from tests.generated.planted import FAULTS, planted
from tests.generated.rule_sets import focused_rule_set, rule_sets
from tests.generated.sweep import check


@pytest.mark.slow
@settings(max_examples=40, database=None, suppress_health_check=[*HealthCheck])
@given(rule_sets())
def test_generated_rules_play_as_on_the_interpreter(written):
    check("agreement", written)


@pytest.mark.sweep
@pytest.mark.parametrize("theme", THEMES)
def test_rules_that_press_on_a_shortcut_play_as_on_the_interpreter(theme):
    assert sum(check("agreement", focused_rule_set(seed, [theme])) for seed in range(10)) > 100


@pytest.mark.parametrize(
    ("fault", "theme"), [(OldBehaviour.OVERLOOKED_SUITS, "singling"), (OldBehaviour.SKIPPED_FAULTS, "failing")]
)
def test_the_comparison_finds_the_first_releases_faults(fault, theme):
    with pytest.raises(AssertionError):
        for seed in range(200):
            written = focused_rule_set(seed, [theme])
            recipe = written.recipe()
            recipe.library.old = frozenset([fault])
            with suppress(RulesError):
                check_agreement(Rules(recipe), written.players, seed, hurried=True)


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.title)
def test_each_fault_can_still_be_planted(fault):
    assert compile(planted(fault), fault.file, "exec")
