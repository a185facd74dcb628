"""Which part a `wrap`, `amend`, `replace`, `remove`, `set` or `needs` line is about."""

from collections.abc import Sequence

from shedding.language.linking.library import scope_of
from shedding.language.linking.origins import Origins
from shedding.language.linking.parts import Parts
from shedding.language.linking.scoping import SINGLE, added_parts, namespace
from shedding.language.linking.usage import default_name
from shedding.language.syntax import tree
from shedding.language.syntax.tree import Node
from shedding.model.diagnostics import Span

_UNWRAPPABLE = (tree.OptionDeclaration, tree.Var, tree.ZoneDeclaration, tree.ShapeDeclaration)


def name_meant(name: str, span: Span, origins: Origins, spaces: Sequence[str] = ("value", "move", "rule")) -> str:
    """What the part or requirement that a line calls by this name is called now."""
    if not origins.hidings or span.source not in origins.files:
        return name
    file, (move, dot, requirement) = origins.of(span), name.partition(".")
    meanings = [origins.meant((space, name), file) for space in spaces]
    if dot:
        meanings.append(f"{origins.meant(('move', move), file)}.{requirement}")
    return next((each for each in meanings if each != name), name)


def following_hidings(node: Node, origins: Origins) -> Node:
    """A change, aimed at the part that its file means even if that has been hidden."""
    match node:
        case _ if not origins.hidings:
            return node
        case tree.Wrap(name) | tree.Amend(name) | tree.Remove(_, name) | tree.Set(name):
            return node.replaced(name=name_meant(name, node.span, origins))
        case tree.Replace(tree.Require(name) as requirement):
            return node.replaced(part=requirement.replaced(name=name_meant(name, node.span, origins, ())))
        case tree.Replace(tree.Part() as part) | tree.Extend(part) if not isinstance(part, SINGLE):
            name = name_meant(part.name or default_name(part), node.span, origins, (namespace(part),))
            return node.replaced(part=part.replaced(name=name))
    return node


def own_or_games(node: Node, parts: Parts, origins: Origins) -> Node:
    """A house rule's wrap or amendment is of the game's part, or failing that of its own."""
    if isinstance(node, tree.Wrap | tree.Amend) and origins.of(node.span).is_house_rule:
        own = f"{scope_of(node.span.source)}.{node.name}"
        if parts.has(own) and (not parts.has(node.name) or prefers_own(node, parts, origins)):
            return node.replaced(name=own)
    return node


def prefers_own(change: tree.Wrap | tree.Amend, parts: Parts, origins: Origins) -> bool:
    """Whether a house rule has its own part of this name, and the game's may have come with a later release."""
    file = origins.of(change.span)
    if not file.is_house_rule or file.is_bundled or not parts.is_news(change.name, change.span):
        return False
    scope, name = scope_of(file.source), change.name.partition(".")[0]
    changeable = (part for part in added_parts(file.body) if not isinstance(part, _UNWRAPPABLE))
    own = (part.name or f"{scope}.{default_name(part)}" for part in changeable)
    return f"{scope}.{name}" in own and name not in file.usage.needed
