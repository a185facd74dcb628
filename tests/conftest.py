import gc
from functools import cache

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import shedding
from shedding.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    begun = set()
    for item in items:
        if item.get_closest_marker("sweep"):
            if item.function in begun:
                item.add_marker(pytest.mark.slow)
            begun.add(item.function)


def pytest_collection_finish():
    gc.freeze()  # Otherwise each full collection goes through every test and every module again.


@pytest.fixture(scope="session")
def tiny():
    """Loads a few rules on top of a deck, a stock, hands and a table."""

    @cache
    def load(text, deck="ranks 2 3 4 5 6 7; suits C D H S"):
        zones = "zone stock: hidden\nzone hand: per player, seen by owner\nzone table: public"
        return shedding.loads(f'game "Tiny"\nplayers 2 to 4\ndeck {{ {deck} }}\n{zones}\n{text}')

    return load


@pytest.fixture(scope="session")
def play():
    """Makes moves, and gives the seat to move after each."""

    def moves(game, *texts):
        seats = []
        for text in texts:
            game.play(text)
            seats.append(game.to_move)
        return seats

    return moves


@pytest.fixture(scope="session")
def said():
    return lambda game: [event.text for event in game.events(None) if event.kind == "say"]


@pytest.fixture(scope="session")
def legal():
    return lambda game: {str(move) for move in game.legal_moves()}


@pytest.fixture(scope="session")
def cards():
    """A zone as text, as the host or a view has it, with ? for a card that is not seen."""

    def text(game, key):
        zones = game.zones() if isinstance(game, shedding.Game) else game.zones
        return " ".join(str(card or "?") for card in zones[key])

    return text


@pytest.fixture
def run():
    def invoke(*arguments, typed=""):
        return CliRunner().invoke(main, list(map(str, arguments)), input=typed, catch_exceptions=False)

    return invoke


@pytest.fixture
def rule_file(tmp_path):
    def write(text, name="mine.shed"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
