"""JSON-RPC itself: bad input, failures, and the real process."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import tracemalloc
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import shedding
from shedding.adapters.rpc import Hall, method
from shedding.adapters.rpc.parsing import LONGEST_LINE
from shedding.adapters.rpc.server import Server
from shedding.adapters.rpc.stdio import serve_streams
from shedding.model import limits
from tests.adapters.rpc_support import METHODS, Client, checked, parameters_schema, request, validator
from tests.platforms import posix_only

ROOT = Path(__file__).parents[2]


@pytest.fixture
def call():
    client = Client()
    assert client.open("crazy-eights", seed=1) == 1
    return client


def playing(params):
    return f'{{"jsonrpc": "2.0", "id": 7, "method": "play", "params": {params}}}'


def with_id(text):
    return f'{{"jsonrpc": "2.0", "id": {text}, "method": "tables"}}'


BAD_LINES = [
    ("{", None, -32700, "not JSON"),
    (playing('{"table": 1, "move": "draw"}') + " x", None, -32700, "extra data at character 87"),
    (playing('{"table": 1, "move": "draw", "ply": NaN}'), None, -32700, "no `NaN`"),
    (playing('{"table": 1, "move": "draw", "ply": -Infinity}'), None, -32700, "no `-Infinity`"),
    (playing('{"table": 1, "move": "dr\xe9w"}').encode("latin-1"), None, -32700, "not UTF-8"),
    (with_id(1).encode("utf-16"), None, -32700, "not UTF-8"),
    ("\0", None, -32700, "not JSON"),
    ("[" * 1_000_000, None, -32700, "nested too deeply"),
    ("[]", None, -32600, "1 to 10,000 requests"),
    (str([0] * 10_001), None, -32600, "1 to 10,000 requests"),
    ("3", None, -32600, "is an object"),
    ("null", None, -32600, "is an object"),
    ('{"id": 7, "method": "tables"}', 7, -32600, "jsonrpc"),
    ('{"jsonrpc": 2.0, "id": 7, "method": "tables"}', 7, -32600, "jsonrpc"),
    ('{"jsonrpc": "2.0", "method": 1}', None, -32600, "`method`"),
    ('{"jsonrpc": "2.0", "id": 7, "method": "tables", "method": "close"}', 7, -32600, "`method` twice"),
    (with_id('1, "id": 2'), None, -32600, "`id` twice"),
    (with_id("true"), None, -32600, "`id` must be"),
    (with_id("[1]"), None, -32600, "`id` must be"),
    (with_id("1e999"), None, -32600, "`id` must be"),
    (playing("null"), 7, -32600, "`params` must be an object"),
    (request("veiw", 7), 7, -32601, "no method `veiw`. Did you mean `view`?"),
    (request("__init__", 7), 7, -32601, "`rpc.discover` lists them"),
    (playing('[1, "draw"]'), 7, -32602, "named"),
    (playing('{"table": 1}'), 7, -32602, "`move` is missing"),
    (playing('{"table": 1, "move": "draw", "seet": 0}'), 7, -32602, "no parameter `seet`. Did you mean `seat`?"),
    (playing('{"table": 1, "move": "draw", "hall": 0}'), 7, -32602, "no parameter `hall`"),
    (playing('{"table": true, "move": "draw"}'), 7, -32602, "`table` must be a whole number, not true"),
    (playing('{"table": "1", "move": "draw"}'), 7, -32602, "not the text `1`"),
    (playing('{"table": 1, "move": ["draw"]}'), 7, -32602, "`move` must be text, not a list"),
    (playing('{"table": 1, "move": "draw", "seat": 0.5}'), 7, -32602, "whole number, not 0.5"),
    (playing('{"table": 1, "move": "draw", "seat": -1}'), 7, -32602, "`seat` must be at least 0"),
    (playing('{"table": 1, "move": "draw", "ply": 1e999}'), 7, -32602, "`ply` is too large"),
    (playing('{"table": 1, "move": "draw", "ply": ' + "9" * 5000 + "}"), 7, -32602, "`ply` is too large"),
    (playing('{"table": 1, "move": "draw", "seat": 1, "seat": 0}'), 7, -32602, "`seat` is given twice"),
    (playing('{"table": 1, "move": "draw \\ud800"}'), 7, -32602, "`move` holds half of a surrogate pair"),
    (request("configure", 7, table=1, bots=[None, "clever"]), 7, -32602, "`bots[1]` must be `random`, `greedy` or"),
    (request("configure", 7, table=1, bots=[{"name": "search", "levl": 1}]), 7, -32602, "`bots[0]` has no member"),
    (request("new_game", 7, game={"table": "x"}), 7, -32602, "`game.table` must be a whole number"),
    (request("new_game", 7, game="sevens", variables={"\udc00": 1}), 7, -32602, "surrogate"),
    (request("new_game", 7, game="sevens", stacked="2C", position={}), 7, -32602, "not both"),
    (request("new_game", 7, game="sevens", players=99), 7, 2, "2 to 8 players"),
    (request("new_game", 7, game="sevens", options={"nope": 1}), 7, 2, "nope"),
    (request("new_game", 7, game="sevns"), 7, 2, "Did you mean `sevens`?"),
    (request("new_game", 7, game="sevens", bots=["greedy"] * 3), 7, 5, "3 entries, but the game has 2 seats"),
    (request("configure", 7, table=1, bots=[{"name": "greedy", "level": "hard"}]), 7, 5, "Only `search`"),
    (request("view", 7, table=1, seat=2), 7, 5, "no seat `2`"),
    (request("has_new_chance", 7, table=1, seat=2), 7, 5, "no seat `2`"),
    (request("restore", 7, save="{"), 7, 3, "damaged"),
]


@pytest.mark.sweep
@pytest.mark.parametrize(("line", "its_id", "code", "cause"), BAD_LINES, ids=[each[3] for each in BAD_LINES])
def test_a_bad_line_gets_an_error_that_names_the_cause_and_disturbs_no_table(call, line, its_id, code, cause):
    before = call.saves()
    reply = call.send(line, json.loads(line)["method"] if code > 0 else None)
    assert (reply["id"], reply["error"]["code"]) == (its_id, code)
    assert cause in reply["error"]["message"]
    assert call.saves() == before


@pytest.mark.parametrize("its_id", ["0", '"0"', '""', "null", "-3", "1.0", "2.5", str(2**70), '"\\u00e9"'])
def test_an_id_comes_back_as_it_was(call, its_id):
    assert call.server.handle(with_id(its_id)) == f'{{"jsonrpc":"2.0","id":{its_id},"result":[1]}}'


def test_what_other_languages_write_is_taken(call):
    assert call("status", table=1.0)["ply"] == 0
    assert call.send('{"jsonrpc": "2.0", "id": 1, "method": "tables", "params": [], "trace": 1}', "tables")["result"]


def test_a_notification_is_obeyed_and_never_answered(call):
    for name, params in (("play_default", {"table": 1}), ("play", {"table": 1, "move": "?"}), ("play", {}), ("x", {})):
        assert call.send(json.dumps({"jsonrpc": "2.0", "method": name, "params": params})) is None
    assert call("status", table=1)["ply"] == 1


def test_a_batch_is_answered_in_order_and_each_request_stands_alone(call):
    note = '{"jsonrpc": "2.0", "method": "play_default", "params": {"table": 1}}'
    lines = [request("play_default", "a", table=1), note, "1", request("play_default", "b", table=1, ply=0)]
    first, second, third = call.send(f"[{','.join(lines)}]", "play_default")
    assert (first["id"], first["result"]["ply"]) == ("a", 1)
    assert (second["id"], second["error"]["code"]) == (None, -32600)
    assert (third["id"], third["error"]["data"]["code"]) == ("b", "stale-ply")
    assert call.send(f"[{note}]") is None
    assert call("status", table=1)["ply"] == 3


ATOMS = st.sampled_from([None, True, 0, 1, 2, -1, 0.5, 2**64, "", "draw", "8H", "greedy", "hand[0]", "\0", "sevens"])
KEYS = st.sampled_from(["table", "text", "name", "zones", "messages", "hand[0]", "to_move", "rest", "passes", "level"])
VALUES = st.recursive(
    ATOMS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2), max_leaves=4
)
SLOW = {"check", "explain", "simulate", "compare", "hint", "house_rules", "messages", "rulebook", "schema"}
USUAL = {"table": 1, "game": "crazy-eights", "seat": 0, "move": "draw", "name": "x", "save": "", "step": 0}
USUAL |= {"bot": "greedy", "category": "card", "sentence": {"id": "a", "text": "a", "args": {}}}
FIELDS = [(name, each["name"]) for name in sorted(METHODS.keys() - SLOW) for each in METHODS[name]["params"]]


@pytest.mark.slow
@settings(max_examples=500)
@given(st.sampled_from(FIELDS), VALUES)
def test_any_value_is_judged_as_the_published_schema_judges_it(field, value):
    name, key = field
    call = _fuzzed_client()
    table = call.open("crazy-eights", seed=1)
    usual = USUAL | {"table": table}
    params = {each["name"]: usual[each["name"]] for each in METHODS[name]["params"] if each["required"]} | {key: value}
    before = call("save", table=table)
    error = call.reply(name, **params).get("error", {"code": 0, "message": ""})
    assert error["code"] != -32603, error
    is_refused = error["code"] == -32602 and not error["message"].startswith("A text's `name`")
    assert is_refused != validator(parameters_schema(METHODS[name])).is_valid(params)
    assert not error["code"] or call("save", table=table) == before


_fuzzed_client = cache(Client)


@method(name="mine.break")
def break_things(hall: Hall, table: int, how: Annotated[str, "The way to fail."]) -> Any:
    """Change much, and then fail."""
    hall[table].play(0, "draw")
    hall.open(hall.entry(table))
    hall.close(table)
    return {"raise": lambda: 1 / 0, "unwritable": object, "nan": lambda: float("nan")}[how]()


@pytest.mark.parametrize(
    ("how", "cause"), [("raise", "ZeroDivisionError"), ("unwritable", "TypeError"), ("nan", "Value")]
)
def test_an_internal_error_changes_nothing(how, cause, capsys):
    call = Client(break_things)
    table = call.open("crazy-eights", seed=1)
    before, error = call.saves(), call.error("mine.break", table=table, how=how)
    assert error["code"] == -32603 and cause in error["message"]
    assert call.saves() == before
    printed = capsys.readouterr()
    assert printed.out == "" and "Traceback" in printed.err


def test_an_extra_method_is_published_and_cannot_hide_another():
    described = Client(break_things).document["methods"][-1]
    assert (described["name"], described["summary"]) == ("mine.break", "Change much, and then fail.")
    how = {"name": "how", "description": "The way to fail.", "schema": {"type": "string"}, "required": True}
    assert described["params"][1:] == [how]
    with pytest.raises(shedding.SheddingError, match="Two methods are called `view`"):
        Server([break_things._replace(name="view")])


class Endless(io.RawIOBase):
    """A line of some length that is never in memory, and then a request."""

    def __init__(self, length):
        self._left, self._end = length, io.BytesIO(f"\n{with_id(5)}\n".encode())

    def readable(self):
        return True

    def readinto(self, buffer):
        size = min(len(buffer), self._left)
        self._left -= size
        buffer[:size] = b" " * size
        return size or self._end.readinto(buffer)


def test_an_oversized_line_is_skipped_without_being_held():
    sink = io.BytesIO()
    tracemalloc.start()
    try:
        serve_streams(Server(), io.BufferedReader(Endless(8 * LONGEST_LINE), 2**20), sink)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    first, second = (checked(json.loads(line), "tables") for line in sink.getvalue().splitlines())
    assert first["error"] == {"code": -32600, "message": "This line is longer than 40 MiB, which is the limit."}
    assert second["id"] == 5
    assert peak < 3 * LONGEST_LINE


def test_the_largest_save_fits_in_a_line(call):
    save = call("save", table=1)
    padded = save.ljust(limits.SAVE_BYTES, "\n")  # Each of those doubles.
    sink = io.BytesIO()
    serve_streams(call.server, io.BytesIO(request("restore", save=padded).encode()), sink)
    assert call("save", table=checked(json.loads(sink.getvalue()), "restore")["result"]["table"]) == save


@pytest.fixture
def process():
    settings = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "PYTHONUNBUFFERED": ""}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "shedding", "serve", "--no-files"]
    # A suite started in the background ignores SIGINT, and its children would inherit that.
    restore = None if os.name == "nt" else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | settings, preexec_fn=restore, **pipes) as started:
        yield started
        started.kill()


def send(process, data):
    process.stdin.write(data)
    process.stdin.flush()


def received(process, method=None):
    return checked(json.loads(process.stdout.readline()), method)


@pytest.mark.slow
def test_the_process_answers_each_line_at_once_and_ends_with_its_input(process):
    names = ["Zoë 🂡", "Bo"]
    opening = {"jsonrpc": "2.0", "id": 1, "method": "new_game", "params": {"game": "sevens", "names": names}}
    send(process, f"\ufeff{json.dumps(opening, ensure_ascii=False)}\r\n\r\n  \n".encode())
    assert received(process, "new_game")["result"] == {"table": 1}
    send(process, b"\xff\n" + request("new_game", game="mine.shed").encode() + b"\n")
    assert received(process)["error"]["code"] == -32700
    assert received(process, "new_game")["error"]["data"]["diagnostics"][0]["code"] == "files-refused"
    if (files := Path(f"/proc/{process.pid}/fd")).is_dir():
        assert [each for each in files.iterdir() if "socket" in os.readlink(each)] == []
    out, err = process.communicate(request("configure", table=1).encode(), timeout=60)
    assert checked(json.loads(out), "configure")["result"]["names"] == names
    assert (process.returncode, err) == (0, b"")


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(("how", "status"), [("pipe", 141), ("idle", 130), ("busy", 130)])
def test_a_closed_pipe_or_ctrl_c_ends_it_quietly(process, how, status):
    long_work = request("simulate", game="sevens", games=1_000_000, progress=True).encode() + b"\n"
    send(process, with_id(1).encode() + b"\n" if how == "idle" else long_work)
    assert process.stdout.readline()
    if how == "pipe":
        process.stdout.close()
    else:
        process.send_signal(signal.SIGINT)
    assert (process.wait(60), process.stderr.read()) == (status, b"")


@pytest.mark.slow
def test_it_needs_nothing_that_a_browser_lacks():
    code = "import sys; from shedding.adapters.rpc.server import Server; "
    code += "Server().handle(sys.argv[1]); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code, request("new_game", game="sevens")], cwd=ROOT, capture_output=True, check=True
    )
    loaded = set(done.stdout.decode().split())
    assert "shedding.present.table" in loaded
    assert not loaded & {"click", "rich", "numpy", "multiprocessing", "jsonschema", "socket", "shedding.validate"}


def test_the_manuals_exchange_goes_as_it_says():
    page, server = (ROOT / "docs/protocol.md").read_text("utf-8"), Server()
    exchanges = re.findall(r"(?m)^--> (.*)\n<-- (.*)", page)
    assert [(sent, server.handle(sent)) for sent, _ in exchanges] == exchanges != []
