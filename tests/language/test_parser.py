import random
import re
from functools import cache
from itertools import pairwise

import pytest

import shedding
from shedding.language.linking.library import bundled
from shedding.language.syntax import automaton, parse_tables
from shedding.language.syntax.automaton import keywords
from shedding.language.syntax.lexer import lexemes
from shedding.language.syntax.parse_tables import build_lark, grammar_digest, stored
from shedding.language.syntax.parser import parse_tree
from shedding.language.syntax.source import source
from tests.language.support import FIRST_ADDED_LINE, GAME, failures, only_error, parsed

WORDS = sorted({word for phrase in keywords() for word in phrase.split()} | {"orb", "deal7", "android", "notes"})


@pytest.mark.slow
def test_the_grammar_has_no_conflicts():
    assert build_lark(strict=True).options.strict


@pytest.mark.sweep
@pytest.mark.parametrize(
    "template",
    [
        "var @ = 0\naction act {\n@ = 1\n@ += 2\nn = @\nif n == @ { n = @ + 1 }\nn = 1 + @\n}\ndefine d = @\nvar z = 0",
        "zone @: public\naction act {\nput @ in table\nput table in @\ndeal 1 from @ to @\nn = @.count\n}",
        "move @ { n = 1 }\non @ { n = 2 }\namend @ { n = 3 }\ndefine d = can(@)\naction act { ask me to @ }",
        "move act(@ from hand) {\nrequire @: @.rank == A\nput @ in table\n}",
    ],
    ids=["variable", "zone", "move", "parameter"],
)
def test_a_keyword_can_be_a_name(template):
    def misread(word):
        try:
            return repr(parsed(template.replace("@", word))) != plain.replace("sample", word)
        except shedding.RulesError:
            return True

    plain = repr(parsed(template.replace("@", "sample")))
    assert [word for word in WORDS if misread(word)] == []


@pytest.mark.parametrize("text", ["a or\n\n b", "a\n or b", "a or  # why\n b", "(a\nor\nb)"])
def test_a_line_goes_on_around_an_operator(text):
    assert parsed(f"define x = {text}") == parsed("define x = a or b")


def test_names_like_keywords_hold_their_values():
    game = GAME + "var orb = 2\nvar deal7 = 3\nvar skip = 0\nmove deck { skip = orb * deal7 }"
    assert failures(game, "play deck; expect skip == 6 and to_move == 1") == []


