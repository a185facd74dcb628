import shedding

RULES = shedding.load("mau-mau")


def table(pile, *hands, rules=RULES, **more):
    zones = {f"hand[{seat}]": hand for seat, hand in enumerate(hands)}
    return rules.position(len(hands), zones | {"pile": pile}, seed=1, **more)


def test_the_pack_runs_from_seven_to_ace_and_no_jack_starts_the_pile():
    ranks = ["7", "8", "9", "10", "J", "Q", "K", "A"]
    assert sorted(map(str, RULES.deck)) == sorted(rank + suit for rank in ranks for suit in "CDHS")
    for seed in range(60):
        zones = RULES.new_game(5, seed).zones()
        assert [len(zones[f"hand[{seat}]"]) for seat in range(5)] == [5] * 5
        assert [card.rank != "J" for card in zones["pile"]] == [True]


def test_a_last_seven_passes_the_whole_debt_on():
    game = table("9C", "7C KD", "7H", "AS")
    game.play("play 7C")
    game.play("play 7H")
    assert game.is_over
    assert len(game.zones()["hand[2]"]) == 5


def test_a_debt_with_nothing_to_draw_is_passed_off_and_blocks_nothing():
    game = table("7C", "KC", "AS", rest="hand[1]", variables={"owed": 2})
    assert list(map(str, game.legal_moves())) == ["pass"]
    game.play("pass")
    game.play("pass")
    assert game.why_not("play KC") is None


def test_cards_left_count_as_in_skat_but_jacks_cost_twenty():
    game = table("9C", "KC", "JS AS 10S KS QS 9S")
    game.play("play KC")
    assert game.result.scores == (0, 20 + 11 + 10 + 4 + 3 + 9)


def test_a_table_may_allow_a_jack_on_a_jack():
    rules = shedding.load("mau-mau", options={"jack_on_jack": True})
    assert table("JC", "JH 9D", "AS", rules=rules).why_not("play JH") is None
