"""`turn must end with`. The look ahead is held to a plain search through copies of a game that has no duty."""

import random

import pytest

import shedding
from shedding.model import limits
from shedding.runtime.pile_order import PileOrder
from tests.language.support import GAME, holds_both_ways

TAKING = """game "Taking" extends rummy-classic
var laid = 0, reset each turn
var opening = no, reset each turn
on turn start { opening = not melded }
amend play { laid += points(cards) }
"""
MINIMUM = 'minimum: turn must end with not opening or laid == 0 or laid >= 30  else "Only {laid} points."\n'
USE_IT = 'use_it: turn must end with taken == none  else "You must meld {taken}."\n'
HANDS = "hand[1] = KC KD, discards = 9H"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "steps"),
    [
        (
            TAKING + MINIMUM,
            f"given hand[0] = 4C 4D 4H 6C 6D 6H QS JD, {HANDS}, drew = yes; play meld 4C 4D 4H\n"
            'refuse discard QS by minimum because "Only 12"; play meld 6C 6D 6H; play discard QS',
        ),
        (
            TAKING + MINIMUM,
            f"given hand[0] = 4C 4D 4H 5C 5D 5H QS JD, {HANDS}, drew = yes; refuse meld 4C 4D 4H by minimum\n"
            "expect choices(meld) == 0",
        ),
        (
            TAKING + USE_IT,
            f"given hand[0] = 7H 8H 2C 2D, melds[0] = 4H 5H 6H, melded[0] = yes, {HANDS}; play take\n"
            "refuse discard 2C by use_it; play layoff 7H 0; play layoff 8H 0; play layoff 9H 0; play discard 2C",
        ),
        (TAKING + USE_IT, f'given hand[0] = 7H 2C 2D, {HANDS}; refuse take by use_it because "meld 9H"; allow draw'),
        (
            TAKING + USE_IT,
            f"given hand[0] = 7H 8H 7C 7D 2C, {HANDS}; play take; refuse meld 7C 7D 7H by use_it; allow meld 7H 8H 9H",
        ),
        (
            GAME + "turn must end with n > 5",
            "given hand[0] = 2C 3C, hand[1] = 4C; allow lay 2C; allow pass; expect count(legal) == 3",
        ),
        (
            GAME + "lay_one: turn must end with table is not empty\nnever: turn must end with n > 5",
            "given hand[0] = 2C 3C, hand[1] = 4C; allow lay 2C; refuse pass by lay_one; expect count(legal) == 2",
        ),
        (
            GAME + 'duty: turn must end with n > 0\nwrap duty = base or table is not empty  else "Pass or lay."\n'
            "move idle {}",
            'given hand[0] = 2C 3C, hand[1] = 4C; allow lay 2C; allow pass; refuse idle because "Pass or lay."',
        ),
        (
            GAME + "move draw { deal 1 from stock to hand; keep turn }\nturn must end with table is not empty",
            "given hand[0] = KC, hand[1] = 4C, stock = KD; allow draw; refuse pass by duty",
        ),
    ],
)
def test_it_plays_as_the_reference_says(rules, steps):
    holds_both_ways(rules, steps)


def test_a_turn_with_too_many_ways_to_go_is_blamed_on_its_duty(monkeypatch):
    monkeypatch.setattr(limits, "LIST_STEPS", 300_000)
    text = (
        GAME
        + "move add(by in [1 to 30]) { n = n * 30 + by; n = n mod 100000; keep turn }\nnever: turn must end with n < 0"
    )
    with pytest.raises(shedding.RulesError, match="too many ways") as raised:
        shedding.loads(text).new_game(2, seed=1)
    assert raised.value.diagnostics[0].line == text.count("\n") + 1


def ends_well(game, move, seat):
    after = game.copy()
    after.play(move)
    if after.to_move == seat:
        return any(ends_well(after, each, seat) for each in after.legal_moves())
    seen = after.view(None).variables
    return seen["met"]


@pytest.mark.slow
def test_a_move_is_legal_just_when_some_way_on_meets_the_duties():
    condition = "taken == none and (not opening or laid == 0 or laid >= 30)"
    small = "set hand_size = 8\namend deck { copies 0 of A 2 3 J Q K }\n"
    free = shedding.loads(f"{TAKING}{small}var met = no\namend move {{ met = {condition} }}")
    bound = shedding.loads(TAKING + small + MINIMUM + USE_IT)
    chance, refused = random.Random(1), 0
    for seed in range(12):
        plain, game = free.new_game(seed=seed), bound.new_game(seed=seed)
        while not game.is_over and game.ply < 25:
            moves = plain.legal_moves()
            expected = [move for move in moves if move.name == "draw" or ends_well(plain, move, plain.to_move)]
            assert list(game.legal_moves()) == expected
            assert all((game.why_not(str(move)) is None) == (move in expected) for move in moves)
            refused += len(moves) - len(expected)
            move = str(chance.choice(expected))
            plain.play(move)
            game.play(move)
    assert refused > 100


