"""Every tool, on rules with teams, duties, eliminations and steps outside a turn."""

import pytest
from attrs import evolve

import shedding
from shedding.runtime.scoring import Scoring
from shedding.runtime.state import RESULT
from shedding.testing import check_match
from shedding.validate.explain import explain_recipe
from shedding.validate.proof import prove
from tests.validate.support import codes, complaints

GAME = """game "Plain"
players 2 to 4
deck {
  ranks 7 8 9 10 J Q
  suits C D H S
}
points J Q = 10, others = face
zone stock: hidden
zone hand:  per player, seen by owner
zone pile:  public
on deal { deal 3 from stock to each hand; deal 1 from stock to pile }
move play(card from hand) {
  require matches: card.rank == pile.top.rank or card.suit == pile.top.suit
  put card in pile
}
move draw {
  require no_play: not can(play)
  deal 1 from stock to hand
}
out when hand is empty
end when any(p is out for p in players)
blocked: on turn start if stock is empty and reveal(not can(play)) { end round "blocked" }
"""
TINY = """game "Tiny"
players 2
deck { ranks 7 8; suits C D }
zone stock: hidden
zone hand: per player, seen by owner
on deal { deal 1 from stock to each hand }
move wait {}
"""
CLOCK = 'host move time_up { end round "time is up" }\n'
SNAP = """var snaps = 0, per player
any time move snap(card from hand) {
  require other: me != holder
  require same: card.rank == pile.top.rank
  put card in pile
  snaps += 1
}
always counted after snap: snaps == was(snaps) + 1
"""
PASSING = """asked move give(card from hand) { put card in hand[next player] }
amend play { if card.rank == Q and hand is not empty { ask players at once to give } }
always handed_over after give: card in hand[seat(me.seat + 1)]
"""
TWO_OR_NONE = """var laid = 0, reset each turn
move bury(card from hand) { require few: laid < 2 and hand.count > 2 - laid; put card under pile; laid += 1; keep turn }
move stop { require begun: laid > 0 }
both: turn must end with laid != 1  else "Bury two."
"""
SOUND = {
    "teams": "teams of 2\nzone won: per team, public\namend play { if card.rank == 7 { deal 1 from stock to won } }\n"
    "score points(hand) + won.count, lowest wins",
    "team up": "amend play { if card.rank == Q { team up [me, next player] } }",
    "finish": "amend play { if card == QS { finish me } }\nscore points(hand), lowest wins",
    "eliminate": "eliminate when hand.count > 3\nalways seated at round end: me in players",
    "late match end": "end match when round == 7",
    "host": CLOCK + "always stops after time_up: over",
    "any time": SNAP,
    "at once": PASSING,
    "duty": TWO_OR_NONE,
    "wild": "var level: rank = 7\nwild when card.rank == level\non deal { level = random(ranks) }\n"
    "shape five = 5 of a rank\nshape some = 2 of a rank\nmove many(cards: some from hand) { put cards in pile }\n"
    "wrap points = if card is wild then 50 else base\nscore points(hand) + count(groups(hand, five)), lowest wins",
    "owners": "zone rows: per player, public, piles\n"
    "move start(card from hand) { require one: rows.cards is empty; put card in rows }\n"
    "score hand.count + count(rows where it.owner == me), lowest wins",
    "named amendment": "option bad: ranks = [8, J]\ntoll: amend play { if card.rank in bad { reveal hand to holder } }",
    "leaving": "on player leaves { put hand in stock }",
}


@pytest.fixture(autouse=True)
def fewer_matches(monkeypatch):
    monkeypatch.setattr("shedding.validate.playouts._MATCHES", 12)
    monkeypatch.setattr("shedding.validate.playouts.house_rules._CORNER_WORK", 500)


@pytest.fixture
def files(tmp_path):
    def written(rule, game=GAME):
        (tmp_path / "plain.shed").write_text(game)
        (tmp_path / "ours.shed").write_text(f'house rule "Ours."\n{rule}\n')
        return tmp_path / "plain.shed", [tmp_path / "ours.shed"]

    return written


@pytest.mark.sweep
@pytest.mark.parametrize("name", SOUND)
def test_a_sound_rule_draws_no_complaint(name, files):
    game, use = files(SOUND[name])
    assert [str(each) for each in complaints(shedding.check(game, use, players=4))] == []
    check_match(shedding.load(game, use), 4, probes=1)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("rule", "code", "step"),
    [
        ("host move buzz { deal 1 / (pile.count mod 2) from stock to hand }", "rule-fault", "The host plays `buzz`"),
        (SNAP + "amend snap { deal 1 / (snaps - 1) from stock to hand }", "rule-fault", "plays `snap"),
        (SNAP + "amend snap { snaps += 1 }", "property-broken", "`snap"),
        (PASSING + "amend give { put card from hand[next player] in stock }", "property-broken", "`give"),
        (
            "on player leaves { put pile in stock }\namend draw { require led: pile is not empty }",
            "stuck",
            "the host `leave",
        ),
        ("turn must end with pile.top.rank != Q", "duty-waived", "Seat 0 can"),
    ],
)
def test_a_fault_is_found_and_its_save_leads_there(rule, code, step, files):
    (finding,) = complaints(shedding.check(*files(rule), players=3))
    assert finding.code == code and step in "\n".join(finding.counterexample.story)
    if code == "rule-fault":
        with pytest.raises(shedding.SheddingError, match="zero"):
            shedding.restore(finding.counterexample.save)
    else:
        assert shedding.restore(finding.counterexample.save).is_over == (code == "stuck")


