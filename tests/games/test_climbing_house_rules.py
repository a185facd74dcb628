from functools import cache

import pytest

import shedding
from shedding.bots import bot
from shedding.testing import check_match

BEYOND_SETS = {"big-two", "dou-dizhu", "tien-len", "guandan"}
ALSO_FITS = {
    "equal-beats": BEYOND_SETS,
    "equal-skips": BEYOND_SETS,
    "pass-locks-out": BEYOND_SETS,
    "must-play": BEYOND_SETS | {"crazy-eights", "mau-mau", "uno-style", "switch"},
    "twos-clear": BEYOND_SETS,
    "eight-stop": BEYOND_SETS,
    "four-clears": BEYOND_SETS,
    "revolution": BEYOND_SETS,
    "jack-back": BEYOND_SETS,
    "jokers-wild": {"big-two", "rummy", "rummy-classic", "gin-rummy", "rummy-500", "contract-rummy"},
    "runs": set(),
    "suit-lock": {"big-two"},
    "seven-gives": BEYOND_SETS,
    "no-two-finish": BEYOND_SETS,
    "fallen-champion": {"guandan"},
    "bombs": {"big-two"},
    "spade-three": {"big-two"},
    "foul-finish": {"tien-len", "guandan"},
    "complete-four": BEYOND_SETS,
    "kings-pass": BEYOND_SETS,
    "five-peeks": BEYOND_SETS,
    "red-sevens": {"big-two", "tien-len"},
    "wild-rank": set(),
}


@cache
def load(game, use):
    return shedding.load(game, use=use.split())


def table(use, *hands, game="president", **zones):
    return load(game, use).position(len(hands), zones | {f"hand[{n}]": hand for n, hand in enumerate(hands)}, seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("rule", ALSO_FITS)
def test_a_rule_fits_its_games_and_tells_the_others_what_they_lack(rule):
    for game in shedding.variants():
        if game in ALSO_FITS[rule] | {"president", "ill-be-back", "daifugo"}:
            load(game, rule)
        else:
            with pytest.raises(shedding.RulesError, match="needs"):
                load(game, rule)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["president", "ill-be-back"])
def test_all_sixteen_play_together(game):
    for seed in range(3):
        assert check_match(load(game, " ".join(list(ALSO_FITS)[:16])), 4, seed, probes=1).result.reason != "stuck"


@pytest.mark.slow
def test_the_rest_join_them():
    rules = load("president", " ".join([*ALSO_FITS, "trick-points"]))
    assert check_match(rules, 4, 1, rounds=1, probes=1).result.reason != "stuck"


@pytest.mark.parametrize("use", ["revolution jack-back", "jack-back revolution"])
def test_a_jack_cancels_a_revolution_for_one_trick(use, play, legal):
    game = table(use, "9C 9D 9H 9S JC 3C", "4C 7C KC AC", "5C QC")
    play(game, "open 9C 9D 9H 9S", "pass", "pass", "open JC")
    assert legal(game) == {"beat KC", "beat AC", "pass"}
    play(game, "beat KC", "pass", "pass", "open 7C")
    assert legal(game) == {"beat 5C", "pass"}


def test_a_second_four_ends_a_revolution(play, legal):
    game = table("revolution", "9C 9D 9H 9S 3C", "4C 4D 4H 4S 7C 8C", "5C QC")
    play(game, "open 9C 9D 9H 9S", "beat 4C 4D 4H 4S", "pass", "pass", "open 7C")
    assert legal(game) == {"beat QC", "pass"}


def test_a_jack_in_a_play_that_clears_reverses_nothing(play, legal):
    game = table("jack-back eight-stop runs", "8H 9H 10H JH 6C 3C", "4C KC", "5C")
    play(game, "open 8H 9H 10H JH", "open 6C")
    assert legal(game) == {"beat KC", "pass"}


def test_a_skipped_player_is_not_locked_out(play):
    game = table("equal-skips pass-locks-out", "5C QC 3C", "5D 3D", "KC 3H")
    assert play(game, "open 5C", "beat 5D", "beat QC", "pass") == [1, 0, 1, 2]


def test_a_skip_falls_on_a_player_who_is_not_locked_out(play, cards):
    game = table("equal-skips pass-locks-out", "4C 5D 3C", "KC", "5C 3H")
    assert play(game, "open 4C", "pass", "beat 5C", "beat 5D") == [1, 2, 0, 0]
    assert cards(game, "active") == ""


def test_a_leader_who_passes_lets_the_others_back_in(play):
    game = table("pass-locks-out", "4C 5C", "6C 3C", "7C", game="ill-be-back")
    assert play(game, "open 4C", "beat 6C", "pass", "pass", "draw", "pass", "pass") == [1, 2, 0, 1, 1, 2, 0]


