import json
import random

import pytest

import shedding
from shedding import IllegalMove, SheddingError, Table
from tests.present.support import DRAGONS, decisions, shown_texts


def seated(game, zones, bots=(), use=(), rest="stock", variables=None, **more):
    rules = game if isinstance(game, shedding.Rules) else shedding.load(game, use)
    position = rules.position(
        sum(key.startswith("hand[") for key in zones), zones, rest=rest, variables=variables, seed=1
    )
    return Table(position, {seat: shedding.bot("greedy", seat) for seat in bots}, **more)


def texts(offers):
    return [offer["text"] for offer in offers]


def hand(table, seat=0):
    return " ".join(map(str, table.game.zones()[f"hand[{seat}]"]))


EIGHTS = {"hand[0]": "5C 5H 9S 8D", "hand[1]": "KC KH 2D", "hand[2]": "QC QH 3D", "pile": "5D"}


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_any_game_can_be_played_by_picking_marked_cards_and_offers(name):
    rules, chance = shedding.load(name), random.Random(1)
    game = rules.new_game(seed=1, move_limit=60)
    table = Table(game, {seat: shedding.bot("greedy", seat) for seat in range(1, game.players)})
    for seat in decisions(table, rounds=2):
        scene = table.scene(0)
        assert json.loads(json.dumps(scene)) == scene
        assert (scene["question"] is None) == (seat is None) == (scene["result"] is not None)
        if seat is None:
            continue
        picked, offers = [], table.offers(0)
        assert {each for each in texts(offers["plain"]) if table.game.why_not(each) is None} == {
            str(move) for move in table.game.legal_moves() if not move.cards
        }
        while offers["marked"] and (not offers["moves"] or chance.random() < 0.5):
            left = [card for _, card in offers["marked"] if picked.count(card) < hand_count(scene, card)]
            picked.append(chance.choice(left))
            offers = table.offers(0, picked)
        table.play(0, chance.choice([each for each in offers["moves"] or offers["plain"] if each["legal"]])["text"])


def hand_count(scene, name):
    zones = [zone for zone in (*scene["seats"][0]["zones"], *scene["shared"]) if zone["selectable"]]
    return sum(card is not None and card["name"] == name for zone in zones for card in zone["cards"])


def test_a_scene_is_the_same_whatever_the_cards_that_a_seat_cannot_see():
    tables = [seated("crazy-eights", EIGHTS), seated("crazy-eights", EIGHTS | {"hand[1]": "KC 7S 7H", "stock": "AS"})]
    for table in tables:
        table.play(0, "5C")
        table.play(1, "KC")
        table.play(2, "QC")
    first, second = (
        (each.scene(0), each.scene(None), each.log(0), each.offers(0, ["9S"]), each.hint(0)) for each in tables
    )
    assert first == second
    assert tables[0].scene(1) != tables[1].scene(1)


def test_players_have_names_and_the_reader_is_you():
    table = seated("crazy-eights", EIGHTS, names={1: "Indigo"})
    assert table.names == ("Teal", "Indigo", "Ochre")
    assert [seat["name"] for seat in table.scene(2)["seats"]] == ["Teal", "Indigo", "You"]
    assert [table.scene(seat)["status"] for seat in (0, 1)] == ["It is your turn.", "It is Teal's turn."]
    assert len(set(Table(shedding.load("uno-style").new_game(10)).names)) == 10


def test_the_order_of_play_follows_a_reverse():
    table = seated("crazy-eights", EIGHTS | {"hand[0]": "AD 4C"}, use=["ace-reverses"])
    assert table.scene(1)["order"] == "Order of play: you → Ochre → Indigo"
    table.play(0, "AD")
    assert table.scene(1)["order"] == "Order of play: you → Indigo → Ochre"


def test_a_selection_offers_its_moves_or_the_reason():
    table = seated("president", {"hand[0]": "4C 9C 9D 9H KS", "hand[1]": "3C", "hand[2]": "3D", "active": "5C 5D"})
    assert table.offers(0)["marked"] == [["hand[0]", "9C"], ["hand[0]", "9D"], ["hand[0]", "9H"]]
    assert texts(table.offers(0, ["9D", "9H"])["moves"]) == ["beat 9D 9H"]
    assert table.offers(0, "KS")["refusal"] == "Play exactly 2."
    nothing = {"moves": [], "plain": [], "marked": [], "takes_cards": False, "in_order": False, "refusal": None}
    assert table.offers(1, "3C") == nothing


def test_a_closed_move_keeps_its_button():
    assert [(each["text"], each["legal"]) for each in seated("crazy-eights", EIGHTS).offers(0)["plain"]] == [
        ("draw", True),
        ("pass", False),
    ]


