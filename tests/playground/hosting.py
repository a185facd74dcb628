"""The page's `host.js` under Node, with no browser. Its calls to the engine are answered in this process."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from playground.python.methods import METHODS
from shedding.adapters.rpc.server import Server

SOURCES = Path(__file__).parents[2] / "playground" / "src"
SCRIPT = f"""
    import {{ createInterface }} from "node:readline";
    import {{ inOwnWords }} from {json.dumps((SOURCES / "own-words.js").as_uri())};
    import {{ createHost }} from {json.dumps((SOURCES / "table" / "host.js").as_uri())};
    const send = (message) => console.log(JSON.stringify(message));
    const waiting = [];
    const host = createHost(inOwnWords((method, params = {{}}) => new Promise((resolve, reject) => {{
      waiting.push({{ resolve, reject }});
      send({{ jsonrpc: "2.0", id: 1, method, params }});
    }})));
    createInterface(process.stdin).on("line", (line) => {{
      const {{ action, given, result, error }} = JSON.parse(line);
      if (action) host[action](...given).then((value) => send({{ value }}), ({{ message }}) => send({{ message }}));
      else if (error) waiting.shift().reject({{ ...error, diagnostics: error.data?.diagnostics ?? [] }});
      else waiting.shift().resolve(result);
    }});
"""


class Told(Exception):
    """What the page would tell the visitor."""


class PageHost:
    def __init__(self, node):
        self.node, self.server = node, Server(METHODS, files=False)

    def open_tables(self):
        return json.loads(self.server.handle('{"jsonrpc": "2.0", "id": 1, "method": "tables"}'))["result"]

    def __getattr__(self, action):
        def act(*given):
            line = json.dumps({"action": action, "given": given})
            while True:
                print(line, file=self.node.stdin, flush=True)
                answer = json.loads(request := self.node.stdout.readline())
                if "message" in answer:
                    raise Told(answer["message"])
                if "method" not in answer:
                    return answer["value"]
                line = self.server.handle(request)

        return act


@contextmanager
def page_host():
    if not shutil.which("node"):
        pytest.skip("needs Node.js")
    command = ["node", "--input-type=module", "--eval", SCRIPT]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:
        yield PageHost(node)
