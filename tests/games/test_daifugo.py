"""Daifugo beside a referee that is written from the public rules. Cards are text, as in `10H`."""

import random
from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

import pytest

import shedding

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
JOKERS = ["BJ", "RJ"]


class Play(NamedTuple):
    cards: frozenset
    ranks: tuple  # low to high; empty for a lone joker
    suits: tuple  # sorted; a joker has one only in a run

    @property
    def is_run(self):
        return len(set(self.ranks)) > 1


def power(card):
    return 13 + JOKERS.index(card) if card in JOKERS else RANKS.index(card[:-1])


def plays(hand):
    jokers = [card for card in JOKERS if card in hand]
    found = {Play(frozenset([joker]), (), ()) for joker in jokers}
    for wild in (each for n in range(3) for each in combinations(jokers, n)):
        for rank in range(13):
            held = [card for card in hand if power(card) == rank]
            for real in (each for n in range(len(held) + 1) for each in combinations(held, n)):
                if real or len(wild) == 2:
                    suits = tuple(sorted(card[-1] for card in real))
                    found.add(Play(frozenset(real + wild), (rank,) * len(real + wild), suits))
        for suit in "CDHS":
            for low in range(11):
                held = []
                for high in range(low, 13):
                    held += [RANKS[high] + suit] if RANKS[high] + suit in hand else []
                    size = high - low + 1
                    if size - len(held) > len(wild):
                        break
                    for real in combinations(held, size - len(wild)) if size >= 3 else ():
                        found.add(Play(frozenset(real + wild), tuple(range(low, high + 1)), (suit,) * size))
    return found


def read(words):
    """A listed move's cards as a Play."""
    if words in (["BJ"], ["RJ"]):
        return Play(frozenset(words), (), ())
    faces = [word.split("=")[-1] for word in words]
    ranks = sorted(RANKS.index(face.rstrip("CDHS")) for face in faces)
    suits = sorted(face[-1] for face in faces if face[-1] in "CDHS")
    return Play(frozenset(word.split("=")[0] for word in words), tuple(ranks), tuple(suits))


class Referee:
    def __init__(self, hands, before, seen):
        """`hands` are as dealt, and `before` is the last round's order."""
        self.hands, self.before, self.seen = hands, before, seen
        self.table = self.leader = self.lock = None
        self.revolution, self.passes, self.top, self.bottom = False, set(), [], []
        self.turn = before[-1] if before else next(seat for seat, hand in enumerate(hands) if "3D" in hand)

    def still_in(self, start=0):
        seats = [(start + step) % len(self.hands) for step in range(len(self.hands))]
        return [seat for seat in seats if seat not in self.top + self.bottom]

    def answers(self, play):
        old = self.table
        if len(play.cards) != len(old.cards) or not play.ranks:
            return len(old.cards) == len(play.cards)
        if not old.ranks:
            return play.cards == {"3S"}
        if play.is_run != old.is_run or (self.lock and Counter(play.suits) - Counter(self.lock)):
            return False
        return play.ranks < old.ranks if self.revolution else play.ranks > old.ranks

    def legal(self):
        mine = plays(self.hands[self.turn])
        return {*filter(self.answers, mine), None} if self.table else mine

    def play(self, play):
        seat, old, clears = self.turn, self.table, False
        if play is None:
            self.passes.add(seat)
        else:
            self.hands[seat] -= play.cards
            counter = bool(old) and not old.ranks and play.cards == {"3S"}
            clears = counter or set(play.ranks) == {RANKS.index("8")}
            foul = clears or bool(play.cards & {*JOKERS}) or (0 if self.revolution else 12) in play.ranks
            if old and old.suits == play.suits and len(play.suits) == len(play.cards):
                self.lock = play.suits
            self.revolution ^= len(play.cards) >= 4 and not play.is_run
            self.table, self.leader, self.passes = play, seat, set()
            self.seen.update(counter=counter, lock=bool(self.lock), revolution=self.revolution, run=play.is_run)
            if not self.hands[seat]:
                self.go_out(seat, foul)
        if len(self.still_in()) <= 1:
            return
        if clears or set(self.still_in()) <= self.passes | {self.leader}:
            self.table, self.lock, self.turn = None, None, self.still_in(self.leader)[0]
        else:
            self.turn = self.still_in(seat + 1)[0]

    def go_out(self, seat, foul):
        (self.bottom if foul else self.top).append(seat)
        falls = not foul and bool(self.before) and self.before[0] in self.still_in()
        self.bottom += self.before[:1] if falls else []
        self.seen.update(foul=foul, fall=falls)


