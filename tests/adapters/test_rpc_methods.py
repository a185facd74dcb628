"""Each method gives what the Python API gives."""

import ast
import json
import random
import re
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

import shedding
from shedding import Table
from shedding.adapters.rpc import loading
from shedding.bots import BOTS
from shedding.bots.search import LEVELS
from shedding.words.subjects import CATEGORIES
from tests.adapters.rpc_support import DOCUMENT, METHODS, Client

ROOT = Path(__file__).parents[2]
SCHEMAS = DOCUMENT["components"]["schemas"]
ZONES = {"hand[0]": "5C 5D 9H", "hand[1]": "7C 7D KS"}
TINY = """game "Tiny"
players 2 to 3
deck { ranks 2 3 4 5 6 7; suits C D H S }
zone stock: hidden
zone hand: per player, seen by owner
zone table: public
var fuse = 100
var called = no, per player
on deal { deal 3 from stock to each hand }
move lay(card from hand) {
  put card in table
  fuse = fuse - 1 + 0 / fuse
}
out when hand is empty
"""
NO_KINGS = 'house rule "No kings."\noption spare = 3\namend play { require no_kings: cards.rank != K else "No kings." }'


@pytest.fixture
def call():
    return Client()


@pytest.fixture
def pair(call):
    """One position, on the server and in Python."""
    game = shedding.load("ill-be-back").position(zones=ZONES, seed=1)
    number = call.open("ill-be-back", position={"zones": ZONES}, seed=1, names=["Ann", "Bo"])
    return number, Table(game, names=["Ann", "Bo"], skip_declines=False)


def test_every_method_is_called_in_this_file():
    calls = (node for node in ast.walk(ast.parse(Path(__file__).read_text("utf-8"))) if isinstance(node, ast.Call))
    firsts = (node.args[0] for node in calls if getattr(node.func, "id", "") == "call")
    named = {each.value for each in firsts if isinstance(each, ast.Constant)}
    assert named == METHODS.keys()


def test_the_manual_has_every_method_with_its_parameters():
    rows = dict(re.findall(r"(?m)^\| `([\w.]+)` \|([^|]*)\|", (ROOT / "docs/protocol.md").read_text("utf-8")))
    groups = {
        "*rules*": ["game", "use", "options"],
        "*settings*": [each["name"] for each in METHODS["configure"]["params"][1:]],
    }
    for name, method in METHODS.items():
        listed = re.findall(r"`(\w+)`", rows[name]) + [n for mark in groups if mark in rows[name] for n in groups[mark]]
        assert sorted(listed) == sorted(each["name"] for each in method["params"]), name


def test_the_document_holds_valid_schemas_that_are_all_in_use(call):
    assert call("rpc.discover") == DOCUMENT
    described = [each for method in METHODS.values() for each in (*method["params"], method["result"])]
    for schema in (*SCHEMAS.values(), *(each["schema"] for each in described)):
        Draft7Validator.check_schema(schema)
    used = set(re.findall(r'"#/components/schemas/(\w+)"', json.dumps(DOCUMENT)))
    assert used == SCHEMAS.keys() - {"RpcError", "Progress"}
    for method in METHODS.values():
        required = [each["required"] for each in method["params"]]
        assert method["summary"] and required == sorted(required, reverse=True)


def test_the_schemas_lists_of_words_are_the_engines():
    def listed(heading):
        section = (ROOT / "docs/api.md").read_text("utf-8").partition(f"### {heading}\n")[2].partition("\n#")[0]
        return re.findall(r"(?m)^\| `([\w-]+)` \|", section)

    assert SCHEMAS["Event"]["properties"]["kind"]["enum"] == listed("Event kinds")
    assert SCHEMAS["Refusal"]["properties"]["code"]["enum"] == listed("Refusal codes")
    assert METHODS["label"]["params"][1]["schema"]["enum"] == list(CATEGORIES)


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_a_bundled_game_plays_as_in_python(call, name):
    rules, chance = shedding.load(name), random.Random(name)
    table = Table(rules.new_game(seed=5, move_limit=12), skip_declines=False)
    number, game = call.open(name, seed=5, move_limit=12), table.game
    assert call("schema", game={"table": number}) == rules.to_dict()
    while (seat := game.to_move) is not None:
        if game.ply % 4 == 0:
            assert call("view", table=number, seat=seat) == game.view(seat).to_dict()
        move = str(chance.choice(game.legal_moves()))
        status = call("play", table=number, move=move, seat=seat, ply=game.ply)
        game.play(move)
        assert (status["ply"], status["to_move"], status["round_over"]) == (game.ply, game.to_move, game.is_over)
    assert call("events", table=number, seat=1) == [each.to_dict() for each in game.events(1)]
    assert call("scene", table=number, seat=0) == table.scene(0)
    assert call("save", table=number) == game.save()


