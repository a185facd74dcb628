"""Teams, `finish`, and the end of a match. Each expected value is worked out from the reference pages."""

import pytest

import shedding
from tests.language.support import GAME, holds_both_ways, only_error

FOUR = "given hand[0] = 2C, hand[1] = 3C 4C, hand[2] = 5C 6C 7C, hand[3] = 8C"
TEAMS = GAME + "teams of 2\n"
SCORED = GAME + "end when any(p is out for p in players)\nscore hand.count, lowest wins\n"
FIRST_OUT = TEAMS + "end when any(p is out for p in players)\n"


@pytest.mark.parametrize(
    ("players", "size", "teams"),
    [
        (4, 2, ((0, 2), (1, 3))),
        (6, 2, ((0, 3), (1, 4), (2, 5))),
        (6, 3, ((0, 2, 4), (1, 3, 5))),
        (3, 2, ((0,), (1,), (2,))),
        (2, 2, ((0,), (1,))),
    ],
)
def test_partners_are_spread_round_the_table(players, size, teams):
    game = shedding.loads(GAME.replace("2 to 4", "2 to 6") + f"teams of {size}").new_game(players)
    assert game.teams == game.view(0).teams == teams


@pytest.mark.parametrize(
    ("rules", "steps"),
    [
        (TEAMS, "expect team == [0, 2] and partner == 2 and seat(1).partner == 3 and seat(3).team == [1, 3]"),
        (GAME, "expect team == [0] and partner == nobody"),
        (FIRST_OUT, "play lay 2C; expect places == [1, 3, 1, 3] and scores == places"),
        (FIRST_OUT + "score points(hand), lowest wins", "play lay 2C; expect scores == [18, 15, 18, 15]"),
        (FIRST_OUT + "score points(hand), lowest wins", "play lay 2C; expect places == [3, 1, 3, 1]"),
        (FIRST_OUT + "score place; places by order out", "play lay 2C; expect places == [1, 3, 1, 3]"),
        (FIRST_OUT + "score 10 + me.seat per team, highest wins", "play lay 2C; expect scores == [10, 11, 10, 11]"),
        (FIRST_OUT, "play lay 2C; next round; expect previous.order == [0, 1, 2, 3]"),
        (
            TEAMS + "var passes = 0, per team\non pass { passes += 1 }",
            "play pass; play pass; play pass; expect [p.passes for p in players] == [2, 1, 2, 1]",
        ),
        (
            TEAMS + "zone won: per team, public\nmove keep(card from hand) { put card in won }",
            "play pass; play keep 3C; play keep 5C; expect won == [3C] and won[0] == [5C] and won[2] == [5C]",
        ),
        (
            TEAMS + "zone rows: per team, public, piles\nmove start(card from hand) { put card in rows }\n"
            "move add(card from hand, pile in rows) { put card in pile }",
            "play pass; play start 3C; play start 5C; refuse add 8C 1 by not-a-choice; play add 8C 0\n"
            "expect rows.cards == [5C] and rows[1].cards == [3C, 8C] and first(rows[3]).owner == 1",
        ),
        (
            GAME + "zone rows: per player, public, piles\nmove gather { put rows in hand }",
            "given rows[0] = 9C, rows[1] = 9D, rows[2] = 9H, rows.owners = 0 1 0\n"
            "play gather; expect hand[0] == [2C, 9C, 9H] and rows[1].cards == [9D]",
        ),
        (
            GAME + "on pass { team up other players }\nend when any(p is out for p in players)",
            "play pass; expect team == [1, 2, 3] and seat(0).team == [0]; play lay 3C; play lay 5C; play lay 8C\n"
            "expect places == [4, 1, 1, 1]",
        ),
        (
            GAME + "on pass { retire [seat(1), seat(3)] }",
            "play pass; expect seat(1).place == 3 and seat(3).place == 3 and to_move == 2",
        ),
        (
            SCORED + "total becomes 50 when total == 3",
            "play lay 2C; expect [p.total for p in players] == [0, 2, 50, 1]",
        ),
        (
            SCORED + "total becomes 50 when total == 3",
            "play lay 2C; expect places == [1, 3, 4, 2] and scores == [0, 2, 3, 1]",
        ),
        (
            SCORED + "total becomes highest(p.total for p in other players) when total > 1",
            "play lay 2C; expect [p.total for p in players] == [0, 3, 2, 1]",
        ),
        (
            SCORED + "first: total becomes 9 when total == 3\ntotal becomes 1 when total == 9\nmatch to 3\n"
            "eliminate when total == 3",
            "play lay 2C; expect seat(2).total == 1 and not match_over; next round; expect count(players) == 4",
        ),
        (
            SCORED + "total becomes 50 when total == 3\nwrap new_total = base or total == 1",
            "play lay 2C; expect [p.total for p in players] == [0, 2, 50, 50]",
        ),
        (GAME + "on pass { finish me }", "play pass; expect seat(0).place == 1 and hand[0] == [2C] and to_move == 1"),
        (
            GAME + 'on pass { finish [seat(1), seat(2)]; end round "won" }\nscore points(hand), lowest wins',
            "play pass; expect places == [3, 1, 1, 4]",
        ),
        (GAME + "on pass { finish(players where it.hand.count > 1) }", "play pass; expect to_move == 3"),
        (FIRST_OUT + "end match when round == 2", "play lay 2C; expect not match_over"),
        (FIRST_OUT + "end match when round == 2", "given round = 2; play lay 2C; expect match_over"),
        (
            GAME + "end when any(p is out for p in players)\neliminate when hand.count == 3",
            "play lay 2C; next round; expect players == [0, 1, 3] and hand[2] is empty and seat(2) is out\n"
            "expect previous.order == [0, 1, 3] and other players == [1, 3]",
        ),
        (GAME + "end when any(p is out for p in players)\neliminate when yes", "play lay 2C; expect not match_over"),
        (GAME + "end when any(p is out for p in players)\neliminate when total > 1", "play lay 2C; expect match_over"),
    ],
)
def test_it_plays_as_the_reference_says(rules, steps):
    holds_both_ways(rules, f"{FOUR}\n{steps}")