def hands_of(game):
    return [set(map(str, game.zones()[f"hand[{seat}]"])) for seat in range(game.players)]


def exchange(game, order, chance):
    """The best cards have been paid by the first decision. Gives the hands once the rest is done."""
    hands = hands_of(game)
    debts = [(order[0], order[-1])] * 2 + [(order[1], order[-2])] * (len(order) > 3)
    for rich, poor in set(debts):
        best = max(map(power, hands[poor]))
        assert sum(power(card) >= best for card in hands[rich]) >= debts.count((rich, poor))
    for rich, poor in debts:
        assert game.to_move == rich
        assert {str(move) for move in game.legal_moves()} == {f"give {card}" for card in hands[rich]}
        card = chance.choice(sorted(hands[rich]))
        game.play(f"give {card}")
        hands[rich].remove(card)
        hands[poor].add(card)
    return hands


def compare(rules, players, seed, seen):
    chance, game, order, totals = random.Random(seed), rules.new_game(players, seed), [], [0] * players
    while True:
        hands = exchange(game, order, chance) if order else hands_of(game)
        assert sum(map(len, hands)) == 54 and max(map(len, hands)) - min(map(len, hands)) <= 1
        referee = Referee(hands, order, seen)
        while len(referee.still_in()) > 1:
            listed = {read(str(m).split()[1:]) if m.name != "pass" else None: m for m in game.legal_moves()}
            assert (game.to_move, set(listed)) == (referee.turn, referee.legal())
            # Jokers that are kept back get played alone, or last.
            plain = [each for each in listed if not (each and each.ranks and each.cards & {*JOKERS})]
            play = chance.choice(plain if plain and chance.random() < 0.8 else list(listed))
            if not referee.table and chance.random() < 0.5:
                play = max(listed, key=lambda each: len(each.cards))
            game.play(listed[play])
            referee.play(play)
        order = referee.top + referee.still_in() + referee.bottom[::-1]
        assert list(game.result.places) == [order.index(seat) + 1 for seat in range(players)]
        totals[order[0]] += 2
        totals[order[1]] += 1
        assert (list(game.totals), game.match_over) == (totals, max(totals) >= 4)
        if game.match_over:
            return
        game = game.next_round()


def compare_finishes(rules):
    """Seat 0 goes out on each kind of play, with and without a revolution."""
    for last, revolution in product(("2C", "3C", "8C", "KC", "BJ", "7H 8H 9H", "2C 2D 2H 2S"), (False, True)):
        hands = [{"3D", *last.split()}, {"5C"}, {"6C"}]
        referee = Referee(hands, [], Counter())
        hands[0].remove("3D")
        referee.revolution = revolution
        zones = {f"hand[{seat}]": " ".join(sorted(hand)) for seat, hand in enumerate(hands)}
        game = rules.position(3, zones, variables={"revolution.in_force": revolution})
        game.play(f"open {last}")
        referee.play(read(last.split()))
        while not game.is_over:
            game.play(game.legal_moves()[0])
        assert game.result.places[0] == (3 if referee.bottom else 1)


def tables(change=""):
    rules, seen = shedding.loads(f'game "Ours" extends daifugo\nset target = 4\n{change}'), Counter()
    compare_finishes(rules)
    for seed in range(10):
        compare(rules, 3 + seed % 5, seed, seen)
    return seen


@pytest.mark.slow
def test_matches_agree_with_the_referee():
    seen = tables()
    assert all(seen[each] >= 3 for each in ("counter", "lock", "revolution", "run", "foul", "fall")), seen


@pytest.mark.sweep
@pytest.mark.parametrize(
    "change",
    [
        "set eight-stop.in_runs = yes",
        "set fallen-champion.after_fouls = yes",
        "set revolution.size = 5",
        "set loser_leads = no",
        "wrap spade-three.counters(a, b) = base and no",
        "remove foul-finish.on_turn_start",
    ],
)
def test_the_referee_notices_a_broken_rule(change):
    with pytest.raises(AssertionError):
        tables(change)
