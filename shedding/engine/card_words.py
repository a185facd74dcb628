"""Cards as people say them, such as `10 h`, `ten of hearts` or `red 5`, in the deck's own words for ranks and suits."""

import re
from collections.abc import Sequence

from shedding.language.syntax.lookalikes import as_meant
from shedding.model.cards import Deck

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())}
_FILLERS = ("the", "and")
_SUIT_SYMBOL = re.compile("^([♠-♧][\ufe0e\ufe0f]?)(?=\\w)")
_NUMBER_THEN_NAME = re.compile(r"^([0-9]+)(?=[^\W\d])")


def split_words(text: str) -> list[str]:
    """Words, with commas as spaces, and `BJ = KS` closed up."""
    return "=".join(piece.strip() for piece in as_meant(text).replace(",", " ").split("=")).split()


def card_words(words: Sequence[str], deck: Deck) -> list[str]:
    """A word for each card, of words that hold nothing but cards. Notation is taken as it stands."""
    is_notation = all(deck.find_face(part) is not None for word in words for part in word.split("="))
    return list(words) if is_notation else in_notation(words, deck)


def in_notation(words: Sequence[str], deck: Deck) -> list[str]:
    """The words, with one in notation for each card that is spelt out. An unknown `X of SUIT` stays together."""
    pieces = [
        piece
        for part in " ".join(words).replace("=", " = ").split()
        if part.lower() not in _FILLERS or deck.find_face(part) is not None
        for piece in _parted(part, deck)
    ]
    joined: list[str] = []
    at = 0
    while at < len(pieces):
        word, length = _leading(pieces[at : at + 3], deck)
        at += length
        if joined and (word == "=" or joined[-1].endswith("=")):
            word = joined.pop() + word
        joined.append(word)
    return joined


def suit_of(word: str, deck: Deck) -> int | None:
    """The suit that a word names, in the singular too."""
    suit = deck.find_suit(word)
    return deck.find_suit(word + "s") if suit is None and len(word) > 1 else suit


def _parted(word: str, deck: Deck) -> list[str]:
    """`♥10` and `10hearts` as two words, and `ten` as a number."""
    if deck.find_face(word) is not None or suit_of(word, deck) is not None:
        return [word]
    two = _NUMBER_THEN_NAME.sub(r"\1 ", _SUIT_SYMBOL.sub(r"\1 ", word)).split()
    return two if len(two) == 2 and _leading(two, deck)[1] == 2 else [_NUMBERS.get(word.lower(), word)]


def _leading(words: Sequence[str], deck: Deck) -> tuple[str, int]:
    """The next word, and how many of these it stands for."""
    first, second, third = [*words, "", ""][:3]
    if second.lower() == "of" and suit_of(third, deck) is not None:
        return _card(first, third, deck) or " ".join(words), 3
    card = _card(first, second, deck) or _card(second, first, deck)
    return (card, 2) if card else (first, 1)


def _card(rank_word: str, suit_word: str, deck: Deck) -> str | None:
    rank, suit = deck.find_rank(rank_word), suit_of(suit_word, deck)
    if rank is None or suit is None or rank not in deck.ordinary_ranks:
        return None
    return deck.texts[deck.card(rank, suit)]
