"""The rulebook's sentences about the pack, which are worked out from the `deck` and `points` lines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from shedding.model.cards import CardId, Deck
from shedding.model.sentences import Sentence, Stock, Value
from shedding.words.speaking import GameWords

_SIZE = Stock("The pack has {number} {card|cards}.")
_RANKS = Stock("The ranks, in order, are {list}.")
_SUITS = Stock("The suits are {suits}.", suits="and")
_ANY_SUITS = Stock("Suits do not matter.")
_UNSUITED = Stock("With no suit: {ranks}.", ranks="and")
_EACH = Stock("Copies of each card: {number}.")
_COPIES = Stock("Copies of {cards}: {number}.", cards="and")
_OTHER_COPIES = Stock("Copies of each other card: {number}.")
_WILD = Stock("Wild: {cards}.", cards="and")
_WILDS_VARY = Stock("Which cards are wild depends on the play.")
_WORTH = Stock("{number} {point|points} for {cards}", cards="or")
_FACE_VALUE = Stock("its number for {cards}", cards="or")


def wild_cards(words: GameWords) -> tuple[frozenset[CardId], bool]:
    """Those that are always wild, and whether others may be."""
    game = words.program.game
    verdicts = [words.settled(each) for each in game.wild_when]
    always = game.deck.wild | {card for some in verdicts for card, is_wild in some.items() if is_wild}
    return always, any(card not in some for some in verdicts for card in set(game.deck.pack) - always)


def card_points(words: GameWords) -> tuple[dict[CardId, int | None], bool]:
    """Each card's value, and whether the play may give any another."""
    game = words.program.game
    declared = {card: game.points[card] if game.points else None for card in game.deck.pack}
    wrapped = words.settled(game.worth) if game.worth else declared
    return {card: wrapped.get(card, value) for card, value in declared.items()}, len(wrapped) < len(declared)


def about_the_pack(words: GameWords) -> Iterator[Sentence]:
    deck, (wild, wilds_vary) = words.program.game.deck, wild_cards(words)
    copies = Counter(deck.pack)
    ranks = sorted({deck.rank_of[card] for card in copies})
    yield _SIZE(number=len(deck.pack))
    if deck.suits:
        yield _SUITS(suits=[Value("suit", suit) for suit in deck.suits])
        yield from [_ANY_SUITS()] if words.program.any_suits else ()
    if unsuited := [Value("rank", deck.ranks[rank]) for rank in ranks if rank not in deck.ordinary_ranks]:
        yield _UNSUITED(ranks=unsuited)
    if deck.has_copies:
        groups = _grouped(deck, copies)
        usual = max(groups, key=lambda times: len(groups[times]))
        yield from (_COPIES(cards=cards, number=times) for times, cards in groups.items() if times != usual)
        yield (_OTHER_COPIES if len(groups) > 1 else _EACH)(number=usual)
    if wild:
        yield _WILD(cards=named(deck, sorted(wild)))
    if wilds_vary:
        yield _WILDS_VARY()
    # Last, so that an author's sentence about their order follows it.
    yield _RANKS(list=[Value("rank", deck.ranks[rank]) for rank in ranks if rank in deck.ordinary_ranks])


def card_values(words: GameWords) -> Iterator[Sentence]:
    game = words.program.game
    if game.points is None:
        return
    deck = game.deck
    points = {card: value or 0 for card, value in card_points(words)[0].items()}
    at_face = [card for card, value in points.items() if deck.faces[card].rank == str(value)]
    for value, cards in _grouped(deck, {card: value for card, value in points.items() if card not in at_face}).items():
        yield _WORTH(number=value, cards=cards)
    if at_face:
        yield _FACE_VALUE(cards=named(deck, at_face))


def named(deck: Deck, cards: Iterable[CardId]) -> list[Value]:
    """Some cards, with a rank in place of all its cards."""
    return _grouped(deck, dict.fromkeys(cards, 0))[0]


def _grouped(deck: Deck, numbers: Mapping[CardId, int]) -> dict[int, list[Value]]:
    """The cards that have each number. A rank stands for its cards where they are all alike."""
    found: dict[int, dict[Value, None]] = {}
    for card, number in numbers.items():
        alike = all(numbers.get(other) == number for other in deck.pack if deck.rank_of[other] == deck.rank_of[card])
        found.setdefault(number, {})[
            Value("rank", deck.faces[card].rank) if alike else Value("card", deck.texts[card])
        ] = None
    return {number: list(cards) for number, cards in found.items()}
