from collections import Counter

import pytest

import shedding
from tests.benchmarks import mistakes
from tests.benchmarks.mistakes import BLIND, MISTAKES, Mistake


@pytest.mark.sweep
@pytest.mark.parametrize("number", range(len(MISTAKES + BLIND)))
def test_each_mistake_applies_once_and_loads(number, tmp_path):
    mistake = (MISTAKES + BLIND)[number]
    rules, _ = mistakes.rules_and_tests(mistake.file)
    assert rules.count(mistake.old) == 1
    game = mistakes.write_game(tmp_path, mistake.game, mistake, kept=())
    assert shedding.load(game).name == shedding.load(mistake.game).name
    assert mistake.file + ".shed" in {path.name for path in tmp_path.iterdir()}


@pytest.mark.parametrize("with_examples", [True, False])
def test_a_game_is_copied_with_its_changed_family(with_examples, tmp_path):
    mistake = Mistake("rummy", "melding", 'family "Melding"', 'family "Changed"', "")
    text = mistakes.write_game(tmp_path, "rummy", mistake, mistakes.TESTS if with_examples else ()).read_text()
    assert 'extends "melding.shed"' in text
    assert ('\nexample "' in text) == ("\nnormally " in text) == with_examples
    assert 'family "Changed"' in (tmp_path / "melding.shed").read_text()


def test_only_findings_that_the_unchanged_game_lacks_count(monkeypatch, capsys):
    def findings(game, mistake, kept):
        return Counter(["old", "new"] if mistake == MISTAKES[0] and "example" in kept else ["old"])

    monkeypatch.setattr(mistakes, "findings", findings)
    mistakes.main([])
    lines = capsys.readouterr().out.splitlines()
    assert lines[2].endswith("| new | missed | missed |")
    assert lines[-3:-1] == ["with examples: 1 of 40 caught, 2.5%", "without examples: 0 of 40 caught, 0.0%"]
