import pytest

import shedding


def findings(steps, base="president", lines="", **flags):
    rules = shedding.loads(f'game "Mine" extends {base}\n{lines}\nexample "x" {{\n{steps}\n}}')
    return [
        each for each in shedding.check(rules, **flags or {"examples": True}).diagnostics if each.severity == "error"
    ]


THREE = "hand[0] = 4C, hand[1] = 5C 9C, hand[2] = 6C 8C"
EIGHT = "given pile = 5C, hand[0] = 8D 9D, hand[1] = 4H"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("base", "steps", "right", "wrong"),
    [
        ("crazy-eights", "given players = 3, round = 3; deal", "expect to_move == 2", "expect to_move == 0"),
        (
            "president",
            "given previous = 3 1 2; deal",
            "expect round == 2 and to_move == 1",
            "expect previous.loser == 1",
        ),
        (
            "president",
            f"given {THREE}, total[0] = 9; play open 4C; play beat 9C; play pass; play open 5C",
            "expect match_over and seat(0).total == 11",
            "expect not match_over",
        ),
        (
            "president",
            f"given {THREE}, direction = reversed; play open 4C",
            "expect to_move == 2",
            "expect to_move == 1",
        ),
        (
            "president",
            "given hand[0] = 4C, hand[1] = 5C, out = 2; play open 4C",
            "expect places == [2, 3, 1]",
            "expect not over",
        ),
        ("crazy-eights", f"{EIGHT}; play 8D", 'expect asked == ["name"]', "expect asked is empty"),
        ("crazy-eights", EIGHT, 'expect prompts == ["To follow: 5C."]', 'expect "To follow: 8D." in prompts'),
        ("crazy-eights", EIGHT, 'refuse play 9D because "cannot follow 5C"', 'refuse play 9D because "too high"'),
        (
            "crazy-eights",
            EIGHT,
            "expect seen(hand[0], 0) == [8D, 9D] and seen(stock, 0) is empty",
            "expect 4H in seen(hand[1], 0)",
        ),
        (
            "crazy-eights",
            "use open-small-hands; " + EIGHT,
            "expect seen(hand[1], nobody) == 4H",
            "expect seen(hand[1], 0) is empty",
        ),
        ("crazy-eights", "deal", "refuse set packs = 5", "refuse set packs = 4"),
        ("crazy-eights", "deal", "refuse players = 6", "refuse players = 5"),
        (
            "crazy-eights",
            EIGHT,
            "play any play; expect pile.top == 8D; play any; expect asked is empty",
            "play any pass",
        ),
        ("crazy-eights", EIGHT, "allow any draw; refuse any pass", "refuse any play"),
    ],
)
def test_what_an_example_can_say_holds_only_when_it_is_so(base, steps, right, wrong):
    assert findings(f"{steps}; {right}", base) == []
    assert [each.code for each in findings(f"{steps}; {wrong}", base)] == ["example-failed"]


def test_a_deal_takes_the_stacked_cards_from_the_top():
    steps = "set hand_size = 2; given stock = 9H 7D 8D 7C 8C; deal"
    assert findings(f"{steps}; expect hand[0] == [7C, 8C] and hand[1] == [7D, 8D] and pile == 9H", "mau-mau") == []


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ("round = 0", "count from 1"),
        ("round = 1, previous = 1 2 3", "the first has no"),
        ("previous = 1 1 2", "last round's places"),
        ("total = 4", "total[SEAT]"),
        ("total[0] = lots", "not a number"),
        ("players = 3, total[5] = 4", "no `total[5]`"),
        ("direction = left", "`forward` or `reversed`"),
        ("out = 1 1", "different seats"),
        ("out = 0", "is out"),
        ("hand[0] = 4C; deal", "Give only its top cards"),
    ],
)
def test_a_fact_that_cannot_be_so_says_why(facts, cause):
    (error,) = findings(f"given {facts}")
    assert cause in error.message


def test_a_games_own_variable_keeps_a_name_that_a_fact_now_has():
    assert findings(f"given {THREE}, direction = 4; expect direction == 4", lines="var direction = 0") == []


@pytest.mark.sweep
@pytest.mark.parametrize(
    "steps",
    [
        "given hnad[0] = 4C",
        "given leeder = 1",
        "given hand[0] = 1C",
        "play opne 4C",
        "refuse pass by must_opne",
        "expect activ is empty",
        "play any plya",
        "refuse set targte = 0",
        "use eight-stpo",
    ],
)
def test_a_static_check_finds_an_unknown_name(steps):
    (error,) = findings(f"given {THREE}\nallow pass\n{steps}", static=True)
    assert error.line == 6


def test_a_static_check_runs_nothing():
    assert findings(f"given {THREE}; play beat 4C; play 4C; refuse fly by not-a-move; expect over", static=True) == []


def test_a_failing_example_shows_the_rules_that_decided():
    (error,) = findings(
        f"given {THREE}; play open 4C; expect to_move == 1", lines="on play if cards.rank == 4 { skip }"
    )
    assert error.trace[0] == "What `open 4C` ran:"
    assert "  trigger on play if cards.rank == 4: ran (cards.rank is 4)  [<text>:2]" in error.trace
    assert error.trace[-1] in str(error) and error.to_dict()["trace"] == list(error.trace)


def notes(game, **more):
    return [each.message for each in shedding.check(game, examples=True, **more).diagnostics]


def test_examples_survive_other_rules_offers(rule_file):
    rule = rule_file(
        'house rule "Heckle."\nasked move heckle { say "Boo!" }\non play { offer other players to heckle }\n'
        'question heckle "Heckle?"'
    )
    assert notes("president", use=[rule, "eight-stop", "jack-back"]) == []
    assert notes("mau-mau", use=["jump-in", "call-last-card"]) == []


def test_an_example_must_answer_the_offers_of_its_own_games_rules():
    steps = "given pile = 5C, hand[0] = 6C 9D, hand[1] = 4H; play 6C; expect to_move == 1"
    assert [each.code for each in findings(steps, "crazy-eights", "use call-last-card")] == ["example-failed"]


def test_an_outdated_example_names_what_changed_it(rule_file):
    (note,) = notes("president", use=["runs", "equal-beats", "bombs"])
    assert note.startswith('"a pair needs a higher pair" no longer applies: the house rule `equal-beats` changes')
    assert "the setting `draw_limit=1` changes" in notes("crazy-eights", options={"packs": 1, "draw_limit": 1})[0]
    path = rule_file('game "Mine" extends president\nremove pass.must_open')
    assert "mine.shed` changes" in notes(path)[0]


def test_the_quick_loop_plays_no_rounds(run, rule_file):
    path = rule_file('game "Stuck" extends crazy-eights\namend pass { require never: round > 9 }')
    assert (run("check", path, "--examples").exit_code, run("check", path).exit_code) == (0, 1)
    assert run("check", path, "--examples", "--prove").exit_code == 2


def test_mutate_names_the_line_that_no_example_holds(run, rule_file):
    rules = """house rule "Queens."
wrap skips(card) = base or card.rank == Q
wrap reverses(card) = base or card.rank == A
example "q" for crazy-eights { given pile = 5C, hand[0] = QC 9D, hand[1] = 4H; play QC; expect to_move == 0 }"""
    output = run("check", rule_file(rules), "--mutate").output
    assert output.count("[untested-line]") == 1 and "mine.shed:3:1: warning" in output
