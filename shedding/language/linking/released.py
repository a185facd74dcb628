"""Each bundled file as it was first released: the names that a stored file's author could have known, and its rules."""

import json
from functools import cache

from shedding.language.linking.library import bundled_folder, is_file
from shedding.language.syntax import tree
from shedding.model.diagnostics import Source

Key = tuple[str, str]  # "value", "move", "rule" or "requirement", and a name


@cache
def _record() -> dict[str, dict[str, str]]:
    record: dict[str, dict[str, str]] = json.loads((bundled_folder() / "released-names.json").read_bytes())
    return record


def released_names(file: Source, header: tree.Header) -> frozenset[Key] | None:
    """None unless the file is bundled, or has the header of a bundled file, as a copy of one does."""
    if is_file(file.key):
        entry = next((each for each in _record().values() if each["header"] == f"{header.kind} {header.title}"), None)
    else:
        entry = _record().get(file.key)
    if entry is None:
        return None
    return frozenset((space, name) for space, names in entry.items() if space != "header" for name in names.split())


@cache
def released_rules() -> dict[str, str]:
    """The text of each, up to its examples. View data does not carry its rules, as a save does."""
    texts: dict[str, str] = json.loads((bundled_folder() / "released-rules.json").read_bytes())
    return texts
