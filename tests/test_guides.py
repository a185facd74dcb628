"""The guides show real output. docs/development.md describes the fences."""

import re
import shlex
from pathlib import Path

import pytest

from tests.test_docs import GUIDES, blocks


def as_shown(output, shown):
    """A line of three dots stands for any lines that the page leaves out."""
    pattern = "".join(r"(?:.*\n)+" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
    return shown if re.fullmatch(pattern, output) else output


@pytest.mark.slow
@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_a_guide_goes_as_it_says(page, run, tmp_path, monkeypatch):
    assert blocks(page, "console")
    monkeypatch.chdir(tmp_path)
    unchecked = {}  # for each file that has changed since its last check, whether it is shown as faulty
    for _, language, text in blocks(page, "shed", "shed-faulty", "shed-fragment", "console"):
        first, _, rest = text.partition("\n")
        if language == "console":
            command, *arguments = shlex.split(first.removeprefix("$ shedding "))
            done = run(command, *arguments, *(["--jobs", 1] if command in ("simulate", "compare") else []))
            assert as_shown(done.output, rest) == rest
            faulty = [unchecked.pop(name, False) for name in arguments] if command == "check" else []
            assert done.exit_code == any(faulty)
        elif language == "shed-fragment":
            path = Path(first.removeprefix("# Add to "))
            path.write_text(f"{path.read_text(encoding='utf-8')}\n{text}", encoding="utf-8")
            unchecked.setdefault(path.name, False)
        else:
            name = first.removeprefix("# ")
            assert name not in unchecked
            unchecked[name] = language == "shed-faulty"
            Path(name).write_text(text, encoding="utf-8")
    assert not unchecked
