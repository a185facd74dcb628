from pathlib import Path

import pytest
from click.testing import CliRunner

from shedding.cli import main


@pytest.fixture
def run():
    def invoke(*arguments, typed=""):
        return CliRunner().invoke(main, list(map(str, arguments)), input=typed, catch_exceptions=False)

    return invoke


@pytest.fixture
def colours():
    """A game with its own deck, asks, two zones a player, and text that looks like markup."""
    return Path(__file__).with_name("colours.shed")


@pytest.fixture
def rule_file(tmp_path):
    def write(text, name="mine.shed"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
