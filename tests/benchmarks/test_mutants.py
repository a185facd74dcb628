import pytest

from shedding.language.syntax.source import source
from shedding.model.diagnostics import diagnose
from tests.benchmarks import mutants

SMALL = """game "Small 9" extends climbing
deck { ranks 7 8; suits C }
move wait {
  require few: hand.count < 3  # not 4
  keep turn
}
example "left alone" { expect 1 == 1 }
"""


def rummy_mutant(change):
    (found,) = [mutant for mutant in mutants.mutants_of_game("rummy") if change in str(mutant)]
    return found


def test_rules_are_mutated_but_not_text_comments_ranks_or_examples():
    found = mutants.mutants_of_file(source("small", "small.shed", SMALL))
    assert [mutant.text for mutant in found] == [
        SMALL.replace("require few: hand.count < 3", ""),
        *(SMALL.replace("< 3", new) for new in (">= 3", "<= 3", "< 2", "< 4")),
        SMALL.replace("keep turn", ""),
    ]
    assert str(found[1]) == "small.shed:4:27: flip comparison `<` to `>=`"


def test_a_family_is_mutated_under_its_game():
    assert mutants.verdict("rummy", rummy_mutant("require opened"), ["examples"]) == ("examples", "example-failed")
    assert mutants.verdict("rummy", None, ["examples"]) is None


def test_survivors_are_listed_and_stay_in_the_total(monkeypatch, capsys):
    caught = rummy_mutant("require stuck")
    harmless = mutants.Mutant(caught.file, "change number", 0, 0, " ")
    monkeypatch.setattr(mutants, "mutants_of_game", lambda game: [caught, harmless])
    assert mutants.main(["rummy", "--up-to", "examples", "--at-least", "51"]) == 1
    survivor, total = capsys.readouterr().out.splitlines()
    assert survivor.startswith("  survived: rummy.shed:1:1")
    assert total.startswith("rummy: 1 of 2 caught, 50.0%")


def test_a_game_that_already_has_a_warning_gets_no_figure(monkeypatch):
    monkeypatch.setitem(mutants.LEVELS, "static", lambda rules: [diagnose("odd", "Odd.", None, severity="warning")])
    with pytest.raises(SystemExit, match="`odd` unchanged"):
        mutants.main(["rummy"])
