import pytest

import shedding

RULES = shedding.load("palace")


def table(rest="burnt", **zones):
    mine = {key if key in ("pile", "stock") else f"{key}[0]": cards for key, cards in zones.items()}
    return RULES.position(3, {"hand[1]": "4C 4D", "hand[2]": "6C 6D", **mine}, rest=rest, seed=1)


def given_to(game, seat):
    view = game.view(seat)
    return view.zones, view.variables, view.prompts, view.legal_moves, list(game.events(seat))


@pytest.mark.parametrize("players", RULES.players)
def test_nobody_sees_a_face_down_card_being_dealt(players):
    game = RULES.new_game(players, 1)
    blind = {card for seat in range(players) for card in game.zones()[f"face_down[{seat}]"]}
    assert len(blind) == 3 * players
    for seat in [*range(players), None]:
        seen = {card for cards in game.view(seat).zones.values() for card in cards}
        seen |= {card for event in game.events(seat) for card in event.cards}
        assert not seen & blind
        assert len(seen - {None}) == 3 * players + (0 if seat is None else 3)


@pytest.mark.parametrize("seat", [0, 1, 2, None])
def test_a_good_and_a_bad_blind_card_look_the_same_until_flipped(seat):
    lucky, unlucky = table(pile="9C", face_down="3S KS"), table(pile="9C", face_down="KS 3S")
    assert given_to(lucky, seat) == given_to(unlucky, seat)
    assert lucky.why_not("flip") is unlucky.why_not("flip") is None
    for game, shown in [(lucky, {"KS"}), (unlucky, {"3S", "9C"})]:
        game.play("flip")
        assert {str(card) for event in game.events(seat) for card in event.cards if card} == shown
        assert game.view(seat).zones["face_down[0]"] == (None,)


def test_a_blind_player_must_flip(legal):
    assert legal(table(pile="AC", face_down="3S KS")) == {"flip"}


def test_a_blind_ten_burns_and_its_player_goes_again(play, cards):
    game = table(pile="AC", face_down="3S 10S")
    assert play(game, "flip") == [0]
    assert cards(game, "pile") == ""


def test_going_out_on_a_burn_passes_the_lead_on(play):
    game = table(pile="AC", face_down="10S")
    assert play(game, "flip") == [1]
    assert game.view(None).players_out == (0,)


def test_four_of_a_rank_burn_only_in_a_row(play, cards):
    game = table(pile="8C 2C 8D", hand="8H 8S 9C")
    assert play(game, "play 8H 8S") == [1]
    assert cards(game, "pile") == "8C 2C 8D 8H 8S"


def test_face_up_cards_wait_until_the_stock_is_gone(play, cards):
    game = table(hand="10C", face_up="AC", stock="3S")
    assert play(game, "play 10C") == [0]
    assert cards(game, "hand[0]") == "3S"
    assert game.why_not("play_up AC").rule == "hand_first"


def test_each_player_has_three_swaps(legal):
    game = RULES.new_game(2, 1)
    for seat in range(2):
        for _ in range(3):
            assert game.to_move == seat
            game.play(next(move for move in game.legal_moves() if move.name == "swap"))
        assert legal(game) == {"ready"}
        game.play("ready")
    assert {move.name for move in game.legal_moves()} == {"play"}


@pytest.mark.parametrize("players", RULES.players)
def test_greedy_players_do_not_pass_the_same_cards_round_for_ever(players):
    for seed in range(5):
        game, bot = RULES.new_game(players, seed, 1000), shedding.bot("greedy", seed=seed)
        while not game.is_over:
            game.play(bot.choose(game.view(game.to_move)))
        assert game.result.reason == "one player left"
