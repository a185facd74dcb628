"""A store that only ever appends what `records` gives holds the game as it stands."""

import json
import pickle
import random
import zlib
from contextlib import suppress
from itertools import repeat
from pathlib import Path

import pytest
from click.testing import CliRunner

import shedding
from shedding import SaveError
from shedding.cli import main
from shedding.engine import records
from shedding.model import limits

FIXTURES = Path(__file__).parent.parent / "fixtures"
PLAIN = shedding.load("crazy-eights")
BUSY = shedding.load("crazy-eights", use=["false-call", "time-limit"])


def append(store, game):
    new = game.records(after=store[-1] if store else None)
    store += new
    return new


def played(game, moves, pick=0):
    for _ in range(moves):
        game.play(game.legal_moves()[pick])
    return game


def same(store, game):
    return shedding.restore(store).save() == game.save()


def some_step(game, chance):
    """The game after any call that a host can make, and that call's name."""
    seat, kinds = chance.randrange(game.players), ["undo", "leave", "copy", "pickle"]
    kinds += ["deal"] * 3 if game.is_over else ["play"] * 8 + ["undo", "forfeit", "signal", "any time"]
    with suppress(shedding.SheddingError):
        match kind := chance.choice(kinds):
            case "play":
                game.play(chance.choice(game.legal_moves()))
            case "undo":
                game.undo()
            case "leave" if len(game.players_gone) < 2:
                game.leave(seat)
                kind += " late" * game.is_over
            case "forfeit":
                game.forfeit(seat)
            case "signal":
                game.signal("time_up")
            case "any time":
                game.play("last_card", seat=seat)
            case "copy":
                game = game.copy()
            case "pickle":
                game = pickle.loads(pickle.dumps(game))
            case "deal":
                variables = chance.choice([None, {"named": "H"}])
                game = game.next_round(rules=chance.choice([None, BUSY, PLAIN]), variables=variables)
        return game, kind
    return game, "refused"


@pytest.mark.slow
def test_the_store_holds_the_game_after_any_calls_and_each_prefix_is_the_game_as_it_was():
    seen = set()
    for seed in range(8):
        chance, store, saves, games = random.Random(seed), [], {}, []
        game = BUSY.new_game(5, seed=seed)
        for _ in range(60):
            game, kind = some_step(chance.choice(games) if games and chance.random() < 0.04 else game, chance)
            seen.add(kind)
            games.append(game.copy())
            if chance.random() < 0.7:
                assert game.records(store[-1] if store else None) == append(store, game)
                assert append(store, game) == ()
                saves[len(store)] = game.save()
        assert all("\n" not in record for record in store)
        for count in range(1, len(store) + 1):
            restored = shedding.restore(iter(store[:count]))
            assert restored.records(after=store[count - 1]) == ()
            assert count not in saves or restored.save() == saves[count]
    assert seen >= {"play", "undo", "leave", "leave late", "forfeit", "signal", "any time", "copy", "pickle", "deal"}


@pytest.mark.parametrize(
    "start",
    [
        lambda: PLAIN.position(2, {"hand[0]": "3C 5C", "hand[1]": "4C 7D", "pile": "6C"}, variables={"named": "C"}),
        lambda: PLAIN.new_game(3, stacked="2C 2D 2H", variables={"named": "H"}, move_limit=None),
        lambda: shedding.restore((FIXTURES / "format-1.json").read_bytes()),
        lambda: shedding.restore((FIXTURES / "release-1/free-forfeit.json").read_bytes()),
    ],
    ids=["position", "stacked", "format 1", "old behaviour"],
)
def test_any_start_is_recorded_and_a_restored_game_goes_on_in_the_same_store(start):
    game = start()
    store = list(game.records())
    restored = shedding.restore(store)
    assert restored.save() == game.save()
    restored = restored.next_round() if restored.is_over else restored
    append(store, played(restored, 1))
    assert same(store, restored)


def test_a_move_and_an_undo_are_each_one_short_record():
    game = PLAIN.new_game(3, seed=1)
    store = list(played(game, 8).records())
    assert len(store) == 9
    for _ in range(3):
        game.undo()
    assert len(append(store, game)) == 1 and same(store, game)
    game.undo()
    assert len(append(store, played(game, 1, pick=-1))) == 1 and same(store, game)
    assert max(map(len, store[1:])) < 50


def test_what_replaces_stored_moves_is_one_record_even_if_the_game_never_saw_them():
    store = list(played(PLAIN.new_game(3, seed=2), 6).records())
    other = played(played(PLAIN.new_game(3, seed=2), 3), 5, pick=-1)
    assert other.history[:6] != shedding.restore(store).history
    assert len(append(store, other)) == 1 and same(store, other)


def test_a_call_sums_only_what_is_new_however_long_the_match_and_the_round(monkeypatch):
    game = PLAIN.new_game(5, seed=1)
    for _ in range(30):
        game.forfeit(0)
        game = game.next_round()
    store, summed = list(played(game, 20, pick=-1).records()), []
    real = records.chained_sum
    monkeypatch.setattr(records, "chained_sum", lambda *given: summed.append(given) or real(*given))
    twin = played(game.copy(), 1, pick=-1)
    assert len(append(store, twin)) == len(summed) == 1
    twin.forfeit(0)
    append(store, twin.next_round())
    assert len(summed) <= 1 + 3 * 24  # three passes over the round that has ended, and none over those before it


