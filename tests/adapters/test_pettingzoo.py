"""The PettingZoo adapter, held to PettingZoo's own tests and to the engine's legal moves."""

import copy
import importlib
import pickle
import random
import subprocess
import sys
from functools import cache, partial

import numpy as np
import pytest
from pettingzoo import test as zoo
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

import shedding
from shedding.adapters.pettingzoo import Environment, env
from tests.present.support import BAZAAR

state_tests = importlib.import_module("pettingzoo.test.state_test")  # A function of that name hides the module.
every_game = pytest.mark.parametrize("name", [*shedding.variants(), pytest.param(BAZAAR, id="bazaar")])
with_house_rules = pytest.mark.parametrize("mixed", [False, True], ids=["plain", "house rules"])

ODD = """game "Odd"
players 3
deck { ranks 2 3 4; suits C D }
zone stock: hidden
zone hand: per player, seen by owner
var secret = 0, hidden
var own = 0, per player, seen by owner
var total = 0
var picked: players = []
var said: numbers = []
on deal { deal 1 from stock to each hand }
move end_it(n in [-12, -1, 1, 12, 120], m in [0, 2, 20]) {
  total = n + m
  said = [n, m]
}
move point(p in other players, s: suit) { picked = [p] }
"""


@cache
def rules_of(name, mixed=False):
    rules = shedding.load(name)
    return shedding.load(name, use=shedding.house_rules(rules)) if mixed else rules


def started(game, **settings):
    made = Environment(game.rules, game.players, **settings)
    made.reset(seed=0, options={"game": game})
    return made


def allowed(made):
    return np.flatnonzero(made.observe(made.agent_selection)["action_mask"]).tolist()


def positions(rules, seed, moves=60):
    chance, game = random.Random(seed), rules.new_game(rules.players[:3][-1], seed, moves)
    while not game.is_over:
        yield game
        game.play(chance.choice(game.legal_moves()))


def field(made, agent, name):
    return made.observe(agent)["observation"][made.fields[name]].tolist()


def reachable(made, path=()):
    """Every path that the masks allow, with the move that the game then received."""
    for action in allowed(made):
        twin = copy.copy(made)
        twin._game, twin.infos, twin._cumulative_rewards = made.game, dict(made.infos), dict(made._cumulative_rewards)
        twin.step(action)
        if twin.game.ply == made.game.ply:
            yield from reachable(twin, (*path, action))
        else:
            yield [*path, action], twin.game.history[-1]


def assert_masks_give_the_legal_moves(game):
    def meaning(move):
        suits = {str(card): card.rank for card in game.rules.deck} if game.rules._program.any_suits else {}
        return [sorted("=".join(suits.get(part, part) for part in word.split("=")) for word in str(move).split())]

    made = started(game)
    paths = list(reachable(made))
    assert sorted(meaning(move) for _, move in paths) == sorted(map(meaning, game.legal_moves()))
    assert sorted(str(*made.moves_after(path)) for path, _ in paths) == sorted(map(str, game.legal_moves()))
    for path, move in paths:
        assert made.actions_for(move) == path


@pytest.mark.sweep
@every_game
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)", "ignore:Action mask numpy")
def test_pettingzoos_own_tests_pass(name):
    zoo.api_test(Environment(rules_of(name), move_limit=150), num_cycles=400)
    zoo.seed_test(lambda: Environment(rules_of(name)), num_cycles=30)
    zoo.render_test(partial(Environment, rules_of(name)))
    forgiving = TerminateIllegalWrapper(Environment(rules_of(name)), -1)  # That test pays no heed to the mask.
    state_tests.test_state_space(forgiving)
    state_tests.test_state(forgiving, 10)


@pytest.mark.sweep
@every_game
@with_house_rules
def test_the_masks_lead_to_each_legal_move_once_and_to_nothing_else(name, mixed):
    for game in positions(rules_of(name, mixed), 1, 40):
        if game.ply % 4 == 0 and name == "guandan" and len(game.legal_moves()) > 150:
            made = started(game)  # To walk every path would take many seconds.
            for move in game.legal_moves()[::10]:
                assert made.moves_after(made.actions_for(move)) == (move,)
        elif game.ply % 4 == 0:
            assert_masks_give_the_legal_moves(game)


