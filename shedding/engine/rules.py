"""Loading a rule set."""

from collections.abc import Iterable, Mapping

from shedding.engine.loading import Recipe
from shedding.engine.objects import Rules
from shedding.language.linking.library import Library, Reference, bundled
from shedding.language.syntax.source import source
from shedding.model.errors import rules_error
from shedding.model.options import OptionValue

__all__ = ["Rules", "house_rules", "load", "loads", "variants"]


def load(
    game: Reference, use: Iterable[Reference] = (), options: Mapping[str, OptionValue] | None = None, files: bool = True
) -> Rules:
    """Load a bundled game by name, or a file by a path. With `files=False`, only bundled names are accepted."""
    library = Library(files)
    return Rules(Recipe(library, library.open(game).key).changed(use, options))


def loads(text: str, use: Iterable[str] = (), options: Mapping[str, OptionValue] | None = None) -> Rules:
    """Load rules from text. They may build on bundled names, and no other file is read."""
    if not isinstance(text, str):
        raise rules_error("encoding", f"Rules are given as a str, not as {type(text).__name__}.", None)
    library = Library(files=False)
    return Rules(Recipe(library, library.add(source("rules.shed", "<text>", text)).key).changed(use, options))


def variants() -> list[str]:
    """The names of the bundled games."""
    return list(bundled(""))


def house_rules() -> list[str]:
    """The names of the bundled house rules."""
    return list(bundled("house-rules"))
