"""What the editor asks: the findings about a text, each with a stretch of that text to underline."""

import re
from typing import Any

from attrs import evolve

from playground.python.own_text import OWN_FILE, place, recipe_to_check
from shedding import Diagnostic, RulesError
from shedding.language.syntax.line_ends import with_line_feeds
from shedding.model.diagnostics import Source
from shedding.validate import Progress, check_recipe

# The package's advice for this suits a command line.
_NAME_A_GAME = 'Write each example as `example "..." for GAME { ... }`, or start with `game "Ours" extends GAME`.'


def inspect(text: str) -> list[dict[str, Any]]:
    """The findings that need no play, and so are quick enough to follow typing."""
    return _findings(text, static=True, progress=None)


def check(text: str, progress: Progress) -> list[dict[str, Any]]:
    return _findings(text, static=False, progress=progress)


def _findings(text: str, static: bool, progress: Progress | None) -> list[dict[str, Any]]:
    try:
        found = check_recipe(recipe_to_check(text), static=static, progress=progress).diagnostics
    except RulesError as error:
        found = error.diagnostics
    return [_described(each, text) for each in sorted(found, key=lambda each: each.severity != "error")]


def _described(finding: Diagnostic, text: str) -> dict[str, Any]:
    if finding.code == "not-a-game" and finding.file == OWN_FILE:
        finding = evolve(finding, help=_NAME_A_GAME)
    start, end = _stretch(finding, text)
    return finding.to_dict() | {
        "place": place(finding),
        "related": [" ".join(filter(None, (place(note), note.message))) for note in finding.related],
        "from": _utf16_length(text[:start]),
        "to": _utf16_length(text[:end]),
    }


def _stretch(finding: Diagnostic, text: str) -> tuple[int, int]:
    """A finding in a bundled file is marked where the text names that file, or else at the header."""
    for each in (finding, *finding.related):
        if each.file == OWN_FILE and each.line:
            *before, line = with_line_feeds(Source("", "", text)).text.split("\n")[: each.line]
            start = sum(map(len, before)) + len(before)
            return start + each.column - 1, start + min(len(line), each.column - 1 + each.length)
    name = re.escape(finding.file.removesuffix(".shed"))
    mention = re.search(rf"(?im)^[ \t]*(?:use|game)\b[^#\n]*(?<![\w-])({name})(?![\w-])", text)
    mention = mention or re.search(r"(?im)^[ \t]*(game|house rule)\b", text)
    return mention.span(1) if mention else (0, 0)


def _utf16_length(text: str) -> int:
    """JavaScript counts a character such as an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
