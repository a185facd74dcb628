"""What is on record of the bundled files in each release, for the sake of what users have stored.

`python -m tests.released.bundled` adds to these records. An entry is never edited.
"""

import hashlib
import json
from functools import cache
from typing import Any

from shedding.language.linking.library import bundled_folder, is_file
from shedding.language.syntax import tree
from shedding.model.diagnostics import Source

Key = tuple[str, str]  # "value", "move", "rule" or "requirement", and a name
NAMES, DIGESTS = "released-names.json", "released-digests.json"


@cache
def _record(name: str) -> dict[str, Any]:
    record: dict[str, Any] = json.loads((bundled_folder() / name).read_bytes())
    return record


def released_names(file: Source, header: tree.Header, body: tree.Block) -> frozenset[Key] | None:
    """Those that the file first shipped with. None unless it is bundled, or is a copy of a bundled file."""
    record = _record(NAMES)
    if is_file(file.key):
        entry = next((each for name, each in record.items() if _is_copy(header, body, name, each)), None)
    else:
        entry = record.get(file.key)
    if entry is None:
        return None
    return frozenset((space, name) for space, names in entry.items() if space != "header" for name in names.split())


def _is_copy(header: tree.Header, body: tree.Block, name: str, entry: dict[str, str]) -> bool:
    if entry["header"] != f"{header.kind} {header.title}":
        return False
    if header.kind == "house rule" or name in released_rules()[0]:
        return True
    # Users may have written a game of this title before it was bundled, so a copy must also have most of its names.
    values = set(entry.get("value", "").split())
    return 2 * len(values & {node.name for node in body if isinstance(node, tree.Part)}) > len(values)


def rules_record(release: int) -> str:
    """The name of the record of those rules that were new or changed in a release."""
    return "released-rules.json" if release == 1 else f"released-rules-{release}.json"


@cache
def released_rules() -> list[dict[str, str]]:
    """For each release, every file's text without its tests. View data does not carry its rules, as a save does."""
    releases: list[dict[str, str]] = []
    texts: dict[str, str] = {}
    while (bundled_folder() / (name := rules_record(len(releases) + 1))).is_file():
        texts = texts | _record(name)
        releases.append(texts)
    return releases


def text_digest(file: Source) -> str:
    return hashlib.sha256(json.dumps([file.key, file.text]).encode()).hexdigest()[:32]


def was_released(file: Source) -> bool:
    """Whether some release bundled this very text."""
    return text_digest(file) in _record(DIGESTS).get(file.key, ())
