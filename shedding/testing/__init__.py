"""Hold a rule set to the invariants that every game must keep. This needs Hypothesis.

from shedding.testing import conformance

test_my_game = conformance("my-game.shed")
"""

from shedding.testing.playout import check_match
from shedding.testing.strategies import conformance, games, move_texts, player_counts, seeds

__all__ = ["check_match", "conformance", "games", "move_texts", "player_counts", "seeds"]
