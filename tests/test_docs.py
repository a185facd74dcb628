"""The manual's code works, and its reference is complete. docs/development.md describes the fences."""

import base64
import doctest
import re
import runpy
import shlex
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from click.testing import CliRunner

import shedding
from shedding.cli import main
from shedding.ir import operations
from shedding.language.syntax import special_words
from shedding.language.syntax.builder import parse
from shedding.language.syntax.source import source
from shedding.runtime.chance import Chance
from tests.validate.support import errors_before_play

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TUTORIAL, COOKBOOK = ROOT / "docs/tutorial.md", ROOT / "docs/cookbook.md"
HOOKS = runpy.run_path(str(ROOT / "docs/assets/hooks.py"))
GUIDES = [ROOT / "docs" / name for name in ("index.md", "validating.md", "explaining.md", "measuring.md")]
FENCE = re.compile(r"^( *)```(\S*)[^\n]*\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def read(path):
    return path.read_text(encoding="utf-8")


def blocks(page, *languages):
    """Each block's line, language and text."""
    text = read(page)
    return [
        (text.count("\n", 0, found.start(3)), found[2], re.sub(f"(?m)^{found[1]}", "", found[3]))
        for found in FENCE.finditer(text)
        if found[2] in languages
    ]


def pages_with(*languages):
    """The tutorial's files change as it goes on, so it has a test of its own for them."""
    pages = [page for page in PAGES if blocks(page, *languages) and not (page == TUTORIAL and "shed" in languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


def save_rule_files(page, folder):
    paths = []
    for line, _, text in blocks(page, "shed"):
        named = re.match(r"# ([\w-]+\.shed)\n", text)
        paths.append(folder / (named[1] if named else f"line_{line}.shed"))
        paths[-1].write_text(text, encoding="utf-8")
    return paths


def reference_code():
    """Everything that the reference sets as inline code."""
    prose = "\n".join(FENCE.sub("", read(page)) for page in (ROOT / "docs/language").glob("*.md"))
    return "\n".join(re.findall(r"`([^`]+)`", prose))


@pytest.mark.sweep
@pages_with("shed")
def test_every_rule_file_loads_and_passes_its_examples(page, tmp_path):
    for path in save_rule_files(page, tmp_path):
        text = read(path)
        # The catalogue test loads such a house rule, through the faulty file that uses it.
        is_helper = page.parent.name == "diagnostics" and "house rule" in text and "example " not in text
        assert is_helper or errors_before_play(path) == []


@pages_with("shed-faulty")
def test_faulty_files_stand_only_where_a_test_checks_them(page):
    assert page in (TUTORIAL, *GUIDES) or page.parent == ROOT / "docs/diagnostics"


@pytest.mark.slow
def test_the_tutorial_goes_as_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unchecked = {}
    for _, language, text in blocks(TUTORIAL, "shed", "shed-faulty", "console", "sh"):
        first, _, rest = text.partition("\n")
        if language == "console":
            arguments = shlex.split(first.removeprefix("$ shedding "))
            done = CliRunner().invoke(main, arguments)
            assert done.output == rest
            assert done.exit_code == (unchecked.pop(arguments[1]) == "shed-faulty")
        elif language == "sh":
            for command in text.splitlines():
                arguments = shlex.split(command.removeprefix("shedding "))
                briefly = ["--games", "4", "--skill", "0", "--jobs", "1"] if arguments[0] == "simulate" else []
                done = CliRunner().invoke(main, arguments + briefly, input="1\nquit\n")
                assert done.exit_code == 0, done.output
        else:
            name = first.removeprefix("# ")
            assert name not in unchecked
            unchecked[name] = language
            Path(name).write_text(text, encoding="utf-8")
    assert not unchecked


@pytest.mark.slow
@pytest.mark.parametrize("text", [pytest.param(text, id=str(line)) for line, _, text in blocks(COOKBOOK, "shed")])
def test_a_recipe_passes_the_full_check_and_its_example_needs_it(text, tmp_path):
    path = tmp_path / "mine.shed"
    path.write_text(text, encoding="utf-8")
    assert [str(each) for each in shedding.check(path).diagnostics if each.severity != "note"] == []
    path.write_text(text[: text.index("\n")] + text[text.index("\nexample ") :], encoding="utf-8")
    assert "[example-failed]" in "".join(errors_before_play(path))


@pytest.mark.slow
@pytest.mark.parametrize("page", [TUTORIAL, COOKBOOK], ids=lambda page: page.name)
def test_a_house_rule_also_works_under_a_game_line(page, tmp_path):
    house_rules = [text for _, _, text in blocks(page, "shed") if 'house rule "' in text]
    assert house_rules
    for text in house_rules:
        game = re.search(r'" for ([\w-]+)', text)[1]
        path = tmp_path / "ours.shed"
        path.write_text(re.sub(r"(?m)^house rule .*", f'game "Ours" extends {game}', text), encoding="utf-8")
        assert errors_before_play(path) == []


def test_links_lead_from_the_start_to_every_page():
    reached, waiting = set(), [ROOT / "docs/index.md"]
    while waiting:
        if (page := waiting.pop().resolve()) not in reached and page.exists():
            reached.add(page)
            waiting += [page.parent / link for link in re.findall(r"\]\(([\w./-]+\.md)", read(page))]
    assert {page.resolve() for page in (ROOT / "docs").rglob("*.md")} - reached == set()


def built(page):
    return HOOKS["expanded"](read(ROOT / page), "")


def test_the_built_reference_includes_the_grammar():
    assert read(ROOT / "shedding/language/syntax/grammar.lark") in built("docs/language/grammar.md")


def test_the_files_that_the_architecture_names_exist():
    paths = re.findall(r"`(\w+/[\w./-]*)`", read(ROOT / "docs/architecture.md"))
    assert paths
    assert [path for path in paths if not (ROOT / path).exists() and not (ROOT / "shedding" / path).exists()] == []


@pages_with("shed-fragment")
def test_every_fragment_parses(page):
    for line, _, text in blocks(page, "shed-fragment"):
        assert parse(source("fragment.shed", page.name, "\n" * line + text)).declarations


@pytest.mark.sweep
@pages_with("python", "pycon", "python-fragment")
def test_every_python_block_runs(page, tmp_path, monkeypatch):
    save_rule_files(page, tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for line, language, text in blocks(page, "python", "pycon", "python-fragment"):
        if language == "pycon":
            session = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session, clear_globs=False).failed
            names = session.globs
            continue
        code = compile("\n" * line + text, str(page), "exec")
        if language == "python":
            exec(code, names)


def test_the_reference_has_every_keyword():
    grammar = re.sub(r"(?m)^//.*", "", read(ROOT / "shedding/language/syntax/grammar.lark"))
    keywords, code = set(re.findall(r'"([a-z][a-z ]*)"', grammar)), reference_code()
    assert "sit out when" in keywords
    assert [word for word in sorted(keywords) if not re.search(rf"\b{word}\b", code)] == []


def test_the_reference_has_every_built_in():
    patterns = [rf"\b{name}\(" for name in (*operations.FUNCTIONS, *special_words.SPECIAL_FUNCTIONS)]
    patterns += [rf"^{re.escape(name)}$" for name in (*operations.NAMES, *special_words.SPECIAL_NAMES)]
    patterns += [rf"^\.{name}$" for name in operations.ATTRIBUTES]
    patterns += [rf"\bis {name}\b" for name in operations.STATES]
    code = reference_code()
    assert [pattern for pattern in patterns if not re.search(pattern, code, re.MULTILINE)] == []


def test_the_shuffle_gives_the_published_vectors():
    page = read(ROOT / "docs/language/chance-and-limits.md")
    vectors = re.findall(r"(?m)^\| (\w+) \| (\d+) \| (\d+) \| `\w{16}` \| ([\d ]+) \|$", page)
    assert vectors
    for seed, round_number, counter, order in vectors:
        assert Chance(seed, int(round_number)).shuffle(range(8), int(counter)) == tuple(map(int, order.split()))


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_a_games_page_names_its_options_zones_variables_and_moves(name):
    rules, page = shedding.load(name), built(f"docs/games/{name}.md")
    assert rules.rulebook().partition("\n## ")[2].strip() in page
    game = rules._program.game
    names = [*rules.options, *(part.name for part in (*game.zones, *game.variables, *game.moves))]
    assert [each for each in names if not re.search(rf"`{re.escape(each)}[` \[]", page)] == []


@pytest.mark.slow
def test_the_game_loop_example_plays_a_round_to_its_end():
    done = subprocess.run([sys.executable, "-m", "examples.game_loop"], cwd=ROOT, capture_output=True, check=True)
    places = re.findall(rb"Seat \d takes place (\d)", done.stdout)
    assert sorted(places) == [b"1", b"2", b"3"]


def linked_texts(page):
    codes = re.findall(r'href="playground/#rules=([\w-]+)"', built(page))
    return [zlib.decompress(base64.urlsafe_b64decode(code + "==")).decode() for code in codes]


@pytest.mark.parametrize("page", [page for page in PAGES[1:] if "```shed" in read(page)], ids=lambda page: page.stem)
def test_every_rule_file_that_can_stand_alone_links_to_the_playground(page):
    texts = linked_texts(page)
    alone = [text for _, _, text in blocks(page, "shed", "shed-faulty") if not re.search(r'(use|extends) "', text)]
    assert [text for text in alone if text not in texts] == []
    assert [text for text in texts if re.search(r'(?m)^(use|game .* extends) "', text)] == []
