"""A sample agrees with what the rules have revealed, and its secret variables agree with its cards."""

import copy
import json
import random
from functools import cache

import pytest

import shedding

load = cache(shedding.load)
SAMPLES = range(12)


def hands(game):
    zones = game.zones()
    return [zones[f"hand[{seat}]"] for seat in range(game.players)]


def samples(game, seat, seeds=SAMPLES):
    """Each is checked against the sample of the same view read back from its data."""
    view = game.view(seat)
    sent = shedding.View.from_dict(game.rules, json.loads(json.dumps(view.to_dict())))
    found = [view.sample(seed) for seed in seeds]
    for seed, sample in reversed(list(zip(seeds, found, strict=True))[-2:]):
        twin = sent.sample(seed)
        assert (twin.zones(), twin.view(twin.to_move).variables) == (
            sample.zones(),
            sample.view(twin.to_move).variables,
        )
    return found


def big_two_order(card):
    return ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"].index(card.rank), "DCHS".index(card.suit)


def lowest_held(game):
    return min((big_two_order(card), seat) for seat, hand in enumerate(hands(game)) for card in hand)


@pytest.mark.sweep
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("seed", range(4))
def test_the_opener_of_big_two_holds_the_lowest_card_dealt(players, seed):
    game = load("big-two").new_game(players, seed)
    for seat in (None, *range(players)):
        assert {lowest_held(sample) for sample in samples(game, seat)} == {lowest_held(game)}


@pytest.mark.slow
@pytest.mark.parametrize(("players", "undealt"), [(2, 8), (3, 5)])
def test_a_deal_that_fair_tries_would_hardly_ever_find_is_sampled_and_still_varies(players, undealt):
    games = (load("big-two").new_game(players, seed) for seed in range(20_000))
    game = next(game for game in games if lowest_held(game)[0] >= divmod(undealt, 4))
    found = samples(game, None)
    assert {lowest_held(sample) for sample in found} == {lowest_held(game)}
    assert len({card for sample in found for card in hands(sample)[0]}) > 30


@pytest.mark.slow
@pytest.mark.parametrize("use", [(), ("no-two-finish",)])
def test_nobody_holds_a_card_below_the_opening_card_for_the_rest_of_the_round(use):
    games = (load("big-two", use).new_game(3, seed) for seed in range(100))
    game = next(game for game in games if lowest_held(game)[0] >= (0, 2))
    opening, bot = lowest_held(game)[0], shedding.bot("greedy", 1)
    while not game.is_over:
        assert all(lowest_held(sample)[0] >= opening for sample in samples(game, game.to_move, range(4)))
        game.play(bot.choose(game.view(game.to_move)))


@pytest.mark.sweep
@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_the_first_attacker_of_durak_holds_the_lowest_trump(players, seed):
    game, ranks = load("durak").new_game(players, seed), ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    trumps = game.zones()["upturned"][0].suit
    for sample in (sample for seat in range(players) for sample in samples(game, seat)):
        held = [
            (ranks.index(c.rank), seat) for seat, hand in enumerate(hands(sample)) for c in hand if c.suit == trumps
        ]
        assert min(held, default=(0, 0))[1] == game.to_move


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(5))
def test_the_opener_of_palace_holds_the_lowest_ordinary_card(seed):
    game, ranks = load("palace").new_game(4, seed), ["3", "4", "5", "6", "7", "8", "9", "J", "Q", "K", "A", "2", "10"]
    for _ in range(4):
        game.play(game.legal_moves()[0])
        game.play("ready")
    for sample in (sample for seat in range(4) for sample in samples(game, seat)):
        assert (
            min((ranks.index(c.rank), seat) for seat, hand in enumerate(hands(sample)) for c in hand)[1] == game.to_move
        )


def test_a_round_that_goes_on_has_somebody_who_can_go_out():
    rest = " ".join(str(card) for card in load("president").deck if str(card) not in "2C 2D 2H 2S 5C 6C")
    zones = {"hand[0]": "2C", "hand[1]": "2D", "hand[2]": "5C", "stock": "2H 2S 6C", "past": rest}
    game = load("president", ("no-two-finish",)).position(3, zones)
    game.play("pass")
    for sample in samples(game, 0, range(40)):
        assert {card.rank for hand in hands(sample) for card in hand} != {"2"}


def after_a_wild_four(use, hand, *moves):
    game = load("uno-style", use).position(3, {"pile": "5R", "hand[0]": hand, "hand[1]": "2B", "hand[2]": "3B"}, seed=1)
    for move in ("play W4", *moves):
        game.play(move)
    return game


def challenge_wins(sample):
    held = len(hands(sample)[0])
    sample.play("challenge")
    return len(hands(sample)[0]) > held


@pytest.mark.parametrize("hand", ["W4 1R 2G", "W4 1G 2G"])
def test_a_challenge_wins_exactly_where_the_sampled_hand_holds_the_colour(hand):
    found = samples(after_a_wild_four((), hand, "name B"), 1, range(60))
    holds = [any(card.suit == "R" for card in hands(sample)[0]) for sample in found]
    assert list(map(challenge_wins, found)) == holds
    assert set(holds) == {True, False}


def test_penalty_cards_drawn_after_a_wild_four_do_not_make_it_a_bluff():
    game = after_a_wild_four(("call-last-card",), "W4 1G", "name B", "decline", "catch")
    wins = {0: set(), 1: set(), 2: set(), 3: set()}
    for sample in samples(game, 1, range(150)):
        wins[sum(card.suit == "R" for card in hands(sample)[0])].add(challenge_wins(sample))
    assert (wins[0], wins[1]) == ({False}, {True, False})
    assert wins[3] <= {True}


