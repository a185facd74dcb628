"""House rules combine: each mix either plays soundly or is refused with a reason."""

import random
from functools import cache
from itertools import combinations

import pytest

import shedding
from shedding.testing import check_match
from tests.benchmarks import orders
from tests.validate.support import errors_before_play

MAIN_GAMES = ["ill-be-back", "president", "crazy-eights", "rummy-classic"]


@cache
def fitting(game):
    return shedding.house_rules(shedding.load(game))


def loaded(game, rules):
    """None for a clash, which must name both places."""
    try:
        return shedding.load(game, use=rules)
    except shedding.RulesError as error:
        (diagnostic,) = error.diagnostics
        assert diagnostic.code == "clash", error
        (other,) = diagnostic.related
        assert diagnostic.file != other.file and diagnostic.line and other.line
        return None


@pytest.mark.slow
@pytest.mark.parametrize("game", shedding.variants())
def test_a_house_rule_plays_where_it_is_listed_and_elsewhere_says_what_the_game_lacks(game):
    for seed, rule in enumerate(shedding.house_rules()):
        if rule in fitting(game):
            check_match(shedding.load(game, use=[rule]), seed=seed, max_moves=40, probes=1)
        else:
            with pytest.raises(shedding.RulesError, match="lacks"):
                shedding.load(game, use=[rule])


@pytest.mark.slow
@pytest.mark.parametrize("rule", shedding.house_rules())
def test_every_house_rule_fits_a_game_and_passes_its_examples(rule):
    assert any(rule in fitting(game) for game in shedding.variants())
    assert errors_before_play(rule) == []


@pytest.mark.slow
@pytest.mark.parametrize(("game", "first"), [(game, rule) for game in MAIN_GAMES for rule in fitting(game)[:-1]])
def test_every_pair_that_loads_conforms(game, first):
    for seed, pair in enumerate(combinations(fitting(game), 2)):
        if pair[0] == first and (rules := loaded(game, pair)):
            check_match(rules, rules.players[seed % 3], seed, max_moves=60, probes=1)


@pytest.mark.slow
@pytest.mark.parametrize("game", shedding.variants())
def test_larger_mixes_conform(game):
    if len(fitting(game)) < 3:  # Asked here, since asking of every game would hold up each collection.
        pytest.skip("Too few house rules fit.")
    chance, played = random.Random(game), 0
    for seed in range(4):
        mix = chance.sample(fitting(game), chance.randint(3, len(fitting(game))))
        if rules := loaded(game, mix):
            check_match(rules, chance.choice(rules.players), seed, max_moves=100, probes=1)
            played += 1
    assert played


@pytest.mark.sweep
@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize("game", shedding.variants())
def test_show_gives_one_file_that_plays_as_its_sources(game, mixed):
    rules = shedding.load(game, use=fitting(game) if mixed else [])
    flat = shedding.loads(rules._linked.text())
    assert (flat.name, flat.players, flat.deck) == (rules.name, rules.players, rules.deck)
    assert len(flat._recipe.library.sources) == 1
    for players in {rules.players[0], rules.players[-1]}:
        original, copy = (each.new_game(players, 5, move_limit=150) for each in (rules, flat))
        bot = shedding.bot("greedy", seed=1)
        while not original.is_over:
            assert copy.legal_moves() == original.legal_moves()
            move = bot.choose(original.view(original.to_move))
            original.play(move)
            copy.play(str(move))
        assert (copy.result, copy.zones(), copy.events(0)) == (original.result, original.zones(), original.events(0))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "pair"),
    [
        ("uno-style", pair)
        for pair in combinations(["call-last-card", "seven-swaps", "jump-in", "hands-rotate", "play-several"], 2)
    ]
    + [
        ("president", pair) for pair in combinations(["seven-gives", "equal-skips", "four-clears", "pass-locks-out"], 2)
    ],
)
def test_rules_that_act_on_one_move_do_so_in_either_order(game, pair):
    assert orders.parting(game, pair) is None


def test_the_search_for_order_finds_it(rule_file):
    early = rule_file('house rule "Call."\nasked move call {}\non play { ask me to call while hand.count == 1 }')
    assert orders.parting("uno-style", (early, "seven-swaps")) is not None
