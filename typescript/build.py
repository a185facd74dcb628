"""Build the TypeScript package into `dist`, with the protocol's types and the engine of this checkout."""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = HERE / "dist"
LIBRARIES = ("lark", "attrs")  # They are pure Python, so the installed ones serve.


def run(program: str, *arguments: str, folder: Path, given: str = "") -> str:
    """If it is `given` input, its output is returned and not shown."""
    found = shutil.which(program)
    if found is None:
        sys.exit(f"Cannot find {program}. The build needs Node 20 or later, and npm.")
    output = subprocess.PIPE if given else None
    done = subprocess.run([found, *arguments], cwd=folder, input=given, stdout=output, encoding="utf-8")
    if done.returncode:
        sys.exit(f"The build stopped, because `{' '.join([program, *arguments])[:80]}` failed.")
    return done.stdout or ""


def install(folder: Path) -> None:
    installed = folder / "node_modules/.package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (folder / "package-lock.json").stat().st_mtime:
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)


def pack(archive: Path, folders: Mapping[str, Path]) -> None:
    """Each folder goes into the archive under its key."""
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
        for prefix, folder in folders.items():
            for file in sorted(folder.rglob("*")):
                if file.is_file() and "__pycache__" not in file.parts:
                    packed.write(file, Path(prefix, file.relative_to(folder)))


def generate_types() -> None:
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "rpc.discover"})
    reply = run(sys.executable, "-m", "shedding", "serve", folder=ROOT, given=request + "\n")
    types = run("node", "generate.mjs", folder=HERE, given=json.dumps(json.loads(reply)["result"]))
    (HERE / "src/protocol.ts").write_text(types, encoding="utf-8")


def pack_engine() -> None:
    archive = DIST / "python.zip"
    pack(
        archive,
        {"shedding": ROOT / "shedding", "shedding/variants": ROOT / "variants", "shedding_worker": HERE / "python"},
    )
    with ZipFile(archive, "a", ZIP_DEFLATED, strict_timestamps=False) as packed:
        packed.write(ROOT / "LICENSE", "shedding/LICENSE")
        for library in LIBRARIES:
            for entry in distribution(library).files or ():
                # Its licence is among its files. Lark's tools are not needed, and one has another licence.
                if not {"__pycache__", "tools"} & set(entry.parts):
                    packed.write(entry.locate(), entry)


def build() -> None:
    if not all(map(find_spec, (*LIBRARIES, "click", "rich"))):
        sys.exit("The build needs the Python package's libraries: pip install -e .")
    install(HERE)
    shutil.rmtree(DIST, ignore_errors=True)
    generate_types()
    run("node", "node_modules/typescript/bin/tsc", folder=HERE)
    shutil.copyfile(ROOT / "LICENSE", DIST / "LICENSE")
    shutil.copyfile(HERE / "NOTICE.txt", DIST / "NOTICE.txt")
    pack_engine()


if __name__ == "__main__":
    build()
