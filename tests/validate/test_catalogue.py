"""Each faulty file in docs/diagnostics gets the code that it stands under, and every code has an entry."""

import ast
import re

import pytest

import shedding
from shedding.validate.intentions import WARNINGS
from tests.test_docs import HOOKS, ROOT, blocks, read, save_rule_files

PAGES = sorted((ROOT / "docs/diagnostics").glob("*.md"))
# Each function that makes a diagnostic, and which of its arguments is the code.
MAKERS = {"diagnose": 0, "rules_error": 0, "file_error": 1, "Diagnostic": 1}


def headings(page, before_line=None):
    return re.findall(r"(?m)^## `?([a-z-]+)`?$", "\n".join(read(page).split("\n")[:before_line]))


FAULTY = [
    pytest.param(page, headings(page, line)[-1], text, id=f"{page.stem}-{headings(page, line)[-1]}-{line}")
    for page in PAGES
    for line, _, text in blocks(page, "shed-faulty")
]


@pytest.mark.sweep
@pytest.mark.parametrize(("page", "code", "text"), FAULTY)
def test_a_faulty_file_gets_its_code(page, code, text, tmp_path):
    save_rule_files(page, tmp_path)
    path = tmp_path / "faulty.shed"
    path.write_text(text, encoding="utf-8")
    static = page.stem in ("loading", "static") and not code.startswith("example")
    found = shedding.check(path, static=static, prove=page.stem == "proof").diagnostics
    assert code in [each.code for each in found], "\n".join(map(str, found))
    assert all(each.file and each.line for each in found if each.code == code)
    if static:
        assert len(found) == 1, "\n".join(map(str, found))
    if "# only --prove finds this" in text:
        assert [str(each) for each in shedding.check(path).diagnostics if each.severity != "note"] == []


@pytest.mark.sweep
@pytest.mark.parametrize(("page", "code", "text"), [case for case in FAULTY if 'extends "' in case.values[2]])
def test_a_file_that_is_joined_to_its_base_for_the_playground_still_gets_its_code(page, code, text, tmp_path):
    bases = {path.name: read(path) for path in save_rule_files(page, tmp_path)}
    joined = HOOKS["as_one_file"](text, bases)
    if joined is None:
        assert 'use "' in text or code == "hidden-name"
        return
    path = tmp_path / "joined.shed"
    path.write_text(joined, encoding="utf-8")
    assert code in [each.code for each in shedding.check(path, static=page.stem == "static").diagnostics]


def test_the_catalogue_has_forty_different_faulty_files():
    assert len({case.values[2] for case in FAULTY}) >= 40


def codes_in_the_source():
    for path in (ROOT / "shedding").rglob("*.py"):
        for node in ast.walk(ast.parse(read(path))):
            if isinstance(node, ast.Call) and (place := MAKERS.get(getattr(node.func, "id", ""))) is not None:
                yield from (arg.value for arg in node.args[place : place + 1] if isinstance(arg, ast.Constant))


@pytest.mark.slow
def test_every_code_has_an_entry():
    codes = set(codes_in_the_source())
    assert {"syntax", "encoding", "no-ending"} <= codes
    assert codes - {code for page in PAGES for code in headings(page)} == set()


@pytest.mark.slow
def test_every_warning_can_be_marked_as_intended():
    warnings = {code for page in PAGES for code in re.findall(r"(?m)^## ([a-z-]+)\n\nWarning", read(page))}
    assert len(warnings) > 20
    assert warnings <= set(WARNINGS) <= set(codes_in_the_source())
