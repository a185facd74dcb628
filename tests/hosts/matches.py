"""The match that each language's example plays, played in Python."""

import shedding
from shedding.adapters.rpc.seating import SteadyBot


def rounds_of_the_match():
    """Each as it ended. Seat 0 makes its first legal move, against two greedy bots."""
    rounds = [game := shedding.load("president").new_game(3, 7)]
    machine = SteadyBot("greedy", game)
    while not game.match_over:
        assert len(rounds) < 50, "The match does not end."
        if game.is_over:
            rounds.append(game := game.next_round())
        else:
            game.play(machine.choose(game.view(game.to_move)) if game.to_move else game.legal_moves()[0])
    assert len(rounds) > 1
    return rounds
