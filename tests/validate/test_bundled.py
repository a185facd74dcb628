import pytest

import shedding
from shedding.language.linking.library import end_of_rules
from shedding.language.syntax import tree
from shedding.language.syntax.builder import parse
from tests.test_example_house_rules import FILES, FOLDER
from tests.validate.support import errors_before_play


def complaints(report):
    return [str(each) for each in report.diagnostics if each.severity != "note"]


@pytest.mark.slow
@pytest.mark.parametrize("game", shedding.variants())
def test_a_bundled_game_passes_with_no_error_or_warning(game):
    assert complaints(shedding.check(game)) == []


@pytest.mark.sweep
@pytest.mark.parametrize("rule", [*shedding.house_rules(), *FILES], ids=lambda rule: getattr(rule, "stem", rule))
def test_a_house_rule_has_no_static_finding_and_passes_its_examples(rule):
    assert complaints(shedding.check(rule, static=True)) == []
    assert errors_before_play(rule) == []


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["going-rummy", FOLDER / "red-jack-cancels.shed"], ids=["rare", "needs-another"])
def test_a_house_rule_that_playouts_seldom_meet_passes_the_whole_check(rule):
    assert complaints(shedding.check(rule, players=2)) == []


@pytest.mark.sweep
@pytest.mark.parametrize("game", shedding.variants())
def test_a_bundled_game_has_only_words_and_tests_in_the_part_that_loading_leaves_unread(game):
    linked = shedding.load(game)._linked
    file = linked.lineage[-1]
    assert {type(node) for node in parse(file, end_of_rules(file)).declarations} <= {
        tree.Example,
        tree.Property,
        tree.Intended,
        *tree.Words.__subclasses__(),
    }
    assert sum(each.span.source == file for each in linked.examples) == file.text.count("\nexample ")
