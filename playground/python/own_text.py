"""The visitor's text, which is a game or a house rule, and how to speak of places in it."""

from attrs import evolve

from shedding import Diagnostic, RulesError, SheddingError
from shedding.engine.loading import Recipe
from shedding.engine.restoring import FaultInReplay
from shedding.language.linking.library import Library
from shedding.language.linking.linker import split_header
from shedding.language.syntax import tree
from shedding.language.syntax.source import source

OWN_FILE = "<text>"
_KEY = "rules.shed"  # A restored game calls the text by this name.
_DEFAULT_GAME = "ill-be-back"


def recipe_to_play(text: str) -> Recipe:
    """A house rule is added to the game that its first example names."""
    recipe, examples = _read(text)
    if examples is None:
        return recipe
    named = next((example.game for example in examples if example.game), None)
    game = recipe.library.fetch(named) if named else recipe.library.open(_DEFAULT_GAME)
    return evolve(recipe, game=game.key, uses=(_KEY,))


def recipe_to_check(text: str) -> Recipe:
    """A house rule with examples is checked as on the command line, with every game that they name."""
    recipe, examples = _read(text)
    return recipe if examples else recipe_to_play(text)


def _read(text: str) -> tuple[Recipe, list[tree.Example] | None]:
    """The text alone, and its examples if it is a house rule."""
    library = Library(files=False)
    header, body = split_header(library.add(source(_KEY, OWN_FILE, text)))
    examples = [node for node in body if isinstance(node, tree.Example)]
    return Recipe(library, _KEY), examples if header.kind == "house rule" else None


def place(finding: Diagnostic) -> str:
    if not finding.line or finding.file == "<options>":
        return ""
    return f"Line {finding.line}:" if finding.file in (OWN_FILE, _KEY) else f"{finding.file}, line {finding.line}:"


def worded(error: SheddingError) -> str:
    """Sentences for the page, in place of a terminal's layout."""
    if isinstance(error, FaultInReplay) and isinstance(error.__cause__, RulesError):
        return f"The rules fail here. {worded(error.__cause__)}"
    if not isinstance(error, RulesError):
        return str(error)
    return " ".join(part for each in error.diagnostics for part in (place(each), each.message, each.help) if part)