def test_the_catalogue_and_the_descriptions(call, run):
    found = call("catalogue")
    assert [each["name"] for each in found["games"]] == shedding.variants()
    assert {"name": "ill-be-back", "title": "I'll Be Back"} in found["games"]
    assert [each["name"] for each in found["house_rules"]] == shedding.house_rules()
    assert (found["bots"], found["levels"]) == (list(BOTS), list(LEVELS))
    chosen = {"game": "president", "use": ["revolution"]}
    rules, fitting = shedding.load(**chosen), call("house_rules", **chosen)
    assert {each["name"] for each in fitting} == {"revolution", *shedding.house_rules(rules)}
    assert [each["name"] for each in fitting if each["in_force"]] == ["revolution"]
    assert call("rulebook", **chosen) == rules.rulebook()
    assert call("messages", **chosen) == run("messages", "president", "--use", "revolution").output


def test_what_a_table_gives_a_seat(call, pair):
    number, table = pair
    at, game = {"table": number, "seat": 0}, table.game
    assert call("offers", **at, cards=["5C", "5D"]) == table.offers(0, ["5C", "5D"])
    assert call("offers", **at) == table.offers(0)
    assert call("combinations", **at) == {key: list(map(str, moves)) for key, moves in table.combinations(0).items()}
    assert call("describe", **at, move="5 5")["text"] == "open 5C 5D"
    assert call("hint", **at) == table.hint(0)
    assert call("view", **at, history=False) == game.view(0, history=False).to_dict()
    assert call("choose", **at, bot="greedy") == "open 5C 5D"
    assert [each["text"] for each in call("why", **at, move="5 5")] == list(map(str, table.why(0, "5 5")))
    assert [each["text"] for each in call("trace", table=number, move="5 5")] == list(map(str, game.trace("5 5")))
    assert call("why_not", **at, move="5 5") is None
    assert call("label", table=number, category="move", name="open") == table.narrator(0).label("move", "open")
    assert call("save", table=number) == game.save()
    call("play", table=number, move="5 5")
    table.play(0, "5 5")
    assert call("log", **at) == table.log(0)
    first, *_ = call("events", **at, since=1)
    assert call("tell", table=number, seat=1, sentence=first["sentence"]) == "Ann leads 5C 5D."
    seen = call("host_view", table=number)
    assert (seen["history"], seen["zones"]["hand[1]"]) == (["open 5C 5D"], ["7C", "7D", "KS"])


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("move", "seat", "ply", "code"),
    [
        ("open 7C", 0, 0, "not-held"),
        ("open 7C", 1, 0, "wrong-seat"),
        ("open 5C", 0, 3, "stale-ply"),
        ("open 5C 9H", 0, 0, "wrong-shape"),
        ("beat 5C", 0, 0, "requirement"),
        ("<b>é\u2028", 0, 0, "not-a-move"),
    ],
)
def test_a_refusal_is_an_error_whose_data_is_the_refusal(call, pair, move, seat, ply, code):
    (number, table), before = pair, call.saves()
    with pytest.raises(shedding.IllegalMove) as refused:
        table.play(seat, move, ply)
    refusal = refused.value.refusal.to_dict()
    assert refusal["code"] == code
    error = call.error("play", table=number, move=move, seat=seat, ply=ply)
    assert error == {"code": 1, "message": refusal["message"], "data": refusal}
    assert call("why_not", table=number, move=move, seat=seat, ply=ply) == refusal
    assert call.saves() == before


def test_a_spectator_cannot_move_for_a_player(call, pair):
    assert call.error("play", table=pair[0], move="5 5", seat=None)["code"] == -32602


