"""Rules that came through a word processor, a web page or a chat."""

import json
import random
import re

import pytest
from pygments.token import Error

import shedding
from playground.python import editing
from shedding.highlighting import ShedLexer
from shedding.language.syntax.printer import printed
from tests.language.support import FIRST_ADDED_LINE, GAME, errors, only_error, parsed

BREAKS = ["\v", "\f", "\x1c", "\x1d", "\x1e", "\x85", "\u2028", "\u2029"]
PLAIN = """game "A – B ≠ C\u200b" extends crazy-eights  # it's a note
define first-fit = (draw_limit - 1) * 6 / 2
amend play {
  require low: first-fit != 0 and first-fit <= 9
    and hand.count >= -1  else "Not {cards}."
}
on play { say "{first-fit * 2 - 1} points" }
"""
BODY = PLAIN.partition("\n")[2]
PASTED = {
    **{f"dash {ord(dash):x}": BODY.replace("-", dash) for dash in "\u2010\u2011\u2012\u2013\u2212\uff0d"},
    "signs": BODY.replace("!=", "≠").replace("<=", "≤").replace(">=", "≥").replace("*", "×").replace("/", "÷"),
    "spaces": re.sub(r' (?![^"]*"( }|\n))', "\u2009\u3000", BODY),
    "zero width between words": BODY.replace("\n", "\u200b\n\ufeff").replace("= ", "=\u2060 \u200e"),
    "zero width within a sign": BODY.replace("<=", "<\u200d="),
    "soft hyphens": BODY.replace("require", "re\u00adquire").replace("first-fit !", "fir\u00adst-fit !"),
    "ligatures": BODY.replace("fi", "ﬁ"),
    "full width": BODY.replace("(draw_limit - 1)", "（ｄｒａｗ＿ｌｉｍｉｔ － １）").replace(":", "：") + "＃ 注釈",
}


def meaning(text):
    return [printed(node) for node in parsed(text).declarations]


@pytest.mark.parametrize("form", PASTED)
def test_a_lookalike_is_read_as_meant_and_text_in_quotes_is_left_alone(form):
    text = PLAIN.replace(BODY, PASTED[form])
    assert text != PLAIN
    assert meaning(text) == meaning(PLAIN)
    assert shedding.loads(text).name == "A – B ≠ C\u200b"
    assert Error not in {kind for kind, _ in ShedLexer().get_tokens(text)}


@pytest.mark.parametrize(("opening", "closing"), [("```", "```"), ("  ```shed ", "  ```"), ("~~~~ text", "~~~~")])
def test_a_markdown_fence_is_passed_over(opening, closing):
    assert meaning(f"{opening}\n{PLAIN}{closing}") == meaning(PLAIN)


@pytest.mark.parametrize("line_break", BREAKS)
def test_every_line_break_ends_a_line_and_a_comment(line_break):
    assert meaning(PLAIN.replace("\n", line_break)) == meaning(PLAIN)
    curly = f"game “One”{line_break}about “Two”{line_break}players 2"
    assert meaning(curly) == meaning('game "One"\nabout "Two"\nplayers 2')


@pytest.mark.parametrize("line_break", BREAKS)
@pytest.mark.parametrize("mistake", ["define x = bonsu", "define x = @"])
def test_lines_are_counted_by_every_break(line_break, mistake):
    error = only_error(f"{GAME}# one{line_break}# two{line_break}{mistake}{line_break}# four")
    assert (error.line, error.column, error.source_line) == (FIRST_ADDED_LINE + 2, 12, mistake)


@pytest.mark.parametrize("line_break", BREAKS)
def test_a_break_within_quotes_or_a_tab_between_words_still_loads(line_break):
    rules = shedding.loads(f'{GAME}about "a{line_break}# b"  # note{line_break}option more =\v5\f in 1 to 9')
    assert (rules.about, rules.options["more"].value) == ("a\ufffd# b", 5)
    assert shedding.restore(rules.new_game().save()).rules.about == rules.about


