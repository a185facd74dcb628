"""A text in quotes, as a template and the values that fill it."""

import re
from collections.abc import Callable

from shedding.ir import typed
from shedding.ir.typed import Expr
from shedding.ir.types import NUMBER, PLAYER, TEXT
from shedding.language.syntax import tree
from shedding.model.errors import rules_error
from shedding.model.sentences import escaped

_LONGEST_NAME = 30


def phrase(text: tree.Text, checked: Callable[[tree.Node], Expr]) -> typed.Phrase:
    template, pieces, names = "", list[Expr](), dict[tree.Node, str]()
    for part in text.parts:
        if isinstance(part, str):
            template += escaped(part)
        elif isinstance(part, tree.Agreement):
            if not any(each.type in (PLAYER, NUMBER) or each.type.item for each in pieces):
                message = f"`{part.span.text}` has nothing to agree with."
                raise rules_error("wrong-type", message, part.span, "Put a player, a number or a list before it.")
            template += f"{{{part.one}|{part.other}}}"
        else:
            pieces.append(checked(part))
            if part not in names:
                names[part] = _blank_name(part, names)
            template += f"{{{names[part]}}}"
    return typed.Phrase(tuple(pieces), template, type=TEXT, span=text.span)


def _blank_name(part: tree.Node, taken: dict[tree.Node, str]) -> str:
    """Made of the author's own words, so that a translator can tell what it is."""
    name = "_".join(re.findall(r"[a-z0-9]+", part.span.text.lower()))[:_LONGEST_NAME].rstrip("_")
    name = name if name[:1].isalpha() else f"value{name}"
    return f"{name}__{len(taken) + 1}" if name in taken.values() else name
