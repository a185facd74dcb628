"""A game's words, once they are checked."""

from collections import defaultdict

from attrs import Factory, define, frozen

from shedding.ir import typed
from shedding.ir.typed import Expr, Local
from shedding.language.linking.released import Key
from shedding.language.syntax import tree
from shedding.model.diagnostics import Span


@frozen(eq=False)
class Saying:
    """One line's text, for when its `test` holds. `names` are the values that it is given."""

    text: typed.Phrase | None
    test: Expr | None
    names: dict[str, Local]
    span: Span
    quiet: bool = False


@define(eq=False)
class CheckedWords:
    """In each list of alternatives, the first whose test holds is used."""

    game: typed.CheckedGame  # with any shapes that only the words have
    labels: dict[tuple[str, str], str] = Factory(dict)  # by category and name
    card_pattern: str | None = None
    shown_variables: dict[str, Saying] = Factory(dict)
    moves: defaultdict[str, list[Saying]] = Factory(lambda: defaultdict(list))
    transfers: defaultdict[tuple[str, str], list[Saying]] = Factory(lambda: defaultdict(list))
    quiet_prompts: set[str] = Factory(set)  # their templates
    scores: list[Saying] = Factory(list)
    questions: list[tuple[typed.CheckedMove | None, Saying]] = Factory(list)
    shown_zones: set[typed.CheckedZone] = Factory(set)
    descriptions: list[tuple[Key | None, Saying]] = Factory(list)  # all that hold are used
    in_force: list[tree.Words] = Factory(list)  # the lines behind all this, as one flat file would have them

    def sayings(self) -> list[Saying]:
        listed = (*self.moves.values(), *self.transfers.values(), self.scores)
        return [
            *(each for some in listed for each in some),
            *(each for _, each in (*self.questions, *self.descriptions)),
        ]