def test_numbers_that_share_digits_and_seats_are_told_apart():
    zones = {"hand[0]": "2C", "hand[1]": "3C", "hand[2]": "4C"}
    game = shedding.loads(ODD).position(zones=zones, to_move=2)
    assert_masks_give_the_legal_moves(game)
    made = started(game)
    assert [made.action_names[each] for each in made.actions_for("point 0 D")] == ["move point", "seat +1", "suit D"]


def test_each_meaning_of_a_wild_card_is_reachable():
    game = shedding.load("rummy-classic", use=["jokers-wild"]).position(
        zones={"hand[0]": "5C 5D 6C 7C BJ RJ", "hand[1]": "9H", "discards": "KS"}
    )
    game.play("draw")
    assert {"meld BJ=4C 5C 6C", "meld 5C 6C BJ=7C"} <= set(map(str, game.legal_moves()))
    assert_masks_give_the_legal_moves(game)


def test_an_action_is_a_word_and_forced_words_are_skipped():
    game = rules_of("president").position(3, {"hand[0]": "5C 5D 9S", "hand[1]": "KH", "hand[2]": "AH"})
    made = started(game)
    spelt = {text: [made.action_names[each] for each in made.actions_for(text)] for text in ("5", "5 5", "9")}
    assert spelt == {"5": ["card 5", "end"], "5 5": ["card 5", "card 5"], "9": ["card 9"]}
    made.step(made.action_names.index("card 5"))
    assert made.agent_selection == "player_0"
    assert dict(zip(made.action_names, field(made, "player_0", "spelt"), strict=True))["card 5"] == 1
    with pytest.raises(shedding.IllegalMove, match="does not start with"):
        made.actions_for("9")


def test_tens_of_thousands_of_plays_need_under_a_hundred_actions():
    assert Environment(rules_of("dou-dizhu")).action_space("player_0").n < 100


@pytest.mark.sweep
@every_game
@with_house_rules
def test_observations_do_not_depend_on_hidden_cards(name, mixed):
    rules, differing = rules_of(name, mixed), 0
    for game in positions(rules, 2):
        if game.ply % 7 == 0:
            for seat in {game.to_move, game.ply % game.players}:
                twin, agent = game.view(seat).sample(seed=game.ply), f"player_{seat}"
                differing += twin.zones() != game.zones()
                first = started(game)
                real, other = first.observe(agent), started(twin).observe(agent)
                assert first.observation_space(agent).contains(real)
                assert all(np.array_equal(real[key], other[key]) for key in real)
    assert differing


def test_others_see_neither_a_half_spelt_move_nor_its_mask():
    made = started(rules_of("president").position(3, {"hand[0]": "5C 5D 9S", "hand[1]": "KH", "hand[2]": "AH"}))
    before = made.observe("player_1")
    made.step(made.action_names.index("card 5"))
    after = made.observe("player_1")
    assert np.array_equal(before["observation"], after["observation"])
    assert not after["action_mask"].any()
    assert not any(field(made, "player_1", "spelt"))


def test_an_observation_counts_seats_from_its_own_and_keeps_secret_variables_out():
    zones, variables = {"hand[0]": "2C", "hand[1]": "3C 3D", "hand[2]": "4C"}, {"own": [5, 6, 7], "secret": 99}
    made = started(shedding.loads(ODD).position(zones=zones, variables=variables))
    for move in ("end_it -12 2", "point 0 D"):
        for action in made.actions_for(move):
            made.step(action)
    assert [field(made, "player_1", f"hand[+{step}].size") for step in range(3)] == [[2], [1], [1]]
    assert [sum(field(made, "player_1", f"hand[+{step}].cards")) for step in range(3)] == [2, 0, 0]
    assert field(made, "player_1", "to_move") == [0, 1, 0]
    assert field(made, "player_1", "var picked") == [0, 0, 1]
    assert field(made, "player_1", "var total") == [-10]
    assert field(made, "player_1", "var said")[:3] == [2, -12, 2]
    assert {5, 6, 7, 99} & set(made.observe("player_1")["observation"].tolist()) == {6}


