"""Real clients against the example's server, which each test starts on a free loopback port."""

import asyncio
import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import shedding
from examples.table import MESSAGE_BYTES, Table
from examples.table_store import Store, create

pytestmark = pytest.mark.extra

ROOT = Path(__file__).parents[2]
RULES = shedding.load("ill-be-back")
CARD = re.compile(r"\b(?:10|[2-9JQKA])[CDHS]\b")
HANDS = {"hand[0]": "3C 5C 5D 9H", "hand[1]": "4C 7D KS"}
WAIT = 30


class Client:
    def __init__(self, socket):
        self.socket, self.wire, self.events, self.view = socket, [], [], None

    def receive(self):
        self.wire.append(self.socket.recv(WAIT))
        message = json.loads(self.wire[-1])
        if message["type"] == "update":
            assert message["since"] in (0, len(self.events))
            self.last = message
            self.view, self.events = message["view"], self.events[: message["since"]] + message["events"]
        return message

    def ask(self, message):
        self.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        return self.receive()

    def move(self, text, **changes):
        return self.ask({"type": "move", "move": text, "round": self.view["round"], "ply": self.view["ply"]} | changes)


class Server:
    def __init__(self, stack, path, *flags):
        self.stack, self.path, self.tokens = stack, path, []
        self.process = stack.enter_context(subprocess.Popen(command(path, *flags), cwd=ROOT, stdout=subprocess.PIPE))
        stack.callback(self.process.kill)
        while (words := self.process.stdout.readline().decode().split())[0] == "Seat":
            self.tokens.append(words[-1])
        assert words[:3] == ["Listening", "on", "127.0.0.1"]
        self.port = int(words[-1])

    def connect(self):
        return Client(self.stack.enter_context(connect(f"ws://127.0.0.1:{self.port}", proxy=None, max_size=None)))

    def join(self, seat, **more):
        client = self.connect()
        assert client.ask({"type": "join", "token": self.tokens[seat], **more})["view"]["seat"] == seat
        return client

    def saved_game(self):
        return shedding.restore(self.records())

    def records(self):
        with closing(sqlite3.connect(self.path)) as database:
            return [record for (record,) in database.execute("SELECT record FROM records ORDER BY number")]

    def kill(self):
        self.process.kill()
        self.process.wait()


def command(path, *flags):
    return [sys.executable, "-m", "examples.table", str(path), "--port", "0", *flags]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def serve_position(stack, path, zones=HANDS, players=2, seed=1, flags=()):
    create(path, RULES.position(players, zones, seed=seed, move_limit=200), ["first", "second"])
    return Server(stack, path, *flags)


def play(clients, move):
    mover = clients[clients[0].view["to_move"]]
    assert mover.move(move)["type"] == "update"
    for client in clients:
        if client is not mover:
            client.receive()


def test_no_hidden_card_crosses_the_wire_in_a_round_with_a_bot(stack, tmp_path):
    zones = HANDS | {"hand[2]": "6C 6D 8H JS 2S"}
    server = serve_position(stack, tmp_path / "table.json", zones, players=3)
    clients, bot = [server.join(0), server.join(1)], shedding.bot("greedy", seed=1)
    for move in ("open 5C 5D", "draw"):
        play(clients, move)
    while (seat := clients[0].view["to_move"]) is not None:
        play(clients, str(bot.choose(shedding.View.from_dict(RULES, clients[seat].view))))

    game = server.saved_game()
    assert any(event.kind == "move" and event.seat == 2 for event in game.events(None))
    layouts = [game.zones()]
    while game.ply:
        game.undo()
        layouts.insert(0, game.zones())
    for seat, client in enumerate(clients):
        for text in client.wire:
            so_far = layouts[: json.loads(text)["view"]["ply"] + 1]
            seen = {str(card) for each in so_far for key in (f"hand[{seat}]", "active", "past") for card in each[key]}
            assert set() < set(CARD.findall(text)) <= seen
            assert server.tokens[1 - seat] not in text
        assert client.events == [event.to_dict() for event in server.saved_game().events(seat)]


