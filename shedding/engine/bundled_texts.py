"""Telling whether a save's rule files are all ones that came with the package."""

from shedding.engine.loading import Recipe
from shedding.language.linking.library import Library, all_bundled
from shedding.language.linking.released import was_released
from shedding.model.diagnostics import Source


def is_bundled(recipe: Recipe) -> bool:
    return all(_is_current(file) or was_released(file) for file in recipe.library.sources.values())


def _is_current(file: Source) -> bool:
    return file.key in all_bundled() and file.text == Library(files=False).open(file.key).text
