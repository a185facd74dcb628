"""Finding the declaration that a line was written in, which linking may have merged into another."""

from collections.abc import Iterator

from shedding.language.linking.linker import split_header
from shedding.language.syntax import tree
from shedding.model.diagnostics import Source, Span


def declarations_in(file: Source) -> list[tree.Node]:
    """As written, with those on both sides of each `if game has`."""
    return list(flattened(split_header(file)[1]))


def declaration_around(span: Span) -> tree.Node | None:
    return next((each for each in declarations_in(span.source) if each.span.holds(span)), None)


def flattened(nodes: tree.Block) -> Iterator[tree.Node]:
    for node in nodes:
        yield from flattened(node.then + node.otherwise) if isinstance(node, tree.IfHas) else (node,)
