import json
import pickle

import pytest

import shedding
from shedding import Card, Narrator, SheddingError
from tests.present.support import DRAGONS

BARE = """
game "Bare"
players 2 to 3
deck { ranks 2 3 4 5; suits C D H }
zone stock: hidden
zone hand: per player, seen by owner
zone pile: public
on deal { deal 2 from stock to each hand }
move mau_mau(card from hand) { put card in pile }
move last_card { deal 1 from stock to hand; deal 1 from stock to hand }
move hand_on(card from hand) { put card in hand[next player] }
move shout { require never: hand is empty else "{me}'s hand has {hand.count} {card|cards}." }
out when hand is empty
end when any(p is out for p in players)
"""
NAMES = ["Ann", "bo", "Cy"]


def after(move, words=""):
    rules = shedding.loads(BARE + words)
    game = rules.position(3, {"hand[0]": "2C 3C", "hand[1]": "4C", "hand[2]": "5C", "stock": "2D 3D"}, rest="stock")
    known = len(game.events(0))
    game.play(move)
    return [Narrator(rules, seat, NAMES).lines(game.events(seat, known)) for seat in range(3)]


def test_a_file_with_no_words_gets_plain_sentences():
    assert after("mau_mau 2C")[:2] == [
        ['You choose "mau mau": 2C. 2C goes from your hand to the pile.'],
        ['Ann chooses "mau mau": 2C. 2C goes from Ann\'s hand to the pile.'],
    ]
    assert after("last_card")[:2] == [
        ['You choose "last card". You take 3D 2D from the stock.'],
        ['Ann chooses "last card". Ann takes 2 cards from the stock.'],
    ]


def test_a_move_is_told_to_each_reader_as_they_saw_it():
    assert after("hand_on 2C", 'tell hand_on "{me} {slips|slip} {card} to {next player}."') == [
        ["You slip 2C to bo."],
        ["Ann slips 2C to you."],
        ["Ann slips 1 card to bo."],
    ]


def test_a_line_that_looks_into_cards_is_only_for_those_who_saw_them():
    words = 'tell hand_on "A deuce!" if card.rank == 2\ntell hand_on "A {card.rank}."\ntell hand_on "A card."'
    assert after("hand_on 2C", words) == [["A deuce!"], ["A deuce!"], ["A card."]]
    assert after("hand_on 3C", words) == [["A 3."], ["A 3."], ["A card."]]


def test_a_quiet_move_is_told_by_its_effects():
    words = 'tell last_card quietly\ntell stock to hand "{taker} {draws|draw} {cards}."'
    assert after("last_card", words)[:2] == [["You draw 3D 2D."], ["Ann draws 2 cards."]]


def test_a_remark_follows_its_event_and_adds_none():
    words = 'on mau_mau { tell "{next player} {is|are} next." }\ntell mau_mau "Down goes {card}."'
    assert after("mau_mau 2C", words)[:2] == [["Down goes 2C. bo is next."], ["Down goes 2C. You are next."]]
    games = [shedding.loads(BARE + extra).new_game(2, 1) for extra in ("", words)]
    for game in games:
        game.play(game.legal_moves()[0])
    assert games[0].events(0) == games[1].events(0)


def test_a_refusal_keeps_its_english_and_can_name_the_player():
    rules = shedding.loads(BARE)
    refusal = rules.new_game(2, 1).why_not("shout")
    assert refusal.message == "Seat 0's hand has 2 cards."
    assert refusal.to_dict()["sentence"]["args"] == {
        "me": {"kind": "player", "value": 0},
        "hand_count": {"kind": "number", "value": 2},
    }
    told = [Narrator(rules, reader, NAMES).tell(refusal) for reader in (0, 1)]
    assert told == ["Your hand has 2 cards.", "Ann's hand has 2 cards."]
    assert Narrator(rules, 1, NAMES).tell(rules.new_game(2, 1).why_not("shout", seat=1)) == "It is Ann's move."


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_data_and_pickles_are_told_like_their_source(name):
    rules, player = shedding.load(name), shedding.bot("greedy", 1)
    game, narrator = rules.new_game(seed=1), Narrator(rules, 0, NAMES)
    for _ in range(12):
        if not game.is_over:
            view = game.view(game.to_move)
            data = json.loads(json.dumps(view.to_dict()))["sentences"]
            sentences = [view.question, *view.prompts]
            assert [*map(narrator.tell, [data["question"], *data["prompts"]])] == [*map(narrator.tell, sentences)]
            game.play(player.choose(view))
    events = game.events(0)
    for copies in (json.loads(json.dumps([each.to_dict() for each in events])), pickle.loads(pickle.dumps(events))):
        assert [*map(narrator.tell, copies)] == [*map(narrator.tell, events)]
        assert narrator.lines(copies) == narrator.lines(events)


def test_a_name_is_never_read_as_a_template_or_a_terminals_code():
    rules = shedding.loads(BARE)
    refusal = rules.new_game(2, 1).why_not("shout")
    assert Narrator(rules, 1, ["{hand_count} %s {a|b}"]).tell(refusal) == "{hand_count} %s {a|b}'s hand has 2 cards."
    assert "\x1b" not in Narrator(rules, 1, ["\x1b[2J"]).tell(refusal)


def test_a_pack_of_named_cards():
    rules = shedding.load(DRAGONS)
    zones = {"hand[0]": "4F WF 5I Z", "hand[1]": "2E 3E", "pile": "2F"}
    game, narrator = rules.position(2, zones, rest="stock"), Narrator(rules, 1, NAMES)
    assert [narrator.tell(card) for card in game.view(0).zones["hand[0]"]] == [
        "Дракон of Fire",
        "竜 of Ice",
        "The <img src=x onerror=alert(1)> *Archmage*",
        "Zero {0} %s",
    ]
    assert narrator.tell(game.why_not("play 5I")) == "竜 of Ice cannot follow Imp of Fire. The suit in force is Fire."
    assert narrator.tell(game.why_not("play 2E")) == "There is no Imp of Earth in your spell book."
    game.play("play 4F")
    assert narrator.lines(game.events(1))[-1] == "Ann casts Дракон of Fire."
    assert narrator.label("zone", "pile") == "cauldron"
    assert narrator.tell(Card("W", "I")) == "Wizard of Ice"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda rules: Narrator(rules, "Ann"), "The reader is a seat's number"),
        (lambda rules: Narrator(rules, names="Ann"), "`names` is a list"),
        (lambda rules: Narrator(rules, names={"0": "Ann"}), "not a seat's number"),
        (lambda rules: Narrator(rules, names=["Ann", " "]), "The name for seat 1"),
        (lambda rules: Narrator(rules).tell(3), "not `3`"),
        (lambda rules: Narrator(rules).tell({"id": "{a}", "text": "", "args": {}}), "a value for each blank"),
        (lambda rules: Narrator(rules).tell({"kind": "move"}), "an event needs"),
        (lambda rules: Narrator(rules).label("pile", "stock"), "not of a `pile`"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(SheddingError, match=cause):
        call(shedding.loads(BARE))
