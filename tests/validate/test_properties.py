import pytest

import shedding
from shedding.testing import check_match
from shedding.validate.proof import prove
from shedding.validate.properties import properties_of
from tests.validate.support import codes, complaints

RACE = """game "Race"
players 2
deck { ranks 1 2 3; suits C D }
zone stock: hidden
zone hand: per player, seen by owner
zone table: public
on deal { deal 3 from stock to each hand }
move lay(card from hand) { put card in table }
out when hand is empty
end when any(p is out for p in players)
score hand.count, lowest wins
"""
LINE = RACE.count("\n") + 1


def race(lines):
    return shedding.loads(RACE + lines)


@pytest.mark.parametrize(
    "line",
    [
        "always dealt: stock is empty and me == to_move",
        "always fair after deal: all(p.hand.count == 3 for p in players)",
        "always one_card after lay: hand.count == was(hand.count) - 1 and table.top == card and to_move != me",
        "always others_keep after move: all(p == me or p.hand == was(p.hand) for p in players)",
        "normally one_left at round end: sum(scores) == 1 and score == hand.count and over",
        "always private: seen(hand[1], 0) is empty and seen(hand[1], 1) == hand[1]",
    ],
)
def test_a_true_property_is_not_reported(line):
    assert properties_of(race(line)).claims
    assert [each.code for each in shedding.check(race(line), players=2).diagnostics] == ["seat-never-wins"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("line", "moves", "found"),
    [
        ("always few: table.count < 2", 2, "`table.count` is 2"),
        ("always fair after deal: hand.count == 2", 0, "`hand.count` is 3"),
        ("always grows after lay: hand.count > was(hand.count)", 1, "`was(hand.count)` is 3"),
        ('always even at round end: score == 0 else "{me} holds {hand.count}."', 5, "Seat 1 holds 1."),
        ("always sound: 6 / (3 - table.count) > 0", 3, "cannot be worked out"),
    ],
)
def test_playouts_and_proof_give_a_shortest_counterexample(line, moves, found):
    by_play = [each for each in shedding.check(race(line)).diagnostics if each.code == "property-broken"]
    by_proof = [each for each in prove(race(line)) if each.code == "property-broken"]
    for (error,) in (by_play, by_proof):
        assert (error.severity, error.line) == ("error", LINE)
        assert found in error.message
        assert shedding.restore(error.counterexample.save).ply == moves


def test_the_conformance_suite_gives_the_counterexample():
    with pytest.raises(AssertionError, match=r"(?s)`few` is broken.*Moves: seat 0 `lay \w+`; seat 1 `lay \w+`\."):
        check_match(race("always few: table.count < 2"))


def test_proof_counts_the_properties_that_hold():
    (note,) = prove(race("always a: stock is empty\nalways b after lay: table.top == card"))
    assert "2 properties hold throughout" in note.message


def test_a_property_is_no_part_of_play():
    plain, stated = race(""), race("always wrong: hand[1].top.suit == D and 1 / 0 == 1")
    assert stated._program.source == plain._program.source
    assert stated._linked.text() == plain._linked.text()


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("always a: tabel is empty", "unknown-name"),
        ("always a: was(hand) == hand", "misplaced"),
        ("always a after ley: yes", "unknown-name"),
        ("always a: hand.count", "wrong-type"),
    ],
)
def test_a_static_check_reads_properties(line, code):
    (error,) = shedding.check(race(line), static=True).diagnostics
    assert (error.code, error.line) == (code, LINE)


DEBT = 'house rule "A queen charges a card."\namend take_effect { if card.rank == Q { owed += 1 } }\n'


@pytest.mark.slow
def test_a_house_rule_that_breaks_its_familys_property_gets_a_warning(rule_file):
    report = shedding.check("crazy-eights", use=[rule_file(DEBT)], players=2)
    warning = complaints(report)[0]
    assert (report.ok, warning.code, warning.file) == (True, "property-broken", "matching.shed")
    assert "nobody is made to take them" in warning.message
    with pytest.warns(UserWarning, match="debts_are_faced"):
        check_match(shedding.load("crazy-eights", use=[rule_file(DEBT)]), seed=1)


@pytest.mark.slow
def test_the_warning_can_be_marked_as_intended(rule_file):
    path = rule_file(DEBT + 'intended property-broken for debts_are_faced "They wait for a 2."')
    found = shedding.check("crazy-eights", use=[path], players=2).diagnostics
    assert [(each.severity, each.message[-18:]) for each in found if each.code == "property-broken"] == [
        ("note", "They wait for a 2.")
    ]


@pytest.mark.parametrize(("word", "expected"), [("always", ["property-broken"]), ("normally", [])])
def test_only_always_binds_the_files_that_build_on_it(rule_file, word, expected):
    base = rule_file(
        RACE + f'{word} one_card after lay: table.count == was(table.count) + 1\nintended seat-never-wins "A race."',
        "base.shed",
    )
    rule = rule_file('house rule "Two at once."\namend lay { put highest(hand) in table }')
    assert codes(shedding.check(base, use=[rule])) == expected


def test_an_inherited_property_whose_names_have_gone_is_left_out(rule_file):
    rule_file(RACE + "var n = 0\nalways counted: n == 1", "base.shed")
    properties = properties_of(shedding.load(rule_file('game "Heir" extends "base.shed"\nremove n')))
    assert (properties.claims, properties.errors) == ([], [])


def test_the_new_words_give_way_to_a_stored_files_names():
    lines = """var always = 1
    var score = 2
    var asked = 3
    define was(n: number) = n + always
    normally: on lay { always += 1 }
    example "x" { deal; expect was(score) == asked }"""
    assert shedding.check(race(lines), examples=True).ok


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_every_property_of_a_bundled_game_is_in_force(name):
    rules = shedding.load(name)
    stated = [each for each in rules._linked.properties if each.binding or each.span.source.key == name]
    assert len(stated) >= 4
    assert {claim.node.span for claim in properties_of(rules).claims} == {each.span for each in stated}


def test_a_proof_leaves_what_a_bundled_game_normally_does_to_the_playouts():
    (note,) = prove(shedding.load("crazy-eights"), [2], budget=10_000)
    assert "4 properties hold throughout" in note.message  # the family's `always` lines