def test_four_in_succession_may_be_four_plays_but_not_two_tricks(play, cards):
    hands = "5C 5S 3C", "5D 3D", "5H 3H"
    game = table("four-clears equal-beats", *hands)
    assert play(game, "open 5C", "beat 5D", "beat 5H", "beat 5S") == [1, 2, 0, 0]
    game = table("four-clears equal-beats", *hands)
    play(game, "open 5C", "pass", "pass", "open 5S", "beat 5D", "beat 5H")
    assert cards(game, "active") == "5H"


def test_a_run_that_ends_in_a_two_is_not_a_play_of_twos(play):
    assert play(table("twos-clear runs", "KH AH 2H 3C", "4C", "5C"), "open KH AH 2H") == [1]


def test_a_lone_joker_wins_in_either_order(play, legal):
    game = table("jokers-wild jack-back", "JC 3C", "BJ 4C", "3D 2D")
    play(game, "open JC", "beat BJ")
    assert legal(game) == {"pass"}


def test_a_joker_added_to_a_set_keeps_its_rank(play, legal):
    game = table("jokers-wild", "5C 3C", "BJ 4C", "6C 6D 4D", game="ill-be-back")
    play(game, "open 5C", "add BJ=5")
    assert legal(game) == {"beat 6C 6D", "draw", "pass"}


@pytest.mark.parametrize(("face", "nine_fits"), [("10S", True), ("AS", False)])
def test_the_player_chooses_a_wild_cards_place(face, nine_fits, play, legal):
    rules = shedding.load("rummy", use=["jokers-wild"], options={"ace": "either"})
    zones = {"melds[0]": "JS QS KS", "hand[0]": "BJ 9S", "hand[1]": "4C"}
    game = rules.position(2, zones, variables={"melded[0]": True}, seed=1)
    assert legal(game) == {"layoff BJ=10S 0", "layoff BJ=AS 0", "draw"}
    play(game, f"layoff BJ={face} 0", "draw")
    assert (game.why_not("layoff 9S 0") is None) == nine_fits


def test_a_lock_binds_pairs_admits_a_joker_and_ends_with_the_trick(play):
    game = table("suit-lock jokers-wild", "4C 4H 3C", "5C 5H 3D 6D", "9C 9D 9H BJ KS")
    play(game, "open 4C 4H", "beat 5C 5H")
    allowed = [game.why_not(f"beat {cards}") is None for cards in ("9C 9H", "9H BJ=9", "9C 9D", "9D BJ=9")]
    assert allowed == [True, True, False, False]
    play(game, "pass", "pass", "open 6D")
    assert game.why_not("beat KS") is None


def test_a_bomb_ignores_a_lock(play):
    game = table("suit-lock bombs", "7H 3C", "8H 3D", "4C 4D 4H 4S KS")
    assert play(game, "open 7H", "beat 8H", "beat 4C 4D 4H 4S") == [1, 2, 0]


def test_four_alone_are_a_bomb_in_big_two(legal):
    game = table("bombs", "4C 4D 4H 4S 9C", "3D", game="big-two", active="2S")
    assert legal(game) == {"beat 4D 4C 4H 4S", "pass"}


def test_one_decline_ends_the_handing_on(play):
    assert play(table("seven-gives", "7C 7D 3C 4C", "5C", "6C"), "open 7C 7D", "decline") == [0, 1]


def test_a_player_left_with_a_two_draws_where_they_can(legal):
    assert legal(table("no-two-finish must-play", "2C", "5C", game="ill-be-back", active="4C")) == {"draw"}
    assert legal(table("no-two-finish must-play", "2C", "5C", "6C", active="4C")) == {"pass"}


def test_the_champion_is_last_exactly_when_not_first():
    places = set()
    for seed in range(12):
        game, player = table("fallen-champion", "3C", "4C", "5C", "6C"), bot("random", seed)
        for text in ("open 3C", "beat 4C", "beat 5C"):
            game.play(text)
        game = game.next_round()
        while not game.is_over:
            game.play(player.choose(game.view(game.to_move)))
        assert sorted(game.result.places) == [1, 2, 3, 4]
        places.add(game.result.places[0])
    assert places == {1, 4}


@pytest.mark.parametrize("use", ["red-sevens equal-beats", "equal-beats red-sevens"])
@pytest.mark.parametrize(
    ("active", "answers"),
    [("7S", "7C 7D 8C 2C"), ("7H", "7D"), ("2H", "7D 2C"), ("8H", "7D 8C 2C")],
)
def test_a_red_seven_equals_only_the_other(use, active, answers, legal):
    game = table(use, "7C 7D 8C 2C", "4C", "5C", active=active)
    assert legal(game) == {"pass"} | {f"beat {card}" for card in answers.split()}


