"""Hypothesis strategies, and the conformance suite as one test."""

from collections.abc import Callable

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from shedding.bots import bot
from shedding.engine.game import Game
from shedding.engine.internals import program_of
from shedding.engine.rules import Rules, load
from shedding.language.linking.library import Reference
from shedding.testing.playout import check_match


def seeds() -> st.SearchStrategy[int]:
    return st.integers(0, 2**32 - 1)


def player_counts(rules: Rules) -> st.SearchStrategy[int]:
    return st.sampled_from(rules.players)


def games(rules: Rules, players: int | None = None, max_moves: int = 30) -> st.SearchStrategy[Game]:
    """First rounds after up to `max_moves` random moves. Some may be over."""

    def played(count: int, seed: int, moves: int) -> Game:
        game, player = rules.new_game(count, seed), bot("random", seed)
        while game.ply < moves and not game.is_over:
            game.play(player.choose(game.view(game.to_move)))
        return game

    counts = player_counts(rules) if players is None else st.just(players)
    return st.builds(played, counts, seeds(), st.integers(0, max_moves))


def move_texts(rules: Rules) -> st.SearchStrategy[str]:
    """What a player might type: the game's own words in any order, or anything at all. Most of it is not legal."""
    words = dict.fromkeys(word for card in rules.deck for word in (str(card), card.rank, card.suit))
    names = st.sampled_from([*sorted(program_of(rules).move_names), ""])
    arguments = st.lists(st.sampled_from([*words, "0", "1", "-1", "as", "=", ","]), max_size=5)
    return st.builds(lambda name, rest: " ".join([name, *rest]), names, arguments) | st.text(max_size=12)


def conformance(
    game: Rules | Reference,
    players: int | None = None,
    *,
    examples: int = 5,
    rounds: int = 2,
    max_moves: int = 150,
    probes: int = 2,
) -> Callable[[], None]:
    """A test that runs `check_match` on `examples` seeds, at every player count unless one is given."""

    def test() -> None:
        rules = game if isinstance(game, Rules) else load(game)

        @settings(
            max_examples=examples,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],  # A smaller seed gives no simpler game, so shrinking only costs time.
            suppress_health_check=list(HealthCheck),
        )
        @given(seeds())
        def holds(seed: int) -> None:
            for count in rules.players if players is None else [players]:
                check_match(rules, count, seed, rounds=rounds, max_moves=max_moves, probes=probes)

        holds()

    return test
