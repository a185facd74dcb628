import random
from collections import Counter
from itertools import combinations

import pytest

import shedding

RULES = shedding.load("gin-rummy")
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
SETS = [{rank + suit for suit in suits} for rank in RANKS for size in (3, 4) for suits in combinations("CDHS", size)]
RUNS = [{rank + suit for rank in RANKS[a:b]} for suit in "CDHS" for a in range(11) for b in range(a + 3, 14)]
MELDS = set(map(frozenset, SETS + RUNS))


def value(cards):
    return sum(min(RANKS.index(card[:-1]) + 1, 10) for card in cards)


def deadwood(hand, melds=MELDS):
    held = list(filter(hand.issuperset, melds))
    return min([value(hand), *(deadwood(hand - meld, held[n + 1 :]) for n, meld in enumerate(held))])


class Referee:
    """Follows one round, taking only the shuffle and the choice among equally good melds from the engine."""

    def __init__(self, game, chance):
        self.game, self.chance = game, chance
        zones = {key: list(map(str, cards)) for key, cards in game.zones().items()}
        self.hands = [frozenset(zones["hand[0]"]), frozenset(zones["hand[1]"])]
        self.stock, (self.top,) = zones["stock"], zones["discards"]
        self.seat = (game.round - 1) % 2
        assert list(map(len, self.hands)) == [10, 10]

    def decide(self, moves, liked=()):
        assert self.game.to_move == self.seat
        assert set(map(str, self.game.legal_moves())) == set(moves)
        move = self.chance.choice(sorted(liked or moves))
        self.game.play(move)
        return move.split()

    def first_pick_up(self):
        for _ in range(2):
            if self.decide(["take", "pass"]) == ["take"]:
                return ["take"]
            self.seat = 1 - self.seat
        return self.decide(["draw"])

    def play(self, patience):
        """The outcome, its winner and their points. Players throw well, and let a knock go by with this chance."""
        how = self.first_pick_up()
        while True:
            taken = self.top if how == ["take"] else None
            hand = self.hands[self.seat] | {taken or self.stock.pop()}
            left = {card: deadwood(hand - {card}) for card in hand - {taken}}
            knocks = [f"knock {card}" for card in left if left[card] <= 10]
            best = [f"discard {card}" for card in left if left[card] == min(left.values())]
            liked = knocks if knocks and self.chance.random() >= patience else best
            name, self.top = self.decide([f"discard {card}" for card in left] + knocks, liked)
            self.hands[self.seat] = hand - {self.top}
            self.seat = 1 - self.seat
            if name == "knock":
                return self.defend()
            if len(self.stock) == 2:
                return "void", 0, 0
            how = self.decide(["draw", "take"])

    def defend(self):
        knocker, hand = 1 - self.seat, self.hands[self.seat]
        while self.game.to_move == knocker:
            move, left = (
                self.chance.choice(self.game.legal_moves()),
                frozenset(map(str, self.game.zones()[f"hand[{knocker}]"])),
            )
            best = {meld for meld in MELDS if meld <= left and deadwood(left - meld) == deadwood(left)}
            assert {frozenset(map(str, each.cards)) for each in self.game.legal_moves()} == best
            self.game.play(move)
        piles = [frozenset(map(str, cards)) for key, cards in self.game.zones().items() if key.startswith("melds[")]
        count = deadwood(self.hands[knocker])
        assert MELDS.issuperset(piles)
        assert value(self.hands[knocker].difference(*piles)) == count
        while True:
            fits = [f"layoff {card} {n}" for card in hand for n, pile in enumerate(piles) if pile | {card} in MELDS]
            name, *arguments = self.decide(["show", *fits] if count else ["show"])
            if name == "show":
                break
            card, pile = arguments
            hand -= {card}
            piles[int(pile)] |= {card}
        if count == 0:
            return "gin", knocker, 25 + deadwood(hand)
        if count < deadwood(hand):
            return "knock", knocker, deadwood(hand) - count
        return "undercut", self.seat, 25 + count - deadwood(hand)


@pytest.mark.slow
def test_matches_agree_with_a_referee():
    outcomes = Counter()
    for seed in range(6):
        game, chance, totals = RULES.new_game(2, seed), random.Random(seed), [0, 0]
        while True:
            outcome, winner, points = Referee(game, chance).play(chance.choice([0, 0.7, 0.95]))
            outcomes[outcome] += 1
            totals[winner] += points
            assert game.result.scores == tuple(points * (seat == winner) for seat in range(2))
            assert game.match_over == (max(totals) >= 100)
            if game.match_over:
                break
            game = game.next_round()
    assert set(outcomes) == {"gin", "knock", "undercut", "void"}


def test_hands_are_secret_until_a_knock():
    zones = {"hand[0]": "4D 5D 6D 3C KS", "hand[1]": "9C"}
    game = RULES.position(2, zones, variables={"drew": True, "begun": True})
    assert set(game.view(1).zones["hand[0]"]) == {None}
    game.play("knock KS")
    assert list(map(str, game.view(1).zones["hand[0]"])) == ["3C"]


def test_a_forfeit_before_any_knock_scores_as_gin():
    game = RULES.new_game(2, 1)
    game.forfeit(0)
    left = deadwood(frozenset(map(str, game.zones()["hand[0]"])))
    assert (game.result.scores, game.result.places) == ((0, 25 + left), (2, 1))


def test_the_twin_of_a_card_just_taken_may_be_discarded():
    rules = shedding.loads('game "Two packs" extends gin-rummy\namend deck { copies 2 }')
    for held, refusal in (("8S 2H", None), ("8C 2H", "not_taken")):
        game = rules.position(2, {"hand[0]": held, "hand[1]": "9C", "discards": "8S"})
        game.play("take")
        assert getattr(game.why_not("discard 8S"), "rule", None) == refusal
