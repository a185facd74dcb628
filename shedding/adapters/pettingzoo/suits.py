"""Suits at random where they never matter. Always playing the lowest would tell the others what is left in a hand."""

import random

from shedding.engine.game import Game
from shedding.engine.internals import outline_of, program_of, rule_of, state_of, with_suits
from shedding.model.cards import Cards
from shedding.model.moves import Move


def with_random_suits(game: Game, move: Move, chance: random.Random) -> Move:
    program = program_of(game)
    if not program.any_suits:
        return move
    deck, ranks = program.game.deck, set[int]()
    for choice, value in zip(rule_of(move).choices, outline_of(move), strict=True):
        if choice.zone is not None:
            ranks.update(map(deck.rank_of.__getitem__, value if choice.shape else (value,)))
    if not ranks:
        return move
    rank_of = deck.rank_of
    preferred = [card for card in _shuffled(deck.pack, chance) if rank_of[card] in ranks]
    return with_suits(program, state_of(game), move, preferred)


def _shuffled(pack: Cards, chance: random.Random) -> list[int]:
    """What `chance.sample` gives for the whole pack, in a third of the time."""
    left, drawn, bits = list(pack), [], chance.getrandbits
    for size in range(len(pack), 0, -1):
        width = size.bit_length()
        while (place := bits(width)) >= size:
            pass
        drawn.append(left[place])
        left[place] = left[size - 1]
    return drawn