def test_tables_that_differ_only_in_secrets_tell_a_seat_the_same(call):
    def told(other_hand, seed):
        position = {"zones": {"hand[0]": "5C 5D 9H", "hand[1]": other_hand}}
        at = {"table": call.open("ill-be-back", position=position, seed=seed, open_cards=True), "seat": 0}
        bot = {"name": "search", "level": "easy", "seed": 1}
        more = {"move": "open 5C", "bot": bot, "category": "suit", "name": "C"}
        asked = ("view", "events", "scene", "log", "offers", "combinations", "describe", "why", "choose")
        replies = [call.reply("play", **at, move=f"open {card}") for card in ("7C", "2H")]
        for name in asked:
            wanted = {each["name"] for each in METHODS[name]["params"]}
            replies.append(call.reply(name, **at, **{key: more[key] for key in wanted & more.keys()}))
            assert "result" in replies[-1]
        replies.append(call.reply("play", **at, move="open 5C"))
        replies += [call.reply("play", **at, move=f"beat {card}") for card in ("7C", "2H")]
        return [reply | {"id": 0} for reply in replies]

    assert told("7C 7D KS", 1) == told("2H 3H 4S", 2)


def test_by_default_it_seats_no_bot_and_answers_no_question(call):
    text = TINY + 'asked move object { require never: no else "No." }\non lay { offer other players to object }'
    number = call.open({"text": text}, seed=1, bots=["greedy"])
    assert call("advance", table=number, limit=9)["moves"] == 1
    assert call("view", table=number, seat=1)["legal_moves"] == ["decline"]
    assert call("configure", table=number, skip_declines=True) == {"names": ["Indigo", "Teal"], "people": [1]}
    assert call("status", table=number)["waiting_for"] is None
    assert call("advance", table=number, limit=9)["moves"] == 1
    assert call("advance", table=call.open({"text": text}), limit=9)["moves"] == 0


def test_a_bot_gives_the_same_answer_after_an_undo_a_copy_or_a_restore(call):
    settings = {"bots": [None, "random", {"name": "search", "level": "easy"}]}
    number = call.open("president", players=3, seed=4, **settings)
    call("advance", table=number, limit=99)
    start = call("save", table=number)

    def course(table):
        for _ in range(3):
            call("play_default", table=table, seat=0)
            assert call("advance", table=table, limit=99)["waiting_for"] == 0
        return call("host_view", table=table)

    twin, first = call("copy", table=number)["table"], course(number)
    assert call("save", table=twin) == start
    for _ in range(3):
        call("undo", table=number, seat=0)
    assert call("save", table=number) == start
    assert course(number) == course(twin) == course(call("restore", save=start, **settings)["table"]) == first


def test_advance_makes_one_move_or_stops_at_a_persons_new_chance(call):
    text = TINY + "any time move shout { require late: table.count == 3 and not called\n called = yes }"
    number = call.open({"text": text}, players=3, seed=1, bots=["greedy", "greedy"])
    assert call("advance", table=number)["moves"] == 1
    assert not call("has_new_chance", table=number, seat=2)
    call("advance", table=number)
    call("configure", table=number, bots=["greedy", None, "greedy"])
    assert call("advance", table=number, limit=9)["moves"] == 1
    assert call("has_new_chance", table=number, seat=1)
    assert call("play", table=number, seat=1, move="shout")["to_move"] == 0


def test_the_hosts_steps_and_the_next_round(call):
    text = TINY + 'host move time_up { end round "time is up" }'
    number, game = call.open({"text": text}, players=3, seed=1), shedding.loads(text).new_game(3, 1)
    assert call.error("play_default", table=number, seat=1)["data"]["code"] == "wrong-seat"
    assert call.error("next_round", table=number)["message"] == "The round is not over yet."
    assert call("signal", table=number, name="time_up")["round_over"]
    assert call.error("play_default", table=number)["data"]["code"] == "round-over"
    assert not call("undo", table=number, seat=None)["round_over"]
    call("forfeit", table=number, seat=0)
    assert not call("take_back", table=number)["round_over"]
    call("leave", table=number, seat=2)
    call("forfeit", table=number, seat=1)
    status = call("next_round", table=number, use=["open-small-hands"], variables={"fuse": 7})
    game.leave(2)
    game.forfeit(1)
    game = game.next_round(rules=shedding.loads(text, ["open-small-hands"]), variables={"fuse": 7})
    assert (status["round"], call("save", table=number)) == (2, game.save())


