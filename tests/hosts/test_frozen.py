"""A host that PyInstaller builds, with no flags, from an install of the wheel."""

import os
import subprocess
import sys
from textwrap import indent

import pytest

from tests.test_packaging import HOST, ROOT

pytestmark = pytest.mark.hosts


def output(*command, **more):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_frozen_host_does_all_that_a_plain_one_does(tmp_path):
    output(sys.executable, "-m", "venv", tmp_path / "venv")
    tools = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    apart = {"cwd": tmp_path, "env": {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}}
    output(tools / "pip", "install", f"{ROOT}[report]", "pyinstaller>=6", **apart)
    report = 'print(shedding.simulate("mau-mau", games=2, skill=0, seed=1).to_html().count("<img"))\n'
    (tmp_path / "host.py").write_text('if __name__ == "__main__":' + indent(HOST + report, "    "), encoding="utf-8")
    expected = output(tools / "python", "host.py", **apart)
    assert "ill-be-back" in expected
    output(tools / "pyinstaller", "host.py", **apart)
    (tmp_path / "venv").rename(tmp_path / "gone")
    assert output(tmp_path / "dist/host/host", **apart) == expected
