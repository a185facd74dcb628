"""The rarer line breaks, such as the one that Shift+Enter gives in a word processor."""

import re

from attrs import evolve

from shedding.language.syntax.lexer import TEXT
from shedding.language.syntax.parser import parse_tree
from shedding.model.diagnostics import Source
from shedding.model.errors import RulesError

BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_BREAK = re.compile(f"[{BREAKS}]")


def with_line_feeds(file: Source) -> Source:
    """The file with a line feed for each break that ends a line. No character changes its place.

    Every break does, unless the file makes sense only with those in quotes kept, and with a vertical tab or a form feed
    between words as a space.
    """
    if not _BREAK.search(file.text):
        return file
    broken = evolve(file, text=_BREAK.sub("\n", file.text))
    if _parses(broken):
        return broken
    text = f'{TEXT}|["“”„].*'  # An unclosed one takes its whole line, so that the line is searched only once.
    pieces = f"(?P<text>{text})|[#＃][^\n{BREAKS}]*[{BREAKS}]?|(?![\v\f])[{BREAKS}]"
    spared = evolve(file, text=re.sub(pieces, lambda piece: piece["text"] or _BREAK.sub("\n", piece[0]), file.text))
    return spared if _parses(spared) else broken


def _parses(file: Source) -> bool:
    try:
        parse_tree(file, 0, len(file.text), "file")
    except RulesError:
        return False
    return True
