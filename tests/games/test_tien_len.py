"""Tien Len beside a referee that is written from the public Southern rules. A card is a (rank, suit) of numbers."""

import random
from collections import Counter
from itertools import combinations, product
from pathlib import Path

import pytest

import shedding

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
SUITS = "SCDH"
TWO = 12
PACK = list(product(range(13), range(4)))
PASS = ("pass", ())


def text(cards):
    return " ".join(RANKS[rank] + SUITS[suit] for rank, suit in cards)


def numbered(words):
    return tuple(sorted((RANKS.index(word[:-1]), SUITS.index(word[-1])) for word in words))


def plays(hand):
    """Every combination in a hand, with its kind: how many ranks, and how many cards of each."""
    found, by_rank = {}, [sorted(card for card in hand if card[0] == rank) for rank in range(13)]
    for width in (1, 2, 3, 4):
        sets = [list(combinations(cards, width)) for cards in by_rank]
        found |= {cards: (1, width) for each in sets for cards in each}
        for low in range(TWO if width <= 2 else 0):
            for length in range(3, TWO - low + 1):
                if not all(row := sets[low : low + length]):
                    break
                found |= {sum(picked, ()): (length, width) for picked in product(*row)}
    return found


def wins_at_once(hand):
    held = Counter(rank for rank, _ in hand)
    pairs = "".join("x" if held[rank] >= 2 else "." for rank in range(TWO))
    dragon = all(held[rank] for rank in range(TWO))
    return held[TWO] == 4 or dragon or sum(n // 2 for n in held.values()) == 6 or "xxxxx" in pairs


class Referee:
    def __init__(self, hands, winner, options):
        self.hands, self.options = [set(hand) for hand in hands], options
        self.table = self.kind = self.leader = self.first = None
        self.locked, self.order, self.offered = set(), [], []
        self.lucky = [n for n, hand in enumerate(hands) if options.get("instant_wins", True) and wins_at_once(hand)]
        if winner is None:
            self.first, winner = min((min(hand), seat) for seat, hand in enumerate(hands))
        self.turn = winner

    @property
    def over(self):
        return bool(self.lucky) or sum(map(bool, self.hands)) == 1

    @property
    def to_move(self):
        return self.offered[0] if self.offered else self.turn

    def round_from(self, seat):
        seats = [(seat + step) % len(self.hands) for step in range(1, len(self.hands))]
        return [each for each in seats if self.hands[each]]

    def chops(self, kind):
        twos = len(self.table) if self.table[0][0] == TWO else 0
        if kind == (3, 2):
            return twos == 1
        if kind == (1, 4):
            return twos == 1 or self.kind == (3, 2) or (twos == 2 and self.options.get("four_chops_pair"))
        return kind[1] == 2 and kind[0] >= 4 and (twos in (1, 2) or self.kind in ((3, 2), (1, 4)))

    def legal(self):
        mine = plays(self.hands[self.to_move])
        if not self.table:
            return {("open", cards) for cards in mine if self.first in (None, *cards)}
        answers = [c for c, kind in mine.items() if self.chops(kind) or (kind == self.kind and c[-1] > self.table[-1])]
        if self.offered:
            return {("beat", c) for c in answers if mine[c][1] == 2 and len(c) >= 8} | {("decline", ())}
        return {("beat", cards) for cards in answers} | {PASS}

    def play(self, name, cards):
        seat = self.to_move
        if name == "decline":
            self.offered.pop(0)
            return
        if cards:
            self.table, self.kind, self.leader, self.first = cards, plays(cards)[cards], seat, None
            self.hands[seat] -= set(cards)
            self.order += [] if self.hands[seat] else [seat]
            long_pairs = self.kind[1] == 2 and self.kind[0] >= 4
            late = self.options.get("chop_after_pass") and (long_pairs or self.chops((4, 2)))
            self.offered = self.round_from(seat) if late else []
        else:
            self.locked.add(seat)
        waiting = [each for each in self.round_from(seat) if each not in self.locked or each == self.leader]
        self.turn = waiting[0] if set(waiting) - {self.leader} else None
        if self.turn is None and not self.offered:
            self.new_trick()

    def new_trick(self):
        self.table, self.locked = None, set()
        self.turn = self.leader if self.hands[self.leader] else self.round_from(self.leader)[0]

    def scores(self):
        seats = range(len(self.hands))
        if self.lucky:
            return [len(seats) - len(self.lucky) if seat in self.lucky else 0 for seat in seats]
        return [len(seats) - 1 - self.order.index(seat) if seat in self.order else 0 for seat in seats]


def lumpy(chance, players):
    """A pack dealt in pairs from a few ranks, so that chops and instant wins are common."""
    pairs = []
    for rank in range(13):
        suits = chance.sample(range(4), 4)
        pairs += [(rank + chance.gauss(0, 2.5), [(rank, suit) for suit in half]) for half in (suits[:2], suits[2:])]
    cards = [card for _, pair in sorted(pairs) for card in pair]
    for _ in range(7):
        a, b = chance.sample(range(52), 2)
        cards[a], cards[b] = cards[b], cards[a]
    return text(cards[-13 * players :])


def listing(game):
    return {(words[0], numbered(words[1:])) for words in (str(move).split() for move in game.legal_moves())}


def compare(rules, options, players, seed, seen):
    chance, totals, winner = random.Random(seed), [0] * players, None
    game = rules.new_game(players, seed, stacked=lumpy(chance, players) if seed % 4 else None)
    while True:
        hands = [numbered(map(str, game.zones()[f"hand[{seat}]"])) for seat in range(players)]
        assert [len(hand) for hand in hands] == [13] * players
        referee = Referee(hands, winner, options)
        seen["instant"] += bool(referee.lucky)
        while not referee.over:
            listed = listing(game)
            assert (game.to_move, listed) == (referee.to_move, referee.legal())
            # Leading 2s and keeping pairs brings the chops about.
            keen = [m for m in listed if m[1] and (m[1][0][0] == TWO or (m[0] == "beat" and len(m[1]) >= 4))]
            name, cards = chance.choice(sorted(keen if keen and chance.random() < 0.7 else listed))
            if name == "beat" and len(cards) != len(referee.table):
                seen["late" if referee.offered else "chop"] += 1
            game.play(f"{name} {text(cards)}")
            referee.play(name, cards)
            if referee.turn is None and not referee.offered:
                referee.new_trick()
        assert list(game.result.scores) == referee.scores()
        totals = [total + score for total, score in zip(totals, referee.scores(), strict=True)]
        assert (list(game.totals), game.match_over) == (totals, max(totals) >= options["target"])
        if game.match_over:
            return
        game, winner = game.next_round(), (referee.lucky or referee.order)[0]


def compare_chops(rules, options):
    """One hand with every chop, against each play that might be chopped."""
    hand = "7S 7C 7D 7H 8S 8C 9S 9C 10S 10C JS JC 2H"
    lows, highs = "3S 3C 4S 4C 5S 5C", "QS QC KS KC AS AC"
    for table in ("AH", "2S", "2S 2C", "2S 2C 2D", lows, highs, "3S 3C 3D 3H", "KS KC KD KH", f"{lows} 6S 6C"):
        game = rules.position(2, {"active": table, "hand[0]": hand, "hand[1]": "6H"})
        referee = Referee([numbered(hand.split())], 0, options)
        referee.table = numbered(table.split())
        referee.kind = plays(referee.table)[referee.table]
        assert listing(game) == referee.legal()


def tables(source, **options):
    rules, seen = shedding.loads(source, options=options), Counter()
    compare_chops(rules, options)
    for seed in range(16):
        compare(rules, options, 4 - seed % 5 // 2, seed, seen)
    return seen


BUNDLED = 'game "Ours" extends tien-len\n'


@pytest.mark.slow
def test_matches_agree_with_the_referee():
    seen = tables(BUNDLED, target=4)
    assert seen["chop"] >= 5 and seen["instant"] >= 3


def test_so_do_matches_with_every_option_changed():
    seen = tables(BUNDLED, target=2, instant_wins=False, four_chops_pair=True, chop_after_pass=True)
    assert seen["chop"] >= 5 and seen["late"] >= 2


@pytest.mark.parametrize(
    ("hand", "wins"),
    [
        ("2S 2C 2D 2H 3S 4S 5S 6S 7S 8S 9S 10S JS", True),
        ("3S 4S 5C 6S 7H 8S 9S 10D JS QS KS AS AC", True),
        ("4S 5C 6S 7H 8S 9S 10D JS QS KS AS AC 2C", False),
        ("3S 3C 3D 3H 6S 6C 8S 8C JS JC AS AC KD", True),
        ("3S 3C 3D 6H 6S 6C 8S 8C JS JC AS AC KD", False),
        ("5S 5C 6S 6C 7S 7C 8S 8C 9S 9C JD KD 2D", True),
        ("JS JC QS QC KS KC AS AC 2S 2C 3D 5D 7D", False),
    ],
)
def test_instant_wins(hand, wins):
    game = shedding.load("tien-len").new_game(2, 1, stacked=hand)
    assert game.is_over == wins == wins_at_once(numbered(hand.split()))
    assert not wins or game.result.places == (1, 2)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("suits S C D H", "suits C S D H"),
        ("use pass-locks-out", ""),
        ("if four_chops_pair then 2 else 3", "2"),
        ("a.count == 6 then 1", "a.count == 6 then 2"),
        ("in sequence, within [3 to A]", "in sequence"),
        ("turn to previous.winner", "turn to previous.loser"),
    ],
)
def test_the_referee_notices_a_broken_rule(right, wrong):
    source = (Path(__file__).parents[2] / "variants/tien-len.shed").read_text(encoding="utf-8")
    assert right in source
    with pytest.raises(AssertionError):
        tables(source.replace(right, wrong), target=4)