@pytest.mark.slow
def test_tables_that_differ_only_in_hidden_cards_send_a_seat_the_same_bytes(stack, tmp_path):
    wires = []
    for seed, hand in enumerate(["4C 7D KS", "3S 8D AH"]):
        server = serve_position(stack, tmp_path / f"{seed}.json", HANDS | {"hand[1]": hand}, seed=seed)
        clients = [server.join(0), server.join(1)]
        assert clients[0].move("open KS")["code"] == "not-held"
        for move in ("open 5C", "draw", "pass", "add 5D"):
            play(clients, move)
        wires.append([client.wire for client in clients])
    assert wires[0][0] == wires[1][0]
    assert wires[0][1] != wires[1][1]


@pytest.mark.slow
def test_a_killed_server_resumes_with_the_same_tokens_and_every_accepted_move(stack, tmp_path):
    path = tmp_path / "table.json"
    server = Server(stack, path, "--players", "3", "--humans", "2")
    clients = [server.join(0), server.join(1)]
    for _ in range(3):
        play(clients, "pass")
    server.kill()

    again = Server(stack, path)
    assert again.tokens == server.tokens and len(set(again.tokens)) == 2
    back = [again.join(0), again.join(1)]
    assert [(each.view, each.events) for each in back] == [(each.view, each.events) for each in clients]
    play(back, "pass")
    assert again.saved_game().ply == back[0].view["ply"] > clients[0].view["ply"]
    assert os.name != "posix" or path.stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_a_client_that_reconnects_catches_up_and_cannot_move_twice(stack, tmp_path):
    server = serve_position(stack, tmp_path / "table.json")
    first, second = server.join(0), server.join(1)
    second.socket.close()
    first.move("open 3C")
    second = server.join(1)
    assert second.view["zones"]["active"] == ["3C"]
    second.move("pass")
    first.receive()
    assert second.move("pass")["code"] == "wrong-seat"
    play([first, second], "pass")
    second.socket.close()
    assert server.join(1).move("pass", ply=1)["code"] == "stale-ply"
    assert list(map(str, server.saved_game().history)) == ["open 3C", "pass", "pass"]


@pytest.mark.slow
def test_the_next_round_is_dealt_once_and_refuses_the_last_rounds_moves(stack, tmp_path):
    server = serve_position(stack, tmp_path / "table.json", {"hand[0]": "3C", "hand[1]": "4C"})
    client = server.join(0)
    assert client.ask({"type": "next", "round": 1})["code"] == "no-next-round"
    assert client.move("open 3C")["view"]["result"]["winners"] == [0]
    assert client.ask({"type": "next", "round": 1})["since"] == 0
    assert client.ask({"type": "next", "round": 1})["code"] == "stale-round"
    gift = client.view["legal_moves"][0]
    assert client.move(gift, round=1)["code"] == "stale-round"
    assert client.move(gift)["view"]["round"] == 2


@pytest.mark.slow
def test_bad_messages_are_answered_and_change_nothing(stack, tmp_path):
    server = serve_position(stack, tmp_path / "table.json")
    saved, client = server.path.read_bytes(), server.join(0)
    for token in ("", "firs", "fírst", "\ud800", None, 0, ["first"]):
        stranger = server.connect()
        assert stranger.ask({"type": "join", "token": token})["code"] == "bad-token"
        with pytest.raises(ConnectionClosed):
            stranger.receive()
    for text in ("", "pass", "null", "[]", "{}", "[" * 10_000, "9" * 10_000, b"\xff\x00\xfe"):
        assert client.ask(text)["code"] == "bad-message"
    for changes in ({"ply": None}, {"ply": "0"}, {"round": None}, {"move": 3}, {"type": "undo"}):
        assert client.move("pass", **changes)["code"] == "bad-message"
    for move in ("", "fly", "\x1b[2J\ud800", "x" * 12_000):
        assert client.move(move)["code"] == "not-a-move"
    assert server.join(1).move("pass", seat=0)["code"] == "wrong-seat"
    assert set(client.move("draw")) == {"type", "code", "message"}
    with pytest.raises(ConnectionClosed):
        server.join(1).ask("x" * (MESSAGE_BYTES + 1))
    assert server.path.read_bytes() == saved
    assert client.move("open 3C")["view"]["ply"] == 1


