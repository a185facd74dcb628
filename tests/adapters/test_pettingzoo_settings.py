"""The PettingZoo adapter's rewards, state, rendering and caches, and games from other copies of the rules."""

import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest

import shedding
from shedding.adapters.pettingzoo import Environment, env
from shedding.adapters.pettingzoo.suits import _shuffled
from tests.adapters.test_pettingzoo import ODD, allowed, bazaar, ending, every_game, field, rules_of, started
from tests.present.support import BAZAAR


def make(made, *moves):
    for move in moves:
        for action in made.actions_for(move):
            made.step(action)
    return list(made.rewards.values())


def episode(made, seed=0, steps=60):
    """What the deciding agent observes at each step of random play."""
    chance, seen = random.Random(seed), []
    for _ in made.agent_iter(steps):
        observation, reward, terminated, truncated, _ = made.last()
        seen.append((observation["observation"].tobytes(), observation["action_mask"].tobytes(), reward))
        made.step(None if terminated or truncated else chance.choice(allowed(made)))
    return seen, made.game.history


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["crazy-eights", "dou-dizhu", "gin-rummy", "guandan", BAZAAR])
def test_a_game_from_any_equal_rules_plays_as_the_environments_own(name):
    made = Environment(rules_of(name))
    made.reset(seed=1)
    episode(made, steps=12)
    own = made.game
    apart = shedding.load(name).new_game(seed=1)
    for move in own.history:
        apart.play(str(move))
    episodes = []
    for game in (own, shedding.restore(own.save()), pickle.loads(pickle.dumps(own)), apart, own):
        made.reset(2, {"game": game})
        episodes.append(episode(made))
    assert all(each == episodes[0] for each in episodes)


def test_a_game_with_another_option_is_refused():
    game = shedding.load("crazy-eights", options={"draw_limit": 5}).new_game()
    with pytest.raises(shedding.SheddingError, match="this environment's"):
        env("crazy-eights").reset(options={"game": game})


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda made: pickle.loads(pickle.dumps(made))])
def test_a_copy_keeps_its_settings_and_its_half_spelt_move(twin_of):
    made = env("president", 3, history=False, reward="scores", bounds={"var trick_size": (0, 2)})
    made.reset(0, {"game": made.rules.position(3, {"hand[0]": "5C 5D 9S", "hand[1]": "KH 6C", "hand[2]": "AH 7D"})})
    made.step(made.action_names.index("card 5"))
    made.state()
    assert episode(twin_of(made)) == episode(made)


@pytest.mark.sweep
@every_game
def test_what_has_been_observed_before_makes_no_difference(name):
    used = Environment(rules_of(name), move_limit=25)
    for seed in (1, 2):
        used.reset(seed)
        for _ in used.agent_iter():
            for agent in used.agents:
                for array in (*used.observe(agent).values(), used.state()):
                    array[:] = 99
            used.step(None if used.game.is_over else allowed(used)[-1])
    fresh = Environment(rules_of(name), move_limit=25)
    for made in (used, fresh):
        made.reset(2)
    assert episode(used) == episode(fresh)


def test_an_observation_stays_as_it_was_when_play_goes_on():
    made = env("gin-rummy")
    made.reset(seed=1)
    first = made.last()[0]
    kept = copy.deepcopy(first)
    episode(made)
    assert all(np.array_equal(first[key], kept[key]) for key in kept)


@pytest.mark.parametrize("size", [1, 2, 32, 54, 108])
def test_suits_are_drawn_as_the_standard_library_draws_them(size):
    ours, theirs = random.Random(size), random.Random(size)
    assert _shuffled(tuple(range(size)), ours) == theirs.sample(range(size), size)
    assert ours.getstate() == theirs.getstate()


@pytest.mark.sweep
@every_game
def test_without_history_the_cards_are_those_in_sight_and_the_rest_is_the_same(name):
    full, brief = (Environment(rules_of(name), move_limit=30, history=history) for history in (True, False))
    assert (full.fields, full.observation_spaces) == (brief.fields, brief.observation_spaces)
    tracked = np.zeros(full.observation_space("player_0")["observation"].shape, bool)
    for part, entries in full.fields.items():
        tracked[entries] = part.endswith((".cards", ".order"))
    for made in (full, brief):
        made.reset(seed=3)
    while not full.game.is_over:
        more, less = full.last()[0]["observation"], brief.last()[0]["observation"]
        assert np.array_equal(more[~tracked], less[~tracked])
        in_sight = sum(card is not None for cards in full.game.view(full.game.to_move).zones.values() for card in cards)
        assert sum(less[entries].sum() for part, entries in brief.fields.items() if part.endswith(".cards")) == in_sight
        action = allowed(full)[-1]
        full.step(action)
        brief.step(action)


