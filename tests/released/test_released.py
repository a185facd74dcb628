"""What users stored or wrote with the first release still works. The fixtures are never recorded again."""

import base64
import json
import pickle
import shutil
import subprocess

import pytest

import shedding
from tests.playground.hosting import page_host
from tests.released import program
from tests.released.observing import FIXTURES, departures, moment, recorded, shown, stepped, table

SAVES, FAULTS, VIEWS, RULE_FILES = map(recorded, ("saves", "faults", "views", "rule-files"))
MORE_FAULTS, PICKLES = recorded("more-faults"), recorded("pickles")
FAULTS |= MORE_FAULTS


def followed(game, steps):
    for number, (step, expected) in enumerate(steps, 1):
        game = stepped(game, step)
        assert moment(game) == expected, f"after step {number}, {step}: {table(game)}"
    return game


@pytest.mark.sweep
@pytest.mark.parametrize("name", SAVES)
def test_a_save_opens_as_it_was_and_goes_on_as_it_would_have(name):
    game = shedding.restore(SAVES[name]["save"])
    assert not departures(SAVES[name]["shown"], shown(game))
    game = followed(game, SAVES[name]["then"])
    assert table(shedding.restore(game.save())) == table(game)


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_save_that_went_through_a_fault_replays_as_it_was_played(name):
    game = shedding.restore(FAULTS[name]["save"])
    assert not departures(FAULTS[name]["shown"], shown(game))
    assert shown(shedding.restore(game.save())) == shown(game)
    game = stepped(game, None if game.is_over else game.legal_moves()[0])
    assert shown(shedding.restore(game.save())) == shown(game)


@pytest.mark.sweep
@pytest.mark.parametrize("name", MORE_FAULTS)
def test_such_a_save_keeps_only_the_fault_that_it_went_through(name):
    kept = json.loads(shedding.restore(MORE_FAULTS[name]["save"]).save())["old_behaviours"]
    assert kept == [name.partition("/")[0]]


@pytest.mark.slow
@pytest.mark.parametrize("name", PICKLES)
def test_a_pickle_of_a_game_its_rules_and_a_view_loads(name):
    game, rules, view = pickle.loads(base64.b64decode(PICKLES[name]["pickle"]))
    assert not departures(PICKLES[name]["table"], table(game))
    assert table(shedding.restore(game.save())) == table(game)
    assert rules.name == game.rules.name
    assert not departures(PICKLES[name]["view"], view.to_dict())


@pytest.mark.sweep
@pytest.mark.parametrize("name", VIEWS)
def test_view_data_opens_whole_against_todays_rules(name):
    rules = shedding.load(**VIEWS[name]["recipe"])
    for stage, data in VIEWS[name]["views"].items():
        view = shedding.View.from_dict(rules, data)
        assert not departures(data, view.to_dict()), stage
        assert [str(move) for move in view.legal_moves] == data["legal_moves"], stage
        if view.legal_moves:
            assert view.sample(1).why_not(view.parse_move(data["legal_moves"][0])) is None, stage


@pytest.mark.sweep
@pytest.mark.parametrize("name", RULE_FILES)
def test_a_users_rule_file_loads_and_plays_as_it_did(name, rule_file):
    case = RULE_FILES[name]
    path = FIXTURES / "rules" / case["file"] if "file" in case else rule_file(case["text"], f"{name}.shed")
    rules = shedding.load(case["game"], [path]) if "game" in case else shedding.load(path)
    game = followed(rules.new_game(seed=6, move_limit=120), case["steps"])
    # The first release left `leader` with the player before, once a play had ended the round.
    corrected = [f".views[{n}].variables.leader was 0 and is 1" for n in range(4)] if name == "likely-names" else []
    assert departures(case["shown"], shown(game)) == corrected
    for option, was in case["options"].items():
        now, (least, most) = rules.options[option], case["bounds"][option]
        assert (now.kind, now.value, now.default) == (was["kind"], was["value"], was["default"])
        assert set(now.choices) >= set(was["choices"])
        assert now.minimum is None or now.minimum <= least
        assert now.maximum is None or now.maximum >= most


@pytest.mark.sweep
@pytest.mark.parametrize("part", program.PARTS)
def test_a_program_sees_what_it_saw(part, tmp_path):
    assert not departures(recorded("program")[part], program.outputs(part, tmp_path))