@pytest.mark.slow
def test_a_new_save_keeps_the_rule_after_a_soft_break_and_an_old_one_its_comment():
    lenient = 'game "X" extends crazy-eights\n# No kings@amend play { require no_kings: cards.rank != K }'
    position = {"zones": {"hand[0]": "KC 4C", "hand[1]": "9H", "pile": "5C"}}
    strict = shedding.loads(lenient.replace("@", "\u2028")).position(**position)
    assert shedding.restore(strict.save()).why_not("play KC").rule == "no_kings"
    game = shedding.loads(lenient).position(**position)
    game.play("play KC")
    old = json.loads(game.save().replace("@", "\\u2028")) | {"format": 1}
    assert json.loads(shedding.restore(json.dumps(old)).save())["old_behaviours"] == ["long-comments"]


def test_an_error_is_placed_in_the_text_as_written():
    line = "define x = bo\u00adnus ≠ 1 and 2 ≤ bon\u200bsu"
    error = only_error(GAME + line)
    assert line[error.column - 1 :][: error.length] == "bon\u200bsu"
    text = f"{GAME}# one\u2028{line}"
    (finding,) = editing.inspect(text)
    assert text[finding["from"] : finding["to"]] == "bon\u200bsu"


@pytest.mark.parametrize("line_break", ["\r", "\r\n", "\v"])
def test_bad_bytes_are_placed_by_every_break(line_break, tmp_path):
    (tmp_path / "saved.shed").write_bytes(f"# one{line_break}# two{line_break}# café".encode("cp1252"))
    assert errors(shedding.load, tmp_path / "saved.shed")[0].line == 3


@pytest.mark.parametrize(
    ("line", "sign", "remedy"),
    [
        ("// don't", "//", "starts with #"),
        ("define x = 7 // 2", "//", "one `/`"),
        ("/* note */", "/*", "starts with #"),
        ("<!-- note -->", "<!--", "starts with #"),
        ("-- it's a note", "--", "starts with #"),
        ("define x = 7 — 2", "—", "`-`"),
        ("define x = [1–3]", "–", "`to`"),
        ("define x = [1, …, 3]", "…", "`to`"),
        ("define x = n <> 1", "<>", "`!=`"),
        ("define x = n => 1", "=>", "`>=`"),
        ("define x = n === 1", "===", "`==`"),
        ("define x = n &lt; 1", "&lt;", "`<`"),
        ("define x = yes && no", "&", "`and`"),
        ("define x = n % 2", "%", "`mod`"),
        ("define x = n ∉ [1]", "∉", "`not in`"),
        ("• define x = 1", "•", "bullet"),
        ("`define x = 1`", "`", "backticks"),
        ("about «Ours»", "«", "double quotes"),
        ("about ＂Ours＂", "＂", "double quotes"),
        ("define x = 𝐧", "𝐧", "`n`"),
        ("define x = ٣", "٣", "`3`"),
        ("define x = \u202e1", "\u202e", "cannot be seen"),
        ("define сafé = 1", "с", "a to z"),
        ("\x1b[32mdefine x = 1", "\x1b", "colour code"),
        ("define x = $1", "$", "Delete it"),
    ],
)
def test_any_other_sign_is_named_with_what_to_write(line, sign, remedy):
    error = only_error(GAME + line)
    assert (error.code, error.line) == ("syntax", FIRST_ADDED_LINE)
    assert line[error.column - 1 :][: error.length] == sign
    assert remedy in error.help


def test_odd_characters_anywhere_load_or_give_an_error_of_ours():
    chance, outcomes = random.Random(1), set()
    for _ in range(400):
        text = list(PLAIN)
        for _ in range(3):
            text.insert(chance.randrange(len(text) + 1), chance.choice('\u200b\u00ad≠ﬃ“”"＃＼｛\v\u2028`–\ud800'))
        try:
            outcomes.add(bool(meaning("".join(text))))
        except shedding.RulesError as error:
            outcomes.add(error.diagnostics[0].code)
    assert outcomes == {True, "syntax"}


def test_two_minus_signs_before_a_value_are_no_comment():
    rules = shedding.loads(GAME + 'define x = if yes then\n--1 else\n--2\nprompt "{--x}"')
    assert rules.new_game().view(0).prompts == ("1",)


def test_a_name_with_a_lookalike_in_it_counts_as_used():
    rules = shedding.loads('game "X" extends crazy-eights\ndefine few-left = 2\nprompt "{few\u2011left}"')
    assert "unused-part" not in [each.code for each in shedding.check(rules, static=True).diagnostics]