def test_a_card_seen_going_into_a_hand_is_remembered():
    zones = {"hand[0]": "2C 9D", "hand[1]": "5H 8S", "discards": "KS"}
    made = started(rules_of("rummy-classic").position(2, zones))
    made.step(*made.actions_for("take"))
    assert sum(field(made, "player_1", "hand[+1].cards")) == 1


def ending(made):
    seen = {}
    for agent in made.agent_iter():
        _, reward, terminated, truncated, _ = made.last()
        seen[agent] = (reward, terminated, truncated)
        assert terminated or truncated or reward == 0
        made.step(None if terminated or truncated else allowed(made)[0])
    return [seen[agent] for agent in made.possible_agents]


def test_rewards_are_the_payoffs_and_the_move_limit_truncates():
    zones = {"hand[0]": "7H", "hand[1]": "AC KC", "hand[2]": "5D"}
    assert ending(started(rules_of("sevens").position(3, zones))) == [
        (1, True, False),
        (-1, True, False),
        (0, True, False),
    ]
    made = env("sevens", move_limit=3)
    made.reset(seed=1)
    assert ending(made) == [(payoff, False, True) for payoff in made.game.result.payoffs]
    assert made.game.ply == 3


def test_a_seed_gives_the_engines_deal_and_fixes_later_episodes():
    first, second = env("durak"), env("durak")
    deals = []
    for made in (first, second):
        made.reset(seed=np.int64(7))
        assert made.game.zones() == made.rules.new_game(seed=7).zones()
        made.reset()
        deals.append(made.game.zones())
    assert deals[0] == deals[1] != first.rules.new_game(seed=7).zones()


def test_suits_that_never_matter_are_chosen_at_random():
    game = rules_of("president").position(3, {"hand[0]": "5C 5D 5H 9S", "hand[1]": "KH", "hand[2]": "AH"})
    made, played = started(game), set()
    for seed in range(30):
        made.reset(seed, {"game": game})
        for action in made.actions_for("5"):
            made.step(action)
        played.add(str(*made.game.history[-1].cards))
    assert played == {"5C", "5D", "5H"}


def test_a_users_file_is_an_environment_that_survives_pickling(tmp_path):
    (tmp_path / "odd.shed").write_text(ODD)
    made = env(tmp_path / "odd.shed", move_limit=9)
    made.reset(seed=1)
    made.step(allowed(made)[0])
    twin = pickle.loads(pickle.dumps(made))
    assert ending(twin) == ending(made)
    assert twin.game.history == made.game.history


def test_rendering_shows_only_the_deciding_seats_cards():
    made = started(rules_of("sevens").position(2, {"hand[0]": "7H", "hand[1]": "AC KC"}), render_mode="ansi")
    assert {"hand[0]: 7H", "hand[1]: (2 unseen)"} <= set(made.render().splitlines())


@pytest.mark.parametrize("action", [None, -1, 10**6, 1.0, True, "draw", "masked"])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    made = env("crazy-eights")
    made.reset(seed=1)
    before = (allowed(made), made.game.save())
    with pytest.raises(shedding.IllegalMove, match="The action must be"):
        made.step(min(set(range(99)) - set(before[0])) if action == "masked" else action)
    assert (allowed(made), made.game.save()) == before


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: env("sevens", 99), "players"),
        (lambda: env("sevens", render_mode="rgb_array"), "render mode"),
        (lambda: env("sevens", history="no"), "`history` is True or False"),
        (lambda: env("sevens", reward="score"), "`reward` is `places`, `scores` or `margins`"),
        (lambda: env("sevens", truncation_reward=float("nan")), "finite number"),
        (lambda: env("sevens", truncation_reward=True), "finite number"),
        (lambda: env("sevens", bounds=[1]), "maps the names"),
        (lambda: env("dou-dizhu", bounds={"var stake": (3, 3)}), "a number and a higher one"),
        (lambda: env("dou-dizhu", bounds={"var stake": 3}), "a number and a higher one"),
        (lambda: env("dou-dizhu", bounds={"var steak": (0, 3)}), "var stake"),
        (lambda: env("dou-dizhu", bounds={"stock.size": (0, 3)}), "not a field that can be given bounds"),
        (lambda: env("sevens").state(), "reset"),
        (lambda: env("sevens", piles=0), "piles"),
        (lambda: env("sevens").step(0), "reset"),
        (lambda: env("sevens").reset(options={"game": rules_of("durak").new_game()}), "this environment's"),
    ],
)
def test_a_wrong_call_names_its_cause(call, cause):
    with pytest.raises(shedding.SheddingError, match=cause):
        call()