def test_the_eliminated_stand_last_whatever_their_total():
    text = GAME + 'on pass { end round "over" }\nscore me.seat, lowest wins\neliminate when me.seat == round - 1'
    game = shedding.loads(text).new_game(4, seed=1)
    for _ in range(2):
        game.play("pass")
        game = game.next_round()
    game.play("pass")
    assert (game.totals, game.standings, game.match_winners) == ((0, 2, 6, 9), (4, 3, 2, 1), (3,))
    assert game.result.places == (4, 3, 1, 2)


def test_a_new_total_is_told_and_saved():
    text = GAME + 'on pass { end round "over" }\nscore me.seat, lowest wins\ntotal becomes 7 when total == 1'
    game = shedding.loads(text).new_game(3, seed=1)
    game.play("pass")
    assert [(event.seat, event.text) for event in game.events(0) if event.kind == "total"] == [
        (1, "Seat 1 now has a total of 7.")
    ]
    narrator = shedding.Narrator(game.rules, names=["Ann", "Bo", "Cy"])
    assert narrator.tell(game.events(0)[-1]) == "Bo now has a total of 7."
    assert shedding.restore(game.next_round().save()).totals == (0, 7, 2)


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_a_file_can_name_every_bundled_game(name):
    text = f'game "Mine" extends {name}\nexample "it deals" for {name} {{ deal }}\n'
    text += f'intended house-rule-idle for {name} "Why."'
    assert shedding.loads(text).deck == shedding.load(name).deck


def test_a_forfeit_puts_the_whole_team_last():
    game = shedding.loads(TEAMS).new_game(4, seed=1)
    game.forfeit(2)
    assert game.result.places == (3, 1, 3, 1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("teams of 0", "from 1 to 16"),
        ("zone won: per team, seen by owner", "cannot be both"),
        ("var won = 0, per team, per player", "cannot be both"),
        ("var won = 0, per team\non pass { team up players }", "cannot change in play"),
        ("zone won: per team, public\non pass { deal 1 from stock to each won }", "`per player`"),
        ("end match when hand is empty", "current player"),
        ("on pass { finish players where JK in it.hand }", "give away"),
    ],
)
def test_a_mistake_is_refused(line, words):
    assert words in only_error(GAME + line).message
