from functools import cache

import pytest

import shedding

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]


@cache
def rules(**options):
    return shedding.load("ill-be-back", options=options)


def table(*hands, options=None, rest=None, limit=None, **zones):
    zones |= {f"hand[{seat}]": hand for seat, hand in enumerate(hands)}
    return rules(**options or {}).position(len(hands), zones, rest=rest, seed=1, move_limit=limit)


def second_round(play):
    game = table("3C 4C", "5C", "6C")
    play(game, "pass", "open 5C", "beat 6C")
    return game.next_round()


def test_one_pack_of_52_without_jokers():
    assert sorted(map(str, rules().deck)) == sorted(rank + suit for rank in RANKS for suit in "CDHS")


def test_ranks_run_from_3_up_to_2_whatever_the_suit():
    for low, under in enumerate(RANKS):
        for high, over in enumerate(RANKS):
            for ours, theirs in ("CS", "SC"):
                game = table(over + ours, "3D", active=under + theirs)
                assert (game.why_not(f"beat {over}{ours}") is None) == (high > low)


def test_two_to_six_play_by_rising_seat(play):
    assert rules().players == range(2, 7)
    assert play(table("3C", "4C", "5C"), "pass", "pass", "pass") == [1, 2, 0]


def test_the_highest_cut_starts_and_only_tied_players_cut_again():
    ties = 0
    for seed in range(60):
        game = rules().new_game(5, seed)
        cuts, drawing = [event for event in game.events(None) if event.kind == "cut"], list(range(5))
        ties += len(cuts) > 5
        while len(drawing) > 1:
            drawn = {event.seat: RANKS.index(event.cards[0].rank) for event in cuts[: len(drawing)]}
            assert sorted(drawn) == drawing
            cuts, drawing = cuts[len(drawing) :], [seat for seat in drawing if drawn[seat] == max(drawn.values())]
        assert (cuts, game.to_move) == ([], drawing[0])
    assert ties


def test_cut_cards_are_shuffled_back_before_the_deal():
    def dealt(game):
        return next(event.cards[0] for event in game.events(None) if event.kind == "cut") not in game.zones()["stock"]

    # 16 of 52 cards are dealt, so about 62 times in 200, give or take 6.5.
    assert 40 < sum(dealt(rules().new_game(2, seed)) for seed in range(200)) < 85


@pytest.mark.parametrize(("options", "size"), [({}, 8), ({"hand_size": 17}, 17)])
def test_eight_cards_each_and_the_rest_are_the_stock(options, size):
    sizes = {key: len(zone) for key, zone in rules(**options).new_game(3, 1).zones().items()}
    assert sizes == {"stock": 52 - 3 * size, "active": 0, "past": 0} | {f"hand[{seat}]": size for seat in range(3)}


def test_an_empty_table_is_opened_with_cards_of_one_rank_or_passed(legal):
    assert legal(table("5C 5D 9C", "4C")) == {"open 5C", "open 5C 5D", "open 9C", "pass"}


def test_adding_raises_the_count(cards, legal):
    game = table("5H 8C", "9C 9D 9H", active="5C 5D")
    assert game.why_not("add 8C").rule == "same_rank"
    game.play("add 5H")
    assert cards(game, "active") == "5C 5D 5H"
    assert legal(game) == {"beat 9C 9D 9H", "draw", "pass"}


def test_beating_takes_exactly_the_count_and_clears_the_old_set(cards, legal):
    game = table("4C 4D QC QD QH KC", "3C", active="7C 7D")
    assert legal(game) == {"beat QC QD", "draw", "pass"}
    game.play("beat QD QH")
    assert (cards(game, "active"), cards(game, "past")) == ("QD QH", "7C 7D")


def test_the_leader_may_add_beat_or_restart_as_different_moves(play, legal, cards):
    game = table("3C 3D 5C 5H 9C", "4C")
    game.play("open 5C")
    assert game.why_not("restart 4C").rule == "leading"
    game.play("pass")
    restarts = {"restart 3C", "restart 3C 3D", "restart 5H", "restart 9C"}
    assert legal(game) == {"add 5H", "beat 9C", "draw", "pass"} | restarts
    game.play("restart 3C 3D")
    assert (cards(game, "active"), cards(game, "past")) == ("3C 3D", "5C")


def test_the_leader_is_whoever_played_last(play):
    game = table("3C 5C", "4C 5D")
    play(game, "open 5C", "add 5D")
    assert game.why_not("restart 3C").rule == "leading"
    game.play("pass")
    assert game.why_not("restart 4C") is None


def test_a_draw_takes_the_count_once_and_the_turn_goes_on(legal):
    game = table("9C", "4C", active="7C 7D", stock="3C 9D")
    game.play("draw")
    assert (game.to_move, len(game.zones()["hand[0]"])) == (0, 3)
    assert legal(game) == {"beat 9C 9D", "pass"}


def test_a_player_who_passed_is_asked_again(play, legal):
    game = table("9C", "4C", active="7C")
    play(game, "draw", "pass", "pass")
    assert {"beat 9C", "draw"} <= legal(game)


