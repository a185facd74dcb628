"""A long match of bundled rules opens with the default budget, and no other save gains by that."""

import json
import lzma
import pickle
from pathlib import Path

import pytest

import shedding
from shedding import SaveError
from shedding.engine.bundled_texts import is_bundled
from shedding.engine.loading import Recipe
from shedding.model import limits

RELEASE = Path(__file__).parent.parent / "fixtures/release-1"


def match_of(rules, rounds, moves=6, others=()):
    game = rules.new_game(seed=1)
    while True:
        while not game.is_over and game.ply < moves:
            game.play(game.legal_moves()[0])
        if game.round == rounds or game.match_over:
            return game
        if not game.is_over:
            game.forfeit(game.round % 2)
        game = game.next_round(rules=others[game.round % len(others)] if others else None)


@pytest.fixture
def small_budget(monkeypatch):
    """A thousandth of the real one, so that a few rounds stand for thousands."""
    monkeypatch.setattr(limits, "REPLAY_STEPS", 200_000)


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "use"), [("durak", []), ("canasta", []), ("guandan", []), ("rummy", ["jokers-wild"])])
def test_bundled_rules_earn_their_steps_but_a_given_budget_holds(name, use, small_budget):
    game = match_of(shedding.load(name, use), rounds=12, moves=15)
    for stored in (game.save(), game.records()):
        assert shedding.restore(stored).save() == game.save()
        with pytest.raises(SaveError, match="200,000 steps"):
            shedding.restore(stored, max_steps=limits.REPLAY_STEPS)


def test_any_other_text_in_the_rules_earns_nothing(small_budget):
    mine, durak = shedding.loads('game "Mine" extends durak'), shedding.load("durak")
    edited = json.loads(match_of(durak, 12).save())
    edited["sources"]["durak"] += "\n# edited"
    for save in (match_of(mine, 12).save(), json.dumps(edited)):
        with pytest.raises(SaveError, match="200,000 steps"):
            shedding.restore(save)


def test_bundled_rounds_do_not_pay_for_other_rules_in_the_same_match(monkeypatch):
    monkeypatch.setattr(limits, "REPLAY_STEPS", 1_200_000)  # A change of rules takes 1,000,000.
    durak, game = shedding.load("durak"), match_of(shedding.load("durak"), 1)
    for rules in [durak] * 30 + [shedding.loads('game "Mine" extends durak')] * 12:
        game.forfeit(0)
        game = game.next_round(rules=rules)
    with pytest.raises(SaveError, match="1,200,000 steps"):
        shedding.restore(game.save())


def test_listing_the_moves_of_bundled_rules_is_still_charged(small_budget, monkeypatch):
    monkeypatch.setattr(limits, "BUNDLED_MOVE_STEPS", 100)
    with pytest.raises(SaveError, match="steps"):
        shedding.restore(match_of(shedding.load("guandan"), rounds=12).save())


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_the_charge_for_a_listing_is_never_more_than_the_steps_that_it_took(name, monkeypatch):
    """It is read from the state's fuel, so a listing that did not begin with a full tank would be overcharged."""
    monkeypatch.setattr(limits, "BUNDLED_MOVE_STEPS", 0)
    monkeypatch.setattr(limits, "REPLAY_STEPS", limits.LIST_STEPS - limits.PLAY_STEPS - 1)
    game = match_of(shedding.load(name), rounds=1, moves=30)
    assert shedding.restore(game.save()).ply == game.ply


def test_the_first_releases_bundled_files_count_as_bundled():
    found = json.loads(lzma.decompress((RELEASE / "saves.json.xz").read_bytes()))
    recipes = [Recipe.from_dict(json.loads(each["save"]) | {"old_behaviours": []}) for each in found.values()]
    assert [recipe.game for recipe in recipes if not is_bundled(recipe)] == []
    assert len({recipe.game for recipe in recipes}) > 12


def test_a_match_may_go_back_and_forth_between_rules_in_every_round():
    both = [shedding.load("ill-be-back"), shedding.load("ill-be-back", options={"hand_size": 6})]
    game = match_of(both[0], rounds=210, moves=0, others=both)
    assert shedding.restore(game.save()).results == shedding.restore(game.records()).results == game.results


@pytest.mark.slow
def test_a_match_too_large_for_lists_of_moves_is_saved_with_texts_of_them(monkeypatch):
    game = match_of(shedding.load("crazy-eights"), rounds=80, moves=50)
    usual = game.save()
    monkeypatch.setattr(limits, "SAVE_BYTES", len(usual) * 2 // 3)
    long = game.save()
    assert len(usual) > len(long) > limits.SAVE_BYTES
    assert [each["moves"].splitlines() for each in json.loads(long)["rounds"]] == [
        each["moves"] for each in json.loads(usual)["rounds"]
    ]
    assert shedding.restore(long).save() == long
    for text, cause in [(usual, "16 MiB"), (json.dumps(json.loads(long) | {"note": "x" * len(usual)}), "Apart from")]:
        with pytest.raises(SaveError, match=cause):
            shedding.restore(text)
    monkeypatch.setattr(limits, "LONG_SAVE_BYTES", len(long) - 1)
    for call in (game.save, lambda: shedding.restore(long)):
        with pytest.raises(SaveError, match="128 MiB"):
            call()


@pytest.mark.slow
def test_a_match_of_more_rounds_than_the_stack_is_deep_is_stored_in_every_way():
    game = match_of(shedding.load("ill-be-back"), rounds=1200, moves=0)
    twins = [shedding.restore(game.save()), shedding.restore(game.records()), pickle.loads(pickle.dumps(game))]
    assert [twin.view(0).results for twin in twins] == [game.results] * 3
    assert len(game.results) == 1199
