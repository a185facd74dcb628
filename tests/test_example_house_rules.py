"""The house rules in examples/ pass their own examples, and play on every bundled game that takes them."""

from pathlib import Path

import pytest

import shedding
from shedding.testing import check_match
from tests.validate.support import errors_before_play

FOLDER = Path(__file__).parent.parent / "examples" / "house-rules"
FILES = sorted(FOLDER.glob("*.shed"))

# The games that each rule is written for, and bundled rules that act on the same parts.
TABLES = {
    "red-jack-cancels": {"crazy-eights": ["two-draws", "play-several", "jump-in"], "mau-mau": ["must-play"]},
    "spade-three": {"president": ["revolution", "suit-lock", "bombs"], "ill-be-back": ["equal-skips"]},
    "spades-double": {"gin-rummy": ["oklahoma"]},
    "take-the-pile": {"rummy-classic": ["must-discard-last", "going-rummy"]},
    "ten-discards": {"president": ["seven-gives", "eight-stop", "jokers-wild"], "big-two": ["pass-locks-out"]},
}


def games_that_take(path):
    games = {}
    for name in shedding.variants():
        try:
            games[name] = shedding.load(name, use=[path])
        except shedding.RulesError:
            continue
    return games


def test_every_example_file_is_covered():
    assert {path.stem for path in FILES} == set(TABLES)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_rule_passes_its_examples(path):
    assert errors_before_play(path) == []


@pytest.mark.slow
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_rule_plays_on_every_game_that_takes_it(path):
    games = games_that_take(path)
    assert set(TABLES[path.stem]) <= set(games)
    for rules in games.values():
        check_match(rules, seed=1, max_moves=60)


@pytest.mark.sweep
@pytest.mark.parametrize(("rule", "game"), [(rule, game) for rule, games in TABLES.items() for game in games])
def test_a_rule_combines_with_bundled_rules(rule, game):
    rules = shedding.load(game, use=[*TABLES[rule][game], FOLDER / f"{rule}.shed"])
    check_match(rules, seed=2, max_moves=60)