def test_several_cards_are_laid_in_one_selection_and_taken_back_together():
    table = seated("cheat", {"hand[0]": "2C 5D 9H KS", "hand[1]": "3C 3D", "hand[2]": "4C 4D"}, bots=[1, 2])
    assert ["hand[0]", "KS"] in table.offers(0, ["2C"])["marked"]
    (offer,) = table.offers(0, ["2C", "5D", "9H"])["moves"]
    table.play(0, offer["text"])
    assert (hand(table), table.game.ply) == ("KS", 3)
    table.undo(0)
    assert table.game.ply == 0


def test_a_run_that_cannot_be_finished_is_not_begun():
    table = seated("cheat", {"hand[0]": "2C 5D 9H KS", "hand[1]": "3C 3D", "hand[2]": "4C 4D"})
    with pytest.raises(IllegalMove):
        table.play(0, "lay 2C 5D 3C")
    assert table.game.ply == 0


def test_a_run_is_no_way_to_peek_at_the_stock(tiny):
    rules = tiny("move lay(card from hand) { put card in table; if reveal(stock.top.rank != 7) { keep turn } }")
    tables = [seated(rules, {"hand[0]": "2C 3C", "hand[1]": "4C", "stock": top}) for top in ("5C", "7C")]
    for table in tables:
        table.play(0, "lay 2C 3C")
    assert [hand(table) for table in tables] == ["", "3C"]


def test_a_run_in_which_the_rules_fail_changes_nothing(tiny):
    fault = "if reveal(table.count == 2 and stock.top.rank == 7) { n = 1 / n }"
    rules = tiny(f"var n = 0\nmove lay(card from hand) {{ put card in table; keep turn; {fault} }}")
    table = seated(rules, {"hand[0]": "2C 3C", "hand[1]": "4C", "stock": "7C"})
    with pytest.raises(shedding.RulesError):
        table.play(0, "lay 2C 3C")
    assert (table.game.ply, hand(table)) == (0, "2C 3C")


def test_the_president_gives_two_cards_back_at_once_and_no_more():
    table = seated("president", {"hand[0]": "4C", "hand[1]": "5C", "hand[2]": "3D 3H"})
    table.play(0, "4C")
    table.play(1, "5C")
    table.next_round()
    cards = hand(table).split()
    assert table.offers(0, cards[:2])["marked"] == []
    assert table.offers(0, cards[:3])["moves"] == []
    table.play(0, " ".join(cards[:2]))
    assert set(cards[:2]) <= set(hand(table, 2).split())


JUMPING = {"hand[0]": "4C 4D", "hand[1]": "5C 6C 7C", "hand[2]": "9C 9D", "pile": "4H"}


@pytest.mark.parametrize(
    ("bots", "skip", "waits"), [([0, 2], None, False), ([2], None, True), ([2], True, False), ([0, 2], False, True)]
)
def test_a_question_with_only_decline_is_put_between_people_and_not_to_a_lone_one(bots, skip, waits):
    table = seated("crazy-eights", JUMPING, bots, ["jump-in"], skip_declines=skip)
    table.game.play("play 4C")
    assert [str(move) for move in table.game.legal_moves()] == ["decline"]
    assert (table.game.to_move, table.waiting_for) == (1, 1 if waits else None)
    assert table.advance() is not waits


def test_undo_goes_back_to_a_real_decision_and_the_log_follows():
    table = seated("crazy-eights", JUMPING, [1, 2], ["jump-in"])
    start = table.scene(0), table.log(0)
    with pytest.raises(SheddingError, match="nothing to undo"):
        table.undo(0)
    table.play(0, "4C")
    while table.advance():
        pass
    assert [line["seat"] for line in table.scene(0)["recent"]] == [1, 2]
    table.undo(0)
    assert (table.scene(0), table.log(0)) == start
    table.play(0, "4D")
    assert "4D" in table.log(0)[-1]["text"]


def test_a_move_may_be_typed_with_labels_and_names():
    table = seated(DRAGONS, {"hand[0]": "4F WF Z", "hand[1]": "2E 3E", "pile": "2F"})
    assert table.describe(0, "play дракон of fire")["text"] == "play 4F"
    assert table.describe(0, "The <img src=x onerror=alert(1)> *Archmage*")["text"] == "play WF"
    table.play(0, "Zero {0} %s")
    assert [each["label"].rpartition(" ")[2] for each in table.offers(0)["plain"]] == ["Fire", "Ice", "Earth"]
    swapping = seated("crazy-eights", EIGHTS | {"hand[0]": "7D 2C 3C"}, use=["seven-swaps"], names=["Ann", "Bo Jo"])
    swapping.play(0, "7D")
    assert swapping.describe(0, "swap bo jo")["text"] == "swap 1"


def test_a_label_that_two_cards_share_means_the_one_that_can_be_played():
    rules = shedding.loads('game "Twins" extends crazy-eights\nlabel card 5C "Twin", 9S "Twin", KS "Twin"')
    assert seated(rules, EIGHTS).describe(0, "twin")["text"] == "play 5C"