def test_nothing_shows_whether_a_player_who_drew_or_passed_could_play(play):
    able, unable = (table(hand, "4C", active="7C", stock=f"{spare} 5C") for hand, spare in [("9C", "3C"), ("3C", "9C")])
    for move in ("draw", "pass"):
        for game in (able, unable):
            game.play(move)
        for seat in (1, None):
            assert able.events(seat) == unable.events(seat)
            for part in ("zones", "variables", "prompts", "to_move", "legal_moves"):
                assert getattr(able.view(seat), part) == getattr(unable.view(seat), part)


@pytest.mark.parametrize("lead", ["2C", "8C 8D 8H 8S"])
def test_nothing_clears_the_table_by_itself(play, cards, lead):
    game = table(f"3C {lead}", "4C")
    assert play(game, f"open {lead}", "pass", "pass", "pass") == [1, 0, 1, 0]
    assert cards(game, "active") == lead


def test_the_phrase_is_said_on_every_add_and_nothing_else(play, said):
    game = table("3C 5C 5H 9C", "4C 4D 5D")
    play(game, "open 3C", "beat 4C", "draw", "pass", "restart 4D", "beat 5C")
    assert said(game) == []
    play(game, "draw", "add 5D", "add 5H")
    assert said(game) == ["I'll be back."] * 2


def test_after_a_pass_on_an_empty_table_the_next_player_may_open(legal):
    game = table("3C", "4C")
    game.play("pass")
    assert legal(game) == {"open 4C", "pass"}


def test_a_leader_who_draws_and_passes_stays_leader(play):
    game = table("3C 9C", "4C")
    play(game, "open 9C", "pass", "draw", "pass", "pass")
    assert game.why_not("restart 3C") is None


def test_the_lead_passes_on_once_everyone_has_passed_on_a_leader_who_is_out(cards):
    game = table("3C", "KC", "4C", "5C")
    game.play("pass")
    game.play("open KC")
    for card in ("4C", "5C", "3C"):
        assert game.why_not(f"restart {card}").rule == "leading"
        game.play("pass")
    assert (game.to_move, cards(game, "active"), game.why_not("restart 4C")) == (2, "KC", None)


def test_a_short_stock_is_taken_first_and_the_past_cards_are_recycled(cards):
    game = table("3C", "4C", active="6C 6D", stock="KC", past="8C 8D 8H", rest="hand[1]")
    other = cards(game, "hand[1]")
    game.play("draw")
    assert [card.rank for card in game.zones()["hand[0]"]] == ["3", "8", "K"]
    assert [card.rank for card in game.zones()["stock"]] == ["8", "8"]
    assert [cards(game, key) for key in ("past", "active", "hand[1]")] == ["", "6C 6D", other]


def test_a_draw_is_legal_even_when_it_gives_no_card(cards):
    game = table("3C", "4C", active="6C", rest="hand[1]")
    game.play("draw")
    assert (cards(game, "hand[0]"), game.ply) == ("3C", 1)


def test_places_are_the_order_of_going_out_and_are_the_scores(play):
    game = table("3C 4C", "5C", "6C")
    assert play(game, "pass", "open 5C", "beat 6C") == [1, 2, None]
    assert game.result.places == game.result.scores == (3, 1, 2)


def test_after_a_tie_the_lowest_seats_exchange(play):
    game = table("3C 4C", "5C", "6C", "7C 8C", limit=2)
    play(game, "pass", "pass")
    assert game.result.places == (3, 1, 1, 3)
    assert [len(game.next_round().zones()[f"hand[{seat}]"]) for seat in range(4)] == [7, 9, 8, 8]


def test_the_next_round_has_no_cut_and_the_loser_hands_over_their_highest(play):
    game = second_round(play)
    assert "cut" not in [event.kind for event in game.events(None)]
    (card,) = next(event.cards for event in game.events(0) if (event.source, event.target) == ("hand[0]", "hand[1]"))
    assert card in game.zones()["hand[1]"]
    assert all(RANKS.index(card.rank) >= RANKS.index(kept.rank) for kept in game.zones()["hand[0]"])


def test_the_winner_gives_back_any_card_and_the_loser_starts(play):
    game = second_round(play)
    assert (game.to_move, {move.name for move in game.legal_moves()}) == (1, {"give"})
    for card in game.zones()["hand[1]"]:
        twin = game.copy()
        twin.play(f"give {card}")
        assert twin.to_move == 0 and card in twin.zones()["hand[0]"]


def test_only_the_two_players_see_the_exchange(play):
    game = second_round(play)
    game.play(game.legal_moves()[0])
    for seat, sees in [(0, True), (1, True), (2, False), (None, False)]:
        events = [event for event in game.events(seat) if event.kind == "move" or str(event.source).startswith("hand")]
        assert [event.cards[0] is not None for event in events] == [sees] * 3


def test_without_free_pass_a_draw_comes_first(legal):
    assert "pass" in legal(table("3C", "4C", options={"free_pass": False}))
    game = table("3C", "4C", active="2C", stock="5C", options={"free_pass": False})
    assert legal(game) == {"draw"}
    game.play("draw")
    assert legal(game) == {"pass"}


def test_an_opener_who_may_not_pass_must_open(legal):
    assert legal(table("3C", "4C", options={"opener_may_pass": False})) == {"open 3C"}


def test_a_leader_who_may_not_decline_must_play(play, legal):
    game = table("3C 9C", "4C", options={"leader_may_decline": False})
    play(game, "open 9C", "pass")
    assert legal(game) == {"restart 3C"}
