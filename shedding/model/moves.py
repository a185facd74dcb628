from typing import Any

from attrs import field, frozen

from shedding.model.cards import Card

Argument = Card | tuple[Card, ...] | str | int


@frozen(repr=False, getstate_setstate=False)
class Move:
    """A decision. `args` holds every argument in order, and `cards` the cards among them."""

    name: str = field(eq=False)
    cards: tuple[Card, ...] = field(eq=False)
    args: tuple[Argument, ...] = field(eq=False)
    _text: str
    # The compiled rule and its arguments. Trusted only when a game finds this very object among its legal moves.
    _rule: Any = field(default=None, eq=False)
    _values: tuple[Any, ...] = field(default=(), eq=False)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Move {self._text}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.name, self.cards, self.args, self._text)


@frozen
class Refusal:
    """Why a move is not legal. `rule`, `file` and `line` name the requirement, where one refused it."""

    code: str
    message: str
    rule: str | None = None
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return self.message
