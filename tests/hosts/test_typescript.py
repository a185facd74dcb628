"""The TypeScript package, packed and installed outside the checkout, runs the manual's examples by both routes."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from zipfile import ZipFile

import pytest

from playground.build import Handler
from tests.hosts.matches import rounds_of_the_match
from tests.playground.conftest import PATIENCE_MS, chromium
from tests.test_docs import blocks

pytestmark = pytest.mark.hosts

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs/typescript.md"
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
STRICT = ["--strict", "--module", "nodenext", "--target", "es2022"]
ENDLESS = 'call("simulate", { game: "crazy-eights", games: 1000000 }, { onProgress })'


def run(folder, *command, check=True):
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, encoding="utf-8", timeout=300)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done.stdout


def locked(folder, package):
    lock = json.loads((ROOT / folder / "package-lock.json").read_text())
    return f"{package}@{lock['packages'][f'node_modules/{package}']['version']}"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """It has no types for Node, so the package's own must need none."""
    folder = tmp_path_factory.mktemp("project")
    run(ROOT, sys.executable, "typescript/build.py")
    tarball = run(folder, "npm", "pack", "--silent", ROOT / "typescript").strip()
    (folder / "package.json").write_text('{"type": "module", "private": true}')
    tools = locked("typescript", "typescript"), locked("playground", "esbuild")
    run(folder, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", f"./{tarball}", *tools)
    for _, _, text in blocks(MANUAL, "ts", "python"):
        (folder / text.split()[1]).write_text(text, encoding="utf-8")
    run(folder, "node_modules/.bin/tsc", *STRICT, "--outDir", "public", *folder.glob("*.ts"))
    return folder


@pytest.fixture(scope="module")
def outcome():
    """Of the manual's match, played in Python."""
    game = rounds_of_the_match()[-1]
    return f"After {game.round} rounds the totals are {', '.join(map(str, game.totals))}."


def test_wrong_calls_do_not_compile(project):
    wrong = [
        'call("new_gaem", { game: "rummy" })',
        'call("new_game", { game: "rummy", players: "three" })',
        'call("new_game", { game: "rummy", seats: 3 })',
        'call("new_game", { game: "rummy", bots: ["clever"] })',
        'call("view", { table: 1 })',
        'call("view")',
        'call("tables", { table: 1 })',
        'call("view", { table: 1, seat: 0 }, { onProgress() {} })',
        '(await call("view", { table: 1, seat: 0 })).hands',
        '(await call("view", { table: 1, seat: 0 })).to_move.toFixed()',
    ]
    lines = ['import { start } from "shedding-rules/node"; const { call } = start(); call("tables")', *wrong]
    (project / "wrong.mts").write_text(";\n".join(lines))
    output = run(project, "node_modules/.bin/tsc", *STRICT, "--noEmit", "wrong.mts", check=False)
    assert [int(line) for line in re.findall(r"(?m)^wrong\.mts\((\d+),", output)] == list(range(2, len(lines) + 1))


def test_a_match_under_node_ends_as_in_python(project, outcome):
    assert run(project, "node", "public/main.js") == outcome + "\n"


def test_the_example_of_errors_prints_what_it_says(project):
    said = re.findall(r"console\.log.* // (.*)", (project / "errors.ts").read_text())
    assert said and run(project, "node", "public/errors.js").splitlines() == said


def script(body):
    opening = """import { start } from "shedding-rules/node";
        const show = (value) => console.log(JSON.stringify(value));
        const told = (promise) => promise.then(() => "answered", ({ name, message }) => `${name}: ${message}`);"""
    return "node", "--input-type=module", "--eval", opening + body


def shown(project, body):
    return json.loads(run(project, *script(body)))


def python(code):
    return json.dumps([sys.executable, "-c", code])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ('["no-such-shedding", "serve"]', "`no-such-shedding` was not found"),
        (json.dumps([str(MANUAL)]), "EACCES"),
        (python("input(); raise SystemExit('out of ' + 'cards')"), "exited with status 1.\nout of cards"),
        (python("pass"), "exited with status 0"),
        (python("import os; input(); print('{', end='', flush=True); os.kill(os.getpid(), 9)"), "ended by SIGKILL"),
        (python("print('Hello', flush=True); import time; time.sleep(900)"), "not JSON-RPC.\nHello"),
    ],
    ids=["missing", "not a program", "crash", "exit", "killed", "another program"],
)
def test_a_child_that_fails_rejects_every_call_with_the_cause(project, command, cause):
    failures, *messages = shown(
        project,
        f"""let failures = 0;
        const {{ call, close }} = start({{ command: {command}, onFailure: () => failures++ }});
        const waiting = await Promise.all([call("tables"), call("restore", {{ save: "x".repeat(1e6) }})].map(told));
        const later = await told(call("tables"));
        await close();
        show([failures, ...waiting, later]);""",
    )
    assert failures == 1
    assert [each.startswith("EngineEnded: ") and cause in each for each in messages] == [True] * 3, messages