def test_a_refusal_is_in_the_readers_words():
    table = seated(DRAGONS, {"hand[0]": "4F WF", "hand[1]": "2E 3E", "pile": "2F"})
    with pytest.raises(IllegalMove, match="There is no Troll of Ice in your spell book"):
        table.play(0, "troll of ice")
    with pytest.raises(IllegalMove, match="It is Indigo's move"):
        table.play(1, "draw")


def test_a_move_out_of_turn_or_out_of_date_changes_nothing():
    table = seated("crazy-eights", EIGHTS)
    for seat, ply, code in ((1, None, "wrong-seat"), (0, 3, "stale-ply")):
        with pytest.raises(IllegalMove) as refused:
            table.play(seat, "draw", ply)
        assert (refused.value.refusal.code, table.game.ply) == (code, 0)


NOTED = """
game "Noted" extends crazy-eights
var tally = 3
var unlabelled = 4
var idle = 0
var boss: player = nobody
var lucky = yes, per player
var wish = 7, per player, seen by owner
on play { boss = me }
label var tally "marks", idle "idle", boss "in charge", wish "wish"
label var lucky "lucky" if hand.count == 3
show hand at round end
tell the score "{me} {holds|hold} {hand}: {score} in place {place}."
"""


def test_only_labelled_variables_are_shown_and_only_to_those_who_see_them():
    table = seated(shedding.loads(NOTED), EIGHTS)
    table.play(0, "5C")
    table.play(1, "KC")
    scene = table.scene(2)
    assert scene["notes"] == ["marks: 3"]
    assert [seat["notes"] for seat in scene["seats"]] == [["lucky"], ["in charge"], ["lucky", "wish: 7"]]


def test_the_end_shows_the_hands_and_how_each_score_came_about():
    table = seated(shedding.loads(NOTED), EIGHTS | {"hand[0]": "5C"})
    assert table.scene(0)["seats"][1]["zones"][0]["cards"] == [None] * 3
    table.play(0, "5C")
    scene = table.scene(2)
    assert scene["seats"][1]["zones"][0]["text"] == "2D KC KH"
    assert scene["result"]["headline"] == "Indigo wins the round."
    assert [row["account"] for row in scene["result"]["rows"]] == [
        "Indigo holds no cards: 0 in place 1.",
        "Teal holds 2D KC KH: 22 in place 2.",
        "You hold 3D QC QH: 23 in place 3.",
    ]
    assert scene["result"]["notes"] == ["A low score is best."]


def test_a_stuck_round_says_who_has_no_move_and_only_shows_why_to_those_who_may_see():
    rules = shedding.loads(
        'game "Stuck" extends crazy-eights\nremove move pass\namend draw { require no: no else "Never." }'
    )
    table = seated(rules, EIGHTS | {"hand[1]": "KH"})
    table.play(0, "5C")
    looking = Table(table.game, open_cards=True).scene(None)["result"]
    assert looking["headline"] == "Teal has no move, so the round cannot go on."
    assert looking["rows"] == []
    assert looking["notes"] == ["Play KH: KH cannot follow 5C. The suit in force is clubs.", "Draw: Never."]
    assert table.scene(1)["result"]["notes"][:2] == looking["notes"]
    assert "cannot follow" not in " ".join(shown_texts(table.scene(0)))


def test_open_cards_are_for_the_spectator_alone():
    table = seated("crazy-eights", EIGHTS, open_cards=True)
    assert [table.scene(seat)["seats"][1]["zones"][0]["text"] for seat in (None, 0)] == ["2D KC KH", "3 cards"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: Table(game, {5: "greedy"}), "5"),
        (lambda game: Table(game, {1: "clever"}), "There is no bot `clever`"),
        (lambda game: Table(game, {1: 3}), "The bot for seat 1"),
        (lambda game: Table(game, "greedy"), "`bots` is a dict"),
        (lambda game: Table(game.rules), "A table is given a Game"),
        (lambda game: Table(game, names=["A", "B", "C"]), "2"),
        (lambda game: Table(game).scene(9), "9"),
        (lambda game: Table(game).play(7, "draw"), "no seat `7`"),
        (lambda game: Table(game, {"1": "greedy"}), "not a seat's number"),
        (lambda game: Table(game, translations="de.mo"), "GNUTranslations"),
        (lambda game: Table(game).hint(1), "not your move"),
        (lambda game: Table(game).offers(0, ["ZZ"]), "ZZ"),
        (lambda game: Table(game).next_round(), "not over"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(SheddingError, match=cause):
        call(shedding.load("crazy-eights").new_game(2, 1))


def test_two_remarks_about_different_cards_are_not_told_as_one():
    text = """game "Two" extends crazy-eights
    on deal { for group in [[2C, 2D], [3C, 3D]] { tell "{group} make a pair." } }"""
    (line,) = Table(shedding.loads(text).new_game(2, 1)).log(0)
    assert "2C 2D make a pair. 3C 3D make a pair." in line["text"]
