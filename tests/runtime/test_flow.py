import json

import pytest

import shedding

RACE = """
move shed(card from hand) { put card in table }
move wait { }
out when hand is empty
end when count(players still in) <= 1
"""
TRACED = """
on deal { deal 1 from stock to each hand; say "deal" }
on turn start { say "start {me.seat}" }
on turn end { say "end {me.seat}" }
on out { say "out {me.seat}" }
on round end { say "round end" }
amend shed { say "amendment" }
first_trigger: on shed { say "first" }
second_trigger: on shed { say "second" }
"""
TURNS = """
move hop { skip }
move leap { skip 2 }
move back { reverse }
move again { keep turn }
move point(n in [0 to 3]) { skip; keep turn; turn to seat(n) }
move quit { retire me }
"""
HANDS = {f"hand[{seat}]": f"{seat + 2}C {seat + 2}D" for seat in range(4)}


def four(rules, to_move=0, **more):
    return rules.position(4, HANDS, to_move, seed=1, **more)


def test_the_order_of_a_round_and_that_its_end_drops_waiting_triggers(tiny, said):
    game = tiny(RACE + TRACED).new_game(3, 1)
    for _ in range(2):
        game.play(next(move for move in game.legal_moves() if move.name == "shed"))
    first = ["deal", "start 0", "amendment", "out 0", "first", "second", "end 0"]
    assert said(game) == [*first, "start 1", "amendment", "out 1", "round end"]


def test_a_position_starts_the_turn_without_a_deal(tiny, said):
    assert said(four(tiny(RACE + TRACED), 2)) == ["start 2"]


@pytest.mark.parametrize(
    ("moves", "seats"),
    [
        (["hop", "leap"], [2, 1]),
        (["back", "wait", "hop", "back"], [3, 2, 0, 1]),
        (["again", "again", "wait"], [0, 0, 1]),
        (["point 3", "point 3", "wait"], [3, 3, 0]),
        (["wait", "quit", "wait", "wait", "hop"], [1, 2, 3, 0, 3]),
        (["wait", "quit", "wait", "point 1"], [1, 2, 3, 2]),
    ],
    ids=["skip", "reverse", "keep turn", "turn to outweighs both", "skips count seats still in", "turn to an out seat"],
)
def test_turn_flow(tiny, play, moves, seats):
    assert play(four(tiny(RACE + TURNS)), *moves) == seats


def test_each_seat_that_is_skipped_is_told(tiny, play):
    game = four(tiny(RACE + TURNS))
    play(game, "leap", "wait", "point 2", "back", "hop")
    assert [event.seat for event in game.events(None) if event.kind == "skip"] == [1, 2, 0]


def test_a_turn_to_nobody_passes_as_usual(tiny, play):
    assert play(four(tiny(RACE + "move shrug { turn to nobody }")), "shrug", "shrug") == [1, 2]


def test_a_holder_who_is_out_cannot_keep_the_turn(tiny, play):
    assert play(four(tiny(RACE + "amend shed { keep turn }")), "shed 2C", "shed 2D") == [0, 1]


def test_a_seat_that_sits_out_is_passed_over(tiny, play):
    assert play(four(tiny(RACE + "sit out when me == seat(1)")), "wait", "wait") == [2, 3]


def test_the_first_to_retire_comes_last(tiny, play):
    game = four(tiny(RACE + TURNS))
    play(game, "quit", "quit", "quit")
    assert game.result.places == (4, 3, 2, 1)


def test_seats_that_go_out_together_share_a_place(tiny, play):
    game = four(tiny(RACE + "move both { put hand in table; put next player.hand in table }"))
    play(game, "both", "shed 4C", "wait", "shed 4D")
    assert (game.result.places, game.result.winners) == ((1, 1, 3, 4), (0, 1))


def test_variables_last_a_turn_a_round_or_the_match(tiny):
    lasting = "var a = 0, reset each turn\nvar b = 0\nvar c = 0, reset each match\n"
    game = four(tiny(RACE + lasting + "on deal { deal 1 from stock to each hand }\non wait { a += 1; b += 1; c += 1 }"))
    game.play("wait")
    assert game.view(0).variables == {"a": 0, "b": 1, "c": 1}
    game.forfeit(0)
    assert game.next_round().view(0).variables == {"a": 0, "b": 0, "c": 1}


def test_a_match_ends_when_a_total_reaches_the_target(tiny):
    game = tiny('move stop { end round "stopped" }\nscore 3 * me.seat, highest wins\nmatch to 6').new_game(2, 1)
    game.play("stop")
    assert (game.result.reason, game.result.places, game.match_over) == ("stopped", (2, 1), False)
    game = game.next_round()
    game.play("stop")
    assert (game.totals, game.match_over) == ((0, 6), True)


@pytest.mark.parametrize(
    "ending",
    [
        'end round "instant win"',
        'ask 0 to nod else { end round "instant win" }',
        'ask 0 to nod { end round "instant win" }',
    ],
)
def test_a_round_that_ends_in_the_deal_settles_first(tiny, said, ending):
    deal = f"on deal {{ deal 2 from stock to each hand; put hand[1] in table; {ending} }}"
    game = tiny(f'{RACE}asked move nod {{ }}\n{deal}\non out {{ say "out {{me.seat}}" }}').new_game(3)
    if not game.is_over:
        game.play(game.legal_moves()[-1])
    assert (game.result.reason, game.result.places, said(game)) == ("instant win", (2, 1, 2), ["out 1"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "cycle",
    [
        "on turn end if pile.top.rank == K { take turn }",
        "on turn start if pile.top.rank == K { take turn }",
        "on turn start if pile.top.rank == K { end turn }",
        "on turn end if pile.top.rank == K { offer (players where no) to pass else { take turn } }",
    ],
)
def test_turns_that_never_come_to_a_decision_meet_the_step_limit(cycle):
    rules = shedding.loads(f'game "X" extends crazy-eights\n{cycle}')
    game = rules.position(2, {"hand[0]": "KC 2D", "hand[1]": "3D", "pile": "5C"})
    save = json.loads(game.save())
    with pytest.raises(shedding.RulesError, match="limit of 1,000,000 steps"):
        game.play("play KC")
    save["rounds"][0]["moves"] = ["play KC"]
    with pytest.raises(shedding.SaveError, match="limit of 1,000,000 steps"):
        shedding.restore(json.dumps(save))


@pytest.mark.slow
def test_a_list_that_holds_one_list_many_times_over_is_not_followed_for_ever(tiny, said):
    doubled = "".join(f"let a{n + 1} = [a{n}, a{n}]; let b{n + 1} = [b{n}, b{n}]; " for n in range(40))
    start = f"let a0 = [1]; let b0 = [round]; {doubled}"
    game = tiny(f'move wait {{ {start} say "{{a40 == b40}}"; say "{{a40}}" }}').new_game()
    game.play("wait")
    assert [text[:4] for text in said(game)] == ["yes", "1, 1"]
    game = tiny(f'asked move nod {{ }}\nmove wait {{ {start} ask me to nod else {{ say "{{a40}}" }} }}').new_game()
    with pytest.raises(shedding.RulesError, match="steps"):
        game.play("wait")


def test_a_turn_that_is_taken_for_ever_is_blamed_on_its_line():
    rules = shedding.loads('game "X" extends crazy-eights\non turn end {\n  take turn\n}')
    with pytest.raises(shedding.RulesError) as caught:
        rules.position(2, {"hand[0]": "KC 2D", "hand[1]": "3D", "pile": "5C"}).play("play KC")
    assert caught.value.diagnostics[0].line == 3
