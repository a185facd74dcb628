import random
from collections import Counter

import pytest

import shedding

RULES = shedding.load("uno-style")
COLOURS = "RYGB"
WILDS = ("W", "W4")


def table(pile, *hands, **more):
    zones = {f"hand[{seat}]": hand for seat, hand in enumerate(hands)}
    return RULES.position(len(hands), zones | {"pile": pile}, seed=1, **more)


def cards(game, zone):
    return [str(card) for card in game.zones()[zone]]


def value(card):
    return 50 if card in WILDS else int(card[0]) if card[0].isdigit() else 20


class Referee:
    """The printed rules. It takes the order of a reshuffled stock from the game, and nothing else."""

    def __init__(self, game, seen):
        self.hands = [cards(game, f"hand[{seat}]") for seat in range(game.players)]
        self.stock, self.pile = cards(game, "stock"), cards(game, "pile")
        self.seat, self.step = (game.round - 1) % game.players, 1
        self.colour = self.pile[-1][-1]
        self.phase, self.drawn, self.guilty, self.passes, self.over = "turn", None, False, 0, False
        self.seen = seen

    def fits(self, card):
        top = self.pile[-1]
        return card in WILDS or card[-1] == self.colour or (top not in WILDS and card[0] == top[0])

    def legal(self):
        idle = "draw" if self.stock or len(self.pile) > 1 else "pass"
        if self.phase == "name":
            return {f"name {colour}" for colour in COLOURS}
        if self.phase == "four":
            return {"challenge", idle}
        if self.phase == "drawn":
            return {"pass"} | ({f"play {self.drawn}"} if self.fits(self.drawn) else set())
        return {idle} | {f"play {card}" for card in self.hands[self.seat] if self.fits(card)}

    def neighbour(self, steps=1):
        return (self.seat + steps * self.step) % len(self.hands)

    def move_on(self, steps=1, phase="turn"):
        self.seat, self.phase = self.neighbour(steps), phase

    def take(self, seat, count, game):
        for taken in range(count):
            if not self.stock and len(self.pile) > 1:
                fresh = Counter(cards(game, f"hand[{seat}]")) - Counter(self.hands[seat])
                assert fresh.total() == min(count - taken, len(self.pile) - 1)
                self.stock = cards(game, "stock") + list(fresh.elements())
                assert sorted(self.stock) == sorted(self.pile[:-1])
                self.pile = self.pile[-1:]
                self.seen["reshuffle"] += 1
            if self.stock:
                self.hands[seat].append(self.stock.pop())

    def apply(self, move, game):
        """`game` has already made the move."""
        verb, _, argument = move.partition(" ")
        if verb == "play":
            self.play(argument, game)
        elif verb == "name":
            self.colour = argument
            self.move_on(phase="four" if self.pile[-1] == "W4" else "turn")
        elif verb == "challenge" and self.guilty:
            self.take(self.neighbour(-1), 4, game)
            self.phase = "turn"
            self.seen["bluff"] += 1
        elif self.phase == "four":
            self.take(self.seat, 6 if verb == "challenge" else 4, game)
            self.move_on()
            self.seen[f"{verb} on a four"] += 1
        elif verb == "draw":
            self.take(self.seat, 1, game)
            self.phase, self.drawn, self.passes = "drawn", self.hands[self.seat][-1], 0
        else:
            self.passes += not self.stock and len(self.pile) == 1
            self.over = self.passes == len(self.hands)
            self.move_on()

    def play(self, card, game):
        hand = self.hands[self.seat]
        hand.remove(card)
        self.pile.append(card)
        self.over, self.passes = not hand, 0
        if card in WILDS:
            self.guilty = any(held not in WILDS and held[-1] == self.colour for held in hand)
            self.phase = "name"
            if card == "W4" and self.over:
                self.take(self.neighbour(), 4, game)
            return
        self.colour = card[-1]
        if card[0] == "V":
            self.step = -self.step
        if card[0] == "D":
            self.take(self.neighbour(), 2, game)
        self.move_on(2 if card[0] in "SD" or (card[0] == "V" and len(self.hands) == 2) else 1)

    def scores(self):
        left = sum(value(card) for hand in self.hands for card in hand)
        return tuple(0 if hand else left for hand in self.hands)