@pytest.mark.parametrize(
    ("marked", "code", "advice"),
    [
        ("«mvoe» x { n = 1 }", "syntax", "`move`"),
        ("move x { «putt» hand in table }", "syntax", "`put`"),
        ("move x { «kep» turn }", "syntax", "`keep turn`"),
        ("zone x: «pubic»", "syntax", "`public`"),
        ("zone x: «per» playr", "syntax", "`per player`"),
        ("define x = n == 1 «orb» n == 2", "syntax", "`or`"),
        ("move x { if n «=» 1 { bump } }", "syntax", "`==`"),
        ("move x «{» n = 1\nmove y { n = 2 }", "syntax", "never closed"),
        ("move x «{» n = 1\nzone y: public", "syntax", "never closed"),
        ("define x = «(»1 + 2\ndefine y = 2", "syntax", "never closed"),
        ('about «"unfinished»', "syntax", "closing quote"),
        ('move x { say "a «{» b" }', "syntax", "partner"),
        ('move x { say "{«hnad».count}" }', "unknown-name", "`hand`"),
        ('move x { require a: hand is empty «"No."» }', "syntax", "`else`"),
        ("define x = yes «&»& no", "syntax", "`and`"),
        ("define x = «tabel».count + tabel.count", "unknown-name", "`table`"),
        ("define x = table.«cuont»", "unknown-name", "`count`"),
        ("define x = «hihgest»(table)", "unknown-name", "`highest`"),
        ("define x = table is «piar»", "unknown-name", "`pair`"),
        ("move x { «bmup» }", "unknown-name", "`bump`"),
        ("define x = can(«lya»)", "unknown-name", "`lay`"),
        ("on «paly» { bump }", "unknown-name", "`play`"),
        ("define x = «nope»\ndefine y = x + 1\nmove z { n = y }", "unknown-name", "nope"),
        ("move x { let a = «nope»; n = a }", "unknown-name", "nope"),
        ("define x = 1 + «yes»", "wrong-type", "number"),
        ("define x = «table.rank» + 1", "wrong-type", "after("),
        ("move x { n = «table» }", "wrong-type", ".count"),
        ("move x { if «table» { bump } }", "wrong-type", "is empty"),
        ("define x = table.rank == «11»", "unknown-name", "no rank"),
        ("move x { «size» = 2 }", "not-a-variable", "option"),
        ("define x = «double(1, 2)»", "wrong-arguments", "double"),
        ("define x = «bump»", "wrong-type", "action"),
        ("move x { put hand in «n» }", "wrong-type", "zone"),
        ("var x = «none»", "wrong-type", "not clear"),
        ("end when «hand» is empty", "no-current-player", "holder.hand"),
        ("action x { «require a: yes» }", "misplaced", "move"),
        ("«var n = 1»", "duplicate-name", "replace"),
        ("define x = y\ndefine y = «x»", "cycle", "`x` uses `y`"),
        ("action x { «x» }", "cycle", "itself"),
        ("move x { require a: «can(x)» }", "cycle", "itself"),
        ("set size = «10»", "bad-value", "1 to 9"),
        ("move x { «team» upp players }", "syntax", "`team up`"),
        ("move x { finish «table» }", "wrong-type", "players"),
        ("move x { reveal hand to «table» }", "wrong-type", "players"),
        ("move x { ask «players» to pass }", "wrong-type", "at once"),
        ("define x = «random(ranks)»", "misplaced", "let NAME"),
        ("end match when «total» > 3", "no-current-player", "player"),
        ("«set szie = 2»", "unknown-name", "`size`"),
    ],
)
def test_one_mistake_gives_one_error_at_its_place(marked, code, advice):
    before, culprit, after = re.split("[«»]", marked)
    error = only_error(GAME + before + culprit + after)
    place = (FIRST_ADDED_LINE + before.count("\n"), len(before.rpartition("\n")[2]) + 1)
    assert (error.code, error.file, (error.line, error.column)) == (code, "<text>", place), str(error)
    assert f"| {' ' * (error.column - 1)}{'^' * len(culprit)}\n" in f"{error}\n"
    assert advice in error.message + error.help


def damaged_copies(text):
    tokens = lexemes(source("a", "a", text), 0, len(text))
    for first, second in pairwise(tokens):
        yield text[: first.start] + text[first.end :]
        yield f"{text[: first.start]} {second.text} {first.text} {text[second.end :]}"


def without_examples(name):
    return bundled("")[name].read_text(encoding="utf-8").partition("\nexample ")[0]


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled(""))
def test_a_damaged_file_loads_or_is_refused_in_plain_words(name):
    refused = []
    copies = list(damaged_copies(without_examples(name)))
    for text in random.Random(name).sample(copies, min(30, len(copies))):
        try:
            shedding.loads(text)
        except shedding.RulesError as error:
            refused += error.diagnostics
    assert refused
    for error in refused:
        assert error.line > 0
        assert not re.search(r"Token|\$END|_NL|__ANON|WORD|LPAR|None", error.message + error.help)


def test_the_stored_tables_are_of_this_grammar():
    assert stored()["grammar"] == grammar_digest(), "Run `python -m shedding.language.syntax.parse_tables`."


@pytest.mark.slow
def test_this_lark_reads_the_stored_tables_and_they_parse_as_its_own_do(monkeypatch):
    file = source("all.shed", "all.shed", bundled("")["canasta"].read_text(encoding="utf-8"))

    def tree_by(load):
        monkeypatch.setattr(automaton, "load_lark", load)
        monkeypatch.setattr(automaton, "_lark", cache(automaton._lark.__wrapped__))
        return parse_tree(file, 0, len(file.text), "file")

    monkeypatch.setattr(parse_tables, "build_lark", lambda: pytest.fail("The tables were built again."))
    assert tree_by(parse_tables.load_lark) == tree_by(build_lark)
