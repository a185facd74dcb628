"""What a host can learn of a game and its match."""

import json
import pickle
import random

import attrs
import pytest

import shedding
from shedding import View
from tests.present.support import BAZAAR


def test_the_description_of_a_game():
    rules = shedding.load("rummy", ["jokers-wild"])
    assert [(zone.name, zone.visibility, zone.per_player, zone.piles) for zone in rules.zones.values()] == [
        ("stock", "hidden", False, False),
        ("hand", "owner", True, False),
        ("melds", "public", False, True),
    ]
    assert [(each.kind, each.zone) for each in rules.moves["layoff"].parameters] == [
        ("cards", "hand"),
        ("pile", "melds"),
    ]
    assert rules.moves["meld"].parameters[0].shapes == ("set", "run")
    assert (rules.variables["melded"].kind, rules.variables["melded"].per_player) == ("flag", True)
    assert [rank.name for rank in rules.ranks.values() if not rank.suited] == ["BJ", "RJ"]
    assert rules.suits["H"].label == "hearts"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        rules.zones["hand"].label = "paw"
    with pytest.raises(TypeError):
        rules.zones["hand"] = None


def test_the_description_as_data():
    data = shedding.load("president", ["revolution"], {"target": 5}).to_dict()
    assert json.loads(json.dumps(data)) == data
    assert (data["target"], data["lowest_wins"], data["players"]) == (5, False, [3, 4, 5, 6, 7])
    assert [each["name"] for each in data["house_rules"]] == ["revolution"]
    assert next(each for each in data["options"] if each["name"] == "target")["value"] == 5
    assert sum(card["copies"] for card in data["cards"]) == 52


def test_the_house_rules_that_fit_a_game():
    fitting = shedding.house_rules("gin-rummy")
    assert "oklahoma" in fitting and "revolution" not in fitting
    assert shedding.house_rules(shedding.load("gin-rummy")) == fitting
    assert set(fitting) < set(shedding.house_rules())


@pytest.mark.slow
@pytest.mark.parametrize(("name", "best"), [("president", max), ("big-two", min)])
def test_results_standings_and_winners_over_a_match(name, best):
    game, player, results = shedding.load(name, options={"target": 6}).new_game(4, 1), shedding.bot("greedy", 1), []
    assert (game.results, game.standings, game.match_winners) == ((), (1, 1, 1, 1), ())
    while True:
        while not game.is_over:
            game.play(player.choose(game.view(game.to_move)))
        results.append(game.result)
        if game.match_over:
            break
        game = game.next_round()
        assert (game.results, game.match_winners) == (tuple(results), ())
    totals = [sum(each.scores[seat] for each in results) for seat in range(4)]
    places = tuple(1 + sum(other != total and best(other, total) == other for other in totals) for total in totals)
    view = game.view(1)
    copies = [
        shedding.restore(game.save()),
        pickle.loads(pickle.dumps(game)),
        View.from_dict(game.rules, view.to_dict()),
    ]
    for each in (game, view, *copies):
        assert (each.results, each.standings) == (tuple(results), places)
        assert each.match_winners == tuple(seat for seat in range(4) if totals[seat] == best(totals))
    assert json.loads(json.dumps(game.result.to_dict()))["scores"] == list(game.result.scores)


@pytest.mark.slow
@pytest.mark.parametrize("name", shedding.variants())
def test_every_decision_has_a_question_and_a_legal_default(name):
    game, chance = shedding.load(name, shedding.house_rules(name)).new_game(seed=2, move_limit=120), random.Random(1)
    while not game.is_over:
        view, other = game.view(game.to_move), game.view((game.to_move + 1) % game.players)
        assert view.question.strip()[-1] in ".?!"
        assert (other.question, other.default_move) == (None, None)
        assert view.default_move in game.legal_moves()
        if passive := {"decline", "pass"} & set(map(str, game.legal_moves())):
            assert str(view.default_move) in passive
        game.play(chance.choice(game.legal_moves()))
    assert (game.view(0).question, game.view(0).default_move) == (None, None)


def test_shown_cards_appear_only_at_the_end_and_the_zones_stay_as_they_were():
    rules = shedding.loads('game "Mine" extends president\nshow hand at round end')
    game = rules.position(3, {"hand[0]": "4C", "hand[1]": "5C", "hand[2]": "3D 3H"}, rest="stock")
    game.play("4C")
    assert game.view(0).shown == {}
    game.play("5C")
    for view in (game.view(0), View.from_dict(rules, game.view(0).to_dict())):
        assert ([*map(str, view.shown["hand[2]"])], view.zones["hand[2]"]) == (["3D", "3H"], (None, None))
    game.undo()
    assert game.view(0).shown == {}


def test_the_description_of_teams_owners_and_timing():
    rules = shedding.load(BAZAAR)
    owners = {name: (zone.per_player, zone.per_team, zone.piles) for name, zone in rules.zones.items()}
    assert [owners[name] for name in ("hand", "bank", "melds")] == [
        (True, False, False),
        (False, True, False),
        (False, True, True),
    ]
    timings = [(rules.moves[name].timing, rules.moves[name].on_turn) for name in ("lay", "give", "call", "time_up")]
    assert timings == [("turn", True), ("asked", False), ("any time", True), ("host", False)]
    assert [rules.moves[name].parameters[0].in_order for name in ("lay", "meld")] == [True, False]
    assert [each.zone for each in rules.moves["steal"].parameters] == ["melds", "melds"]
    assert (rules.variables["tokens"].per_team, rules.variables["called"].per_team) == (True, False)
    data = rules.to_dict()
    assert json.loads(json.dumps(data)) == data
    keys = ("team_size", "target", "match_ends", "wilds_vary", "points_vary")
    assert [data[key] for key in keys] == [2, None, True, True, True]
