import random
from collections import Counter

import pytest

import shedding

RULES = shedding.load("dou-dizhu")


def table(*hands, active="", **variables):
    zones = {f"hand[{seat}]": hand for seat, hand in enumerate(hands)}
    return RULES.position(3, zones | {"active": active}, variables=variables)


@pytest.mark.slow
def test_there_are_27471_plays_by_shape():
    expected = {
        "single": 15,
        "pair": 13,
        "triple": 13,
        "triple_single": 182,
        "triple_pair": 156,
        "chain": 36,
        "pair_chain": 52,
        "triple_chain": 45,
        "plane_singles": 21_822,
        "plane_pairs": 2_939,
        "four_singles": 1_326,
        "four_pairs": 858,
        "bomb": 13,
        "rocket": 1,
    }
    probes = "\n".join(f"move show_{shape}(cards: {shape} from hand) {{}}" for shape in expected)
    rules = shedding.loads(f'game "By shape" extends dou-dizhu\nremove ending\nremove move open\n{probes}')
    counts = Counter(move.name for move in rules.position(3, {}, rest="hand[0]").legal_moves())
    assert {shape: counts[f"show_{shape}"] for shape in expected} == expected
    assert counts.total() - counts["pass"] == 27_471


@pytest.mark.parametrize(
    ("active", "answer", "allowed"),
    [
        ("QC QD", "8C 8D 8H 8S", True),
        ("8C 8D 8H 8S", "2C 2D", False),
        ("BJ RJ", "2C 2D 2H 2S", False),
        ("2C 2D 2H 2S", "BJ RJ", True),
        ("8C 8D 8H 8S", "9C 9D 9H 9S", True),
        ("8C 8D 8H 8S", "7C 7D 7H 7S", False),
        ("8C 8D 8H 8S", "AC AD AH KS", False),
        ("AC AD AH KS", "8C 8D 8H 8S", True),
        ("QC QD", "8C 8D 8H 8S 5C 6C", False),
        ("AC AD AH AS 5C 6C", "8C 8D 8H 8S", True),
    ],
)
def test_bombs_beat_all_but_higher_bombs_and_the_rocket(active, answer, allowed):
    game = table(answer, "3C", "4C", active=active, leader=2)
    assert (game.why_not(f"beat {answer}") is None) == allowed


@pytest.mark.parametrize("text", ["open 6C 6C", "open 7C", "open BJ BJ"])
def test_a_card_used_twice_or_not_held_is_refused(text):
    game = table("6C 9D BJ", "3C", "4C")
    before = (game.zones(), game.ply, game.to_move)
    with pytest.raises(shedding.IllegalMove):
        game.play(text)
    assert (game.zones(), game.ply, game.to_move) == before


def test_suits_never_give_two_moves(legal):
    assert legal(table("6C 6D 6H", "3C", "4C")) == {"open 6C", "open 6C 6D", "open 6C 6D 6H"}


def test_three_passes_deal_again(play, cards):
    game = RULES.new_game(3, 1)
    before = cards(game, "hand[0]")
    assert play(game, "pass", "pass", "pass") == [1, 2, 0]
    assert cards(game, "hand[0]") != before
    assert play(game, "pass", "pass", "bid 1", "pass", "pass") == [1, 2, 0, 1, 2]
    assert (game.round, len(game.zones()["hand[2]"])) == (1, 20)


def test_the_kitty_is_hidden_until_it_is_won(cards):
    game = RULES.new_game(3, 1)
    kitty = set(map(str, game.zones()["kitty"]))
    assert cards(game.view(1), "kitty") == "? ? ?"
    game.play("bid 3")
    assert any(kitty == set(map(str, event.cards)) for event in game.events(1))


def test_a_last_bomb_doubles_the_stake():
    game = table("8C 8D 8H 8S", "3C", "4C", stake=3, **{"plays[0]": 2, "plays[1]": 1})
    game.play("open 8C 8D 8H 8S")
    assert (game.result.scores, game.result.places) == ((12, -6, -6), (1, 2, 2))


def test_going_out_in_one_play_is_one_spring():
    game = table("8C", "3C", "4C")
    game.play("open 8C")
    assert game.result.scores == (4, -2, -2)


def test_a_round_cut_short_in_the_bidding_scores_nothing():
    game = RULES.new_game(3, 1)
    game.forfeit(1)
    assert (game.result.scores, game.result.places[1]) == ((0, 0, 0), 3)


@pytest.mark.parametrize(("seat", "scores"), [(0, (-6, 3, 3)), (1, (6, -3, -3))])
def test_a_forfeit_before_any_play_is_no_spring(seat, scores):
    game = RULES.new_game(3, 1)
    game.play("bid 3")
    game.forfeit(seat)
    assert game.result.scores == scores


@pytest.mark.parametrize(
    ("plays", "seat", "gain"), [([1, 1, 0], 0, -4), ([1, 1, 0], 2, 2), ([2, 0, 0], 0, -2), ([2, 0, 0], 1, 4)]
)
def test_a_forfeit_is_a_spring_only_against_the_side_that_has_not_played(plays, seat, gain):
    game = table("8C 9C", "3C", "4C", plays=plays)
    game.forfeit(seat)
    assert game.result.scores[0] == gain


def referee_bidding(game, chance):
    seat, bid, bidder, passes = 0, 0, None, 0
    while bid < 3 and not (bid and passes == 2):
        choices = ["pass", *(f"bid {n}" for n in range(bid + 1, 4))]
        assert (game.to_move, set(map(str, game.legal_moves()))) == (seat, set(choices))
        choice = chance.choice(["pass", *choices])
        game.play(choice)
        bid, bidder, passes = (bid, bidder, passes + 1) if choice == "pass" else (int(choice[-1]), seat, 0)
        seat, passes = (seat + 1) % 3, passes % 3
    assert game.to_move == bidder
    return bidder, bid


def test_bidding_and_scores_agree_with_a_referee():
    endings = set()
    for seed in range(150):
        chance, game = random.Random(seed), RULES.new_game(3, seed)
        landlord, stake = referee_bidding(game, chance)
        plays, shy = [0, 0, 0], chance.choice([(), (landlord,), {0, 1, 2} - {landlord}])
        while not game.is_over:
            seat = game.to_move
            move = "pass" if seat in shy and not game.why_not("pass") else chance.choice(game.legal_moves())
            game.play(move)
            if str(move) != "pass":
                ranks = sorted(card.rank for card in move.cards)
                plays[seat] += 1
                stake *= 2 if ranks in (["BJ", "RJ"], ranks[:1] * 4) else 1
        spring = plays[landlord] in (1, sum(plays))
        gain = stake * (2 if spring else 1) * (1 if seat == landlord else -1)
        assert game.result.scores == tuple(2 * gain if each == landlord else -gain for each in range(3))
        assert set(game.result.winners) == {each for each in range(3) if (each == landlord) == (seat == landlord)}
        endings.add((seat == landlord, spring))
    assert len(endings) == 4
