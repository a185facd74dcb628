"""A client that holds every request and reply to the published schemas."""

import json
from functools import cache
from itertools import count

from jsonschema import Draft7Validator

from shedding.adapters.rpc.server import Server

DOCUMENT = json.loads(Server().handle('{"jsonrpc": "2.0", "id": 0, "method": "rpc.discover"}'))["result"]
METHODS = {each["name"]: each for each in DOCUMENT["methods"]}
STANDARD_CODES = {-32700, -32600, -32601, -32602, -32603}


def validator(schema, document=DOCUMENT):
    return Draft7Validator({"allOf": [schema], "components": document["components"]})


@cache
def component(name):
    return validator({"$ref": f"#/components/schemas/{name}"})


def parameters_schema(method):
    return {
        "properties": {each["name"]: each["schema"] for each in method["params"]},
        "required": [each["name"] for each in method["params"] if each["required"]],
        "additionalProperties": False,
    }


def request(method, id=1, **params):
    return json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params})


def checked(reply, method=None, document=DOCUMENT):
    """A reply to a call of that method."""
    described = next((each for each in document["methods"] if each["name"] == method), {"errors": []})
    assert reply["jsonrpc"] == "2.0"
    assert reply.keys() in ({"jsonrpc", "id", "result"}, {"jsonrpc", "id", "error"})
    if "error" in reply:
        component("RpcError").validate(reply["error"])
        assert reply["error"]["code"] in STANDARD_CODES | {each["code"] for each in described["errors"]}
    else:
        validator(described["result"]["schema"], document).validate(reply["result"])
    return reply


class Client:
    def __init__(self, *extra, **settings):
        self.server, self.notes, self._ids = Server(extra, **settings), [], count(1)
        self.document = json.loads(self.server.handle(request("rpc.discover")))["result"] if extra else DOCUMENT

    def send(self, line, method=None):
        """The reply to any line, or None."""
        text = self.server.handle(line, self._note)
        if text is None:
            return None
        assert text.isascii() and "\n" not in text
        reply = json.loads(text)
        for each in reply if isinstance(reply, list) else [reply]:
            checked(each, method, self.document)
        return reply

    def reply(self, method, /, **params):
        number = next(self._ids)
        reply = self.send(json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}), method)
        assert reply["id"] == number
        if "result" in reply and method in METHODS:
            validator(parameters_schema(METHODS[method])).validate(params)
        return reply

    def __call__(self, method, /, **params):
        reply = self.reply(method, **params)
        assert "result" in reply, reply["error"]
        return reply["result"]

    def error(self, method, /, **params):
        return self.reply(method, **params)["error"]

    def open(self, game, **params):
        return self("new_game", game=game, **params)["table"]

    def saves(self):
        return {table: self("save", table=table) for table in self("tables")}

    def _note(self, line):
        note = json.loads(line)
        assert (note.keys(), note["method"]) == ({"jsonrpc", "method", "params"}, "progress")
        component("Progress").validate(note["params"])
        self.notes.append(note["params"])
