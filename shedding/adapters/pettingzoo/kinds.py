"""The kinds of card that an agent tells apart: ranks where suits never matter, and otherwise whole cards."""

from collections import Counter
from collections.abc import Collection, Iterable

from shedding.runtime.program import Program


class CardKinds:
    """`names` lists the kinds of the given cards in the deck's order, and `index` finds a card's kind among them."""

    def __init__(self, program: Program, cards: Iterable[int]) -> None:
        deck = program.game.deck
        named = {card: deck.faces[card].rank if program.any_suits else deck.texts[card] for card in sorted(cards)}
        self.names = tuple(dict.fromkeys(named.values()))
        places = {name: place for place, name in enumerate(self.names)}
        self.index = {card: places[name] for card, name in named.items()}
        self._pack = deck.pack
        self.copies = self.most_read_as(())

    def most_read_as(self, wilds: Collection[int]) -> list[int]:
        """For each kind, how many of the pack's cards are of that kind or wild."""
        natural = Counter(self.index[card] for card in self._pack if card not in wilds)
        return [natural[kind] + len(self._pack) - natural.total() for kind in range(len(self.names))]


def pack_kinds(program: Program) -> CardKinds:
    return CardKinds(program, program.game.deck.pack)


def face_kinds(program: Program) -> CardKinds:
    """All that a card may stand for, which includes a rank with no suit."""
    return CardKinds(program, range(len(program.game.deck.faces)))
