"""Text to tokens. Which words are keywords is left to the parser, which knows what can stand where."""

import re
import unicodedata
from typing import NamedTuple

from shedding.model.diagnostics import Source, Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import printable

_TOKEN = re.compile(
    r"""
      (?P<SPACE>[^\S\n]+|\#[^\n]*)
    | (?P<_NL>[\n;])
    | (?P<INT>[0-9]+(?![A-Za-z0-9_♠-♧]))
    | (?P<WORD>[A-Za-z_]\w*(?:-[A-Za-z]\w*)*(?:[♠-♧][\ufe0e\ufe0f]?)?|\w*[♠-♧][\ufe0e\ufe0f]?|[0-9]\w+)
    | (?P<STRING>"(?:[^"\\\n]|\\.)*+"|[“”„](?:(?:[^“”\\\n]|\\.)*+[“”](?=[^\S\n]*(?:[\n#;,{}\])]|$)|[ ][a-zA-Z])
                                         |(?:[^"\\\n]|\\.)*[“”]|(?:[^"\\\n]|\\.)*+")|"(?:[^"\\\n]|\\.)*”)
    | (?P<SYMBOL>[=!<>+-]=|[-+*/=<>(){}\[\],.:])
    """,
    re.VERBOSE | re.ASCII,
)
# A line goes on after one of these, or when the next starts with one of those.
_OPEN_ENDS = frozenset(["{", ",", "=", "+", "*", "/", "==", "!=", "<", ">", "<=", ">="])
_ASSIGNMENT = re.compile(r"[^\S\n]*[-+]?=(?!=)")
_CONTINUATIONS = frozenset(["}", "+", "and", "or", "else", "then", "where", "while", "because"])


class Lexeme(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def lexemes(source: Source, start: int, end: int) -> list[Lexeme]:
    found: list[Lexeme] = []
    brackets = 0
    while start < end:
        match = _TOKEN.match(source.text, start, end)
        if match is None:
            raise _stray(source, start, end)
        kind, text = match.lastgroup or "", match.group()
        if kind == "_NL":
            if found and found[-1].kind != "_NL" and not brackets and found[-1].text not in _OPEN_ENDS:
                found.append(Lexeme(kind, text, start, match.end()))
        elif kind != "SPACE":
            brackets = 0 if text in "{}" else max(0, brackets + (text in "([") - (text in ")]"))
            continues = text.lower() in _CONTINUATIONS and not _ASSIGNMENT.match(source.text, match.end(), end)
            if continues and found and found[-1].kind == "_NL":
                found.pop()
            found.append(Lexeme(kind, text, start, match.end()))
        start = match.end()
    if found and found[-1].kind == "_NL":
        found.pop()
    return found


def _stray(source: Source, start: int, end: int) -> RulesError:
    character = source.text[start]
    if character in '"“”„':
        line_end = source.text.find("\n", start, end)
        span = Span(source, start, end if line_end < 0 else line_end)
        return rules_error("syntax", "This text has no closing quote.", span, 'End it with " on the same line.')
    name = unicodedata.name(character, "a control character").lower()
    shown = f"`{character}` ({name})" if printable(character) == character else f"U+{ord(character):04X} ({name})"
    help = "Names use the letters a to z, digits and _. Other scripts belong in quotes or comments."
    if character in "'‘’":
        help = 'Text goes between double quotes: "like this".'
    elif character in "&|!":
        help = "Write `and`, `or` or `not`."
    elif not character.isalpha():
        help = "A comment starts with #."
    return rules_error("syntax", f"{shown} cannot stand here.", Span(source, start, start + 1), help)