def refereed_match(players, chance, seen):
    game, totals = RULES.new_game(players, chance.random().hex()), [0] * players
    while True:
        referee = Referee(game, seen)
        assert [len(hand) for hand in referee.hands] == [7] * players
        assert referee.pile[-1][0].isdigit()
        while not referee.over:
            assert game.to_move == referee.seat
            moves = [str(move) for move in game.legal_moves()]
            assert sorted(moves) == sorted(referee.legal())
            plays = [move for move in moves if move.startswith("play")]
            move = chance.choice(plays if plays and chance.random() < 0.85 else moves)
            game.play(move)
            referee.apply(move, game)
        assert [sorted(cards(game, f"hand[{seat}]")) for seat in range(players)] == list(map(sorted, referee.hands))
        assert game.result.scores == referee.scores()
        assert game.result.places == tuple(2 if hand else 1 for hand in referee.hands)
        totals = [total + score for total, score in zip(totals, referee.scores(), strict=True)]
        assert game.match_over == (max(totals) >= 500)
        if game.match_over:
            return
        game = game.next_round()


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4, 7, 10])
def test_whole_matches_agree_with_a_plain_referee(players):
    chance, seen = random.Random(players), Counter()
    for _ in range(12):
        refereed_match(players, chance, seen)
    assert set(seen) == {"reshuffle", "bluff", "challenge on a four", "draw on a four"}


def test_the_pack_has_108_cards():
    pack = {rank + colour: 1 if rank == "0" else 2 for rank in "0123456789SVD" for colour in COLOURS}
    assert Counter(map(str, RULES.deck)) == pack | {"W": 4, "W4": 4}


@pytest.mark.parametrize(("last", "count"), [("DR", 2), ("W4", 4)])
def test_a_last_draw_card_is_still_paid_and_scored(last, count):
    game = table("5R", last, "1B", "2B")
    drawn = cards(game, "stock")[-count:]
    game.play(f"play {last}")
    assert sorted(cards(game, "hand[1]")) == sorted(["1B", *drawn])
    assert game.result.scores == (3 + sum(map(value, drawn)), 0, 0)


def test_a_reverse_takes_effect_at_once():
    game = table("5R", "1B", "VR 2B", "3B", to_move=1)
    game.play("play VR")
    assert game.to_move == 0


def test_a_debt_that_cannot_be_paid_takes_what_there_is_and_is_gone():
    game = table("5R", "W4 1G", "2B", "3B", rest="hand[2]")
    for move in ("play W4", "name B", "draw"):
        game.play(move)
    assert cards(game, "hand[1]") == ["2B", "5R"]
    assert game.to_move == 2
    assert game.view(None).variables["owed"] == 0
    assert game.why_not("play 3B") is None


def test_a_wild_draw_four_turned_up_first_goes_back_and_no_card_is_lost():
    returned = 0
    for seed in range(100):
        game = RULES.new_game(2, seed)
        turned = [str(card) for event in game.events(None) if event.target == "pile" for card in event.cards]
        assert cards(game, "pile") == turned[-1:]
        assert turned[-1][0].isdigit()
        assert Counter(card for zone in game.zones().values() for card in zone) == Counter(RULES.deck)
        returned += turned[0] == "W4"
    assert returned


def test_nobody_else_can_tell_a_bluff_from_a_fair_play():
    views = []
    for kept in ("1R", "1G"):
        game = table("5R", f"W4 {kept}", "2B")
        game.play("play W4")
        game.play("name B")
        view = game.view(1)
        views.append((view.zones, view.variables, view.legal_moves, [event.text for event in game.events(1)]))
    assert views[0] == views[1]