@pytest.mark.slow
def test_a_move_that_cannot_be_saved_is_not_made(stack, tmp_path):
    server = serve_position(stack, tmp_path / "table.json")
    client = server.join(0)
    with closing(sqlite3.connect(server.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert client.move("open 5C")["code"] == "server-error"
    assert list(tmp_path.iterdir()) == [server.path]
    assert client.move("open 3C")["view"]["ply"] == 1
    assert list(map(str, server.saved_game().history)) == ["open 3C"]


@pytest.mark.slow
@pytest.mark.parametrize("text", ['{"tokens": ["a"], "ga', '{"tokens": ["a"], "game": "{}"}', "SQLite format 3\0..."])
def test_a_damaged_save_is_reported_and_left_alone(text, tmp_path):
    path = tmp_path / "table.json"
    path.write_text(text)
    done = subprocess.run(command(path), cwd=ROOT, capture_output=True, text=True, timeout=WAIT)
    assert (done.returncode, path.read_text()) == (1, text)
    assert list(tmp_path.iterdir()) == [path]
    assert "save" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_server_killed_while_it_writes_has_every_move_that_anyone_was_told(stack, tmp_path):
    """Time-outs make the moves, as fast as they can be stored."""
    path, told = tmp_path / "table.db", []
    create(path, shedding.load("cheat").new_game(4, seed=1, move_limit=None), ["a", "b", "c", "d"])
    for updates in (3, 11):
        server = Server(stack, path, "--turn-seconds", "0.0001")
        client = server.join(0)
        assert client.events[: len(told)] == told
        for _ in range(updates):
            client.receive()
        server.kill()
        with pytest.raises(ConnectionClosed):
            while True:
                client.receive()
        told, game, (_, *moves) = client.events, server.saved_game(), server.records()
        assert [event.to_dict() for event in game.events(0)][: len(told)] == told
        assert len(moves) == game.ply >= client.view["ply"] >= updates
        assert max(map(len, moves)) < 64


@pytest.mark.slow
def test_a_second_server_on_one_file_cannot_write_over_the_first(stack, tmp_path):
    first = serve_position(stack, tmp_path / "table.db")
    second = Server(stack, first.path)
    assert first.join(0).move("open 3C")["type"] == "update"
    assert second.join(0).move("open 5C")["code"] == "server-error"
    assert list(map(str, first.saved_game().history)) == ["open 3C"]


@pytest.mark.slow
def test_the_released_examples_file_is_migrated_whole_and_kept(stack, tmp_path):
    old = (Path(__file__).parent / "released-table.json").read_bytes()
    path, game = tmp_path / "table.json", shedding.restore(json.loads(old)["game"])
    path.write_bytes(old)
    (tmp_path / "table.json.old").write_text("Somebody else's.")
    server = Server(stack, path)
    assert (server.tokens, server.saved_game().save()) == (["first", "second"], game.save())
    assert (tmp_path / "table.json.old").read_text() == "Somebody else's."
    assert (tmp_path / "table.json.old.old").read_bytes() == old
    for file in (path, tmp_path / "table.json.old.old"):
        assert os.name != "posix" or file.stat().st_mode & 0o077 == 0
    client = server.join(game.to_move)
    assert (client.view["round"], client.view) == (2, game.view(game.to_move).to_dict())
    assert (client.view["totals"], client.view["ply"]) == ([2, 3, 1], 7)  # as the released example left it
    assert client.move(client.view["legal_moves"][0])["view"]["ply"] > game.ply
    server.kill()
    assert Server(stack, path).join(game.to_move).view == client.view


@pytest.mark.slow
def test_names_are_checked_told_to_everyone_narrated_and_kept(stack, tmp_path):
    server = serve_position(stack, tmp_path / "table.db")
    second = server.join(1, name="  Zoe\u0308  '); --")
    first = server.join(0, name="North")
    names = ["North", "Zo\u00eb '); --"]
    assert first.last["names"] == second.receive()["names"] == names
    for name in ("", " ", "...", "x" * 25, "a\x1b[2J", "a\u202e", "a\ud800", "north", "\uff2eorth", "You", 7, None):
        assert second.ask({"type": "name", "name": name})["code"] == "bad-name"
    assert "North" in second.move("pass")["message"]
    play([first, second], "open 3C")
    assert [each.last["lines"][0].split()[0] for each in (first, second)] == ["You", "North"]
    assert first.ask({"type": "name", "name": "South"})["names"] == ["South", names[1]]
    server.kill()

    again = Server(stack, server.path)
    back = again.connect()
    assert back.ask({"type": "join", "token": "second", "name": "SOUTH"})["code"] == "bad-name"
    assert back.receive()["names"] == ["South", names[1]]
    assert back.last["lines"][-1].startswith("South ")


@pytest.mark.slow
def test_a_time_out_answers_an_ask_and_takes_a_turn_with_the_default_move(stack, tmp_path):
    game = shedding.load("cheat").new_game(3, seed=1)
    create(tmp_path / "table.db", game, ["a", "b", "c"])
    client, asks = Server(stack, tmp_path / "table.db", "--turn-seconds", "0.01").join(0), []
    for _ in range(4):
        view = game.view(game.to_move)
        asks.append(view.ask is not None)
        game.play(view.default_move)
        assert (client.receive()["timed_out"], client.view) == (view.seat, game.view(0).to_dict())
    assert set(asks) == {True, False}


@pytest.mark.slow
def test_the_time_limit_is_kept_and_a_restart_gives_a_whole_turn(stack, tmp_path):
    server = serve_position(stack, tmp_path / "table.db", flags=["--turn-seconds", "1000"])
    assert 1000 - WAIT < server.join(0).last["time_left"] <= 1000
    server.kill()
    assert 1000 - WAIT < Server(stack, server.path).join(0).last["time_left"] <= 1000


class Clock:
    """Stands in for the event loop, and runs a timer only when it is told to."""

    def __init__(self):
        self.timers = []

    def call_later(self, seconds, callback):
        self.timers.append(asyncio.TimerHandle(seconds, callback, (), Mock()))
        return self.timers[-1]

    @property
    def live(self):
        return [timer for timer in self.timers if not timer.cancelled()]


def test_only_the_present_turns_timer_is_live_and_only_a_decision_restarts_it(stack, tmp_path, monkeypatch):
    clock, zones = Clock(), {"hand[0]": "3C 5C 9C", "hand[1]": "4C 7D KS", "pile": "6C"}
    monkeypatch.setattr(asyncio, "get_running_loop", lambda: clock)
    rules = shedding.load("crazy-eights", use=["false-call"])
    create(tmp_path / "table.db", rules.position(2, zones), ["a", "b"])
    store = stack.enter_context(closing(Store(tmp_path / "table.db")))
    store.set_turn_seconds(60)
    table = Table(store)

    def send(seat, move):
        return table._answer(seat, {"type": "move", "move": move, "round": 1, "ply": store.game.ply})

    assert clock.timers == []
    assert (send(0, "play 3C"), len(clock.live)) == (None, 1)
    assert send(0, "last_card") is table._answer(1, {"type": "name", "name": "East"}) is None
    assert send(1, "play KS").code == "requirement"
    assert clock.timers == clock.live and len(clock.live) == 1
    assert send(1, "play 4C") is None
    assert len(clock.timers) == 2 and clock.live == clock.timers[1:]