def test_the_look_ahead_does_not_see_the_stock():
    rules = shedding.loads(
        GAME + "move flip { deal 1 from stock to table }\nturn must end with table.top.rank != A or n > 0"
    )
    games = [rules.position(2, {"hand[0]": "2C", "hand[1]": "3C", "stock": top}) for top in ("AS", "5S")]
    assert games[0].legal_moves() == games[1].legal_moves()


def test_a_turn_that_can_go_on_for_ever_is_looked_into_only_so_far():
    rules = shedding.loads(GAME + "move dither { mark += 1; keep turn }\nturn must end with mark == 0")
    assert "dither" not in map(str, rules.new_game(seed=1).legal_moves())


ROWS = """game "Rows" extends rummy-classic
var n = 0
move idle { keep turn }
"""


@pytest.mark.parametrize(
    ("value", "reads_order"),
    [
        ("points(melds) > 9 and K in melds.ranks", False),
        ("sum(m.count for m in melds) > count(melds where it.rank == K)", False),
        ("any(m.top.rank == K for m in melds)", False),
        ("melds[0].rank == K", True),
        ("first(melds where it.count > 3).rank == K", True),
        ("(melds + hand).top.rank == K", True),
        ("[m.count for m in melds] == [3, 4]", True),
        ("at([m.rank for m in melds], 1) == K", True),
    ],
)
def test_it_is_known_which_values_follow_the_order_of_piles(value, reads_order):
    game = shedding.loads(f"{ROWS}define it_holds = {value}\nturn must end with it_holds")._program.game
    row = next(zone for zone in game.zones if zone.piles)
    assert PileOrder(row).decides([game.duties[0].test]) == reads_order


IN_ORDER = "(melds is empty and n == 0) or (count(melds where it.count > 0) == 3 and {})"


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        "turn must end with " + IN_ORDER.format("melds[0].rank == 9 and melds[1].rank == 8"),
        "move look { for m in melds { n = n * 100 + points(m) }; keep turn }\n"
        "amend look { require once: n == 0 }\n"
        "turn must end with " + IN_ORDER.format("n == 272412"),
        "amend discard { n = points(first(melds where it.rank != 9)) - points(first(melds where it.rank != 4)) }\n"
        "turn must end with " + IN_ORDER.format("n == -3"),
    ],
    ids=["by a duty", "by a move that keeps the turn", "by a move that ends it"],
)
def test_piles_keep_their_order_where_a_rule_reads_it(rules):
    """The turn must meld the 9s, then the 8s, then the 4s."""
    holds_both_ways(
        ROWS + rules,
        f"given hand[0] = 4C 4D 4H 8C 8D 8H 9C 9D 9S QS KS, {HANDS}, drew = yes\n"
        "expect choices(meld) == 1; play meld 9C 9D 9S; expect choices(meld) == 1; play meld 8C 8D 8H",
    )


@pytest.mark.slow
@pytest.mark.parametrize(("also", "verdict"), [("yes", "allow"), ("melds[0] is not empty", "refuse")])
def test_piles_in_any_order_are_one_position(monkeypatch, also, verdict):
    """The way is three more melds, without the aces. Two deep, there are 11 sets of melds, but 17 rows of them."""
    monkeypatch.setattr(limits, "POSITIONS_AHEAD", 0)
    monkeypatch.setattr(limits, "POSITIONS_AHEAD_EACH", 16)
    hand = " ".join(rank + suit for rank in ("A", "3", "5", "7", "K") for suit in "CDH")
    holds_both_ways(
        f"{ROWS}remove idle\nturn must end with melds is empty or (points(melds) == 75 and {also})",
        f"given hand[0] = {hand} QS, hand[1] = QC, discards = 8S, drew = yes; {verdict} meld 3C 3D 3H",
    )


@pytest.mark.parametrize(
    ("change", "is_allowed"),
    [
        ("", True),
        ("amend lay { require rising: table is empty or card.rank > table.top.rank }", False),
        ("amend lay { if card.rank == 5 { put (hand where it.rank == 5) in stock } }", False),
    ],
)
def test_a_move_that_was_listed_counts_again_only_while_it_is_legal(change, is_allowed):
    holds_both_ways(
        f"{GAME}amend lay {{ keep turn }}\n{change}\nturn must end with table is empty or table.count == 2",
        f"given hand[0] = 5C 5D KH, hand[1] = 4C; {'allow' if is_allowed else 'refuse'} lay 5D",
    )