@pytest.mark.parametrize(("hand", "bluffed"), [("W4 1R 2G", True), ("W4 1G 2G 3G 4G", False)])
def test_a_challenge_tells_everyone_whether_the_colour_was_held(hand, bluffed):
    for sample in samples(after_a_wild_four((), hand, "name B", "challenge"), 2, range(30)):
        assert any(card.suit == "R" for card in hands(sample)[0]) == bluffed


@pytest.mark.parametrize("rest", ["stock", "hand[2]"], ids=["from the stock", "after a reshuffle"])
def test_a_player_who_has_drawn_may_play_only_that_card(rest):
    zones = {"pile": "1R 2R 3R 5R", "hand[0]": "6R 7R 8R 9R", "hand[1]": "2B", "hand[2]": "3B"}
    game = load("uno-style").position(3, zones, rest=rest, seed=1)
    game.play("draw")
    for sample in samples(game, 1):
        drawn = sample.view(0).variables["just_drawn"][0]
        assert drawn in map(str, hands(sample)[0])
        assert {str(move) for move in sample.legal_moves()} <= {"pass", f"play {drawn}"}
    game.play("pass")
    assert {sample.view(0).variables["just_drawn"][0] for sample in samples(game, 1)} == {None}


def test_a_revealed_phrase_is_true_of_the_sample():
    rules = shedding.loads(
        'game "Boast" extends crazy-eights\non draw { say "{reveal(count(hand where it.suit == H))}" }'
    )
    game = rules.position(2, {"pile": "5C", "hand[0]": "2H 3H 4H", "hand[1]": "4S", "stock": "KD"}, seed=1)
    game.play("draw")
    assert {sum(card.suit == "H" for card in hands(sample)[0]) for sample in samples(game, 1)} == {3}


def test_shown_cards_are_followed_back_through_a_hidden_pile():
    rules = shedding.loads(
        'game "Told" extends cheat\namend challenge { say "{reveal(count(hand where it.rank == K))}" }'
    )
    zones = {"hand[0]": "AC 5D 6D 7D", "hand[1]": "KC KD 4S", "hand[2]": "9H", "pile": "2C 3C 4C"}
    game = rules.position(3, zones, seed=1)
    for move in ("lay 5D", "lay 6D", "claim A", "challenge"):
        game.play(move)
    assert {sum(card.rank == "K" for card in hands(sample)[1]) for sample in samples(game, 2)} == {2}


def test_a_secret_made_from_a_card_laid_unseen_is_that_card():
    rules = shedding.loads(
        'game "Noted" extends cheat\nvar noted: card = none, per player, seen by owner\namend lay { noted = card }'
    )
    game = rules.new_game(3, 1)
    game.play(game.legal_moves()[0])
    for sample in samples(game, 1):
        assert sample.view(0).variables["noted"][0] == str(sample.zones()["laid[0]"][0])


def test_a_card_that_was_chosen_in_secret_and_kept_is_one_of_the_sampled_hand():
    rules = shedding.loads(
        'game "Marked" extends crazy-eights\nvar marked: card = none, per player, seen by owner\n'
        "move mark(card from hand) { marked = card }"
    )
    game = rules.new_game(2, 1)
    game.play(f"mark {hands(game)[0][0]}")
    for sample in samples(game, 1):
        assert sample.view(0).variables["marked"][0] in map(str, hands(sample)[0])


def test_a_fact_about_a_forgotten_secret_does_not_stop_sampling():
    rules = shedding.loads(
        'game "Tally" extends crazy-eights\nvar tally = 0, hidden\non draw { tally += 1; say "{reveal(tally)}" }'
    )
    game = rules.new_game(2, 1)
    for _ in range(5):
        game.play("draw" if game.why_not("draw") is None else "pass")
    assert all(sample.view(1) == game.view(1) for sample in samples(game, 1))


def test_rules_without_secrets_keep_no_clues():
    game = load("crazy-eights").new_game(2, 1)
    game.play("draw")
    assert "clues" not in game.view(1).to_dict()["known"]


def test_data_stored_without_clues_opens_and_samples():
    game = after_a_wild_four((), "W4 1R 2G", "name B")
    data = game.view(1).to_dict()
    del data["known"]["clues"]
    view = shedding.View.from_dict(game.rules, data)
    assert view.to_dict() == data
    assert view.sample(1).view(1) == view


def members(data):
    for key in data if isinstance(data, dict) else range(min(6, len(data))):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from members(data[key])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["uno-style", "durak", "palace"])
def test_damaged_clues_are_refused_or_harmless(name, monkeypatch):
    monkeypatch.setattr("shedding.engine.clue_fitting._CLUMPED_TRIES", 5)
    game, chance, refused = load(name).new_game(2, 3), random.Random(1), 0
    for _ in range(4):
        game.play(game.legal_moves()[-1])
    whole = game.view(0).to_dict()
    cards = [str(card) for card in game.rules.deck[:2]]
    for _ in range(120):
        data = copy.deepcopy(whole)
        holder, key = chance.choice(list(members(data["known"]["clues"])))
        holder[key] = chance.choice(
            [None, -1, 1, True, "", "stock", "hand[1]", "draw", cards[0], cards, [None], [], {}]
        )
        try:
            view = shedding.View.from_dict(game.rules, data)
        except shedding.SaveError:
            refused += 1
        else:
            assert view.sample(1).view(0).zones == game.view(0).zones
    assert 0 < refused < 120
