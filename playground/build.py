"""Build the manual with its playground, and serve it on loopback."""

import argparse
import json
import re
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
MODULES = HERE / "node_modules"


def keywords() -> list[str]:
    """The words and phrases that the grammar quotes."""
    grammar = (ROOT / "shedding/language/syntax/grammar.lark").read_text(encoding="utf-8")
    return sorted(set(re.findall(r'"([a-z][a-z ]*)"', re.sub(r"(?m)^//.*", "", grammar))))


def bundle(assets: Path) -> None:
    from shedding.model.limits import FILE_BYTES
    from typescript.build import pack, run

    options = ["--bundle", "--minify", "--format=esm", "--log-level=warning", "--loader:.shed=text"]
    options += [f"--define:GRAMMAR_KEYWORDS={json.dumps(keywords())}", f"--define:FILE_BYTES={FILE_BYTES}"]
    options += [f"--outdir={assets}"]
    run(str(MODULES / ".bin/esbuild"), "src/main.js", *options, folder=HERE)
    run("node", str(MODULES / "shedding-rules/dist/assets.js"), str(assets / "engine"), folder=HERE)
    pack(assets / "playground.zip", {"playground/python": HERE / "python"})


def build_manual(site: Path) -> None:
    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    config = load_config(str(ROOT / "mkdocs.yml"), site_dir=str(site))
    config.extra["playground_is_built"] = True
    config.plugins.on_startup(command="build", dirty=False)
    build(config)


class Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: object) -> str:
        # Browsers insist on these types, and the system's own table may lack them.
        types = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
        return types.get(Path(str(path)).suffix) or super().guess_type(str(path))

    def log_message(self, format: str, *args: object) -> None:
        """A line for each file would bury the address."""


def serve(site: Path, port: int) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(site)))
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port}: {error}. Choose another with --port.")
    with server, suppress(KeyboardInterrupt):
        print(f"The playground is at http://127.0.0.1:{server.server_port}/playground/ (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-only", action="store_true", help="do not serve the site")
    parser.add_argument("--out", type=Path, default=ROOT / "site", help="the site's folder (default: site)")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port (default: 8000)")
    arguments = parser.parse_args()
    site = arguments.out.resolve()
    if not all(map(find_spec, ("mkdocs", "shedding", "lark", "attrs"))):
        parser.error('the build needs the package and its tools: pip install -e ".[dev]"')
    # MkDocs empties the folder.
    if site.exists() and not (site.is_dir() and ((site / "sitemap.xml.gz").exists() or not any(site.iterdir()))):
        parser.error(f"{site} holds something other than a built site. Remove it, or choose another with --out.")
    sys.path.insert(0, str(ROOT))
    from typescript.build import build, install

    build()
    install(HERE)
    build_manual(site)
    bundle(site / "playground/assets")
    if not arguments.build_only:
        serve(site, arguments.port)


if __name__ == "__main__":
    main()
