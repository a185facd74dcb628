"""Values as they appear in phrases and in the text of moves."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from shedding.ir.types import CARDS, FLAG, NUMBER, PLAYER, SUIT, Type
from shedding.model import limits
from shedding.model.cards import NONE, Cards, Deck
from shedding.model.readings import Reading, faces_of, written
from shedding.model.sentences import LONGEST_TEXT, Mould, Sentence, Value, as_sentence, blanks
from shedding.runtime.caches import Memo

Piece = Callable[[Any], tuple[Value, str]]
_PLANS = 4096


class Names:
    """The words for one game's values."""

    def __init__(self, deck: Deck, shapes: list[str]) -> None:
        self.deck = deck
        self._tables = {"rank": deck.ranks, "suit": deck.suits, "card": deck.texts, "shape": tuple(shapes)}
        self._plans, self._pieces = Memo(self._plan, _PLANS), Memo(self.piece, _PLANS)

    def words(self, kind: str, choices: tuple[str, ...] = ()) -> tuple[str, ...]:
        """The word for each value of a kind; () for a kind that is written as a number."""
        return choices if kind == "choice" else self._tables.get(kind, ())

    def phrase(self, value: Any, kind: Type, room: int = LONGEST_TEXT) -> str:
        """A value in a sentence. A list stops once it has filled the room."""
        if kind == CARDS and NONE not in value:
            return written(self.deck, value) or "no cards"
        if kind.item is not None:
            text = ""
            for place, item in enumerate(value):
                if len(text) < room:
                    text += (", " if place else "") + self.phrase(item, kind.item, room - len(text))
            return text[:LONGEST_TEXT] or "none"
        if kind == FLAG:
            return "yes" if value else "no"
        if kind == PLAYER:
            return "nobody" if value == NONE else f"seat {value}"
        if kind.kind in ("text", "number", "pile"):
            return str(value)
        words = self.deck.suit_names if kind == SUIT else self.words(kind.kind, kind.words)
        return "none" if value == NONE else words[value]

    def sentence(self, template: str, kinds: Sequence[Type], *values: Any) -> Sentence:
        mould, pieces = self._plans[template, tuple(kinds)]
        args, texts = {}, []
        for name, place, piece in pieces:
            args[name], text = piece(values[place])
            texts.append(text)
        return mould.filled(args, texts)

    def _plan(self, key: tuple[str, tuple[Type, ...]]) -> tuple[Mould, list[tuple[str, int, Piece]]]:
        template, kinds = key
        given = dict(zip(blanks(template), enumerate(kinds), strict=True))
        mould = Mould(template, {name: self.typed(kind.missing, kind).kind for name, (_, kind) in given.items()})
        return mould, [(name, place, self._pieces[kind]) for name, (place, kind) in given.items()]

    def piece(self, kind: Type) -> Piece:
        """What gives a value of this type as a sentence keeps it, and in English."""

        def both(value: Any) -> tuple[Value, str]:
            return self.typed(value, kind), self.phrase(value, kind)

        if count := limits.PLAYERS if kind == PLAYER else len(self.words(kind.kind, kind.words)):
            return tuple(map(both, (*range(count), NONE))).__getitem__
        if kind == CARDS:
            return lambda cards: both(cards) if isinstance(cards, Reading) or NONE in cards else self._plain(cards)
        return (lambda number: (Value("number", int(number)), str(number))) if kind == NUMBER else both

    def _plain(self, cards: Cards) -> tuple[Value, str]:
        texts = tuple(map(self.deck.texts.__getitem__, cards))
        return Value("cards", texts), " ".join(texts) or "no cards"

    def typed(self, value: Any, kind: Type, room: Iterator[int] | None = None) -> Value:
        """A value as a sentence keeps it. A list may hold one inner list a great many times, so they share the room."""
        if kind == CARDS:
            texts = [None if card == NONE else self.deck.texts[card] for card in (*value, *faces_of(value))]
            pairs = zip(texts[: len(value)], texts[len(value) :], strict=True)
            return Value("cards", tuple(card if card == face else f"{card}={face}" for card, face in pairs))
        if kind.item is not None:
            room = room or iter(range(limits.LIST_ITEMS))
            return Value("list", tuple(self.typed(item, kind.item, room) for item, _ in zip(value, room, strict=False)))
        if kind.kind in ("text", "number", "pile", "flag"):
            plain = {"text": as_sentence, "flag": bool}.get(kind.kind, int)(value)
            return Value("number" if kind.kind == "pile" else kind.kind, plain)
        name = None if value == NONE else value if kind == PLAYER else self.words(kind.kind, kind.words)[value]
        return Value("word" if kind.kind in ("choice", "none") else kind.kind, name)