STORE = played(PLAIN.new_game(3, seed=1), 4).records()
FOREIGN = played(PLAIN.new_game(3, seed=2), 4).records()
BRANCH = played(PLAIN.new_game(3, seed=1), 4, pick=-1).records()


@pytest.mark.parametrize(
    ("store", "cause"),
    [
        ([], "no records"),
        (STORE[1:], "Record 1 .* number 1 is missing"),
        (STORE[:2] + STORE[3:], "Record 3 .* number 3 is missing"),
        ((*STORE[:2], STORE[3], STORE[2]), "Record 3 .* out of order"),
        ((*STORE[:2], FOREIGN[2]), "Record 3 .* another match"),
        ((*STORE, FOREIGN[0]), "Record 6 .* another match"),
        ((*STORE[:2], BRANCH[2]), "Record 3 .* does not follow"),
        ((*STORE, BRANCH[1]), "Record 6 .* differs from an earlier record"),
        ((*STORE[:4], STORE[4][:-5]), "Record 5 .* not JSON"),
        ((STORE[0].replace('"seed":"1"', '"seed":"2"'),), "Record 1 .* checksum"),
        ((STORE[0].replace('"format":1', '"format":2'),), "Record 1 .* format `2`"),
        ((STORE[0], (STORE[1],)), "Record 2 .* not tuple"),
        ((STORE[0], "[" * 1_000_000), "Record 2 .* too deeply"),
        ((PLAIN.new_game().save(),), "Record 1 .* must be a list"),
        ("\n".join(STORE), "holds records"),
        ({"format": 2}, "not dict"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_a_faulty_store_is_refused_and_the_record_named(store, cause):
    with pytest.raises(SaveError, match=cause):
        shedding.restore(store)


def test_no_change_to_one_character_of_a_record_goes_unnoticed():
    for at, was in enumerate(STORE[4]):
        for other in {"0", "1", "7", "x"} - {was}:
            with pytest.raises(SaveError, match="Record 5"):
                shedding.replay([*STORE[:4], STORE[4][:at] + other + STORE[4][at + 1 :]])


def test_repeats_blank_lines_and_another_programs_spacing_are_harmless():
    respelt = [json.dumps(json.loads(record), indent=1).encode() + b"\r\n" for record in STORE]
    store = [*STORE[:3], *respelt, "\n", STORE[1], STORE[0]]
    assert shedding.restore(store).history == shedding.restore(STORE).history
    assert shedding.restore(store).records(after=respelt[-1]) == ()


@pytest.mark.parametrize(("after", "cause"), [(FOREIGN[2], "record 3 of another match"), ("", "not JSON"), (3, "int")])
def test_after_must_be_a_record_of_this_match(after, cause):
    with pytest.raises(SaveError, match=cause):
        shedding.restore(STORE).records(after)


def test_a_sample_has_no_records():
    with pytest.raises(SaveError, match="sampled"):
        PLAIN.new_game().view(0).sample().records()


def test_endless_records_are_cut_short(monkeypatch):
    with pytest.raises(SaveError, match="10,000 steps"):
        shedding.restore(repeat(STORE[0]), max_steps=10_000)
    monkeypatch.setattr(limits, "STORE_ENTRIES", 50)
    with pytest.raises(SaveError, match=r"Record 51 .* the limit"):
        shedding.restore(repeat(""))


def test_stored_records_of_format_1_open_and_follow_the_documented_checksums():
    lines = (FIXTURES / "records-1.jsonl").read_text(encoding="utf-8").splitlines()
    sums = {(0, 0): 0}
    for _, number, step, checks, *entries in map(json.loads, lines):
        for entry in entries:
            text = json.dumps(entry, sort_keys=True, separators=(",", ":"))
            checksum = zlib.crc32(text.encode(), sums[number, step])
            is_deal = isinstance(entry, dict) and entry.keys() & {"format", "digest"}
            number, step = (number + 1, 0) if is_deal else (number, step + 1)
            sums[number, step] = checksum
        assert (int(checks[:8], 16), int(checks[16:], 16)) == (sums[1, 0], sums[number, step])
    rounds = json.loads(shedding.restore(lines).save())["rounds"]
    assert [(each["moves"], each["forfeit"], each.get("left")) for each in rounds] == [
        (["play 3C", "play 4C", "seat 0: last_card", "host: leave 3"], 1, [2]),
        (["host: time_up"], None, None),
        ([], None, None),
    ]
    assert (rounds[1]["variables"], rounds[2]["rules"]["use"]) == ({"named": "H"}, [])
    assert shedding.restore(lines).records(after=lines[-1]) == ()


def test_the_command_replays_a_file_of_records_like_the_save(tmp_path):
    file = FIXTURES / "records-1.jsonl"
    (tmp_path / "save.json").write_text(shedding.restore(file.read_bytes().splitlines()).save())
    shown = [CliRunner().invoke(main, ["replay", str(each)]) for each in (file, tmp_path / "save.json")]
    assert (shown[0].exit_code, shown[0].output) == (0, shown[1].output)
    assert "Round 3" in shown[0].output