def test_a_red_seven_on_a_black_one_skips_nobody(play):
    game = table("red-sevens equal-skips", "7C 3C", "7H 4C", "7D 5C", "6C")
    assert play(game, "open 7C", "beat 7H", "beat 7D") == [1, 2, 0]


def test_a_mixed_pair_of_sevens_is_ordinary(legal):
    assert legal(table("red-sevens", "7C 7D 7H", "4C", "5C", active="2C 2D")) == {"pass", "beat 7D 7H"}


def test_a_revolution_makes_red_sevens_the_lowest(play, legal):
    game = table("red-sevens revolution", "9C 9D 9H 9S 2C 3C", "7C 7H", "5C")
    play(game, "open 9C 9D 9H 9S", "pass", "pass", "open 2C")
    assert legal(game) == {"pass", "beat 7C"}


def test_a_player_who_is_locked_out_completes_a_four_made_of_several_plays(play, legal):
    game = table("complete-four equal-beats pass-locks-out", "9C 3C", "9H 9S 4C", "9D 5C")
    play(game, "open 9C", "decline", "decline", "pass", "beat 9D", "decline")
    assert (game.to_move, legal(game)) == (1, {"decline", "beat 9H 9S"})
    game.play("beat 9H 9S")
    assert (game.to_move, legal(game)) == (1, {"open 4C"})


def test_a_pair_that_could_be_completed_can_still_be_beaten(play, legal):
    game = table("complete-four", "9C 9D 3C", "9H 9S KC KD", "5C")
    play(game, "open 9C 9D", "decline", "decline")
    assert {move.split()[1][0] for move in legal(game) - {"pass"}} == {"9", "K"}


def test_cards_passed_for_a_king_miss_a_player_who_is_out(play, cards):
    game = table("kings-pass", "4C 9C", "KC", "5C 6C", "7C")
    play(game, "open 4C", "beat KC", "pass_right 9C", "pass_right 5C")
    assert cards(game.view(0), "hand[0]") == "9C"
    game.play("pass_right 7C")
    assert [cards(game, f"hand[{seat}]") for seat in range(4)] == ["5C", "", "6C 7C", "9C"]


def test_only_the_player_of_a_five_sees_the_hand(play):
    game = table("five-peeks", "5C 9C", "6C", "7C KD")
    play(game, "open 5C", "peek 2")
    shown = [
        [str(card) for event in game.events(seat) if event.kind == "reveal" for card in event.cards if card]
        for seat in (0, 1, None)
    ]
    assert shown == [["7C", "KD"], [], []]


def test_any_rank_may_be_drawn_as_wild_and_only_it_is():
    drawn = set()
    for seed in range(60):
        game = load("president", "wild-rank").new_game(7, seed)
        rank = game.view(0).variables["wild-rank.drawn"]
        drawn.add(rank)
        wild = {word.split("=")[0][:-1] for move in game.legal_moves() for word in str(move).split() if "=" in word}
        assert wild == {card.rank for card in game.zones()["hand[0]"]} & {rank}
    assert len(drawn) == 13


@pytest.mark.parametrize(("game", "use"), [("president", "eight-stop"), ("tien-len", ""), ("daifugo", "complete-four")])
def test_every_point_that_is_played_goes_to_the_winner_of_its_trick(game, use):
    worth = {"5": 5, "10": 10, "K": 10}
    for seed in range(4):
        match, player = load(game, f"trick-points {use}").new_game(4, seed), bot("random", seed=seed)
        taken, pot, last = [0] * 4, 0, 0
        while not match.is_over:
            seat, move = match.to_move, player.choose(match.view(match.to_move))
            before = set(match.zones()[f"hand[{seat}]"])
            match.play(move)
            if played := before - set(match.zones()[f"hand[{seat}]"]):
                pot, last = pot + sum(worth.get(card.rank, 0) for card in played), seat
            if match.is_over or not match.zones()["active"]:
                taken[last], pot = taken[last] + pot, 0
        for_place = [3, 2, 1, 0] if game == "tien-len" else [2, 1, 0, 0]
        assert list(match.result.scores) == [taken[n] + for_place[match.result.places[n] - 1] for n in range(4)]


@pytest.mark.parametrize(
    ("setting", "barred"),
    [("", "2"), ("set no-two-finish.rank = 8", "8"), ("set no-two-finish.ranks = [2, 8, J]", "28J")],
)
def test_one_rank_or_several_may_be_barred_from_a_last_play(setting, barred):
    rules = shedding.loads(f'game "Ours" extends president\nuse no-two-finish\n{setting}')
    for rank in "289J":
        refusal = rules.position(3, {"hand[0]": f"{rank}C", "hand[1]": "4C", "hand[2]": "5C"}).why_not(f"open {rank}C")
        assert (refusal and refusal.message) == (f"You may not go out on a {rank}." if rank in barred else None)
