from functools import cache

import pytest

import shedding

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


@cache
def rules(ace="low"):
    return shedding.load("rummy", options={"ace": ace})


def table(*hands, melds=(), melded=False, ace="low", rest=None, **zones):
    zones |= {f"hand[{seat}]": hand for seat, hand in enumerate(hands)}
    zones |= {f"melds[{index}]": pile for index, pile in enumerate(melds)}
    return rules(ace).position(len(hands), zones, rest=rest, variables={"melded[0]": melded}, seed=1)


def test_one_pack_and_seven_cards_each_with_the_stock_face_down():
    assert sorted(map(str, rules().deck)) == sorted(rank + suit for rank in RANKS for suit in "CDHS")
    zones = rules().new_game(3, 1).view(0).zones
    assert [len(zones[f"hand[{seat}]"]) for seat in range(3)] == [7, 7, 7]
    assert zones["stock"] == (None,) * 31


def test_two_to_six_play_and_the_start_goes_round_the_table():
    assert rules().players == range(2, 7)
    game = rules().new_game(3, 1)
    for starter in (0, 1, 2, 0):
        assert game.to_move == starter
        game.forfeit(0)
        game = game.next_round()


@pytest.mark.parametrize("cards", ["7C 7D", "4D 5D", "4D 5D 6H", "4D 5D 7D", "7C 7D 8D", "4D 5D 6D 7C 7D 7S"])
def test_a_meld_is_one_set_or_one_run_of_three_or_more(cards):
    assert table(cards, "KC").why_not(f"meld {cards}").code == "wrong-shape"


@pytest.mark.parametrize(("ace", "runs"), [("low", 1), ("either", 2), ("around", 3)])
def test_the_ace_is_low_unless_set_otherwise(ace, runs):
    game = table("AS 2S 3S QS KS", "KC", ace=ace)
    allowed = [game.why_not(f"meld {run}") is None for run in ("AS 2S 3S", "QS KS AS", "KS AS 2S")]
    assert allowed == [index < runs for index in range(3)]


@pytest.mark.parametrize(("ace", "count"), [("low", 329), ("either", 369), ("around", 589)])
def test_the_number_of_melds_in_a_pack(ace, count):
    # The other seat must hold a card, so each meld is met in one of two hands that lack a single card.
    melds = set()
    for spare in ("5C", "9D"):
        moves = table("", spare, ace=ace, rest="hand[0]").legal_moves()
        found = {frozenset(move.cards) for move in moves}
        assert len(found) == len(moves)
        melds |= found
    assert len(melds) == count


@pytest.mark.parametrize("move", ["draw", "meld 7C 7D 7S", "layoff 7D 0"])
def test_a_turn_is_exactly_one_move(play, move):
    assert play(table("7C 7D 7S KH", "KC", melds=["4D 5D 6D"], melded=True), move) == [1]


def test_a_draw_takes_one_card_even_if_the_player_could_play(cards):
    game = table("7C 7D 7S", "KC", stock="2C KH")
    game.play("draw")
    assert cards(game, "hand[0]") == "7C 7D 7S KH"


def test_laying_off_needs_a_meld_of_ones_own_but_goes_on_anyones_pile(play, cards):
    game = table("7D 9C 9D 9H KH", "4D 5D 6D KC")
    play(game, "draw", "meld 4D 5D 6D")
    assert game.why_not("layoff 7D 0").rule == "opened"
    play(game, "meld 9C 9D 9H", "draw", "layoff 7D 0")
    assert (cards(game, "melds[0]"), cards(game, "melds[1]")) == ("4D 5D 6D 7D", "9C 9D 9H")


def test_a_meld_counts_only_for_its_own_round():
    game = table("7C 7D 7S", "KC")
    game.play("meld 7C 7D 7S")
    assert game.next_round().view(0).variables["melded"] == (False, False)


def test_a_pile_stays_a_set_or_a_run(legal):
    game = table("4H 8H 9H 5C", "KC", melds=["5H 6H 7H", "8C 8D 8S"], melded=True)
    assert legal(game) == {"layoff 4H 0", "layoff 8H 0", "layoff 8H 1", "draw"}


def test_piles_are_never_joined(cards):
    game = table("5H KH", "KC", melds=["2H 3H 4H", "6H 7H 8H"], melded=True)
    game.play("layoff 5H 1")
    assert (cards(game, "melds[0]"), cards(game, "melds[1]")) == ("2H 3H 4H", "5H 6H 7H 8H")


def test_pass_is_legal_only_when_nothing_else_is(legal):
    assert legal(table("2C", "KC")) == {"draw"}
    assert legal(table("2C 2D 2H", "KC", rest="hand[1]")) == {"meld 2C 2D 2H"}
    assert legal(table("2C", "KC", melds=["3C 4C 5C"], melded=True, rest="hand[1]")) == {"layoff 2C 0"}
    assert legal(table("2C", "KC", rest="hand[1]")) == {"pass"}


@pytest.mark.parametrize("ace", ["low", "either", "around"])
def test_going_out_ends_the_round_and_equal_points_share_a_place(ace):
    game = table("7C 7D 7S", "AC 5D 10H KS", "JC 2C", "QC 2D", ace=ace)
    game.play("meld 7C 7D 7S")
    assert (game.result.scores, game.result.places) == ((0, 26, 12, 12), (1, 4, 2, 2))


def test_the_round_ends_when_everyone_passes_in_succession(play):
    game = table("2C", "AC KC KD KH", rest="melds[0]")
    assert play(game, "pass", "meld KC KD KH", "pass", "pass") == [1, 0, 1, None]
    assert (game.result.scores, game.result.places) == ((2, 1), (2, 1))
