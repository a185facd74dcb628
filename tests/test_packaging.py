"""What the package needs in order to run. `.ci/run installs` checks real installs."""

import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parent.parent

# A process in which nothing but the standard library, lark and attrs can be imported.
BARE = """
import sys

class Bare:
    def find_spec(self, name, path=None, target=None):
        top = name.partition(".")[0]
        if top not in {*sys.stdlib_module_names, "shedding", "lark", "attr", "attrs"} and not top.startswith("_"):
            raise ModuleNotFoundError(f"{name} is kept out")

sys.meta_path.insert(0, Bare())
"""


def run_bare(code):
    return subprocess.run([sys.executable, "-c", BARE + code], cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_the_library_needs_only_lark_and_attrs():
    done = run_bare("""
import shedding

for name in shedding.__all__:
    getattr(shedding, name)
game = shedding.load("ill-be-back").new_game(seed=1)
game.play(shedding.bot("greedy", seed=1).choose(game.view(game.to_move)))
print(game.ply, shedding.check("ill-be-back").ok)
""")
    assert done.stdout == "1 True\n", done.stderr


@pytest.mark.parametrize("module", ["click", "rich", "hypothesis"])
def test_the_bare_process_keeps_other_packages_out(module):
    assert f"{module} is kept out" in run_bare(f"import {module}").stderr


def test_bots_and_the_validator_load_only_when_asked_for():
    loaded = run_bare("import shedding; print(*sys.modules)").stdout.split()
    assert "shedding.engine" in loaded
    assert not {"shedding.bots", "shedding.validate", "shedding.cli"} & set(loaded)
    assert not {"shedding.lab", "shedding.present", "shedding.words.schema"} & set(loaded)


# It reads each kind of file that lies beside the code, and uses each module that is imported by name.
HOST = """
import shedding
from shedding.cli import main
from shedding.language.linking.released import released_rules

print([getattr(shedding, name).__name__ for name in shedding.__all__])
print(shedding.variants(), shedding.house_rules(), len(released_rules()))
rules = shedding.load("ill-be-back", use=["revolution"])
game = rules.new_game(seed=1)
game.play(shedding.bot("search", 1, iterations=2).choose(game.view(game.to_move)))
print(rules.rulebook(), shedding.restore(game.save()).history, shedding.Table(game).log(0))
mine = shedding.loads('game "Mine" extends crazy-eights\\nvar count = 0')
print(*shedding.check(mine, static=True).diagnostics)
print(shedding.simulate(rules, games=20, skill=0, seed=1, jobs=2).to_dict())
main(["show", "president"], standalone_mode=False)
print([main.get_command(None, name).name for name in main.list_commands(None)])
"""


@pytest.mark.slow
def test_a_host_in_a_zip_file_does_all_that_a_plain_one_does(tmp_path):
    with ZipFile(tmp_path / "host.pyz", "w") as archive:
        archive.writestr("__main__.py", HOST + "assert 'host.pyz' in shedding.__file__")
        for folder, place in (("shedding", "shedding"), ("variants", "shedding/variants")):
            for file in (ROOT / folder).rglob("*.*"):
                if file.suffix != ".pyc":
                    archive.write(file, place / file.relative_to(ROOT / folder))
    plain, zipped = (
        subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, check=False)
        for arguments, folder in ((["-c", HOST], ROOT), (["host.pyz"], tmp_path))
    )
    assert b"'ill-be-back'" in plain.stdout, plain.stderr
    assert (zipped.stdout, zipped.stderr) == (plain.stdout, b"")


def test_no_test_module_needs_posix_in_order_to_be_collected():
    absent = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"}
    scripts = {path for path in (ROOT / "tests/benchmarks").glob("*.py") if not path.name.startswith("test_")}
    importers = {
        path.name
        for path in {*(ROOT / "tests").rglob("*.py"), *(ROOT / "shedding").rglob("*.py")} - scripts
        if absent & set(re.findall(r"(?m)^(?:import|from) (\w+)", path.read_text(encoding="utf-8")))
    }
    assert importers == set()
