from typing import Any, NamedTuple

from attrs import define, frozen, setters

from shedding.model.cards import Card
from shedding.model.sentences import Sentence, as_sentence

Argument = Card | tuple[Card, ...] | str | int


class Wording(NamedTuple):
    name: str
    cards: tuple[Card, ...]
    args: tuple[Argument, ...]


# Every public attribute is read-only. `frozen` would double the cost of making one, which listing does often.
@define(eq=False, repr=False, getstate_setstate=False, on_setattr=setters.NO_OP, weakref_slot=False)
class Move:
    """A decision. Two moves are equal when their texts are."""

    # The compiled rule and its arguments. Trusted only when a game finds this very object among its legal moves.
    _rule: Any
    _values: tuple[Any, ...]
    # Worked out on demand, since a playout never looks at most of the moves that it is offered.
    _wording: Wording | None = None
    _text: str | None = None

    @property
    def _outline(self) -> tuple[Any, ...]:
        """The values, with any suits that happen to be at hand."""
        return self._values

    def _worded(self) -> Wording:
        wording = self._wording = self._wording or self._rule.wording(self._values)
        return wording

    @property
    def name(self) -> str:
        return self._worded().name

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the move's text names."""
        return self._worded().cards

    @property
    def args(self) -> tuple[Argument, ...]:
        """Every argument in order: a Card, a tuple of them, a number, or a word such as a suit."""
        return self._worded().args

    def __str__(self) -> str:
        text = self._text = self._text or self._rule.text(self._values)
        return text

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Move) and str(self) == str(other))

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (None, (), self._worded(), str(self))


@frozen
class Refusal:
    """Why a move is not legal. `rule`, `file` and `line` name the requirement, where one refused it."""

    code: str
    message: str
    rule: str | None = None
    file: str | None = None
    line: int | None = None

    @property
    def sentence(self) -> Sentence:
        return as_sentence(self.message)

    def to_dict(self) -> dict[str, Any]:
        place = {"rule": self.rule, "file": self.file, "line": self.line}
        return {"code": self.code, "message": str(self), **place, "sentence": self.sentence.to_dict()}

    def __str__(self) -> str:
        return str(self.message)
