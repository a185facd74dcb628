"""A file's header and declarations as they were written, before linking merges them with others."""

from collections.abc import Iterator

from shedding.language.linking.library import Library, end_of_rules, scope_of
from shedding.language.linking.scoping import scoped
from shedding.language.syntax import tree
from shedding.language.syntax.builder import parse
from shedding.language.syntax.tree import Block, Node
from shedding.model.diagnostics import Source, Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import quoted

LANGUAGE = 1


def split_header(file: Source) -> tuple[tree.Header, Block]:
    declarations = parse(file, 0, end_of_rules(file)).declarations
    first = declarations[0] if declarations else None
    if isinstance(first, tree.Language):
        if first.version != LANGUAGE:
            message = f"This file is in language {first.version}, but this release reads only language {LANGUAGE}."
            raise rules_error("language-version", message, first.span, "A newer release of shedding may read it.")
        declarations = declarations[1:]
    if not declarations or not isinstance(declarations[0], tree.Header):
        span = declarations[0].span if declarations else Span(file, 0, 0)
        help = 'Start it with `game "Its name"` or `house rule "What it does."`.'
        raise rules_error("missing-header", "This file does not say what it is.", span, help)
    # This comes before any other error, since a pasted file's parts would clash with the first's.
    if second := next((node for node in declarations[1:] if isinstance(node, tree.Header)), None):
        raise second_header(second, declarations[0])
    return declarations[0], declarations[1:]


def second_header(line: Node, first: tree.Header) -> RulesError:
    """Usually a whole file that was pasted under another's first line."""
    message = f"This file already starts with a `{first.kind}` line, at line {first.span.line}."
    help = "Delete this line."
    if isinstance(line, tree.Header):
        keep = f"Delete this line to add what follows to {quoted(first.title)}"
        help = f"{keep}, or delete everything above this line to use it by itself."
    return rules_error("syntax", message, line.span, help)


def bundled_title(name: str) -> str:
    """A game's title or a house rule's description, without loading it."""
    return split_header(Library(files=False).open(name))[0].title


def house_rule_body(file: Source) -> Block:
    return scoped(split_header(file)[1], scope_of(file))


def declarations_in(file: Source) -> list[Node]:
    """As written, with those on both sides of each `if game has`."""
    return list(flattened(split_header(file)[1]))


def declaration_around(span: Span) -> Node | None:
    return next((each for each in declarations_in(span.source) if each.span.holds(span)), None)


def flattened(nodes: Block) -> Iterator[Node]:
    for node in nodes:
        yield from flattened(node.then + node.otherwise) if isinstance(node, tree.IfHas) else (node,)