def test_a_store_of_records_grows_by_one_for_each_move_and_brings_the_match_back(call):
    number = call.open("sevens", seed=1)
    store = call("records", table=number)
    for name in ("play_default", "play_default", "take_back", "play_default"):
        call(name, table=number)
        assert call.error("play", table=number, move="?")["code"] == 1
        (record,) = call("records", table=number, after=store[-1])
        assert len(record) < 60
        store.append(record)
        assert call("save", table=call("restore", save=store)["table"]) == call("save", table=number)
    assert call("replay", save=store)["last"] == 2
    assert call.error("records", table=call.open("sevens", seed=2), after=store[-1])["code"] == 3


def test_a_deal_can_be_arranged(call):
    arranged = {"players": 3, "seed": "x", "move_limit": None, "variables": {"passes": 1}, "stacked": ["2C", "8H"]}
    number = call.open("crazy-eights", **arranged)
    assert call("save", table=number) == shedding.load("crazy-eights").new_game(**arranged).save()


def test_a_sample_keeps_the_seats_view(call, pair):
    number, table = pair
    sampled = call("sample", table=number, seat=0, seed=3)["table"]
    expected = table.game.view(0).sample(3).zones()
    assert call("host_view", table=sampled)["zones"] == {key: list(map(str, cards)) for key, cards in expected.items()}
    assert call.error("save", table=sampled)["code"] == 3


def test_a_closed_tables_number_is_not_used_again(call):
    first, second = call("new_game", game="sevens")["table"], call.open("sevens")
    assert call("close", table=second) is None
    third = call.open("sevens")
    assert call("tables") == [first, third]
    assert call.error("view", table=second, seat=0) == {"code": 4, "message": f"Table {second} has been closed."}
    assert call.error("close", table=99) == {"code": 4, "message": "There is no table 99."}


def test_a_house_rule_given_as_text_is_played_and_saved(call):
    use, zones = [{"name": "no-kings", "text": NO_KINGS}], {"hand[0]": "KH 2C 3C", "hand[1]": "4C", "pile": "5H"}
    number = call.open("crazy-eights", use=use, options={"no-kings.spare": 2}, position={"zones": zones})
    for table in (number, call("restore", save=call("save", table=number))["table"]):
        refusal = call.error("play", table=table, move="play KH")["data"]
        assert (refusal["message"], refusal["file"], refusal["line"]) == ("No kings.", "no-kings.shed", 3)
        assert {each["name"]: each["value"] for each in call("schema", game={"table": table})["options"]}[
            "no-kings.spare"
        ] == 2
    assert "Two files are called" in call.error("schema", game={"table": number}, use=use)["message"]
    assert call.error("schema", game={"text": TINY, "name": "../x"})["code"] == -32602


def test_a_file_is_read_afresh_with_those_that_it_names(call, rule_file):
    path = str(rule_file('game "Mine" extends crazy-eights\nuse "extra.shed"'))
    for about in ("First.", "Second."):
        rule_file(f'house rule "{about}"', "extra.shed")
        assert call("schema", game=path)["house_rules"] == [{"name": "extra", "about": about}]
    for given in ({"game": path}, {"game": "sevens", "use": [path]}):
        assert Client(files=False).error("new_game", **given)["data"]["diagnostics"][0]["code"] == "files-refused"


def test_tables_share_compiled_rules_and_few_are_kept(call, monkeypatch):
    def rules(text):
        return call.server._hall[call.open({"text": text})].game.rules

    monkeypatch.setattr(loading, "_MOST_KEPT", 2)
    first, second = rules(TINY), rules(TINY + "# 2")
    assert rules(TINY) is first is not second
    rules(TINY + "# 3")
    assert rules(TINY) is first
    assert rules(TINY + "# 2") is not second


def test_a_rule_that_fails_takes_back_the_whole_call(call):
    number = call.open({"text": TINY}, seed=1, variables={"fuse": 2}, bots=["greedy", "greedy"])
    before = call.saves()
    error = call.error("advance", table=number, limit=5)
    assert (error["code"], error["data"]["diagnostics"][0]["line"]) == (2, 12)
    assert call.saves() == before
    assert call("advance", table=number, limit=2)["ply"] == 2


