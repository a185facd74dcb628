"""What a host's type checker sees. docs/development.md describes the manual's fences."""

import doctest
import inspect
import re
import subprocess
import sys
import typing
from functools import cached_property

import pytest

import shedding
from tests.test_docs import PAGES, ROOT, blocks

PUBLIC = {name: getattr(shedding, name) for name in shedding.__all__}
MADE_BY_HOSTS = (shedding.Narrator, shedding.Table)


def annotated(thing):
    """The thing, and each of its public members that has annotations of its own."""
    yield thing
    if inspect.isclass(thing):
        for name in dir(thing):
            member = inspect.getattr_static(thing, name)
            member = member.func if isinstance(member, cached_property) else getattr(member, "fget", member)
            member = getattr(member, "__func__", member)
            is_public = not name.startswith("_") or (name == "__init__" and thing in MADE_BY_HOSTS)
            if is_public and inspect.isfunction(member) and member.__module__.startswith("shedding"):
                yield member


def classes_in(hint):
    if inspect.isclass(origin := typing.get_origin(hint) or hint):
        yield origin
    for part in hint if isinstance(hint, list) else typing.get_args(hint):
        yield from classes_in(part)


def classes_named(thing):
    for each in annotated(thing):
        hints = typing.get_type_hints(each, localns=PUBLIC)
        for hint in (hint for name, hint in hints.items() if not name.startswith("_")):
            yield from classes_in(hint)
    for base in getattr(thing, "__orig_bases__", ()):
        yield from classes_in(list(typing.get_args(base)))


def can_be_named(kind):
    return kind in PUBLIC.values() or not kind.__module__.startswith("shedding")


def test_every_type_in_a_public_signature_is_public():
    named = {(name, kind) for name, thing in PUBLIC.items() for kind in classes_named(thing)}
    assert named >= {("bot", shedding.Bot), ("View", shedding.Ask), ("Scene", shedding.SceneZone)}
    assert named >= {("Trace", shedding.TraceStep), ("Simulation", shedding.Figure), ("Rules", shedding.ZoneInfo)}
    assert [(name, kind) for name, kind in named if not can_be_named(kind)] == []


def test_names_that_are_not_yet_imported_are_listed_and_others_are_refused():
    code = "import shedding; print(*dir(shedding)); shedding.lod"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=False)
    assert set(done.stdout.split()) >= PUBLIC.keys()
    assert "AttributeError: module 'shedding' has no attribute 'lod'" in done.stderr


HOST = """import shedding
from shedding import lod  # wrong

class Mine:
    def choose(self, position: shedding.View) -> shedding.Move:
        return position.legal_moves[0]

class Mute:
    def choose(self) -> None: ...

mine: shedding.Bot = Mine()
game = shedding.load("president").new_game()
shedding.Table(game, {0: mine, 1: shedding.bot("greedy")}).scene(2)["zone"]  # wrong
shedding.simulate("president", bots=[Mine(), "greedy", shedding.bot("random")], strong=Mine()).figure  # wrong
shedding.simulate("president", bots=Mute())  # wrong
shedding.lod("president")  # wrong
shedding.Bots  # wrong
shedding.check("president").okay  # wrong
""" + "".join(f"shedding.{name}\n" for name in PUBLIC)


def python_of(page):
    """The page's code, each line at its own number."""
    lines = {}
    for start, language, text in blocks(page, "python", "pycon"):
        examples = doctest.DocTestParser().get_examples(text) if language == "pycon" else [doctest.Example(text, "")]
        for example in examples:
            lines |= dict(enumerate(example.source.splitlines(), start + example.lineno))
    return "".join(lines.get(number, "") + "\n" for number in range(max(lines, default=-1) + 1))


@pytest.mark.slow
def test_strict_mypy_passes_the_manual_and_finds_a_hosts_mistakes(tmp_path):
    pytest.importorskip("mypy")
    files = {re.sub(r"\W", "_", page.relative_to(ROOT).as_posix()): python_of(page) for page in PAGES}
    assert "shedding.load" in files["README_md"]
    for name, text in (files | {"host": HOST}).items():
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
    flags = ["--strict", "--config-file=", "--follow-imports=silent", f"--cache-dir={tmp_path / 'cache'}"]
    command = [sys.executable, "-m", "mypy", *flags, *map(str, tmp_path.glob("*.py"))]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    wrong = {f"host.py:{number}" for number, line in enumerate(HOST.splitlines(), 1) if line.endswith("# wrong")}
    assert set(re.findall(r"(\w+\.py:\d+): error", done.stdout)) == wrong, done.stdout + done.stderr
