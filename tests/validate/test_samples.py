"""The note for secrets that a sample cannot follow."""

import pytest

import shedding


def notes(rules):
    report = shedding.check(rules, players=3)
    found = [each for each in report.diagnostics if each.code == "sample-forgets"]
    assert report.ok
    assert all(each.severity == "note" for each in found)
    return [each.source_line for each in found]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["big-two", "cheat", "mau-mau", "crazy-eights"])
def test_a_game_whose_secrets_are_followed_gets_no_note(game):
    assert notes(game) == []


@pytest.mark.slow
def test_uno_style_loses_only_the_result_of_a_past_challenge():
    assert [line.strip() for line in notes("uno-style")] == ["if reveal(accused.bluffed) {"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "lines",
    [
        ["var tally = 0, hidden", "on draw { tally += 1 }", "replace score points(hand) + tally, lowest wins"],
        [
            "var kept: card = none, per player, seen by owner",
            "on play if kept == none { kept = highest(hand) }",
            "amend play { require not_kept: kept not in cards or hand.count == 1 }",
        ],
        ['on draw { say "{reveal(count(hand where it.suit == H))}" }'],
        ['on deal { let lucky = cut(stock); say "{reveal(highest(lucky.hand))}" }'],
    ],
    ids=["a running total", "an old choice", "an old fact", "a fact after a cut"],
)
def test_a_secret_that_outlasts_a_views_memory_is_noted_at_its_line(lines):
    assert notes(shedding.loads("\n".join(['game "G" extends crazy-eights', *lines]))) == lines[:1]


@pytest.mark.slow
def test_a_secret_that_is_used_at_once_gets_no_note():
    text = """game "G" extends crazy-eights
var fresh: card = none, per player, seen by owner, reset each turn
wrap draw { let held = hand; base; fresh = first(hand - held) }
amend play { require fresh_only: fresh == none or fresh in cards }
"""
    assert notes(shedding.loads(text)) == []