def test_a_save_is_stepped_through_with_open_cards(call):
    game = shedding.load("sevens").new_game(seed=1, move_limit=2)
    for _ in range(2):
        game.play(game.legal_moves()[0])
    game = game.next_round()
    opened = call("replay", save=game.save(), open_cards=True)
    number = opened["table"]
    assert opened == {"table": number, "last": 3, "note": None, "fault": None}
    assert call("seek", table=number, step=3)["round"] == 2
    assert call("scene", table=number, seat=None) == Table(game, open_cards=True).scene(None)
    for _ in range(2):
        assert call("seek", table=number, step=1)["ply"] == 1
        call("play_default", table=number)
    assert call.error("seek", table=number, step=4)["message"] == "There is no step 4: the steps are 0 to 3."
    assert "not opened by `replay`" in call.error("seek", table=call.open("sevens"), step=0)["message"]
    assert call.error("replay", save="{}")["code"] == call.error("restore", save=game.save(), max_steps=1)["code"] == 3


def test_a_counterexample_is_stepped_through_up_to_its_fault(call):
    report = call("check", game={"text": TINY.replace("= 100", "= 2")}, players=2)
    (save,) = (each["counterexample"]["save"] for each in report["diagnostics"] if each["severity"] == "error")
    opened = call("replay", save=save)
    assert (report["ok"], opened["last"], opened["fault"]["diagnostics"][0]["line"]) == (False, 2, 12)
    assert opened["note"]
    assert call.error("restore", save=save)["data"] == opened["fault"]


def test_check_reports_faults_and_tells_its_progress_only_if_asked(call, rule_file):
    for game in ("nothing-like-it", str(rule_file(TINY + "move x { oops }"))):
        expected = [each.to_dict() for each in shedding.check(game).diagnostics]
        assert call("check", game=game) == {"ok": False, "diagnostics": expected}
    path, steps = str(rule_file(TINY)), []
    expected = shedding.check(path, players=2, progress=lambda *step: steps.append(step))
    assert call("check", game=path, players=2)["diagnostics"] == [each.to_dict() for each in expected.diagnostics]
    assert call.notes == []
    its_id = call.reply("check", game=path, players=2, progress=True)["id"]
    assert [tuple(each.values()) for each in call.notes] == [(its_id, *step) for step in steps] != []


@pytest.mark.slow
def test_explain_simulate_and_compare(call, run, rule_file):
    game, rule = str(rule_file(TINY)), 'house rule "No 7s."\namend lay { require low: card.rank != 7 else "No." }'
    path = rule_file(rule, "low.shed")
    expected = json.loads(run("explain", game, "--use", path, "--players", 2, "--json").output)
    assert expected["situations"]
    assert call("explain", game=game, use=[str(path)], players=2) == expected
    brief = {"games": 4, "skill": 0, "seed": 1}
    assert call("simulate", game=game, **brief, progress=True) == shedding.simulate(game, **brief, jobs=1).to_dict()
    assert (call.notes[-1]["done"], call.notes[-1]["total"]) == (4, 4)
    expected = shedding.compare(game, game, [path], **brief, jobs=1).to_dict()
    assert call("compare", first=game, game=game, use=[{"name": "low", "text": rule}], **brief) == expected


def test_translations_are_data(call):
    text = TINY + 'question "{hand.count} {card|cards} left."'
    forms = ["{hand_count} karta.", "{hand_count} karty.", "{hand_count} kart."]
    polish = {
        "messages": {"{hand_count} card left.": forms, "Tiny": "Mała"},
        "plural": "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2",
    }
    for hand, question in (("2C", "1 karta."), ("2C 3C", "2 karty."), ("2C 3C 4C 5C 6C", "5 kart.")):
        number = call.open({"text": text}, position={"zones": {"hand[0]": hand, "hand[1]": "7S"}}, translations=polish)
        scene = call("scene", table=number, seat=0)
        assert (scene["title"], scene["question"], scene["status"]) == ("Mała", question, "It is your turn.")
    assert call("rulebook", game={"table": number}, translations=polish).startswith("# Mała")
    assert (
        "no gettext formula" in call.error("configure", table=number, translations=polish | {"plural": "os"})["message"]
    )
    call("configure", table=number, translations=polish | {"plural": "1 / (n - 5)"})
    assert "divides by zero" in call.error("scene", table=number, seat=0)["message"]
