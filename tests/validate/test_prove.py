import re
from itertools import permutations
from pathlib import Path

import pytest

import shedding
from shedding.validate.proof import prove
from shedding.validate.proof.search import search

HIGHER = """
game "Higher"
players 2
deck { ranks 1 2 3 4 5 }
zone stock: hidden
zone hand: per player, seen by owner
zone pile: public
on deal { deal 2 from stock to each hand }
move play(card from hand) {
  require higher: pile is empty or card.rank > pile.top.rank
  put card in pile
}
out when hand is empty
end when any(p is out for p in players)
"""
RECYCLE = "move recycle { put pile in stock; shuffle stock }"
PAGE = (Path(__file__).parents[2] / "docs/diagnostics/proof.md").read_text()
FAULTY = [
    (section.split()[0], text)
    for section in PAGE.split("\n## ")[1:]
    for text in re.findall(r"```shed-faulty\n(.*?)```", section, re.DOTALL)
]


def searched(text):
    return search(shedding.loads(text)._program, 2, 1_000_000)


def brute_force():
    """Higher with recycling, written without the engine: every (hands, stock, pile, mover)."""
    waiting = [((frozenset(p[:2]), frozenset(p[2:4])), p[4:], (), 0) for p in permutations(range(5))]
    seen = set()
    while waiting:
        state = hands, stock, pile, seat = waiting.pop()
        if state in seen:
            continue
        seen.add(state)
        if not all(hands):
            continue
        waiting += [(hands, order, (), 1 - seat) for order in permutations(stock + pile)]
        for card in hands[seat]:
            if not pile or card > pile[-1]:
                left = tuple(hand - {card} for hand in hands)
                waiting.append((left, stock, (*pile, card), 1 - seat))
    return seen


def test_the_search_meets_as_many_states_as_a_brute_force():
    found = searched(HIGHER + RECYCLE)
    assert found.complete
    assert found.failure is None
    assert found.states == len(brute_force())


def test_a_cut_lets_either_seat_start_from_every_deal():
    text = HIGHER.replace("ranks 1 2 3 4 5", "ranks 1 2; suits C D").replace(
        "on deal { deal 2", "on deal { turn to cut(stock); deal 1"
    )
    # Two starters and 4! deals, each followed by the one move that ends the round.
    assert searched(text).states == 2 * 24 * 2


def test_a_redeal_is_searched_once():
    text = HIGHER.replace(
        "deal 2 from stock to each hand", "deal 1 from stock to each hand; if reveal(stock.top.rank == 1) { redeal }"
    )
    found = searched(text)
    assert found.complete
    assert found.states == (120 - 24) * 2


def test_a_stuck_player_is_shown_by_the_shortest_line():
    assert len(searched(HIGHER).failure.line.moves) == 1


def test_a_counterexample_replays_to_the_stuck_position():
    (finding,) = prove(shedding.loads(HIGHER))
    assert "the full game" in finding.message
    assert shedding.restore(finding.counterexample.save).result.reason == "stuck"


def test_a_stuck_story_says_why_each_move_is_refused():
    (finding,) = prove(shedding.loads(HIGHER + 'move pass { require early: pile is empty else "Too late." }'))
    *_, play, passing = finding.counterexample.story
    assert "`play " in play and "higher" in play
    assert "`pass`: Too late." in passing


def test_a_failure_in_a_shrunk_game_says_so_and_replays():
    (finding,) = prove(shedding.loads(HIGHER.replace("4 5", "4 5 6 7 8 9; suits C D")))
    assert (finding.severity, finding.code) == ("error", "proof-stuck")
    assert "a shrunk game" in finding.message
    assert "A playout of the full game fails" in finding.message
    assert shedding.restore(finding.counterexample.save).result.reason == "stuck"


def test_an_ending_that_shrinking_puts_out_of_reach_is_no_fault():
    text = HIGHER.split("move play")[0].replace("4 5", "4 5 6 7 8 9; suits C D")
    text += "move turn_up { deal 1 from stock to pile }\nend when pile.count == 12"
    assert [finding.code for finding in prove(shedding.loads(text), budget=5000)] == ["not-proved"]


def test_a_failure_that_only_a_small_pack_has_is_a_note():
    # Two cards are drawn in all, and only a shrunk stock can run dry before that.
    text = HIGHER.split("move play")[0].replace("4 5", "4 5 6 7 8 9; suits C D")
    text += "move draw { require stocked: stock.count > 3; deal 1 from stock to pile }\nend when pile.count == 2"
    (finding,) = prove(shedding.loads(text), budget=5000)
    assert (finding.severity, finding.code) == ("note", "not-proved")
    assert "Shrinking may be the cause" in finding.message


def test_a_dead_end_in_a_shrunk_game_is_confirmed_in_the_full_one():
    text = dict(FAULTY)["proof-dead-end"].replace("1 2 3 4", "1 2 3 4 5 6 7 8 9")
    (finding,) = prove(shedding.loads(text))
    assert (finding.severity, finding.code) == ("error", "proof-dead-end")
    assert "a shrunk game" in finding.message


def test_a_search_that_runs_out_of_budget_proves_nothing():
    (finding,) = prove(shedding.loads(HIGHER + RECYCLE), budget=40)
    assert finding.code == "not-proved"
    assert "budget of 40 steps" in finding.message


def test_a_game_whose_every_move_sheds_cannot_go_on_for_ever():
    (finding,) = prove(shedding.loads(re.sub("require.*", "", HIGHER)))
    assert "Endless play is not possible" in finding.message


@pytest.mark.parametrize(("code", "text"), FAULTY, ids=[code for code, _ in FAULTY])
def test_each_documented_mistake_is_an_error(code, text):
    assert [(finding.severity, finding.code) for finding in prove(shedding.loads(text))] == [("error", code)]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ill-be-back", "rummy", "crazy-eights"])
def test_shrunk_bundled_games_are_proved(name):
    (finding,) = prove(shedding.load(name), [2], budget=40_000)
    assert finding.code == "proved"
    assert ("everyone can pass for ever" in finding.message) == (name == "ill-be-back")
