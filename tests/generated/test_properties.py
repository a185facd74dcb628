"""A short run of the properties that `sweep.py` checks at length, and proof that the secrecy one can fail."""

import re
from contextlib import suppress

import pytest
from attrs import evolve
from hypothesis import HealthCheck, given, settings

import shedding
from shedding.engine import journal
from shedding.engine.internals import program_of, recipe_of, rule_of
from shedding.language.linking.library import all_bundled
from shedding.language.syntax.source import source
from shedding.model.old_behaviours import OldBehaviour
from shedding.runtime.asks import HeldAnswer
from shedding.runtime.records import EVERYONE
from shedding.validate.playouts.playing import aimless, play_out
from shedding.validate.properties import arrivals, properties_of
from tests.generated.calls import check_calls
from tests.generated.rule_sets import focused_rule_set, rule_set, rule_sets
from tests.generated.sweep import check, watchdog
from tests.generated.twins import check_twins, reveals

QUICK = settings(max_examples=15, derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck])


@pytest.mark.slow
@QUICK
@given(rule_sets())
def test_every_call_returns_or_raises_one_of_our_errors(written):
    check("calls", written)


CLAIMS = """house rule "What the kernel promises, and one thing that it does not."
always mover after move: was(to_move) == me and was(legal is not empty and not over)
always decider: to_move == me and legal is not empty
always placed at round end: count(places) == count(scores) and 1 in places
always untrue after move: was(to_move) != me
"""


@pytest.mark.slow
def test_stated_properties_judge_generated_rules_rightly_and_leave_them_as_they_are():
    judged = 0
    for seed in range(25):
        with suppress(shedding.RulesError):
            plain = rule_set(seed, prying=False).load()
            recipe = recipe_of(plain).changed((), None)
            recipe = evolve(
                recipe, uses=(*recipe.uses, recipe.library.add(source("claims.shed", "claims", CLAIMS)).key)
            )
            rules = shedding.Rules(recipe)
            assert program_of(rules).source == program_of(plain).source
            for game in play_out(rules, rules.players[0], seed, aimless, 15).games:
                for each in arrivals(game):
                    breaches = properties_of(rules).breaches(each)
                    broken = [claim.node.name for claim, found in breaches if found.file == "claims"]
                    is_move = any(not isinstance(it, str) and it.timing != "host" for it in each.occasions)
                    # Answers at once are judged together, so there the mover need not have been the last to choose.
                    if not (is_move and rule_of(each.move).is_held):
                        assert broken == (["untrue"] if is_move else [])
                    judged += is_move
    assert judged > 100


@pytest.mark.slow
def test_rules_that_pry_give_nothing_away_once_the_refused_lines_are_cut():
    assert sum(check("secrecy", rule_set(seed, prying=True)) for seed in range(20)) > 200


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["dutiful", "partnered"])
@pytest.mark.parametrize("name", ["calls", "secrecy"])
def test_duties_teams_and_the_hosts_steps_keep_the_property(name, theme):
    assert sum(check(name, focused_rule_set(seed, [theme])) for seed in range(3)) > 15


@pytest.mark.slow
@pytest.mark.parametrize("name", shedding.variants())
def test_a_bundled_game_gives_nothing_away(name):
    rules = shedding.load(name)
    with watchdog():
        assert check_twins(rules, rules.players[0], 1) > 0 or reveals(rules)
        assert check_calls(rules, rules.players[0], 1) > 0


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.house_rules())
def test_a_bundled_house_rule_gives_nothing_away(name):
    base = re.search(r'^example .*" for ([a-z-]+)', all_bundled()[name].read_text(encoding="utf-8"), re.MULTILINE)[1]
    rules = shedding.load(base, use=[name])
    assert check_twins(rules, min(3, rules.players[-1]), 1) > 0 or reveals(rules)


SMALL = """game "Small"
players 3
deck { ranks 2 3 4 5 6; suits C D H }
zone stock: hidden
zone hand: per player, seen by owner, public when hand.count < 2
zone table: public
on deal { deal 3 from stock to each hand }
move lay(card from hand) { put card in table }
move draw { deal 1 from stock to hand }
"""


def unchecked(text):
    recipe = recipe_of(shedding.loads(SMALL))
    library = recipe.library.copy()
    library.old = frozenset([OldBehaviour.UNCHECKED_SECRECY])
    library.add(evolve(library.sources[recipe.game], text=SMALL + text))
    return shedding.Rules(evolve(recipe, library=library))


@pytest.mark.parametrize(
    "leak",
    [
        'on move { say "{count(stock where it.rank == 2 and it.suit == C)}" }',
        "on move { if stock.top.suit == C { deal 1 from stock to table } }",
        "on move { put (hand[next player] where it.rank == stock.top.rank) in stock }",
        "amend draw { require lucky: stock.top.rank > 3 }",
        'move peek { require never: no else "{first(stock)}" }',
    ],
)
def test_twins_tell_a_leak(leak):
    rules = unchecked(leak)
    with pytest.raises(AssertionError, match="can tell the games apart"):
        for seed in range(10):
            check_twins(rules, 3, seed)


def test_twins_tell_an_answer_that_is_shown_before_all_have_chosen(monkeypatch):
    rules = shedding.loads(SMALL + "asked move bid(x in [1 to 9]) { }\non draw { ask players at once to bid }")
    assert check_twins(rules, 3, 0) > 0
    monkeypatch.setattr(HeldAnswer, "_replace", lambda answer, **_: answer)
    with pytest.raises(AssertionError, match="can tell the games apart"):
        for seed in range(10):
            check_twins(rules, 3, seed)


def test_twins_tell_an_event_that_names_an_unseen_card(monkeypatch):
    def all_shown(program, records, before, after):
        return [record._replace(seen_by=(EVERYONE,) * len(record.cards)) for record in records]

    monkeypatch.setattr(journal, "with_shown", all_shown)
    with pytest.raises(AssertionError, match="never saw"):
        check_twins(shedding.loads(SMALL), 3, 0)
