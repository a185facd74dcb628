from pathlib import Path

import pytest


@pytest.fixture
def colours():
    """A game with its own deck, asks, two zones a player, and text that looks like markup."""
    return Path(__file__).with_name("colours.shed")
