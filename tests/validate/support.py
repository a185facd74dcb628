"""The levels of `check` that play no rounds, for tests that need no more."""

import shedding
from shedding.engine.loading import Recipe
from shedding.language.linking.library import Library
from shedding.language.linking.linker import split_header
from shedding.validate.examples import check_examples, check_house_rule


def errors_before_play(reference):
    found = shedding.check(reference, static=True).diagnostics
    if not any(each.severity == "error" for each in found):
        library = Library(files=True)
        file = library.open(reference)
        if split_header(file)[0].kind == "house rule":
            found = check_house_rule(Recipe(library, file.key))
        else:
            found = check_examples(shedding.load(reference))
    return [str(each) for each in found if each.severity == "error"]
