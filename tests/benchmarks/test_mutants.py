import pytest

from shedding.language.syntax.source import source
from shedding.model.diagnostics import Span, diagnose
from shedding.validate.mutation.mutants import Change, Mutant, mutants_of
from tests.benchmarks import mutants


def rummy_mutant(change):
    (found,) = [mutant for mutant in mutants.mutants_of_game("rummy") if change in mutants.described(mutant)]
    return found


def test_a_mutant_is_described_by_its_place_and_change():
    found = mutants_of(source("small", "small.shed", 'game "Small"\nend when round < 3'))
    assert mutants.described(found[1]) == "small.shed:2:16: flip comparison `<` to `>=`"


def test_a_family_is_mutated_under_its_game():
    assert mutants.verdict("rummy", rummy_mutant("require opened"), ["examples"]) == ("examples", "example-failed")
    assert mutants.verdict("rummy", None, ["examples"]) is None


@pytest.mark.slow
def test_survivors_are_listed_and_stay_in_the_total(monkeypatch, capsys):
    caught = rummy_mutant("require stuck")
    harmless = Mutant(Change.CHANGE_NUMBER, Span(caught.span.source, 0, 0), " ")
    monkeypatch.setattr(mutants, "mutants_of_game", lambda game, changes: [caught, harmless])
    assert mutants.main(["rummy", "--up-to", "examples", "--at-least", "51"]) == 1
    survivor, total = capsys.readouterr().out.splitlines()
    assert survivor.startswith("  survived: rummy.shed:1:1")
    assert total.startswith("rummy: 1 of 2 caught, 50.0%")


def test_a_game_that_already_has_a_warning_gets_no_figure(monkeypatch):
    monkeypatch.setitem(mutants.LEVELS, "static", lambda rules: [diagnose("odd", "Odd.", None, severity="warning")])
    with pytest.raises(SystemExit, match="`odd` unchanged"):
        mutants.main(["rummy"])
