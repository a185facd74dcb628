"""The Pygments lexer, and its use by `shedding show`."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Error, Keyword, Name, Number, String

from shedding.highlighting import ShedLexer

ROOT = Path(__file__).parent.parent
COLOUR = re.compile(r"\x1b\[[\d;]*m")


def tokens(text):
    return [(kind, words) for kind, words in ShedLexer().get_tokens(text) if words.strip()]


def shown_on_a_terminal(game, **environment):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    environment = os.environ | {"NO_COLOR": "", "TERM": "xterm", "PYTHONUTF8": "1"} | environment
    output = b""
    with subprocess.Popen([sys.executable, "-m", "shedding", "show", game], stdout=terminal, env=environment) as child:
        os.close(terminal)
        with suppress(OSError):  # Linux reports the end of a terminal's output as an error.
            while chunk := os.read(screen, 65536):
                output += chunk
    os.close(screen)
    assert child.returncode == 0
    return output.decode().replace("\r\n", "\n")


def test_pygments_finds_the_lexer_by_name_and_by_file():
    assert isinstance(get_lexer_by_name("shed"), ShedLexer)
    assert isinstance(get_lexer_for_filename("mine.shed"), ShedLexer)


def test_every_rule_file_is_read_whole_and_without_error_tokens():
    paths = [path for folder in ("variants", "examples", "tests") for path in (ROOT / folder).rglob("*.shed")]
    assert paths
    for path in paths:
        text = path.read_text(encoding="utf-8")
        found = list(ShedLexer(stripnl=False).get_tokens(text))
        assert "".join(words for _, words in found) == text, path
        assert [words for kind, words in found if kind is Error] == [], path


def test_every_keyword_of_the_grammar_is_marked():
    grammar = re.sub(r"(?m)^//.*", "", (ROOT / "shedding/language/syntax/grammar.lark").read_text(encoding="utf-8"))
    keywords = set(re.findall(r'"([a-z][a-z ]*)"', grammar))
    assert "sit out when" in keywords
    assert [word for word in keywords if (Keyword, word) not in tokens(f"{word} 1\n1 {word}")] == []


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("move deal(card from hand) {}", (Name.Function, "deal")),
        ("move play(card from hand) {}", (Name, "card")),
        ("on play { skip }", (Name, "play")),
        ("example 'x' { play 7C }", (Keyword, "play")),
        ("use pass-locks-out", (Name, "pass-locks-out")),
        ("use in-turn", (Name, "in-turn")),
        ("OUT  When hand is empty", (Keyword, "OUT  When")),
        ("score points(hand)", (Name.Builtin, "points")),
        ("given pile = Q♠", (Number, "Q♠")),
        ('say "# {pile.top} if"', (String.Interpol, "{pile.top}")),
        ('say "a \\" if"', (String, " if")),
        ('say “a "b" if”', (String, 'a "b" if')),
        ('say "never closed\nskip', (Keyword, "skip")),
        ('skip # "if"', (Comment.Single, '# "if"')),
    ],
)
def test_a_word_is_marked_by_where_it_stands(text, token):
    assert token in tokens(text)


def test_importing_the_package_leaves_pygments_alone():
    subprocess.run([sys.executable, "-c", "import shedding, sys; sys.exit('pygments' in sys.modules)"], check=True)


@pytest.mark.slow
def test_show_colours_only_a_terminal_that_wants_it():
    piped = subprocess.check_output([sys.executable, "-m", "shedding", "show", "sevens"], encoding="utf-8")
    coloured = shown_on_a_terminal("sevens")
    assert "\x1b" not in piped
    assert coloured != piped == COLOUR.sub("", coloured)
    assert shown_on_a_terminal("sevens", NO_COLOR="1") == shown_on_a_terminal("sevens", TERM="dumb") == piped


@pytest.mark.slow
def test_show_lets_no_escape_from_a_rule_file_reach_the_terminal(tmp_path):
    path = tmp_path / "mine.shed"
    path.write_text('game "Mine\x1b[2J" extends sevens', encoding="utf-8")
    shown = COLOUR.sub("", shown_on_a_terminal(path))
    assert "Mine" in shown
    assert "\x1b" not in shown
