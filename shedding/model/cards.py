"""Cards, and the numbering that the kernel uses for them."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter

from attrs import frozen

Seat = int
CardId = int  # see `Deck`
Cards = tuple[CardId, ...]

NONE = -1
"""No card, rank, suit, player or shape. Tables end with an extra entry, so that they answer for it too."""

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


@frozen(cache_hash=True)
class Card:
    """One face of the deck. `suit` is "" for a card without one."""

    rank: str
    suit: str = ""

    def __str__(self) -> str:
        return self.rank + self.suit


def spelling(word: str) -> str:
    """The one form in which ranks, suits and cards are looked up."""
    return word.translate(_SYMBOLS).upper()


class Deck:
    """A pack whose cards are numbered by rank, then suit.

    Copies of a card share a number. Each rank also has a number without a suit, which serves both
    for cards such as jokers and for a wild card that stands for a rank alone.
    """

    def __init__(self, ranks: Iterable[str], suits: dict[str, str], unsuited: Iterable[str]) -> None:
        ordinary = tuple(ranks)
        self.ranks = (*ordinary, *unsuited)
        self.ordinary_ranks = tuple(range(len(ordinary)))
        self.suits = tuple(suits)
        self.suit_names = tuple(label or _SUIT_NAMES.get(suit, suit) for suit, label in suits.items())
        self.has_own_suits = any(label not in ("", _SUIT_NAMES.get(suit)) for suit, label in suits.items())
        self.faces = tuple(Card(rank, suit) for rank in self.ranks for suit in ("", *self.suits))
        self.texts = tuple(str(face) for face in self.faces)
        self._or_none, self._texts_or_none = (*self.faces, None), (*self.texts, None)
        self._stride = len(self.suits) + 1
        self.rank_of = (*(card // self._stride for card in range(len(self.faces))), NONE)
        self.suit_of = (*(card % self._stride - 1 for card in range(len(self.faces))), NONE)
        self.pack: tuple[int, ...] = ()
        self.wild: frozenset[int] = frozenset()
        self._ranks = {rank: index for index, rank in enumerate(self.ranks)}
        self._faces = {text: card for card, text in enumerate(self.texts)}
        if "10" in self._ranks:
            ten = self._ranks.setdefault("T", self._ranks["10"])
            for suit, letter in enumerate(("", *self.suits), NONE):
                self._faces.setdefault("T" + letter, self.card(ten, suit))

    @property
    def has_copies(self) -> bool:
        return len(set(self.pack)) < len(self.pack)

    def card(self, rank: int, suit: int = NONE) -> int:
        return rank * self._stride + suit + 1

    def find_rank(self, word: str) -> int | None:
        return self._ranks.get(spelling(word))

    def find_suit(self, word: str) -> int | None:
        wanted = spelling(word)
        for names in (self.suits, [name.upper() for name in self.suit_names]):
            if wanted in names:
                return names.index(wanted)
        return None

    def finder(self, kind: str) -> Callable[[str], int | None] | None:
        """How a "rank", a "suit" or a "card" is looked up."""
        return {"rank": self.find_rank, "suit": self.find_suit, "card": self.find_card}.get(kind)

    def find_face(self, word: str) -> int | None:
        """A card, or a rank standing alone."""
        return self._faces.get(spelling(word))

    def find_card(self, word: str) -> int | None:
        card = self.find_face(word)
        return card if card in self.pack else None

    def public(self, cards: Iterable[int]) -> tuple[Card, ...]:
        return tuple(map(self.faces.__getitem__, cards))

    def seen(self, cards: Sequence[int]) -> tuple[Card | None, ...]:
        """With None for each NONE."""
        if len(cards) < 2:
            return (self._or_none[cards[0]],) if cards else ()
        if cards[0] == NONE and cards.count(NONE) == len(cards):
            return (None,) * len(cards)
        found: tuple[Card | None, ...] = itemgetter(*cards)(self._or_none)
        return found

    def seen_texts(self, cards: Sequence[int]) -> list[str | None]:
        if len(cards) < 2:
            return [self._texts_or_none[cards[0]]] if cards else []
        if cards[0] == NONE and cards.count(NONE) == len(cards):
            return [None] * len(cards)
        return [*itemgetter(*cards)(self._texts_or_none)]

    def text(self, cards: Iterable[int]) -> str:
        return " ".join(map(self.texts.__getitem__, cards))
