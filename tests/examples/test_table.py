"""Real clients against the example's server, which each test starts on a free loopback port."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import shedding
from examples.table import MESSAGE_BYTES, Table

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

    def join(self, seat):
        client = self.connect()
        assert client.ask({"type": "join", "token": self.tokens[seat]})["view"]["seat"] == seat
        return client

    def saved_game(self):
        return shedding.restore(json.loads(self.path.read_text())["game"])


def command(path, *flags):
    return [sys.executable, "-m", "examples.table", str(path), "--port", "0", *flags]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def serve_position(stack, path, zones=HANDS, players=2, seed=1):
    Table(RULES.position(players, zones, seed=seed, move_limit=200), ["first", "second"], path)
    return Server(stack, path)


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


def test_a_killed_server_resumes_with_the_same_tokens_and_every_accepted_move(stack, tmp_path):
    path = tmp_path / "table.json"
    server = Server(stack, path, "--players", "3", "--humans", "2")
    clients = [server.join(0), server.join(1)]
    for _ in range(3):
        play(clients, "pass")
    server.process.kill()
    server.process.wait()

    again = Server(stack, path)
    assert again.tokens == server.tokens and len(set(again.tokens)) == 2
    back = [again.join(0), again.join(1)]
    assert [(each.view, each.events) for each in back] == [(each.view, each.events) for each in clients]
    play(back, "pass")
    assert again.saved_game().ply == back[0].view["ply"] > clients[0].view["ply"]
    assert os.name != "posix" or path.stat().st_mode & 0o077 == 0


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


def test_a_move_that_cannot_be_saved_is_not_made(stack, tmp_path):
    server = serve_position(stack, tmp_path / "table.json")
    client = server.join(0)
    server.path.unlink()
    server.path.mkdir()
    assert client.move("open 3C")["code"] == "server-error"
    assert list(tmp_path.iterdir()) == [server.path]
    server.path.rmdir()
    assert client.move("open 3C")["view"]["ply"] == 1


@pytest.mark.parametrize("text", ['{"tokens": ["a"], "ga', '{"tokens": ["a"], "game": "{}"}'])
def test_a_damaged_save_is_reported_and_left_alone(text, tmp_path):
    path = tmp_path / "table.json"
    path.write_text(text)
    done = subprocess.run(command(path), cwd=ROOT, capture_output=True, text=True, timeout=WAIT)
    assert (done.returncode, path.read_text()) == (1, text)
    assert "save" in done.stderr and "Traceback" not in done.stderr
