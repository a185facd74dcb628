"""Values as hosts write and read them: cards and ranks as text, seats as numbers, `none` as None."""

from typing import Any

from shedding.engine.card_words import card_words, split_words
from shedding.ir.types import CARD, FLAG, NUMBER, PLAYER, Type
from shedding.language.syntax.literals import FLAG_WORDS, is_number
from shedding.model import limits
from shedding.model.cards import NONE, Card
from shedding.model.text import quoted
from shedding.runtime.display import Names


def exported(value: Any, kind: Type, names: Names) -> Any:
    if kind.item is not None:
        return tuple(exported(item, kind.item, names) for item in value)
    if kind == FLAG:
        return bool(value)
    if kind.missing == NONE and value == NONE:
        return None
    words = names.words(kind.kind, kind.words)
    return words[value] if words else value


def imported(value: Any, kind: Type, names: Names, players: int) -> Any:
    """The inverse of `exported`, which also takes each value as text. Raises ValueError with the cause."""
    if kind.item is not None:
        items = value
        if isinstance(value, str):
            items = [word for word in split_words(value) if word.lower() != "empty"]
            items = card_words(items, names.deck) if kind.item == CARD else items
        if not isinstance(items, list | tuple) or len(items) > limits.LIST_ITEMS:
            raise ValueError(f"{quoted(value)} is not {kind}")
        found = tuple(imported(item, kind.item, names, players) for item in items)
        if kind.item == CARD and NONE in found:
            raise ValueError("`none` is not a card")
        return found
    if kind.kind == "text" and isinstance(value, str):
        return value
    plain = isinstance(value, str | Card | None) or (isinstance(value, int) and value.bit_length() <= 64)
    word = str(value).lower() if plain else ""
    result = NONE if word in ("none", "nobody") and kind.missing == NONE and kind.kind != "choice" else None
    result = _scalar(word, kind, names, players) if result is None else result
    if result is None:
        raise ValueError(f"{quoted(value)} is not {kind}{'' if kind in (FLAG, NUMBER) else ' in this game'}")
    return result


def _scalar(word: str, kind: Type, names: Names, players: int) -> int | None:
    deck = names.deck
    if kind == FLAG:
        return FLAG_WORDS.get(word)
    if kind == CARD:
        card = deck.find_face(word)
        return deck.find_face(" ".join(card_words(split_words(word), deck))) if card is None else card
    if find := deck.finder(kind.kind):
        return find(word)
    if words := names.words(kind.kind, kind.words):
        return words.index(word) if word in words else None
    allowed = range(players) if kind == PLAYER else range(limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER + 1)
    return int(word) if is_number(word) and int(word) in allowed else None
