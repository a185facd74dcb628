BASE = """
var wanted = yes
asked move nod { }
asked move bow { }
asked move refuse_all { wanted = no }
move wait { }
"""


def start(tiny, body, more=""):
    game = tiny(f"{BASE}move go {{ {body} }}\n{more}").position(4, {"hand[2]": "2C 5C"}, seed=1)
    game.play("go")
    return game


def test_an_ask_waits_for_its_rule_and_is_never_answered_automatically(tiny, said, legal, play):
    game = start(tiny, 'ask seat(2) to nod; say "after"')
    assert (said(game), game.to_move, legal(game)) == (["after"], 2, {"nod"})
    assert game.why_not("wait").code == "not-now"
    assert play(game, "nod") == [1]
    assert game.why_not("nod").code == "not-now"


def test_an_ask_with_else_may_be_declined(tiny, said, legal):
    game = start(tiny, 'ask seat(2) to nod or bow else { say "declined" }')
    assert legal(game) == {"nod", "bow", "decline"}
    game.play("decline")
    assert said(game) == ["declined"]


def test_an_offer_goes_round_until_one_accepts(tiny, said, play):
    game = start(tiny, 'offer other players to nod else { say "nobody" }')
    twin = game.copy()
    assert (play(game, "decline", "nod", "wait"), said(game)) == ([2, 1, 2], [])
    assert (play(twin, "decline", "decline", "decline"), said(twin)) == ([2, 3, 1], ["nobody"])


def test_asks_come_before_offers_and_otherwise_oldest_first(tiny, play):
    game = start(tiny, "offer [seat(0)] to nod; ask seat(3) to nod; ask seat(2) to nod")
    assert [game.to_move, *play(game, "nod", "nod", "nod")] == [3, 2, 0, 1]


def test_asks_raised_by_an_answer_go_first(tiny, play):
    game = start(tiny, "ask seat(3) to bow; ask seat(2) to nod", "on bow { ask seat(0) to nod }")
    assert play(game, "bow", "nod", "nod") == [0, 2, 1]


def test_an_ask_is_dropped_if_its_condition_fails(tiny, play):
    assert play(start(tiny, "ask seat(3) to refuse_all; ask seat(2) to nod while wanted"), "refuse_all") == [1]


def test_an_ask_is_dropped_if_its_seat_is_out(tiny):
    assert start(tiny, "ask seat(2) to nod; retire seat(2)").to_move == 1


def test_the_end_of_the_round_drops_asks(tiny):
    game = start(tiny, 'ask seat(2) to nod; end round "done"')
    assert (game.is_over, game.view(2).ask) == (True, None)


def test_an_ask_keeps_the_values_that_it_was_given(tiny, said):
    game = start(tiny, "ask seat(2) to echo(7)", 'asked move echo(given n: number) { say "{n}" }')
    game.play("echo")
    assert said(game) == ["7"]


def test_an_ask_adds_a_requirement_to_an_ordinary_move_and_may_take_the_turn(tiny, legal, play):
    jump = "offer [seat(2)] to shed { require low: card.rank == 2; take turn }"
    game = start(tiny, jump, "move shed(card from hand) { put card in table }")
    assert legal(game) == {"shed 2C", "decline"}
    assert game.why_not("shed 5C").rule == "low"
    assert play(game, "shed 2C") == [3]
