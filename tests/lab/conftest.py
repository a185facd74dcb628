import pytest

import shedding

RACE = """game "Race"
players 2 to 4
option size = 3 in 1 to 6 "Cards each."
deck { ranks 2 3 4 5 6 7; suits C D H S }
zone stock: hidden
zone hand: per player, seen by owner
zone table: public
on deal {
  turn to cut(stock)
  deal size from stock to each hand
}
move drop(card from hand) {
  put card in table
  say "{card.suit}"
}
out when hand is empty
end when any(p.hand is empty for p in players) because "first out"
"""


@pytest.fixture(scope="session")
def race_text():
    """Everyone drops one card a turn, so whoever starts wins, whatever they choose."""
    return RACE


@pytest.fixture(scope="session")
def race():
    return shedding.loads(RACE)
