"""A bot for I'll Be Back that keeps its sets whole, matched against the bundled bots."""

import random
from collections import Counter

import shedding
from shedding import Card, Move, View


class SetKeeper:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose(self, view: View) -> Move:
        hand = [card for card in view.zones[f"hand[{view.seat}]"] if card is not None]
        held = Counter(card.rank for card in hand)

        def cost(move: Move) -> tuple[bool, int]:
            splits_a_set = len(move.cards) < held[move.cards[0].rank]
            return splits_a_set, view.rules.deck.index(move.cards[0])

        plays = [move for move in view.legal_moves if move.cards]
        if not plays:
            return view.parse_move("pass")
        return self._with_random_suits(view, min(plays, key=cost), hand)

    def _with_random_suits(self, view: View, move: Move, hand: list[Card]) -> Move:
        """A listed move has the lowest suits held, so playing it as it is would tell the others what is left."""
        alike = [card for card in hand if card.rank == move.cards[0].rank]
        cards = self._random.sample(alike, len(move.cards))
        return next(each for each in view.moves_with(cards) if each.name == move.name)


def wins_against(opponent: str, rounds: int) -> int:
    rules, wins = shedding.load("ill-be-back"), 0
    mine, theirs = SetKeeper(seed=1), shedding.bot(opponent, seed=2)
    for number in range(rounds):
        game, my_seat = rules.new_game(players=2, seed=number), number % 2
        while (seat := game.to_move) is not None:
            game.play((mine if seat == my_seat else theirs).choose(game.view(seat)))
        assert game.result is not None
        wins += game.result.winners == (my_seat,)
    return wins


if __name__ == "__main__":
    for name in ("random", "greedy"):
        print(f"Won {wins_against(name, 100)} of 100 rounds against {name}.")