@pytest.mark.slow
@pytest.mark.parametrize("missing", ["pettingzoo", "numpy"])
def test_without_the_extra_the_import_says_what_to_install(missing):
    code = f"import sys; sys.modules['{missing}'] = None; import shedding.adapters.pettingzoo"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "Install the `pettingzoo` extra" in run.stderr.splitlines()[-1]


def bazaar(zones=None, **position):
    hands = {"hand[0]": "5C 5D JC", "hand[1]": "7C 8C", "hand[2]": "3C", "hand[3]": "KC KD"}
    return started(rules_of(BAZAAR).position(4, hands | (zones or {}), **position))


def test_cards_in_a_chosen_order_are_spelt_in_that_order():
    made = bazaar()
    spelt = [[made.action_names[each] for each in made.actions_for(move)] for move in ("lay JC 5C", "lay 5C JC")]
    assert spelt == [["move lay", "card JC", "card 5C"], ["move lay", "card 5C", "card JC"]]


def test_teams_and_what_they_own_are_counted_from_the_observer():
    zones = {"bank[0]": "AS", "bank[1]": "AH AD", "melds[0]": "9H 9S"}
    made = bazaar(zones, variables={"melds.owners": [1], "tokens": [2, 1, 2, 1], "level": "5"})
    names = ("team", "bank[+0].size", "bank[+1].size", "melds[0].owner", "var tokens[+0]", "var tokens[+1]")
    for agent in ("player_0", "player_2"):
        assert [field(made, agent, name) for name in names] == [[1, 0, 1, 0], [1], [2], [0, 1], [2], [1]]
    for agent in ("player_1", "player_3"):
        assert [field(made, agent, name) for name in names] == [[1, 0, 1, 0], [2], [1], [1, 0], [1], [2]]
    cards = [str(card) for card in made.rules.deck]
    assert [cards[at] for at in np.flatnonzero(field(made, "player_0", "wild"))] == ["5H", "XJ"]


def test_partners_get_equal_rewards_and_an_any_time_move_keeps_the_turn():
    made = bazaar(to_move=2)
    for move in ("call", "lay 3C"):
        assert made.agent_selection == "player_2"
        for action in made.actions_for(move):
            made.step(action)
    assert list(made.rewards.values()) == pytest.approx([2 / 3, -2 / 3, 2 / 3, -2 / 3])


RELEASED_SIZES = {
    "big-two": (64, 601),
    "cheat": (30, 233),
    "crazy-eights": (61, 526),
    "dou-dizhu": (45, 309),
    "durak": (41, 567),
    "gin-rummy": (74, 1740),  # The first 71 and 1,731 are as they were.
    "ill-be-back": (21, 174),
    "mau-mau": (41, 341),
    "palace": (20, 246),
    "president": (18, 192),
    "rummy": (70, 1557),
    "rummy-classic": (71, 1730),
    "sevens": (67, 1514),
    "uno-style": (64, 557),
}


@pytest.mark.sweep
@pytest.mark.parametrize("name", RELEASED_SIZES)
def test_an_agent_trained_on_a_released_game_still_fits_it(name):
    made = Environment(rules_of(name))
    assert (len(made.action_names), *made.observation_space("player_0")["observation"].shape) == RELEASED_SIZES[name]
