"""A host and the command, which PyInstaller builds with no flags from an install of the wheel."""

import json
import os
import subprocess
import sys
from textwrap import indent

import pytest

import shedding
from tests.adapters.rpc_support import request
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
    output(tools / "pyinstaller", tools / "shedding", **apart)
    (tmp_path / "venv").rename(tmp_path / "gone")
    requests = f"{request('new_game', game='rummy', seed=1)}\n{request('view', table=1, seat=0)}\n"
    replies = output(tmp_path / "dist/shedding/shedding", "serve", input=requests, **apart).splitlines()
    assert json.loads(replies[1])["result"] == shedding.load("rummy").new_game(seed=1).view(0).to_dict()
    assert output(tmp_path / "dist/host/host", **apart) == expected
