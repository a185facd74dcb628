"""From a template to the whole sentences that a translator is given: one for each reader, with a plural if need be."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from shedding.model.sentences import Blank, Inflection, escaped, is_whole_sentence, with_subjects

_MOST_FORMS = 64
_AFTER_A_SENTENCE = re.compile(r"[.!?] $")


class Message(NamedTuple):
    """`counted` is the blank whose number chooses between the two."""

    singular: str
    plural: str | None = None
    counted: str | None = None


def message(template: str, kinds: Mapping[str, str], odd: Collection[str]) -> Message:
    """`odd` names the players who are the reader, and the numbers and lists that are one."""
    return _message(template, tuple(kinds.items()), frozenset(odd))


@lru_cache(maxsize=4096)
def _message(template: str, pairs: tuple[tuple[str, str], ...], odd: frozenset[str]) -> Message:
    kinds = dict(pairs)
    marked = list(with_subjects(template, kinds))
    # Gettext has room for one number. Any other is agreed with as in English, which gives a message for each way.
    counts = (subject for mark, subject in marked if isinstance(mark, Inflection) and kinds[subject] != "player")
    counted = next(counts, None)

    def written(is_one: bool) -> str:
        text, after_you = "", False
        for mark, subject in marked:
            if isinstance(mark, Inflection):
                is_singular = is_one if subject == counted else (subject in odd) != (kinds[subject] == "player")
                text += mark.one if is_singular else mark.other
            elif isinstance(mark, str):
                text += escaped(re.sub(r"^['’]s\b", "r", mark) if after_you else mark)
            after_you = isinstance(mark, Blank) and mark.name in odd and kinds[mark.name] == "player"
            if after_you:
                text += "You" if (not text and is_whole_sentence(template)) or _AFTER_A_SENTENCE.search(text) else "you"
            elif isinstance(mark, Blank):
                text += f"{{{mark.name}}}"
        return text

    return Message(written(True), written(False) if counted else None, counted)


def every_message(template: str, kinds: Mapping[str, str]) -> Iterator[Message]:
    """The kind "players" is a list that counts as a player when it has only one."""
    ways = {"players": [("list", False), ("list", True), ("player", False), ("player", True)]}
    subjects = {subject for mark, subject in with_subjects(template, _as_lists(kinds)) if isinstance(mark, Inflection)}
    choices = [
        ways.get(kind) or [(kind, False), *([(kind, True)] if kind == "player" or name in subjects else [])]
        for name, kind in kinds.items()
    ]
    for chosen in islice(product(*choices), _MOST_FORMS):
        named = dict(zip(kinds, chosen, strict=True))
        odd = [name for name, (_, is_odd) in named.items() if is_odd]
        yield message(template, {name: kind for name, (kind, _) in named.items()}, odd)


def _as_lists(kinds: Mapping[str, str]) -> dict[str, str]:
    return {name: "list" if kind == "players" else kind for name, kind in kinds.items()}
