import pytest

import shedding


def forfeited(rules, seat, hands, **more):
    game = rules.position(
        len(hands), {f"hand[{n}]": cards for n, cards in enumerate(hands)} | more.pop("zones", {}), **more
    )
    before = game.zones()
    game.forfeit(seat)
    assert game.zones() == before and game.totals == game.result.scores
    assert shedding.restore(game.save()).result == game.result
    return game.result


def test_the_best_placed_opponent_scores_as_the_winner():
    result = forfeited(shedding.load("uno-style"), 0, ["9R", "2B 3B", "SG"], zones={"pile": "5R"})
    assert (result.scores, result.places) == ((0, 0, 9 + 2 + 3), (3, 2, 1))


@pytest.mark.slow
@pytest.mark.parametrize(("seat", "scores", "first"), [(0, (-4, 2, 2), 2), (1, (4, -2, -2), 0)])
def test_a_partner_does_not_win_for_the_one_who_forfeits(seat, scores, first):
    variables = {"stake": 2, "plays": [2, 1, 1]}
    result = forfeited(shedding.load("dou-dizhu"), seat, ["3C 4C 5C", "6C 7C", "8C"], variables=variables)
    assert (result.scores, result.winners, result.places[seat]) == (scores, (first,), 3)


def test_a_forfeit_in_gin_gives_the_other_player_gin():
    assert forfeited(shedding.load("gin-rummy"), 0, ["KC 2D", "3C"], zones={"discards": "9H"}).scores == (0, 25 + 12)


def test_it_holds_for_any_game_that_scores_only_a_winner(tiny):
    rules = tiny("move go {}\nend when stock is empty\nscore if hand is empty then 10 else 0, highest wins")
    assert forfeited(rules, 1, ["2C 3C", "4C", "5C"]).scores == (0, 0, 10)


@pytest.mark.parametrize(("hands", "scores"), [(["KC", "2D"], (10, 2)), (["QD", "KC"], (10, 0))])
def test_penalties_stand_unless_they_are_all_alike(hands, scores):
    assert forfeited(shedding.load("crazy-eights"), 0, hands, zones={"pile": "5H"}).scores == scores
