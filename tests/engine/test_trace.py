import pytest

import shedding
from shedding.engine.internals import trace_as_seen

RULE = """house rule "Queens."
wrap skips(card) = base or card.rank == Q
amend play {
  require not_last: hand.count > 1 or cards.rank != K  else "Keep the king."
  say "Played."
}
cheer: on play if cards.rank == Q { say "A queen!" }
wrap draw { base; end turn }
"""


@pytest.fixture
def queens(rule_file):
    path = rule_file(RULE)
    rules = shedding.load("crazy-eights", use=[path])

    def trace(hand, move):
        game = rules.position(3, {"pile": "5C", "hand[0]": hand, "hand[1]": "4H", "hand[2]": "4S"})
        return {(step.kind, step.line): step for step in game.trace(move) if step.file == str(path)}

    return trace


def test_each_kind_of_change_is_told_with_its_line_and_values(queens):
    steps = queens("QC 9D", "play QC")
    assert (steps["wrap", 2].name, steps["wrap", 2].outcome) == ("skips(QC)", "yes")
    assert dict(steps["wrap", 2].values) == {"base": "no", "card.rank": "Q"}
    assert (steps["requirement", 4].outcome, steps["requirement", 4].values) == ("held", (("hand.count", "2"),))
    assert (steps["amendment", 3].name, steps["trigger", 7].outcome) == ("play", "ran")
    assert queens("4C 9D", "play 4C")["trigger", 7].outcome == "not run"
    assert queens("4C 9D", "draw")["wrap", 8].name == "draw"


def test_a_refused_move_stops_at_the_requirement(queens):
    steps = queens("KC", "play KC")
    assert steps["requirement", 4].outcome == "refused"
    assert dict(steps["requirement", 4].values) == {"hand.count": "1", "cards.rank": "K"}
    assert ("trigger", 7) not in steps


def test_a_trigger_that_a_last_card_escapes_says_so(queens):
    assert queens("QC", "play QC")["trigger", 7].outcome == "not run, since the move ended the round"


@pytest.mark.parametrize(("text", "code"), [("fly", "not-a-move"), ("play AS", "not-held"), (7, "not-a-move")])
def test_a_move_that_reaches_no_requirement_is_refused(queens, text, code):
    with pytest.raises(shedding.IllegalMove) as raised:
        queens("QC", text)
    assert raised.value.refusal.code == code


def test_a_rule_that_fails_ends_the_trace(tiny):
    rules = tiny("var n = 0\nmove go { n = 1 / n }\nend when n > 0")
    last = rules.position(2).trace("go")[-1]
    assert (last.kind, last.name, last.line) == ("fault", "rule-fault", 8)


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_a_trace_changes_nothing_and_agrees_with_the_refusal(name):
    game, bot = shedding.load(name).new_game(seed=3), shedding.bot("greedy", seed=1)
    earlier = []
    while not game.is_over and game.ply < 12:
        move, saved = bot.choose(game.view(game.to_move)), game.save()
        assert "refused" not in [step.outcome for step in game.trace(move)]
        for text in earlier:
            if (refusal := game.why_not(text)) and refusal.code == "requirement":
                refusing = [(step.name, step.file, step.line) for step in game.trace(text) if step.outcome == "refused"]
                assert (refusal.rule, refusal.file, refusal.line) in refusing
        assert game.save() == saved
        earlier.append(str(move))
        game.play(move)


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_a_seats_trace_is_the_same_whatever_it_cannot_see_and_is_true_as_far_as_it_goes(name):
    game, bot = shedding.load(name).new_game(seed=5), shedding.bot("greedy", seed=2)
    while not game.is_over and game.ply < 25:
        view = game.view(game.to_move)
        move = bot.choose(view)
        seen = trace_as_seen(view, move)
        assert seen == trace_as_seen(view.sample(game.ply).view(view.seat), move)
        whole = [(step.kind, step.file, step.line, step.outcome) for step in game.trace(move)]
        decisions = [step for step in seen if step.kind in ("requirement", "if", "condition")]
        assert all((step.kind, step.file, step.line, step.outcome) in whole for step in decisions)
        game.play(move)


@pytest.mark.parametrize("held", ["1R", "1G"])
def test_a_seat_cannot_try_out_a_challenge(held):
    game = shedding.load("uno-style").position(2, {"pile": "5R", "hand[0]": f"W4 {held}", "hand[1]": "2B"})
    game.play("W4")
    game.play("name B")
    last = trace_as_seen(game.view(1), "challenge")[-1]
    assert (last.kind, last.name) == ("unknown", "if reveal(accused.bluffed)")
    assert ("Caught bluffing" in str(game.trace("challenge"))) == (held == "1R")


def test_a_seat_is_not_told_a_guess_at_the_card_that_it_would_draw(tiny):
    rules = tiny("move go { deal 1 from stock to table; if table.top.rank == 7 { skip } }\nend when stock is empty")
    assert [step.kind for step in trace_as_seen(rules.position(2).view(0), "go")] == ["move", "statement", "unknown"]


def test_why_explains_a_move_at_the_table_and_makes_none(run):
    output = run(
        "play", "crazy-eights", "--seed", 1, "--level", "easy", typed="why pass\nwhy 1\nwhy\nwhy fly\nquit\n"
    ).output
    assert "requirement drawn_out: refused" in output
    assert "You may pass only when you cannot draw." in output
    assert ": made" in output and "Add a move" in output and "`fly` is not a move" in output
    assert output.count("Your move") == 1


def test_a_negated_test_is_shown_with_its_own_value(tiny):
    rules = tiny("move go { require gone: me is not out and hand is not empty }\nend when stock is empty\nmove wait {}")
    assert rules.position(2).trace("go")[0].values == (("me is not out", "yes"), ("hand", "empty"))
