import random
from collections import Counter
from pathlib import Path

import pytest

import shedding
from tests.games.switch_referee import Referee

SOURCE = Path(__file__).parents[2] / "variants" / "switch.shed"
TABLES = [
    {},
    {"packs": 2, "jack_penalty": 7},
    {"runs": True, "kings_reverse": True},
    {"mixed_draws": True, "power_finish": True},
]


def hands(game):
    zones = game.zones()
    return [list(map(str, zones[f"hand[{seat}]"])) for seat in range(game.players)]


def referee_for(game, turn, table):
    zones = game.zones()
    return Referee(hands(game), str(zones["pile"][-1]), len(zones["stock"]) + len(zones["pile"]) - 1, turn, **table)


def step(game, referee, move):
    assert game.to_move == referee.to_move
    assert sorted(map(str, game.legal_moves())) == sorted(referee.legal())
    game.play(move)
    seat, count = referee.make(move)
    now = hands(game)
    drawn = list((Counter(now[seat]) - Counter(referee.hands[seat])).elements())
    assert len(drawn) == count
    referee.receive(seat, drawn)
    assert list(map(sorted, now)) == list(map(sorted, referee.hands))
    assert (game.result.reason if game.is_over else None) == referee.ended


def follow_match(rules, players, seed, table):
    chance, game, totals = random.Random(seed), rules.new_game(players, seed), [0] * players
    while True:
        referee = referee_for(game, (game.round - 1) % players, table)
        assert [len(hand) for hand in referee.hands] == [7] * players
        assert not referee.is_power(referee.top)
        while not referee.ended:
            moves = sorted(referee.legal())
            plays = [move for move in moves if move.startswith("play")]
            step(game, referee, chance.choice(plays if plays and chance.random() < 0.9 else moves))
        scores = referee.scores()
        totals = [total + score for total, score in zip(totals, scores, strict=True)]
        assert game.result.scores == scores
        assert game.result.places == tuple(1 + sum(other < score for other in scores) for score in scores)
        assert game.match_over == (max(totals) >= 200)
        if game.match_over:
            assert game.match_winners == tuple(seat for seat in range(players) if totals[seat] == min(totals))
            return
        game = game.next_round()


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES, ids=lambda table: "+".join(table) or "usual")
def test_a_referee_agrees_over_whole_matches(table):
    rules = shedding.load("switch", options=table)
    for players in (2, 4) if table else range(2, 7):
        follow_match(rules, players, players, table)


@pytest.mark.parametrize(
    ("held", "moves"),
    [
        (["JC JS 4D 6D", "JH JD 9S", "3H"], "play JC JS, play JH JD, call, draw"),
        (["JC JS JH 4D", "JD 9S 10S", "3H"], "play JC JH JS, decline, decline, catch, draw, pass"),
        (["8C 8D 8H 8S 4S 6S", "9S", "3H"], "play 8C 8D 8H 8S, play 4S, decline, decline, decline, play 9S"),
        (["AD AH 4D", "AS", "3H"], "play AH AD, name S, call, draw"),
        (["2C 2D 4H 6H", "9S", "3H"], "play 2C 2D, draw, pass, pass, pass"),
        (["9D", "9S", "3H"], "pass, pass, pass"),
    ],
)
def test_a_referee_agrees_on_rare_plays_with_little_to_draw(held, moves):
    zones = {f"hand[{seat}]": hand for seat, hand in enumerate(held)} | {"pile": "5C"}
    game = shedding.load("switch").position(3, zones, rest="hand[2]", seed=1)
    referee = referee_for(game, 0, {})
    for move in moves.split(", "):
        step(game, referee, move)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("matches(first(cards))", "matches(cards.top)"),
        ("if cancels(card) { owed = 0 }", "if cancels(card) { owed = owed }"),
        ("mixed_draws or card.rank == pile.top.rank", "yes"),
        ("not is_power(cards.top)", "not skips(cards.top)"),
        ("{ turn to me }", "{ }"),
        ("A 2 8 J = 20", "A 2 J = 20"),
        ("target = 200", "target = 300"),
    ],
)
def test_the_referee_notices_a_broken_rule(right, wrong):
    text = SOURCE.read_text(encoding="utf-8")
    assert right in text
    rules = shedding.loads(text.replace(right, wrong))
    with pytest.raises(AssertionError):
        for seed in range(10):
            follow_match(rules, 2, seed, {})


def test_play_several_adds_no_second_way_to_write_a_play():
    zones = {"pile": "5D", "hand[0]": "9D 9S KC", "hand[1]": "4H"}
    game = shedding.load("switch", use=["play-several"]).position(2, zones)
    assert sorted(map(str, game.legal_moves())) == ["draw", "play 9D", "play 9D 9S"]
