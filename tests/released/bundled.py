"""Puts today's bundled files on record: `python -m tests.released.bundled`.

Run it just before each release, and when a file is first bundled. It only adds to `variants/released-*.json`.
"""

import json
import re

from shedding.language.linking import released
from shedding.language.linking.declarations import flattened, house_rule_body, split_header
from shedding.language.linking.library import Library, all_bundled, bundled_folder, scope_of
from shedding.language.linking.linked import TestLine
from shedding.language.linking.scoping import namespace
from shedding.language.linking.usage import default_name
from shedding.language.syntax import tree
from shedding.language.syntax.builder import parse


def bundled_files():
    return {name: Library(files=False).open(name) for name in sorted(all_bundled())}


def read(name):
    return json.loads((bundled_folder() / name).read_bytes())


def names_entry(file):
    header, body = split_header(file)
    is_house_rule = header.kind == "house rule"
    prefix = f"{scope_of(file)}." if is_house_rule else ""
    found = {"value": set(), "move": set(), "rule": set(), "requirement": set()}
    for node in flattened(house_rule_body(file) if is_house_rule else body):
        if isinstance(node, tree.Part):
            found[namespace(node)].add(node.name or prefix + default_name(node))
        elif isinstance(node, tree.Replace):
            node = node.part
        if isinstance(node, tree.MoveDeclaration):
            found["move"].update((node.name, *node.kinds))
        if isinstance(node, tree.MoveDeclaration | tree.Amend | tree.Amendment):
            owner = node.target if isinstance(node, tree.Amendment) else node.name
            found["requirement"].update(f"{owner}.{each.name}" for each in node.body if isinstance(each, tree.Require))
    spaces = {space: " ".join(sorted(names)) for space, names in found.items() if names}
    return {"header": f"{header.kind} {header.title}", **spaces}


def without_tests(file):
    text = file.text
    for node in reversed(parse(file).declarations):
        if isinstance(node, TestLine):
            text = text[: node.span.start] + text[node.span.end :]
    return re.sub(r"\n{3,}", "\n\n", text).rstrip() + "\n"


def additions():
    """The new content of each record that lacks something."""
    names, digests, releases = read(released.NAMES), read(released.DIGESTS), released.released_rules()
    texts = {}
    for name, file in bundled_files().items():
        names.setdefault(name, names_entry(file))
        if not released.was_released(file):
            digests.setdefault(name, []).append(released.text_digest(file))
        if (text := without_tests(file)) != releases[-1].get(name):
            texts[name] = text
    grown = {name: data for name, data in ((released.NAMES, names), (released.DIGESTS, digests)) if data != read(name)}
    return grown | ({released.rules_record(len(releases) + 1): texts} if texts else {})


if __name__ == "__main__":
    for target, content in additions().items():
        (bundled_folder() / target).write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")
        print(f"Wrote variants/{target}.")