def test_a_large_reply_that_is_split_inside_its_characters_arrives_whole(project):
    dribble = r"""if True:
        import json, sys, time
        reply = {"jsonrpc": "2.0", "id": json.loads(input())["id"], "result": "🂡\u2028é" * 1_000_000}
        data = json.dumps(reply, ensure_ascii=False).encode() + b"\n"
        for piece in [*(data[at : at + 1] for at in range(60)), data[60:]]:
            sys.stdout.buffer.write(piece), sys.stdout.flush(), time.sleep(0.005)"""
    body = f'show(await start({{ command: {python(dribble)} }}).call("tables") === "🂡\\u2028é".repeat(1e6));'
    assert shown(project, body) is True


def test_an_error_costs_only_its_own_call(project):
    huge, broken, thrown, title = shown(
        project,
        """const { call } = start();
        const { table } = await call("new_game", { game: { text: 'game "Zoë 🂡" extends crazy-eights' } });
        show(await Promise.all([
          told(call("restore", { save: "x".repeat(41 * 2 ** 20) })),
          call("schema", { game: { text: 'game "A" extends crazy-eights\\nuse nothing' } }).catch((error) => error),
          told(call("simulate", { game: "sevens", games: 2, skill: 0 }, { onProgress() { throw new Error("Mine"); } })),
          call("scene", { table, seat: 0 }).then(({ title }) => title),
        ]));""",
    )
    assert huge.startswith("CallError: This line is longer than")
    assert (broken["code"], broken["refusal"], broken["diagnostics"][0]["line"]) == (2, None, 2)
    assert (thrown, title) == ("Error: Mine", "Zoë 🂡")