def test_a_host_move_that_cannot_be_made_is_reported(files):
    rule = "host move buzz { require never: stock.count + pile.count == 24; reverse }\namend draw { reveal hand }"
    assert codes(shedding.check(*files(rule), players=2)) == ["move-never-legal"]


@pytest.mark.parametrize("ending", [CLOCK, "on wait { if random([1 to 20]) == 1 { finish me } }\nend when me_out"])
def test_the_host_or_chance_may_be_what_ends_a_round(ending):
    rules = shedding.loads(TINY + ending.replace("me_out", "any(p is out for p in players)"))
    report = shedding.check(rules, prove=True)
    assert complaints(report) == [] and "Searched every deal" in report.diagnostics[-1].message


def test_a_proof_tries_the_steps_outside_a_turn():
    rules = shedding.loads(TINY + CLOCK + "any time move poke { require other: me != holder; skip 1 / me.seat }")
    (finding,) = prove(rules)
    assert finding.code == "proof-fault" and "Seat 0 plays `poke`" in finding.counterexample.story[-1]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("given players = 4, gone = 1; deal; expect players == [0, 2, 3] and hand[1] is empty", None),
        ("given hand[0] = 7C, hand[1] = 8C, hand[2] = 9C, team[1] = 1 2; expect seat(2).partner == 1", None),
        ("given hand[0] = 7C 8C 9C, hand[1] = 8D, pile = QS; play bury 7C; refuse stop by both", None),
        ("deal; play host: time_up; expect over", None),
        ("deal; play host: time_out", "time_up"),
        ("given gone = 0 1", "not all"),
    ],
)
def test_an_example_can_name_them(steps, words, files):
    game, use = files(f'{CLOCK}{TWO_OR_NONE}example "It" {{ {steps} }}')
    found = [each.message for each in complaints(shedding.check(game, use, examples=True))]
    assert found == [] if words is None else words in found[0]


def test_mutation_drops_a_duty_a_named_amendment_and_the_teams(tmp_path):
    (tmp_path / "tiny.shed").write_text(TINY + CLOCK)
    rules = 'teams of 2\nturn must end with yes\ntoll: amend wait { skip }\nexample "It" { deal; expect not over }'
    (tmp_path / "ours.shed").write_text(f'game "Ours" extends "tiny.shed"\n{rules}')
    found = complaints(shedding.check(tmp_path / "ours.shed", mutate=True))
    assert [each.line for each in found if "this declaration" in each.message] == [2, 3, 4]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "words"),
    [("team up", "are partners"), ("host", "the host may now `time_up`"), ("eliminate", "is eliminated")],
)
def test_explain_tells_of_them(name, words, files, monkeypatch):
    monkeypatch.setattr("shedding.validate.explain.study._WORK", 2_500)
    explanation = explain_recipe(shedding.load(*files(SOUND[name]))._recipe, 4)
    assert any(words in each.story for each in explanation.situations)


def steps(trace):
    return [(each.kind, each.name, each.outcome) for each in trace if each.kind in ("move", "duty", "amendment")]


def test_a_trace_has_a_duty_s_refusal_and_not_its_look_ahead():
    game = shedding.loads(GAME + TWO_OR_NONE).position(2, {"hand[0]": "7C 8C 9C", "hand[1]": "8D", "pile": "QS"})
    assert steps(game.trace("bury 7C")) == [("move", "bury", "made")]
    game.play("bury 7C")
    assert steps(game.trace("stop")) == [("duty", "both", "refused")]


def test_a_trace_has_steps_outside_a_turn_and_named_amendments():
    rules = shedding.loads(GAME + SNAP + CLOCK + "toll: amend snap { skip }")
    game = rules.position(2, {"hand[0]": "7C", "hand[1]": "QD 8D", "pile": "QS"})
    assert steps(game.trace("seat 1: snap QD")) == [("move", "snap", "made"), ("amendment", "toll", "applies")]
    assert steps(game.trace("host: time_up")) == [("move", "time_up", "made")]


def test_answers_made_at_once_are_traced_with_the_last():
    game = shedding.loads(GAME + PASSING).position(2, {"hand[0]": "7C QD", "hand[1]": "8D", "pile": "QS"})
    game.play("play QD")
    assert steps(game.trace("give 7C")) == [("move", "give", "held until everyone has chosen")]
    game.play("give 7C")
    assert steps(game.trace("give 8D")) == [("move", "give", "made")] * 2


def test_the_invariants_notice_partners_who_score_apart(monkeypatch):
    record = Scoring.record

    def unfair(self, state, *rest):
        record(self, state, *rest)
        state[RESULT] = evolve(state[RESULT], scores=(99, *state[RESULT].scores[1:]))

    monkeypatch.setattr(Scoring, "record", unfair)
    with pytest.raises(AssertionError, match="partners share"):
        check_match(shedding.loads(GAME + "teams of 2"), 4)


def test_compare_names_them(files):
    game, use = files(f"teams of 2\n{CLOCK}{TWO_OR_NONE}{SOUND['named amendment']}")
    found = shedding.compare(game, game, use, players=4, games=4, skill=1, strong="search:2", seed=1, jobs=1)
    texts = {each.text for each in found.rule_changes}
    assert {"It adds the teams.", "It adds the duty `ours.both`.", "It adds the amendment `ours.toll`."} <= texts
    assert "It adds the option `ours.bad`, set to [8, J]." in texts
    assert found.notes == ("The host's move `time_up` is never made here.",)


@pytest.mark.slow
def test_an_author_is_not_told_what_samples_forget_of_a_bundled_line(rule_file):
    def codes(game):
        return {each.code for each in shedding.check(game).diagnostics}

    assert "sample-forgets" in codes("durak")
    assert "sample-forgets" not in codes(rule_file('game "Mine" extends durak'))
