"""Checking the deck and its point values."""

from collections import Counter
from collections.abc import Callable

from shedding.language.syntax import tree
from shedding.model import limits
from shedding.model.cards import NONE, Deck, spelling
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import quoted, suggestion

_LINES = ("ranks", "suits", "unsuited", "copies", "wild")
_Amount = Callable[[tree.Literal], int]


def _too_large(node: tree.Node) -> RulesError:
    return rules_error("limit", f"This deck has more than {limits.DECK} cards, which is the limit.", node.span)


def _words(items: list[tree.Literal]) -> list[str]:
    words: dict[str, None] = {}
    for item in items:
        if item.quoted or not item.text.isalnum():
            help = 'To give a rank a name, add a line such as `label rank K "Knight"`.' if item.quoted else ""
            raise rules_error("bad-deck", "A rank or a suit is written with letters and digits alone.", item.span, help)
        if spelling(item.text) in words:
            raise rules_error("bad-deck", f"The deck already has {quoted(item.text)}.", item.span)
        words[spelling(item.text)] = None
    return list(words)


def checked_deck(node: tree.DeckDeclaration, amount: _Amount) -> Deck:
    listed: dict[str, list[tree.Literal]] = {word: [] for word in _LINES}
    for line in node.lines:
        if line.word not in _LINES:
            help = suggestion(line.word, _LINES) or f"A deck has the lines {', '.join(_LINES)}."
            raise rules_error("bad-deck", f"`{line.word}` is not a line of a deck.", line.span, help)
        listed[line.word] += line.items
    ranks, count = _words(listed["ranks"] + listed["unsuited"]), len(listed["ranks"])
    suits = dict.fromkeys(_words([item for item in listed["suits"] if not item.quoted]), "")
    for suit, label in zip(listed["suits"], listed["suits"][1:], strict=False):
        if label.quoted and not suit.quoted:
            suits[spelling(suit.text)] = label.text
    if not count:
        raise rules_error(
            "bad-deck", "This deck has no ranks.", node.span, "Add a line such as `ranks 7 8 9 10 J Q K A`."
        )
    if (
        count * max(1, len(suits)) > limits.DECK
        or len(ranks) > limits.DECK
        or len(ranks) * len(suits) > 8 * limits.DECK
    ):
        raise _too_large(node)
    deck = Deck(ranks[:count], suits, ranks[count:])
    for text, times in Counter(deck.texts).items():
        if times > 1:
            raise rules_error(
                "bad-deck", f"Two cards would both be written `{text}`.", node.span, "Rename a rank or suit."
            )
    suited = [deck.card(rank, suit) for rank in range(count) for suit in range(len(suits)) or [NONE]]
    deck.pack = (*suited, *(deck.card(rank) for rank in range(count, len(ranks))))
    copies = dict.fromkeys(deck.pack, 1)
    for line in node.lines:
        if line.word == "copies":
            times, rest = amount(line.items[0]), line.items[1:]
            if times < 0 or (rest and (len(rest) < 2 or rest[0].text.lower() != "of")):
                raise rules_error("bad-deck", "Write this as `copies 2` or `copies 2 of RANKS OR CARDS`.", line.span)
            chosen = [card for item in rest[1:] for card in _cards_named(item, deck)] if rest else suited
            copies |= dict.fromkeys(chosen, times)
    deck.wild = frozenset(card for item in listed["wild"] for card in _cards_named(item, deck))
    if sum(copies.values()) > limits.DECK:
        raise _too_large(node)
    deck.pack = tuple(card for card, times in copies.items() for _ in range(times))
    if not deck.pack:
        raise rules_error("bad-deck", "This deck has no cards.", node.span)
    return deck


def _cards_named(item: tree.Literal, deck: Deck) -> list[int]:
    """Every card of a rank or of a suit, or one card."""
    rank, card, suit = deck.find_rank(item.text), deck.find_card(item.text), deck.find_suit(item.text)
    if rank is not None:
        return [each for each in deck.pack if deck.rank_of[each] == rank]
    if card is not None:
        return [card]
    if suit is not None:
        return [each for each in deck.pack if deck.suit_of[each] == suit]
    help = suggestion(item.text, deck.ranks) or f"Its ranks are {' '.join(deck.ranks)}."
    raise rules_error("unknown-name", f"The deck has no rank, suit or card {quoted(item.text)}.", item.span, help)


def checked_points(node: tree.Points, deck: Deck, amount: _Amount) -> tuple[int | None, ...]:
    """Each card's value. A later entry outweighs an earlier one, except that `others` only fills gaps."""
    values: list[int | None] = [None] * len(deck.faces)
    for entry in sorted(node.entries, key=lambda entry: entry.cards[0].text.lower() != "others"):
        for item in entry.cards:
            for card in deck.pack if item.text.lower() == "others" else _cards_named(item, deck):
                rank = deck.faces[card].rank
                if entry.value.text.lower() != "face":
                    values[card] = amount(entry.value)
                elif rank.isdigit():
                    values[card] = int(rank)
    # A wild card that stands for a rank alone is worth the least of that rank.
    for index in deck.ordinary_ranks if deck.suits else ():
        known = [value for suit in range(len(deck.suits)) if (value := values[deck.card(index, suit)]) is not None]
        values[deck.card(index)] = min(known, default=None)
    return tuple(values)
