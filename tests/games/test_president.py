import random
from collections import Counter

import pytest

import shedding

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
RULES = shedding.load("president")


def table(*hands):
    return RULES.position(len(hands), {f"hand[{seat}]": hand for seat, hand in enumerate(hands)}, seed=1)


def heights(cards):
    return sorted(RANKS.index(card.rank) for card in cards)


def hands_of(game):
    return [heights(game.zones()[f"hand[{seat}]"]) for seat in range(game.players)]


def dealt_hands(game):
    """The hands before any exchange, as each seat saw its own cards arrive."""
    return [
        heights(
            card
            for event in game.events(seat)
            if (event.source, event.target) == ("stock", f"hand[{seat}]")
            for card in event.cards
        )
        for seat in range(game.players)
    ]


class Referee:
    """One round of President. A card is the height of its rank, and a move is (name, cards)."""

    def __init__(self, hands, last_order):
        self.hands, self.order, self.debts = hands, [], []
        self.turn = last_order[0] if last_order else 0
        self.table, self.owner, self.passes = (), None, 0
        if last_order:
            self.pay(last_order[-1], last_order[0], 2)
            if len(hands) >= 4:
                self.pay(last_order[-2], last_order[1], 1)

    def pay(self, poor, rich, count):
        self.hands[rich] += self.hands[poor][-count:]
        del self.hands[poor][-count:]
        self.debts += [(rich, poor)] * count

    @property
    def to_move(self):
        return self.debts[0][0] if self.debts else self.turn

    @property
    def playing(self):
        return [seat for seat in range(len(self.hands)) if seat not in self.order]

    def legal(self):
        held = Counter(self.hands[self.to_move])
        if self.debts:
            return {("give", (rank,)) for rank in held}
        sets = [(rank,) * size for rank, count in held.items() for size in range(1, count + 1)]
        if not self.table:
            return {("open", cards) for cards in sets}
        return {("pass", ())} | {
            ("beat", cards) for cards in sets if len(cards) == len(self.table) and cards > self.table
        }

    def play(self, name, cards):
        seat = self.to_move
        for card in cards:
            self.hands[seat].remove(card)
        if name == "give":
            self.hands[self.debts.pop(0)[1]] += cards
            return
        if name == "pass":
            self.passes += 1
        else:
            self.table, self.owner, self.passes = cards, seat, 0
            if not self.hands[seat]:
                self.order.append(seat)
        if self.passes == len(set(self.playing) - {self.owner}):
            self.table, seat = (), self.owner - 1
        self.turn = min(self.playing, key=lambda other: (other - seat - 1) % len(self.hands))


def play_in_step(game, referee, chance):
    while len(referee.playing) > 1:
        moves = {(move.name, tuple(heights(move.cards))): move for move in game.legal_moves()}
        assert (game.to_move, set(moves)) == (referee.to_move, referee.legal())
        assert hands_of(game) == [sorted(hand) for hand in referee.hands]
        choice = chance.choice(sorted(moves))
        game.play(moves[choice])
        referee.play(*choice)
    return referee.order + referee.playing


@pytest.mark.sweep
@pytest.mark.parametrize("players", range(3, 8))
def test_whole_matches_agree_with_a_plain_referee(players):
    for seed in range(3):
        game, chance, order, totals = RULES.new_game(players, seed), random.Random(seed), [], [0] * players
        while True:
            hands = dealt_hands(game)
            assert sorted(card for hand in hands for card in hand) == sorted(list(range(13)) * 4)
            assert max(map(len, hands)) - min(map(len, hands)) <= 1
            order = play_in_step(game, Referee(hands, order), chance)
            totals[order[0]] += 2
            totals[order[1]] += 1
            assert game.result.places == tuple(order.index(seat) + 1 for seat in range(players))
            assert (game.totals, game.match_over) == (tuple(totals), max(totals) >= 11)
            if game.match_over:
                break
            game = game.next_round()


def test_three_to_seven_play():
    assert RULES.players == range(3, 8)


def test_a_finished_player_leaves_the_rotation(play, cards):
    game = table("KC", "3C 4C", "5C 6C", "7C 8C")
    assert play(game, "open KC", "pass", "pass", "pass") == [1, 2, 3, 1]
    assert cards(game, "active") == ""
    assert play(game, "open 3C", "beat 5C", "beat 7C", "pass", "pass") == [2, 3, 1, 2, 3]


def test_passes_are_not_counted_across_plays(play, cards):
    game = table("3C 4C", "5C", "6C", "7C 8C", "9C")
    assert play(game, "open 3C", "pass", "pass", "beat 7C", "pass", "pass") == [1, 2, 3, 4, 0, 1]
    assert (play(game, "pass"), cards(game, "active")) == ([2], "7C")
    assert (play(game, "pass"), cards(game, "active")) == ([3], "")


def test_only_its_two_players_see_an_exchange(play):
    game = table("3C", "4C", "5C", "6C")
    play(game, "open 3C", "beat 4C", "beat 5C")
    game = game.next_round()
    for _ in range(3):
        game.play(game.legal_moves()[0])
    for seat in range(4):
        between_hands = [event for event in game.events(seat) if event.source != "stock" and event.target]
        assert len(between_hands) == 6
        for event in between_hands:
            assert (None not in event.cards) == (f"hand[{seat}]" in (event.source, event.target))


def test_on_out_sees_the_player_who_made_the_last_play_as_leader():
    rules = shedding.loads(
        'game "Ours" extends president\non out { say "{leader} led." }\namend beat { say "{leader} is beaten." }'
    )
    game = rules.position(
        3, {"active": "4C", "hand[0]": "5C", "hand[1]": "6C", "hand[2]": "7C"}, variables={"leader": 2}
    )
    game.play("beat 5C")
    assert [event.text for event in game.events(None) if event.kind == "say"] == ["Seat 2 is beaten.", "Seat 0 led."]
