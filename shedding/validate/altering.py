"""Other versions of a rule set, made by changing the text of one of its files."""

import re

from attrs import evolve

from shedding.engine.internals import Recipe, linked_of, recipe_of
from shedding.engine.rules import Rules
from shedding.language.linking.declarations import split_header
from shedding.language.syntax import tree
from shedding.language.syntax.printer import printed
from shedding.model.diagnostics import Source, Span
from shedding.model.errors import RulesError


def rules_used_by(file: Source) -> list[tree.Literal]:
    return [rule for node in split_header(file)[1] if isinstance(node, tree.Use) for rule in node.rules]


def only_gathers(house_rule: Source) -> bool:
    """A file that only gathers other house rules has nothing of its own to come into play."""
    kinds = {type(node) for node in split_header(house_rule)[1]}
    return kinds - {tree.Example, tree.Needs, tree.Intended, tree.Property} == {tree.Use}


def without(rules: Rules, file: Source, same_table: bool = False, keep_uses: bool = True) -> Rules | None:
    """None if other parts need the file. Its options stay, since files may set them, as do the rules that it uses.

    With `same_table`, so do its changes to the deck and the players, and then any position suits both rule sets.
    """
    header, declarations = split_header(file)
    deck = linked_of(rules).parts["rule", "deck"]
    in_deck = {node.text.lower() for node in tree.walk(deck) if isinstance(node, tree.Literal)}

    def stays(node: tree.Node) -> bool:
        part = node.part if isinstance(node, tree.Replace | tree.Extend) else node
        shapes_table = isinstance(part, tree.DeckDeclaration | tree.Players) or (
            isinstance(part, tree.Set) and part.name in in_deck
        )
        is_brought_in = keep_uses and isinstance(node, tree.Use)
        return isinstance(node, tree.OptionDeclaration) or is_brought_in or (same_table and shapes_table)

    def kept(nodes: tree.Block) -> tree.Block:
        chosen = (
            node.replaced(then=kept(node.then), otherwise=kept(node.otherwise))
            if isinstance(node, tree.IfHas)
            else node
            for node in nodes
        )
        return tuple(node for node in chosen if isinstance(node, tree.IfHas) or stays(node))

    text = printed(tree.File((header, *kept(declarations)), span=header.span))
    return loaded(rewritten(recipe_of(rules), file, text))


def without_part(rules: Rules, part: Span) -> Rules | None:
    return loaded(rewritten(recipe_of(rules), part.source, blanked(part.source.text, part)))


def loaded(recipe: Recipe) -> Rules | None:
    try:
        return Rules(recipe)
    except RulesError:
        return None


def rewritten(recipe: Recipe, file: Source, text: str) -> Recipe:
    library = recipe.library.copy()
    library.sources[file.key] = evolve(file, text=text)
    return evolve(recipe, library=library)


def blanked(text: str, part: Span) -> str:
    """Spaces take the part's place, so that every other line stays where it was."""
    return text[: part.start] + re.sub(r"[^\n]", " ", part.text) + text[part.end :]
