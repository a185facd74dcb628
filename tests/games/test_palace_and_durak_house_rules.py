"""Each is held, over seeded rounds, to what its rule says in plain Python."""

import random

import pytest

import shedding
from tests.games.durak_referee import Referee
from tests.games.test_durak import hands, texts, turned_up

PALACE_RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def goes_on(rank, pile, threes, sevens):
    below = [each for each in pile if not (threes and each == "3")]
    if not below or below[-1] == "2" or rank in ("2", "10") or (threes and rank == "3"):
        return True
    difference = PALACE_RANKS.index(rank) - PALACE_RANKS.index(below[-1])
    return difference <= 0 if sevens and below[-1] == "7" else difference >= 0


@pytest.mark.parametrize(
    "use", [["see-through"], ["seven-or-lower"], ["see-through", "seven-or-lower"], ["seven-or-lower", "see-through"]]
)
def test_just_the_ranks_that_answer_the_pile_may_be_played(use):
    rules, through_to_seven = shedding.load("palace", use=use), 0
    for seed in range(12):
        game, chance = rules.new_game(3, seed, move_limit=150), random.Random(seed)
        for _ in range(3):
            game.play("ready")
        while not game.is_over:
            zones, moves = game.zones(), game.legal_moves()
            pile, held = [card.rank for card in zones["pile"]], {card.rank for card in zones[f"hand[{game.to_move}]"]}
            fitting = {rank for rank in held if goes_on(rank, pile, "see-through" in use, "seven-or-lower" in use)}
            assert {move.cards[0].rank for move in moves if move.name == "play"} == fitting
            through_to_seven += pile[-2:] == ["7", "3"]
            game.play(chance.choice([move for move in moves if move.name != "pick_up"] or moves))
    assert through_to_seven


class HouseReferee(Referee):
    """With attacks passed on, the trump 6 swapped, and a first bout of at most `first` attacks."""

    def __init__(self, hands, stock, trumps, first):
        super().__init__(hands, stock, trumps, limit=first)

    def end_bout(self):
        self.limit = 6
        super().end_bout()

    def may_swap(self, seat):
        return bool(self.stock) and f"6{self.trumps}" in self.hands[seat]

    def swap(self, seat):
        self.hands[seat].remove(f"6{self.trumps}")
        self.hands[seat].append(self.stock[0])
        self.stock[0] = f"6{self.trumps}"

    def legal(self):
        seat, hand = self.to_move, self.hands[self.to_move]
        swaps = {f"swap_trump 6{self.trumps}"} if self.may_swap(seat) else set()
        if seat != self.defender:
            return super().legal() | swaps
        moves = {"take"} | {f"defend {card}" for card in hand if self.beats(card, self.attacks[len(self.defences)])}
        following = self.clockwise_from(seat)[1]
        if not self.defences and len(self.attacks) < min(self.limit, len(self.hands[following])):
            moves |= {f"pass_on {card}" for card in hand if card[:-1] == self.attacks[0][:-1]}
        return moves | swaps

    def play(self, text):
        name, _, card = text.partition(" ")
        seat = self.to_move
        if name == "swap_trump":
            self.swap(seat)
        elif name == "pass_on":
            self.hands[seat].remove(card)
            attacks = [*self.attacks, card]
            self.start_bout(seat)
            self.attacks, self.waiting = attacks, [self.defender]
        elif name == "defend" and len(self.attacks) > len(self.defences) + 1:
            self.hands[seat].remove(card)
            self.defences.append(card)
        else:
            super().play(text)


@pytest.mark.sweep
@pytest.mark.parametrize("players", [2, 3, 4])
def test_durak_with_all_three_agrees_with_a_referee(players, legal):
    use = ["pass-the-attack", "swap-trump", "short-first-bout"]
    rules, made = shedding.load("durak", use=use, options={"short-first-bout.limit": 2}), set()
    for seed in range(15):
        game, chance = rules.new_game(players, seed), random.Random(seed)
        stock = texts(game, "upturned") + texts(game, "stock")
        referee = HouseReferee(hands(game), stock, turned_up(game).suit, 2)
        while referee.to_move is not None:
            assert (game.to_move, legal(game)) == (referee.to_move, referee.legal())
            seat = chance.randrange(players)
            assert bool(game.view(seat).any_time_moves) == referee.may_swap(seat)
            if referee.may_swap(seat) and seat != game.to_move and chance.random() < 0.5:
                game.play(f"swap_trump 6{referee.trumps}", seat=seat)
                referee.swap(seat)
                made.add("out of turn")
            else:
                moves = sorted(referee.legal())
                move = chance.choice(moves + [each for each in moves if " " in each] * 3)
                game.play(move)
                referee.play(move)
                made.add(move.split()[0])
            assert hands(game) == [sorted(hand) for hand in referee.hands]
        assert game.result.places == tuple(referee.places)
    assert made >= {"pass_on", "swap_trump", "out of turn"}
