"""What users stored with the second release still opens. The fixtures are never recorded again."""

import json

import pytest

import shedding
from shedding.engine.bundled_texts import is_bundled
from shedding.engine.loading import Recipe
from shedding.engine.saves import FORMAT
from shedding.language.syntax.source import source
from tests.released.observing import SECOND_FIXTURES, departures, moment, recorded, shown, stepped

SAVES, VIEWS = recorded("saves", SECOND_FIXTURES), recorded("views", SECOND_FIXTURES)
WORDS = ("question", "default_move", "sentences")  # A release may better these.


def test_the_format_of_todays_saves_has_a_fixture():
    assert {json.loads(each["save"])["format"] for each in SAVES.values()} == {FORMAT}


@pytest.mark.sweep
@pytest.mark.parametrize("name", SAVES)
def test_a_save_opens_as_it_was_and_goes_on_as_it_would_have(name):
    game = shedding.restore(SAVES[name]["save"])
    assert is_bundled(Recipe.from_dict(json.loads(SAVES[name]["save"])))
    assert not departures(SAVES[name]["shown"], shown(game))
    for step, expected in SAVES[name]["then"]:
        game = stepped(game, step)
        assert moment(game) == expected, step


def assert_views_open(rules, views):
    for stage, data in views.items():
        facts = {key: value for key, value in data.items() if key not in WORDS}
        assert not departures(facts, shedding.View.from_dict(rules, data).to_dict()), stage


@pytest.mark.sweep
@pytest.mark.parametrize("name", VIEWS)
def test_view_data_opens_whole_against_todays_rules(name):
    assert_views_open(shedding.load(**VIEWS[name]["recipe"]), VIEWS[name]["views"])


@pytest.mark.sweep
@pytest.mark.parametrize("name", VIEWS)
def test_view_data_opens_once_its_game_has_gained_a_variable(name):
    recipe = shedding.load(**VIEWS[name]["recipe"])._recipe.changed((), None)
    file = recipe.library.sources[name]
    recipe.library.add(source(name, file.name, f"{file.text}\nvar gained_since = 0\n"))
    assert_views_open(shedding.Rules(recipe), dict(list(VIEWS[name]["views"].items())[:2]))
