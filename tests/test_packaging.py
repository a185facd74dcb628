"""What the package needs in order to run. `.ci/run installs` checks real installs."""

import subprocess
import sys
from pathlib import Path

import pytest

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
    root = Path(__file__).parent.parent
    return subprocess.run([sys.executable, "-c", BARE + code], cwd=root, capture_output=True, text=True, check=False)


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
