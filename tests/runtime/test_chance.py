import hashlib

import pytest

PACK = [rank + suit for rank in "234567" for suit in "CDHS"]
RULES = "move mix { shuffle stock }"


def shuffled(seed, round, counter):
    stream = hashlib.shake_128(f"shuffle:{seed}:{round}:{counter}".encode()).digest(8 * len(PACK))
    return " ".join(sorted(PACK, key=lambda card: stream[8 * PACK.index(card) :][:8]))


@pytest.mark.parametrize("seed", [0, 7, -1, 2**100, "día"])
def test_a_shuffle_sorts_by_shake_128_of_purpose_seed_round_and_counter(tiny, cards, seed):
    game = tiny(RULES).new_game(2, seed)
    assert cards(game, "stock") == shuffled(seed, 1, 0)
    game.play("mix")
    assert cards(game, "stock") == shuffled(seed, 1, 1)
    game.forfeit(0)
    assert cards(game.next_round(), "stock") == shuffled(seed, 2, 0)


def test_undo_takes_chance_back_too(tiny, cards):
    game = tiny(RULES).new_game(2, 7)
    game.play("mix")
    game.undo()
    game.play("mix")
    assert cards(game, "stock") == shuffled(7, 1, 1)


def test_games_without_a_seed_differ(tiny):
    assert tiny(RULES).new_game().zones() != tiny(RULES).new_game().zones()