def is_running(pid):
    """A child whose parent has gone may be left unreaped in a container."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("ending", "output"),
    [
        ("await close()", ""),
        ("", ""),
        ('process.kill(process.pid, "SIGKILL")', ""),
        (f"const onProgress = () => process.exit(); {ENDLESS}", ""),
        (f"const onProgress = close; show(await told({ENDLESS}))", '"EngineEnded: The rules engine was closed."\n'),
    ],
    ids=["closed", "forgotten", "parent killed", "exit while busy", "closed while busy"],
)
def test_no_child_is_left_behind(project, tmp_path, ending, output):
    record = f"import os, pathlib, shedding.cli; pathlib.Path({str(tmp_path / 'pid')!r}).write_text(str(os.getpid()))"
    command = python(record + "; shedding.cli.main(['serve'])")
    body = f'const {{ call, close }} = start({{ command: {command} }}); show(await call("tables")); {ending}'
    assert run(project, *script(body), check="SIGKILL" not in ending) == "[]\n" + output
    pid, deadline = int((tmp_path / "pid").read_text()), time.monotonic() + 30
    while is_running(pid) and time.monotonic() < deadline:
        time.sleep(0.05)
    if is_running(pid):
        os.kill(pid, signal.SIGKILL)
        pytest.fail("The child was still running.")


@pytest.fixture(scope="module")
def site(project):
    public = project / "public"
    (command,) = (text.split() for _, _, text in blocks(MANUAL, "sh") if "shedding-assets" in text)
    run(project, *command)
    ((_, _, html),) = blocks(MANUAL, "html")
    # Bundling for a browser fails on an import of one of Node's modules.
    bundling = ["--bundle", "--format=esm", "--platform=browser", "--outfile=public/bundled.js"]
    run(project, "node_modules/.bin/esbuild", "page.ts", *bundling)
    for name in "page", "extended":
        (public / f"{name}.html").write_text(html.replace("page.js", f"{name}.js"))
    (public / "bundled.html").write_text('<!DOCTYPE html><script type="module" src="bundled.js"></script>')
    (public / "blank.html").write_text("<!DOCTYPE html>")
    with ZipFile(public / "extras.zip", "w") as archive:
        archive.write(project / "extras.py", "extras.py")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=public)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def page(site):
    faults = []
    with chromium() as browser, browser.new_context() as context:
        context.set_default_timeout(3 * PATIENCE_MS)
        context.on("weberror", lambda event: faults.append(event.error))
        context.on("request", lambda sent: sent.url.startswith(site) or faults.append(sent.url))
        yield context.new_page()
    assert not faults


def text_at(page, address):
    page.goto(address)
    return page.wait_for_function("document.body.textContent.trim()").json_value()


@pytest.mark.parametrize("name", ["page", "bundled"])
def test_a_match_in_a_browsers_worker_ends_as_in_python(page, site, outcome, name):
    assert text_at(page, f"{site}{name}.html") == outcome


def test_a_worker_serves_methods_of_ones_own(page, site):
    assert text_at(page, site + "extended.html") == "Moves: 1"


def test_a_worker_gives_refusals_and_progress_and_names_what_did_not_load(page, site):
    page.goto(site + "blank.html")
    found = page.evaluate(
        f"""async () => {{
          const {{ start, CallError }} = await import("/shedding/browser.js");
          const told = (promise) => promise.catch(({{ name, message }}) => `${{name}}: ${{message}}`);
          const first = (options) => told(start({{ assets: "shedding", ...options }}).call("tables"));
          const {{ call, close }} = start({{ assets: "shedding" }});
          const {{ table }} = await call("new_game", {{ game: "sevens" }});
          const refused = await call("play", {{ table, move: "pass", ply: 9 }}).catch((error) => error);
          const onProgress = close;
          return [
            refused instanceof CallError && refused.refusal.code,
            await told({ENDLESS}),
            await first({{ assets: "elsewhere" }}),
            await first({{ extension: {{ archive: "none.zip", module: "extras" }} }}),
            await first({{ extension: {{ archive: "extras.zip", module: "absent" }} }}),
          ];
        }}"""
    )
    assert found == [
        "stale-ply",
        "EngineEnded: The rules engine was closed.",
        f"EngineEnded: The rules engine cannot run: {site}elsewhere/worker.js did not load.",
        f"EngineEnded: The rules engine cannot run: {site}none.zip gave status 404.",
        "EngineEnded: The rules engine cannot run: ModuleNotFoundError: No module named 'absent'.",
    ]


def test_the_archive_has_the_licences_and_nothing_of_the_playgrounds(project):
    names = ZipFile(project / "node_modules/shedding-rules/dist/python.zip").namelist()
    owners = {re.split("[-/]", name)[0] for name in names}
    assert owners == {"shedding", "shedding_worker", "lark", "attr", "attrs"}
    assert {re.split("[-/]", name)[0] for name in names if name.endswith("/LICENSE")} == {"shedding", "lark", "attrs"}


@pytest.mark.parametrize("folder", ["typescript", "playground"])
def test_a_lock_file_names_no_registry(folder):
    packages = json.loads((ROOT / folder / "package-lock.json").read_text())["packages"].values()
    assert [each for each in packages if "://" in each.get("resolved", "")] == []
