"""Rules are equal when they were built from the same texts, house rules and option values."""

import pickle

import pytest

import shedding
from shedding.engine.internals import on_the_interpreter

MINE = 'game "Mine" extends ill-be-back\n'


@pytest.mark.slow
def test_rules_are_equal_however_they_were_come_by():
    rules = shedding.load("ill-be-back", use=["bombs"])
    default = {name: option.value for name, option in rules.options.items()}
    others = [
        shedding.load("ILL-BE-BACK", use=["bombs", "bombs"]),
        shedding.load("ill-be-back", use=["bombs"], options=default),
        shedding.restore(rules.new_game().save()).rules,
        shedding.restore(rules.new_game().records()).rules,
        pickle.loads(pickle.dumps(rules)),
    ]
    assert others == [rules] * len(others)
    assert {rules, *others} == {rules}


def test_a_files_path_makes_no_difference_but_its_text_does(tmp_path):
    (tmp_path / "deep").mkdir()
    for name in ("mine.shed", "deep/copy.shed"):
        (tmp_path / name).write_text(MINE)
    rules = shedding.load(tmp_path / "mine.shed")
    assert rules == shedding.load(tmp_path / "deep/../mine.shed") == shedding.load(tmp_path / "deep/copy.shed")
    assert rules == shedding.loads(MINE)
    (tmp_path / "mine.shed").write_text(MINE + "amend open { require never: no }")
    assert rules != shedding.load(tmp_path / "mine.shed")


@pytest.mark.parametrize("change", [{"options": {"hand_size": 6}}, {"use": ["bombs"]}])
def test_an_option_or_a_house_rule_makes_other_rules(change):
    assert shedding.load("ill-be-back", **change) != shedding.load("ill-be-back") != "ill-be-back"


def test_the_order_of_house_rules_counts(tmp_path):
    files = [tmp_path / "a.shed", tmp_path / "b.shed"]
    for file in files:
        file.write_text(f'house rule "{file.stem}"\non turn start {{ say "{file.stem}" }}')
    assert shedding.load("ill-be-back", use=files) != shedding.load("ill-be-back", use=files[::-1])


def test_a_twin_on_the_interpreter_is_equal_only_to_itself():
    rules = shedding.load("ill-be-back")
    known = {rules}
    twin = on_the_interpreter(rules)
    assert twin not in known
    assert twin in {twin} - {on_the_interpreter(rules)}


@pytest.mark.slow
def test_findings_name_the_file_that_was_checked_and_not_an_equal_one(tmp_path):
    files = [tmp_path / "first.shed", tmp_path / "second.shed"]
    for file in files:
        file.write_text(MINE + "always never: no\n")
    loaded = [shedding.load(file) for file in files]
    assert loaded[0] == loaded[1]
    for file, rules in zip(files, loaded, strict=True):
        errors = [each for each in shedding.check(rules, players=2).diagnostics if each.severity == "error"]
        assert {each.file for each in errors} == {str(file)}