def test_without_history_a_card_that_went_into_a_hand_is_forgotten():
    zones = {"hand[0]": "2C 9D", "hand[1]": "5H 8S", "discards": "KS"}
    made = started(rules_of("rummy-classic").position(2, zones), history=False)
    make(made, "take")
    assert (field(made, "player_1", "hand[+1].size"), sum(field(made, "player_1", "hand[+1].cards"))) == ([3], 0)


def test_the_state_has_every_card_and_every_variable():
    zones = {"stock": "2D 4D 4C", "hand[0]": "2C", "hand[1]": "3C 3D"}
    made = started(shedding.loads(ODD).position(zones=zones, variables={"own": [5, 6, 7], "secret": 99}))
    state = {name: made.state()[entries].tolist() for name, entries in made.state_fields.items()}
    assert [state[f"var own[+{seat}]"] for seat in range(3)] == [[5], [6], [7]]
    assert state["var secret"] == [99]
    assert state["hand[+1].cards"] == [0, 2, 0]  # Suits never matter.
    assert state["stock.order"] == pytest.approx([1 / 3, 0, 1])


@pytest.mark.sweep
@every_game
def test_the_state_counts_each_card_of_the_pack_once(name):
    made = Environment(rules_of(name))
    made.reset(seed=1)
    episode(made, steps=20)
    counts = sum(made.state()[entries] for part, entries in made.state_fields.items() if part.endswith(".cards"))
    kind = str if made.rules.to_dict()["suits_matter"] else lambda card: card.rank
    assert counts.tolist() == list(Counter(map(kind, made.rules.deck)).values())
    assert made.state_space.contains(made.state())


def test_the_state_has_each_seats_team():
    made = bazaar()
    teams = [made.state()[made.state_fields[f"team[+{seat}]"]].tolist() for seat in range(4)]
    assert teams == [[1, 0, 1, 0], [0, 1, 0, 1]] * 2


def test_the_human_mode_prints_what_the_other_returns(capsys):
    game = rules_of("sevens").position(2, {"hand[0]": "7H 2C", "hand[1]": "AC 7S"})
    quiet, shown = started(game, render_mode="ansi"), started(game, render_mode="human")
    assert capsys.readouterr().out.strip() == quiet.render()
    for made in (quiet, shown):
        made.step(allowed(made)[0])
    assert capsys.readouterr().out.strip() == quiet.render()
    assert shown.render() is None
    assert capsys.readouterr().out.strip() == quiet.render()


@pytest.mark.parametrize(
    ("reward", "paid"), [("places", [1, -1, 0]), ("scores", [0, -13, -2]), ("margins", [5, -8, 3])]
)
def test_where_the_lowest_score_wins_the_highest_is_paid_least(reward, paid):
    zones = {"hand[0]": "5C", "hand[1]": "KH 3D", "hand[2]": "2D", "pile": "5S"}
    assert make(started(rules_of("crazy-eights").position(3, zones), reward=reward), "play 5C") == paid


@pytest.mark.parametrize("reward", ["scores", "margins"])
@pytest.mark.parametrize("stake", [1, 3])
def test_rewards_from_scores_follow_the_stake(reward, stake):
    zones = {"hand[0]": "5C", "hand[1]": "KH", "hand[2]": "2D"}
    game = rules_of("dou-dizhu").position(3, zones, variables={"stake": stake, "plays": [3, 1, 1]})
    assert make(started(game, reward=reward), "5C") == [2 * stake, -stake, -stake]


@pytest.mark.parametrize(("reward", "paid"), [("scores", [-1, -4, -1, -4]), ("margins", [1.5, -1.5, 1.5, -1.5])])
def test_partners_share_their_scores(reward, paid):
    rules = shedding.loads('game "Pairs" extends crazy-eights\nreplace players 4\nteams of 2\n')
    zones = {"hand[0]": "5C", "hand[1]": "2H", "hand[2]": "AD", "hand[3]": "2D", "pile": "5S"}
    assert make(started(rules.position(4, zones), reward=reward), "play 5C") == paid


@pytest.mark.parametrize("reward", ["places", "scores", "margins"])
@pytest.mark.parametrize("amount", [0, -2.5])
def test_the_truncation_reward_is_paid_at_the_move_limit_and_only_there(reward, amount):
    made = env("sevens", 3, move_limit=3, reward=reward, truncation_reward=amount)
    made.reset(seed=1)
    assert ending(made) == [(amount, False, True)] * 3
    won = made.rules.position(3, {"hand[0]": "7H", "hand[1]": "AC KC", "hand[2]": "5D"})
    made.reset(options={"game": won})
    assert ending(made) == ending(started(won, reward=reward))
