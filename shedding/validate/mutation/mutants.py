"""Small changes to the text of a rule file, each of which an author could have made by mistake."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import pairwise

from attrs import evolve, frozen
from lark import Token, Tree

from shedding.engine.internals import Recipe
from shedding.language.syntax.lexer import lexemes
from shedding.language.syntax.parser import parse_tree
from shedding.model.diagnostics import Source, Span
from shedding.validate.altering import blanked


class Change(StrEnum):
    DROP_REQUIREMENT = "drop requirement"
    DROP_STATEMENT = "drop statement"
    FLIP_COMPARISON = "flip comparison"
    CHANGE_NUMBER = "change number"
    DROP_DECLARATION = "drop declaration"
    DROP_WORDS = "drop words"
    SWAP_OPPOSITES = "swap opposites"


@frozen
class Mutant:
    change: Change
    span: Span
    replacement: str = ""

    @property
    def text(self) -> str:
        whole = self.span.source.text
        return whole[: self.span.start] + self.replacement + whole[self.span.end :]

    def applied_to(self, recipe: Recipe) -> Recipe:
        library = recipe.library.copy()
        library.add(evolve(self.span.source, text=self.text))
        return evolve(recipe, library=library)


# Each comparison becomes its opposite, and an ordering also moves its boundary.
_FLIPS = {"==": ["!="], "!=": ["=="], "is": ["is not"], "is not": ["is"], "in": ["not in"], "not in": ["in"]}
_FLIPS |= {"<": [">=", "<="], "<=": [">", "<"], ">": ["<=", ">="], ">=": ["<", ">"]}
_PAIRS = {"and": "or", "yes": "no", "+": "-", "+=": "-=", "any": "all", "lowest": "highest", "first": "last"}
_PAIRS |= {"before": "after", "lowest wins": "highest wins"}
_OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}

# The first three test the rules, the digits in a deck are the names of ranks, and the rest are not rules.
_LEFT_ALONE = frozenset(["example", "property", "intended", "deck", "about", "language"])
_WORDS = frozenset(["labels", "card_pattern", "account", "reckoning", "question", "showing", "description"])
# Declarations that nothing refers to by name, so that the file may well load without one.
_DROPPABLE = frozenset(
    [
        *("use", "set", "replace", "remove", "wrap", "amend", "amendment", "extend", "trigger", "condition", "duty"),
        *("score", "places", "match", "teams"),
    ]
)


def without_words(file: Source) -> Source:
    """No example tests them, and one that names a dropped part would make it seem that an example had noticed."""
    text = file.text
    for node in parse_tree(file, 0, len(text), "file").find_pred(lambda node: node.data in _WORDS):
        text = blanked(text, _span(file, node))
    return evolve(file, text=text)


def mutants_of(file: Source) -> list[Mutant]:
    """In the order of the text, with the loss of a whole part before the changes inside it."""
    found = _inside(file, parse_tree(file, 0, len(file.text), "file"))
    return sorted(found, key=lambda mutant: mutant.span.start)


def _inside(file: Source, node: Tree[Token]) -> Iterator[Mutant]:
    for child in node.children:
        if isinstance(child, Token):
            yield from _of_token(_span(file, child), child, node)
        elif child is not None and not _is_left_alone(child):
            if change := _dropping(child, node):
                yield Mutant(change, _span(file, child))
            yield from _inside(file, child)
    if node.data in ("any", "all"):
        for word in _between_children(file, node, ("and", "or")):
            yield Mutant(Change.SWAP_OPPOSITES, word, _OPPOSITES[word.text.lower()])
    elif node.data == "var":
        for comma in _between_children(file, node, (",",)):
            trait = next(span for span in _children(file, node) if span.start > comma.start)
            if trait.text.lower().startswith("reset"):
                yield Mutant(Change.DROP_WORDS, evolve(comma, end=trait.end))


def _is_left_alone(node: Tree[Token]) -> bool:
    changed = node.children[0] if node.data in ("replace", "extend") else node
    return isinstance(changed, Tree) and (changed.data in _LEFT_ALONE or _only_tells(changed))


def _only_tells(node: Tree[Token]) -> bool:
    children = node.children[1:] if node.data == "if" else node.children  # without the condition
    inner = [each for each in children if isinstance(each, Tree)]
    return node.data == "remark" or (node.data in ("if", "block") and bool(inner) and all(map(_only_tells, inner)))


def _dropping(node: Tree[Token], parent: Tree[Token]) -> Change | None:
    if parent.data == "block":
        return Change.DROP_REQUIREMENT if node.data == "require" else Change.DROP_STATEMENT
    if parent.data == "declarations" and node.data in _DROPPABLE:
        return Change.DROP_DECLARATION
    return Change.DROP_WORDS if node.data in ("not", "per_team") else None


def _of_token(span: Span, token: Token, parent: Tree[Token]) -> list[Mutant]:
    if parent.data in ("comparing", "being"):
        return [Mutant(Change.FLIP_COMPARISON, span, flipped) for flipped in _FLIPS[token]]
    if token.type == "INT":
        numbers = (int(token) - 1, int(token) + 1)
        return [Mutant(Change.CHANGE_NUMBER, span, str(number)) for number in numbers if number >= 0]
    if parent.data in ("word", "literal", "adding", "assignment", "winner") and token.type != "STRING":
        opposite = _OPPOSITES.get(token.lower())
        return [Mutant(Change.SWAP_OPPOSITES, span, opposite)] if opposite else []
    return []


def _between_children(file: Source, node: Tree[Token], wanted: tuple[str, ...]) -> Iterator[Span]:
    """The parser's tree leaves out the words and commas that only join its nodes."""
    for left, right in pairwise(_children(file, node)):
        found = lexemes(file, left.end, right.start)
        yield from (Span(file, each.start, each.end) for each in found if each.text.lower() in wanted)


def _children(file: Source, node: Tree[Token]) -> list[Span]:
    return [_span(file, child) for child in node.children if child is not None]


def _span(file: Source, node: Tree[Token] | Token) -> Span:
    place = node.meta if isinstance(node, Tree) else node
    assert place.start_pos is not None and place.end_pos is not None
    return Span(file, place.start_pos, place.end_pos)
