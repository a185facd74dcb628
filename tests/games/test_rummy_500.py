import random
from collections import Counter
from functools import cache

import pytest

import shedding
from tests.games.rummy_500_referee import Referee, plays, value, with_play

RULES = shedding.load("rummy-500")


def as_referees(move):
    return move.name, frozenset(map(str, move.cards)), move.args[1] if move.name == "layoff" else None


def referee_for(game, options):
    zones = {key: list(map(str, cards)) for key, cards in game.zones().items()}
    hands = [zones[f"hand[{seat}]"] for seat in range(game.players)]
    assert {len(hand) for hand in hands} == {13 if game.players == 2 else 7} and len(zones["discards"]) == 1
    return Referee(hands, zones["stock"], zones["discards"], (game.round - 1) % game.players, **options)


def pick(moves, chance):
    """Mostly melds, and lets the discards pile up."""
    weights = {"meld": 20, "layoff": 20, "draw": 4}
    return chance.choices(moves, [weights.get(move.name, 1) for move in moves])[0]


def play_match(rules, players, seed, options, target):
    game, chance, seen, totals = rules.new_game(players, seed), random.Random(seed), Counter(), [0] * players
    while True:
        referee = referee_for(game, options)
        while referee.to_move is not None:
            assert game.to_move == referee.to_move
            assert set(map(as_referees, game.legal_moves())) == referee.legal()
            move = pick(game.legal_moves(), chance)
            seen[move.name, bool(referee.owed)] += 1
            game.play(move)
            referee.play(*as_referees(move))
        scores = referee.scores()
        totals = [total + score for total, score in zip(totals, scores, strict=True)]
        assert game.result.scores == scores
        assert game.result.places == tuple(1 + sum(other > score for other in scores) for score in scores)
        assert game.match_over == (max(totals) >= target)
        if game.match_over:
            assert game.match_winners == tuple(seat for seat in range(players) if totals[seat] == max(totals))
            return seen
        game = game.next_round()


def test_a_match_agrees_with_the_referee():
    seen = play_match(RULES, 2, 2, {}, 500)
    assert seen["meld", True] and seen["layoff", True] and seen["layoff", False]


@pytest.mark.sweep
@pytest.mark.parametrize(("players", "options"), [(4, {}), (2, {"meld_top": True}), (3, {"meld_first": True})])
def test_a_short_match_agrees_with_the_referee(players, options):
    seen = play_match(shedding.load("rummy-500", options={**options, "target": 150}), players, players, options, 150)
    assert seen["meld", True] and seen["layoff", False] and seen["draw", False]


def outcomes(game):
    """Each hand that the player can hold when free to discard, with the most points that go with it."""
    found, waiting, seen = {}, [game], set()
    while waiting:
        game = waiting.pop()
        hand, laid = frozenset(map(str, game.zones()["hand[0]"])), game.view(0).variables["laid"][0]
        if (key := (laid, frozenset(map(frozenset, game.zones().values())))) in seen:
            continue
        seen.add(key)
        for move in game.legal_moves():
            if move.name == "discard":
                found[hand] = max(laid, found.get(hand, 0))
            else:
                waiting.append(game.copy())
                waiting[-1].play(move)
    return found


@pytest.mark.parametrize(
    ("hand", "piles", "deep"),
    [
        ("7H 8H 7C 7D 9C 9D 2S", ["4H 5H 6H"], "9H"),
        ("7H 3H 2C 2D 2S", ["4H 5H 6H", "7C 7D 7S"], "8H"),
        ("2S 3S 4S KS AC AD", ["10S JS QS"], "AS"),
    ],
)
def test_playing_the_deep_card_first_loses_no_outcome(hand, piles, deep):
    @cache
    def in_any_order(held, table, laid):
        found = set() if deep in held else {(held, laid)}
        for _, cards, number in plays(held, table, True):
            after = with_play(table, cards, number)
            worth = sum(value(card, cards if number is None else after[number]) for card in cards)
            found |= in_any_order(held - cards, after, laid + worth)
        return found

    held, table = frozenset([*hand.split(), deep, "QD"]), tuple(frozenset(pile.split()) for pile in piles)
    expected = dict(sorted(in_any_order(held, table, 0), key=lambda each: each[1]))
    melds = {f"melds[{number}]": pile for number, pile in enumerate(piles)}
    game = RULES.position(2, {"hand[0]": hand, "hand[1]": "KC", "discards": f"{deep} QD", **melds})
    game.play(f"take {deep}")
    assert outcomes(game) == expected


def test_a_deep_card_cannot_be_discarded_to_go_out():
    game = RULES.position(2, {"hand[0]": "2C 2D", "hand[1]": "KC", "discards": "9H 2S"})
    assert game.why_not("take 9H").rule == "use_it"


def test_an_ace_that_completes_a_whole_suit_is_high():
    pile = " ".join(f"{rank}S" for rank in [*range(2, 11), "J", "Q", "K"])
    game = RULES.position(2, {"hand[0]": "AS", "hand[1]": "KC", "melds[0]": pile}, variables={"drew": True})
    game.play("layoff AS 0")
    assert game.result.scores == (15, -10)
