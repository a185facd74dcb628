"""docs/api.md has every public name, member, parameter, event kind and refusal code."""

import inspect
import re
from pathlib import Path
from typing import is_typeddict

import pytest

import shedding
from shedding.bots import BOTS
from shedding.present import data
from shedding.runtime.records import NOT_EVENTS

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^#+ ([^\n]+)\n(.*?)(?=^#|\Z)", PAGE))
PUBLIC = {name: getattr(shedding, name) for name in shedding.__all__}
ERRORS = {name for name, each in PUBLIC.items() if inspect.isclass(each) and issubclass(each, Exception)}
FUNCTIONS = {name for name, each in PUBLIC.items() if not inspect.isclass(each)}
PARTS = set(re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\| `[^|]+", SECTIONS["Types of parts"]))))
CLASSES = {name: PUBLIC[name] for name in sorted(PUBLIC.keys() - ERRORS - FUNCTIONS - PARTS)}
CLASSES["Trace"] = shedding.TraceStep


def entries(heading):
    """Each name in the first column of the section's table, with its parameters."""
    cells = " ".join(re.findall(r"(?m)^\| (`[^|]+)\|", SECTIONS[heading]))
    return dict(re.findall(r"`([\w-]+)(\([^`]*\))?`", cells))


def assert_same_parameters(documented, function):
    written = inspect.signature(eval(f"lambda {documented[1:-1]}: None")).parameters.values()
    real = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    assert [(p.name, p.kind, p.default) for p in written] == [(p.name, p.kind, p.default) for p in real]


def in_source(pattern):
    paths = [path for part in ("engine", "runtime", "compiler") for path in (ROOT / "shedding" / part).rglob("*.py")]
    return {found for path in paths for found in re.findall(pattern, path.read_text(encoding="utf-8"))}


def test_every_function_is_there_with_its_parameters():
    assert entries("Functions").keys() == FUNCTIONS
    for name, parameters in entries("Functions").items():
        assert_same_parameters(parameters, PUBLIC[name])


@pytest.mark.parametrize("name", CLASSES)
def test_every_member_is_there_with_its_parameters(name):
    members = {*dir(CLASSES[name]), *getattr(CLASSES[name], "__annotations__", ())} - set(
        dir(str) * (name == "Sentence")
    )
    listed = entries(name).keys() | (entries("Simulation").keys() - {"game"} if name == "Comparison" else set())
    assert listed == {member for member in members if not member.startswith("_")}
    for member, parameters in entries(name).items():
        if callable(value := getattr(CLASSES[name], member, None)) or parameters:
            assert_same_parameters(parameters, value)


@pytest.mark.parametrize("name", sorted(PARTS))
def test_the_members_of_each_part_are_described(name):
    pages = PAGE + (ROOT / "docs/presenting.md").read_text(encoding="utf-8")
    members = {*getattr(PUBLIC[name], "__annotations__", ()), *vars(PUBLIC[name])}
    described = {each for each in members if re.search(rf"`{each}[`(]", pages)}
    assert described == {each for each in members if not each.startswith("_")} != set()


@pytest.mark.parametrize("name", ["Narrator", "Table"])
def test_a_constructor_is_there_with_its_parameters(name):
    assert_same_parameters(re.search(rf"`{name}(\(.*?\))`", SECTIONS[name])[1], PUBLIC[name])


def test_every_key_of_a_tables_data_is_there():
    page = (ROOT / "docs/presenting.md").read_text(encoding="utf-8")
    keys = {key for each in vars(data).values() if is_typeddict(each) for key in each.__annotations__}
    assert "can_undo" in keys
    assert [key for key in sorted(keys) if f"`{key}`" not in page] == []


def test_every_error_is_there():
    assert entries("Errors").keys() == ERRORS


def test_every_bot_is_there():
    assert [name for name in BOTS if f'`"{name}"`' not in SECTIONS["Functions"]] == []


def test_every_refusal_code_is_there():
    assert entries("Refusal codes").keys() == in_source(r'(?:Refusal|_Refused)\(\s*"([\w-]+)"')


def test_every_event_kind_is_there():
    # Hosts see a rotation as `cards` events.
    kinds = in_source(r'\b(?:Event\(|Record\(|note\(\w+,)\s*"?(\w+)(?:"|, me\b)') - {"rotate", *NOT_EVENTS}
    assert entries("Event kinds").keys() == kinds


def test_every_key_of_a_views_data_is_there():
    assert entries("View data").keys() == shedding.load("ill-be-back").new_game().view(0).to_dict().keys()