def test_the_playground_resumes_a_stored_table():
    kept = recorded("playground")
    with page_host() as host:
        scene = host.resume(kept["storage"]["shedding.table"])
    assert table(shedding.restore(json.loads(scene["stored"])["save"])) == kept["table"]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_playgrounds_scripts_read_a_link_and_what_the_browser_kept():
    kept, scripts = recorded("playground"), FIXTURES.parents[2] / "playground" / "src"
    script = f"""
        import {{ openDrafts }} from {json.dumps((scripts / "editor-drafts.js").as_uri())};
        import {{ holdsRules, rulesIn }} from {json.dumps((scripts / "share.js").as_uri())};
        import {{ recall }} from {json.dumps((scripts / "table" / "storage.js").as_uri())};
        const {{ storage, link }} = {json.dumps(kept)};
        const calls = {{ getItem(key) {{ return this[key] ?? null }}, setItem(key, text) {{ this[key] = text }} }};
        const globals = {{
          localStorage: Object.assign(Object.create(calls), storage),
          sessionStorage: Object.create(calls),
          addEventListener() {{}},
          FILE_BYTES: 2 ** 18,
        }};
        for (const [name, value] of Object.entries(globals)) Object.defineProperty(globalThis, name, {{ value }});
        const draft = openDrafts("", {{}}).current().text;
        console.log(JSON.stringify([holdsRules(link) && (await rulesIn(link)), draft, recall()]));
    """
    output = subprocess.check_output(["node", "--input-type=module"], input=script, encoding="utf-8")
    assert json.loads(output) == [kept["text"], kept["text"], kept["storage"]["shedding.table"]]


@pytest.mark.parametrize(
    ("new", "found"),
    [
        ({"a": [1, {"b": 2, "more": 3}], "more": 4}, 0),
        ({"a": [1, {"b": 3}]}, 1),
        ({"a": [True, {}]}, 2),
        ({"a": [1]}, 1),
        ({}, 1),
    ],
)
def test_only_added_keys_are_no_departure(new, found):
    assert len(departures({"a": [1, {"b": 2}]}, new)) == found


def test_a_view_that_left_a_legal_move_unlisted_opens_with_the_move():
    stored = json.loads((FIXTURES / "unlisted-view.json").read_text("utf-8"))
    rules, data = shedding.loads(stored["rules"]), stored["view"]
    assert data["legal_moves"] == ["pass"]
    assert not departures(data | {"legal_moves": ["beat 5S", "pass"]}, shedding.View.from_dict(rules, data).to_dict())
    with pytest.raises(shedding.SaveError, match="legal_moves"):
        shedding.View.from_dict(rules, data | {"legal_moves": ["beat 5C"]})


def test_a_save_that_never_worked_out_the_right_of_a_comparison_replays_as_it_was_played():
    stored = json.loads((FIXTURES / "skipped-comparison.json").read_text("utf-8"))
    game = shedding.restore(stored["save"])
    assert {key: list(map(str, cards)) for key, cards in game.zones().items()} == stored["zones"]
    assert json.loads(game.save())["old_behaviours"] == ["skipped-faults"]


def test_a_save_that_dealt_through_the_zone_of_nobody_replays_as_it_was_played():
    stored = json.loads((FIXTURES / "refilled-nobody.json").read_text("utf-8"))
    game = shedding.restore(stored["save"])
    assert {key: list(map(str, cards)) for key, cards in game.zones().items()} == stored["zones"]
    assert json.loads(game.save())["old_behaviours"] == ["refilled-nobody"]


def test_a_save_whose_forfeit_cost_nothing_opens_with_the_scores_that_it_had():
    game = shedding.restore((FIXTURES / "free-forfeit.json").read_text("utf-8"))
    assert (game.result.reason, game.totals) == ("forfeit", (0, 0))
    assert json.loads(game.save())["old_behaviours"] == ["free-forfeits"]


def test_a_view_of_a_bundled_rule_that_has_since_been_mended_opens_as_it_was():
    data = json.loads((FIXTURES / "mended-rule-view.json").read_text("utf-8"))
    rules = shedding.load("uno-style", use=["draw-until-playable"])
    assert data["legal_moves"] == ["draw"]
    assert not departures(data, shedding.View.from_dict(rules, data).to_dict())
    with pytest.raises(shedding.SaveError):
        shedding.View.from_dict(rules, data | {"legal_moves": ["play 1R"]})
