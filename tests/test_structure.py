"""The package has no import circle and no two classes with one name, and its tables use the public API alone."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import shedding

ROOT = Path(__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in (ROOT / "shedding").rglob("*.py")
}


def imported(name, text):
    """Every dotted name that a module imports: at the top, in a function, or only for its types."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = name.split(".")[: -node.level] if node.level else []
            yield from (".".join(filter(None, [*package, node.module, alias.name])) for alias in node.names)


def circle(sources):
    modules = {name.removesuffix(".__init__"): list(imported(name, text)) for name, text in sources.items()}
    graph = {
        module: {each if each in modules else each.rpartition(".")[0] for each in names}
        for module, names in modules.items()
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def namesakes(sources):
    homes = defaultdict(list)
    for module, text in sources.items():
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(module)
    return {name: modules for name, modules in homes.items() if len(modules) > 1}


@pytest.mark.slow
def test_there_is_no_import_circle():
    assert "shedding.engine.internals" in SOURCES
    assert circle(SOURCES) == set()


@pytest.mark.slow
def test_no_two_classes_share_a_name():
    assert namesakes(SOURCES) == {}


@pytest.mark.parametrize(
    "back",
    ["import p.a", "from p import a", "from .a import A", "if TYPE_CHECKING: from p.a import A", "def f(): import p.a"],
)
def test_a_circle_is_found_however_it_is_written(back):
    assert circle({"p.__init__": "", "p.a": "from p.b import B", "p.b": back}) == {"p.a", "p.b"}


def test_a_private_namesake_is_found():
    assert namesakes({"a": "class Row: ...", "b": "class _Row: ..."}) == {"Row": ["a", "b"]}


TABLES = [ROOT / f"shedding/cli/{name}.py" for name in ("cards", "guide", "match", "menu", "replay", "table")]
TABLES += [*(ROOT / "playground/python/table").glob("*.py"), *(ROOT / "examples").glob("*.py")]
# Their own modules, helpers for plain text, the types of a table's data, and the names of the bots' levels.
NEUTRAL = ("shedding.cli.", "shedding.model.text.", "shedding.present.data.", "shedding.bots.search.LEVELS")


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_our_own_tables_and_examples_import_only_public_names(path):
    public = {"shedding", *(f"shedding.{name}" for name in shedding.__all__)}
    names = {name for name in imported("front.end", path.read_text(encoding="utf-8")) if name.startswith("shedding")}
    assert {name for name in names - public if not name.startswith(NEUTRAL)} == set()
