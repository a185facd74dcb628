import random
from collections import Counter

import pytest

import shedding
from tests.games.guandan_referee import NATURAL, Referee, beats, plays

RULES = shedding.load("guandan")
PACK = [str(card) for card in RULES.deck]


def hands(game):
    return [sorted(map(str, game.zones()[f"hand[{seat}]"])) for seat in range(4)]


def listed(game):
    moves = [str(move).split() for move in game.legal_moves()]
    found = {(name, *sorted(cards)) for name, *cards in moves}
    assert len(found) == len(moves)
    return found


def play_round(game, referee, chance, every=1):
    """It compares the whole set of moves at one decision in `every`, and at all of the tribute."""
    referee.deal(hands(game), game.to_move)
    assert game.view(0).variables["level"] == referee.level
    while referee.to_move is not None:
        assert game.to_move == referee.to_move
        moves = sorted(referee.legal())
        if referee.owing or referee.returns or chance.randrange(every) == 0:
            assert listed(game) == set(moves)
        move = chance.choice(moves)
        game.play(" ".join(move))
        referee.play(*move)
        assert referee.owing or hands(game) == [sorted(hand) for hand in referee.hands]
    levels = [NATURAL.index(level) + (team == referee.champions) for team, level in enumerate(referee.levels)]
    assert list(game.totals) == levels * 2
    assert game.result.places[referee.finished[0]] == 1
    assert game.match_over == (referee.champions is not None)


def test_full_deals_agree_with_the_referee():
    game, referee, chance = RULES.new_game(4, 1), Referee(), random.Random(1)
    for _ in range(3):
        play_round(game, referee, chance)
        game = game.next_round()


SHORT_DEAL = """game "Short" extends guandan
replace on deal {
  deal 4 from stock to each hand
  if round > 1 { level = previous.winner.team_level; call_for_tribute }
}"""


@pytest.mark.slow
@pytest.mark.parametrize(("low_return", "tries"), [(True, 0), (False, 1), (True, 2)])
def test_whole_matches_of_short_deals_agree_with_the_referee(low_return, tries):
    rules = shedding.loads(SHORT_DEAL, options={"low_return": low_return, "tries_at_ace": tries})
    for seed in range(2):
        game, referee, chance = rules.new_game(4, seed), Referee(low_return, tries), random.Random(seed)
        play_round(game, referee, chance)
        while referee.champions is None:
            play_round(game := game.next_round(), referee, chance, every=4)


def position(hand, level="2", active=""):
    spare = list((Counter(PACK) - Counter(hand) - Counter(active.split())).elements())
    zones = {"hand[0]": hand, "active": active} | {f"hand[{seat}]": spare[seat] for seat in (1, 2, 3)}
    return RULES.position(4, zones, variables={"level": level})


def test_a_crowded_hand_with_both_wild_cards_is_listed_in_full():
    hand = [rank + suit for rank in "345678" for suit in "CDHS"] + ["9C", "2H", "2H"]
    assert listed(position(hand)) == {("open", *cards) for cards in plays(hand, "2")}


@pytest.mark.parametrize("level", ["2", "5", "A"])
def test_bombs_of_every_size_are_ranked(level):
    hand = [*["5C", "5D", "5S"] * 2, "5H", "2C", "3C", "4C", "AC", "BJ", "BJ", "RJ", "RJ", level + "H"]
    tables = ["9C 9C 9D 9D", "9C 9C 9D 9D 9H", "6S 7S 8S 9S 10S", "9C 9C 9D 9D 9H 9H", "9C 9C 9D 9D 9H 9H 9S 9S"]
    for table in [*tables, "AD 2D 3D 4D 5H" if level == "A" else "KC KD KS 3D 3S", "AS"]:
        to_beat = plays(table.split(), level)[tuple(sorted(table.split()))]
        expected = {("beat", *cards) for cards, play in plays(hand, level).items() if beats(play, to_beat)}
        assert listed(position(hand, level, table)) == expected | {("pass",)}


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("holders", "expected"),
    [
        (["previous.winner", "previous.winner"], {(1, 1), (2, 2)}),
        (["previous.loser", "previous.loser"], {(1, 0), (2, 0)}),
        (["previous.loser", "previous.loser.partner"], {(1, 1), (2, 0)}),
    ],
)
def test_tribute_is_paid_or_refused_as_the_referee_says(holders, expected):
    """The pack is small, so that tributes often tie, and the red jokers are planted."""
    planting = "; ".join(f"put RJ from stock in hand[{each}]" for each in holders)
    small = "amend deck { copies 0 of 5 6 7 8 9 10 J Q K D }"
    rules = shedding.loads(SHORT_DEAL.replace("deal 4", f"if round > 1 {{ {planting} }}; deal 4") + "\n" + small)
    kinds = set()
    for seed in range(10):
        game, referee, chance = rules.new_game(4, seed), Referee(), random.Random(seed)
        play_round(game, referee, chance, every=10)
        owing = 4 - len(referee.finished)
        play_round(game.next_round(), referee, chance, every=10)
        kinds.add((owing, len(referee.paid)))
    assert kinds == expected


def test_a_player_may_leave_at_any_decision():
    rules = shedding.loads(SHORT_DEAL)
    for seed in range(60):
        game, chance = rules.new_game(4, seed), random.Random(seed)
        while game.result is None:
            game.play(chance.choice(game.legal_moves()))
        game, seat = game.next_round(), seed % 4
        for _ in range(seed % 15):
            if game.result is None:
                game.play(chance.choice(game.legal_moves()))
        if game.result is None:
            game.leave(seat)
        while game.result is None:
            assert game.to_move != seat
            game.play(chance.choice(game.legal_moves()))
        assert game.result.reason == "a team is out"
        assert sorted(str(card) for cards in game.zones().values() for card in cards) == sorted(PACK)
        assert not any(game.zones()[f"tribute[{each}]"] for each in range(4))
        assert all(game.result.scores[each] == 0 or game.result.places[each] == 1 for each in {0, 1, 2, 3} - {seat})


@pytest.mark.parametrize("seat", range(4))
def test_a_team_that_forfeits_does_not_rise(seat):
    game = RULES.new_game(4, 1)
    game.play(game.legal_moves()[0])
    game.forfeit(seat)
    assert game.result.scores[seat] == 0 < game.result.scores[(seat + 1) % 4]
