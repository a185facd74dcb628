import random
import re
from collections import Counter
from functools import cache

import pytest

import shedding
from tests.games.contract_rummy_referee import CONTRACTS, RANKS, Referee, rank_of

# With two suits, runs that touch and hands that go out in the last deal are common.
TWO_SUITS = 'game "Two suits" extends contract-rummy\namend deck { copies 0 of C D; copies 4 of H S }'
LENIENT = {"runs_may_touch": True, "lay_off_at_once": True, "jokers_leave_sets": True, "last_goes_out": False}


def plain(card):
    return re.sub("[BR]J", "*", str(card))


@cache
def as_referees(move):
    name, *words = plain(move).partition(" as ")[0].split()
    number = int(words.pop()) if name in ("layoff", "reclaim") else None
    return name, tuple(sorted(words)), number


def piles(game):
    view = game.view(None)
    return [
        [
            f"*={face}" if plain(card) == "*" else str(card)
            for card, face in zip(view.zones[key], read.faces, strict=True)
        ]
        for key, read in view.readings.items()
    ]


def use_of(card, hand, contract):
    """How many of the hand's cards go with this one."""
    if card == "*":
        return 99
    others = [other for other in hand if other not in ("*", card)]
    near = [RANKS.index(rank_of(other)) - RANKS.index(rank_of(card)) for other in others if other[-1] == card[-1]]
    for_set = hand[card] - 1 + sum(hand[other] for other in others if rank_of(other) == rank_of(card))
    return max(("S" in contract) * for_set * 1.3, ("R" in contract) * sum(abs(gap) < 3 for gap in near))


def pick(moves, referee, chance):
    """Collects towards the contract, so that most deals see one."""
    hand, contract = referee.hands[referee.to_move], CONTRACTS[referee.deal - 1]

    if referee.asked or not referee.picked_up:
        is_wanted = use_of(referee.discards[-1], hand, contract) > 2 + chance.random()
        return next(move for move in moves if (move.name in ("take", "buy")) == is_wanted)

    def liking(move):
        name, cards, _ = as_referees(move)
        return chance.random() + (-use_of(cards[0], hand, contract) if name == "discard" else 1)

    return max(moves, key=liking)


def play_deal(game, options, chance, seen):
    zones = {key: list(map(plain, cards)) for key, cards in game.zones().items()}
    hands = [zones[f"hand[{seat}]"] for seat in range(game.players)]
    assert {len(hand) for hand in hands} == {10 if game.round < 5 else 12} and len(zones["discards"]) == 1
    referee = Referee(game.round, hands, zones["stock"], zones["discards"], **options)
    while referee.to_move is not None:
        assert game.to_move == referee.to_move
        assert set(map(as_referees, game.legal_moves())) == referee.legal()
        move, had_reshuffled = pick(game.legal_moves(), referee, chance), referee.reshuffled
        seen[move.name] += 1
        game.play(move)
        referee.play(*as_referees(move), piles(game)[len(referee.table) :] if move.name == "meld" else ())
        if referee.reshuffled != had_reshuffled and not game.is_over:
            shuffled = list(map(plain, game.zones()["stock"]))
            assert sorted(shuffled) == sorted(referee.stock)
            referee.stock = shuffled
    seen[game.round] += len(referee.down)
    return referee.scores()


def play_match(rules, players, seed, options):
    game, chance, seen, totals = rules.new_game(players, seed), random.Random(seed), Counter(), [0] * players
    for deal in range(1, 8):
        game = game.next_round() if deal > 1 else game
        scores = play_deal(game, options, chance, seen)
        totals = [total + score for total, score in zip(totals, scores, strict=True)]
        assert (game.result.scores, game.match_over) == (scores, deal == 7)
    assert game.match_winners == tuple(seat for seat in range(players) if totals[seat] == min(totals))
    return seen


@pytest.mark.slow
def test_a_match_agrees_with_the_referee():
    seen = play_match(shedding.load("contract-rummy"), 4, 4, {})
    assert [each for each in ("buy", "take", "layoff", *range(1, 7)) if not seen[each]] == []


@pytest.mark.slow
@pytest.mark.parametrize(("players", "options"), [(3, {"buys": 1}), (5, LENIENT)])
def test_a_match_that_is_rich_in_melds_agrees_with_the_referee(players, options):
    seen = play_match(shedding.loads(TWO_SUITS, options=options), players, 1, options)
    assert [deal for deal in range(1, 8) if not seen[deal]] == []


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, LENIENT])
def test_reclaiming_and_laying_off_jokers_agrees_with_the_referee(options):
    rules, hand, seen = shedding.load("contract-rummy", options=options), "6H 9S 4H 10H 9H KS QD 2C", Counter()
    zones = {"hand[0]": hand, "hand[1]": "KC", "hand[2]": "KD", "melds[0]": "5H BJ 7H 8H", "melds[1]": "9C 9D RJ"}
    for chance in map(random.Random, range(8)):
        game = rules.position(3, zones, variables={"melded[0]": True, "drew": True})
        referee = Referee(1, [hand.split(), ["KC"], ["KD"]], ["3C"], [], **options)
        referee.table = [["5H", "*=6H", "7H", "8H"], ["9C", "9D", "*=9"]]
        referee.down, referee.was_down, referee.picked_up = {0}, True, True
        while True:
            assert set(map(as_referees, game.legal_moves())) == referee.legal()
            if not (plays := [move for move in game.legal_moves() if move.name != "discard"]):
                break
            game.play(move := chance.choice(plays))
            referee.play(*as_referees(move))
            seen[move.name] += 1
    assert seen["reclaim"] >= 8


def test_the_pack_is_two_packs_and_two_jokers():
    counts = Counter(map(plain, shedding.load("contract-rummy").deck))
    assert (len(counts), set(counts.values())) == (53, {2})


@pytest.mark.parametrize(
    ("hand", "melds", "move"),
    [
        ("8S 8C 8D 4C 4D 4H 2H", {}, "meld 4C 4D 4H 8C 8D 8S"),
        ("8S 2H", {"melds[0]": "5S 6S 7S BJ 9S"}, "reclaim 8S 0"),
    ],
)
def test_the_twin_of_a_card_just_taken_and_played_may_be_discarded(hand, melds, move):
    zones = {"hand[0]": hand, "hand[1]": "KC", "hand[2]": "KD", "discards": "8S", **melds}
    game = shedding.load("contract-rummy").position(3, zones, variables={"melded[0]": bool(melds)})
    game.play("take")
    game.play(move)
    assert game.why_not("discard 8S") is None
