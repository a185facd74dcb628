"""A failure that comes of the form's choices, told in the form's words."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from playground.python.own_text import OWN_FILE, in_own_words
from shedding import RulesError, SheddingError

from .loading import Choices, chosen_rules

_MOST_REMEDIES = 3
_Outcome = TypeVar("_Outcome")


def attempted(attempt: Callable[[Choices], _Outcome], choices: Choices) -> _Outcome:
    """If it fails, the error says which choices to change. A fault in the visitor's own text keeps its line."""
    try:
        return attempt(choices)
    except RulesError as error:
        fault = error.diagnostics[0]
        too_few = fault.code == "deal-too-large"
        if fault.file == OWN_FILE and not too_few:
            raise
        remedies = list(islice(_remedies(attempt, choices), _MOST_REMEDIES))
        if choices["text"] and not remedies and not too_few:
            raise
        opening = "The pack has too few cards for these choices." if too_few else "These choices do not work together."
        fallback = "Choose fewer players, and deal fewer cards." if too_few else "Take back your latest changes."
        advice = f"In the New game form, {', or '.join(remedies)}." if remedies else fallback
        raise SheddingError(f"{opening} {_plain(fault.message)} {advice}") from error


def _remedies(attempt: Callable[[Choices], object], choices: Choices) -> Iterator[str]:
    """For each field, a change to that field alone with which the attempt succeeds."""
    mended = set()
    for field, advice, change in _alternatives(choices):
        if field in mended:
            continue
        try:
            attempt(choices | change)
        except SheddingError:
            continue
        mended.add(field)
        yield advice


def _alternatives(choices: Choices) -> Iterator[tuple[str, str, Choices]]:
    options, use = choices["options"], choices["use"]
    try:
        plain = chosen_rules(choices | {"options": {}})
    except RulesError:
        pass
    else:
        for count in sorted(plain.players, key=lambda count: abs(count - choices["players"])):
            yield "players", f"choose {count} players", {"players": count}
        for name, option in plain.options.items():
            values = [option.value] if name in options else []
            if name == "packs" and option.kind == "number":
                values += range(int(options.get(name, option.value)) + 1, (option.maximum or 0) + 1)
            for value in values:
                advice = f"set {_label(name)} to {value}"
                if option.kind == "flag":
                    advice = f"{'tick' if value else 'untick'} {_label(name)}"
                elif isinstance(value, tuple):
                    advice = f"set {_label(name)} to {', '.join(map(str, value))}" if value else f"empty {_label(name)}"
                yield name, advice, {"options": options | {name: value}}
    for name in use:
        kept = {key: value for key, value in options.items() if not key.startswith(f"{name}.")}
        yield name, f"do without {_label(name)}", {"use": [each for each in use if each != name], "options": kept}


def _label(name: str) -> str:
    """As the form shows it."""
    return re.sub("[_-]", " ", name.rpartition(".")[2]).capitalize()


def _plain(message: str) -> str:
    message = re.sub(r"([\w-]+)\.shed(?::\d+)?", lambda file: _label(file[1]), in_own_words(message))
    message = re.sub(r"^`([^`]+)`", lambda name: _label(name[1]), message)
    return message.replace("`stock`", "the stock").replace("`", "")
