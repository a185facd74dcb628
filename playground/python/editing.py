"""What the editor asks of a text: its findings, each with a stretch to underline; what it does; and why."""

import re
from typing import Any

from attrs import evolve

from playground.python.own_text import OWN_FILE, OwnText, in_own_words, place
from shedding import Diagnostic, RulesError
from shedding.engine.internals import linked_of
from shedding.language.syntax.line_ends import with_line_feeds
from shedding.model.diagnostics import Source
from shedding.validate import check_recipe
from shedding.validate.examples.running import traces
from shedding.validate.progress import Progress
from shedding.validate.shelf import Shelf


def host(text: str) -> str | None:
    """For a house rule, the game that it is tried on."""
    return OwnText(text).host()


def choose_host(text: str, game: str) -> str:
    return OwnText(text).with_host(game)


def inspect(text: str) -> list[dict[str, Any]]:
    """The findings that need no play, and so are quick enough to follow typing."""
    return _findings(text, static=True, progress=None)


def check(text: str, progress: Progress | None) -> list[dict[str, Any]]:
    return _findings(text, static=False, progress=progress)


def explain(text: str, progress: Progress | None) -> dict[str, Any]:
    from shedding.validate.explain import explain_recipe  # The check that follows typing need not wait for it.

    found = explain_recipe(OwnText(text).recipe_to_explain(), progress=progress).to_dict()
    # The last note's advice may be for a command line.
    found["notes"] = [in_own_words(note.partition(" For those, run ")[0]) for note in found["notes"]]
    for situation in found["situations"]:
        situation["title"], situation["story"] = map(in_own_words, (situation["title"], situation["story"]))
        situation["trace"] = [in_own_words(line) for line in situation["trace"]]
    return found


def trace(text: str) -> list[dict[str, Any]]:
    """For each move in the text's examples, the rules that it runs."""
    played, shelf, found = OwnText(text).recipe(), Shelf(), []
    for example in linked_of(shelf.rules(played)).examples:
        if example.span.source.name != OWN_FILE:
            continue
        recipe = evolve(played, game=played.library.fetch(example.game).key) if example.game and played.uses else played
        found += [
            {
                "title": f"{example.title}: {span.text}",
                "from": _utf16_length(text[: span.start]),
                "trace": [in_own_words(str(step)) for step in steps],
            }
            for span, steps in traces(example, recipe, shelf)
        ]
    return found


def _findings(text: str, static: bool, progress: Progress | None) -> list[dict[str, Any]]:
    try:
        recipes = OwnText(text).recipes_to_check()
        reports = [check_recipe(each, static=static, progress=progress) for each in recipes]
        found = tuple(dict.fromkeys(finding for report in reports for finding in report.diagnostics))
    except RulesError as error:
        found = error.diagnostics
    return [_described(each, text) for each in sorted(found, key=lambda each: each.severity != "error")]


def _described(finding: Diagnostic, text: str) -> dict[str, Any]:
    start, end = _stretch(finding, text)
    described = finding.to_dict()
    if counterexample := described["counterexample"]:
        counterexample["story"] = [in_own_words(line) for line in counterexample["story"]]
    return described | {
        "message": in_own_words(finding.message),
        "help": in_own_words(finding.help),
        "place": place(finding.file, finding.line),
        "trace": [in_own_words(line) for line in finding.trace],
        "related": [f"{place(note.file, note.line)} {in_own_words(note.message)}".lstrip() for note in finding.related],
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
