"""Values as they appear in phrases and in the text of moves."""

from typing import Any

from shedding.ir.types import CARDS, FLAG, PLAYER, SUIT, Type
from shedding.model.cards import NONE, Deck
from shedding.model.readings import written

_LONGEST_TEXT = 4_000


class Names:
    """The words for one game's values."""

    def __init__(self, deck: Deck, shapes: list[str]) -> None:
        self.deck = deck
        self._tables = {"rank": deck.ranks, "suit": deck.suits, "card": deck.texts, "shape": tuple(shapes)}

    def words(self, kind: str, choices: tuple[str, ...] = ()) -> tuple[str, ...]:
        """The word for each value of a kind; () for a kind that is written as a number."""
        return choices if kind == "choice" else self._tables.get(kind, ())

    def phrase(self, value: Any, kind: Type, room: int = _LONGEST_TEXT) -> str:
        """A value in a sentence. A list stops once it has filled the room."""
        if kind == CARDS and NONE not in value:
            return written(self.deck, value) or "no cards"
        if kind.item is not None:
            text = ""
            for place, item in enumerate(value):
                if len(text) < room:
                    text += (", " if place else "") + self.phrase(item, kind.item, room - len(text))
            return text[:_LONGEST_TEXT] or "none"
        if kind == FLAG:
            return "yes" if value else "no"
        if kind == PLAYER:
            return "nobody" if value == NONE else f"seat {value}"
        if kind.kind in ("text", "number", "pile"):
            return str(value)
        words = self.deck.suit_names if kind == SUIT else self.words(kind.kind, kind.words)
        return "none" if value == NONE else words[value]


def sentence(capital: bool, *pieces: str) -> str:
    text = "".join(pieces)[:_LONGEST_TEXT]
    return text[0].upper() + text[1:] if capital else text
