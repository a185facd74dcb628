"""Finding the ways in which some cards can fill the parts of a shape."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from shedding.ir.typed import ShapePart
from shedding.model import limits
from shedding.model.cards import NONE, Cards, Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import less
from shedding.runtime.state import FUEL, State, spend

_STEPS_PER_TRY = 10


# Cards, their faces, and the wild cards still unused.
Fill = tuple[Cards, Cards, Cards]
# The cards and faces of one part, and its key rank.
Filled = tuple[Cards, Cards, int]


class SearchState(list[Any]):
    """All that a shape's condition has of the game: some fuel, and which cards are wild."""

    def __init__(self, deck: Deck) -> None:
        super().__init__([limits.LIST_STEPS] * (FUEL + 1))
        self.deck = deck


class Search:
    """One search through one set of cards. With `any_suits`, only the lowest suits of each choice of ranks."""

    def __init__(self, deck: Deck, cards: Cards, any_suits: bool, span: Span) -> None:
        self.deck, self._any_suits, self.span = deck, any_suits, span
        self.state: State = SearchState(deck)
        self.size = len(cards)
        self.suits_to_try = range(len(deck.suits))
        ordered = sorted(cards)
        self.cards = tuple(ordered)
        self._suits = list(map(deck.suit_of.__getitem__, ordered))
        self._wilds = tuple(card for card in ordered if card in deck.wild)
        naturals = (card for card in ordered if card not in deck.wild)
        self._by_rank = {rank: tuple(same) for rank, same in groupby(naturals, deck.rank_of.__getitem__)}
        self._ways: dict[tuple[int, int, int, Cards], list[Fill]] = {}  # by rank, suit, width and wild cards left

    @property
    def steps(self) -> int:
        return int(limits.LIST_STEPS - self.state[FUEL])

    def spend(self, tries: int = 1) -> None:
        spend(self.state, tries * _STEPS_PER_TRY, self.span)

    def sums(self, parts: tuple[ShapePart, ...], size: int | None) -> Iterator[tuple[Filled, ...]]:
        """Each way to fill all the parts with different ranks, using exactly `size` cards if that is given."""
        widest = max(map(len, self._by_rank.values()), default=0) + len(self._wilds)
        if sum(part.fewest for part in parts) > self.size or any(p.widths[0] > widest for p in parts if not p.loose):
            return iter(())
        if size == self.size and len(parts) == 1 and not parts[0].loose:
            ranks = len(self._by_rank)
            if ranks > parts[0].lengths[-1] or ranks * parts[0].widths[0] > size:
                return iter(())
        return self._sums(parts, size, frozenset(), self._wilds)

    def _sums(
        self, parts: tuple[ShapePart, ...], size: int | None, taken: frozenset[int], wilds: Cards
    ) -> Iterator[tuple[Filled, ...]]:
        part, rest = parts[0], parts[1:]
        sizes = range(1, self.size + 1)
        if size is not None:
            sizes = range(size - sum(other.most for other in rest), size - sum(other.fewest for other in rest) + 1)
        for (cards, faces, wilds_left), key in self._part(part, sizes, taken, wilds):
            self.spend()
            if not rest:
                yield ((cards, faces, key),)
                continue
            ranks = taken.union([self.deck.rank_of[face] for face in faces])
            for others in self._sums(rest, None if size is None else size - len(cards), ranks, wilds_left):
                yield ((cards, faces, key), *others)

    def _part(self, part: ShapePart, sizes: range, taken: frozenset[int], wilds: Cards) -> Iterator[tuple[Fill, int]]:
        for suit in self.suits_to_try if part.one_suit else (NONE,):
            self.spend(1 + len(part.track) // _STEPS_PER_TRY)
            if suit != NONE and self._suits.count(suit) + len(wilds) < max(part.fewest, sizes.start):
                continue
            held = {rank: self._of_suit(cards, suit) for rank, cards in self._by_rank.items() if rank not in taken}
            if part.loose:
                yield from self._loose(part, sizes, held, self._of_suit(wilds, suit), wilds, taken)
                continue
            widest = max(map(len, held.values()), default=0) + len(wilds)
            widths = range(part.widths.start, min(part.widths.stop, widest + 1))
            if part.lengths[-1] == 1 and not part.consecutive:
                for rank in part.track if wilds else [rank for rank in part.track if held.get(rank)]:
                    for width in () if rank in taken else widths:
                        if width in sizes:
                            for fill in self._ways_to_fill(rank, held.get(rank, ()), suit, width, wilds):
                                yield fill, rank
                continue
            for width in widths:
                for ranks in self._rank_choices(part, held, taken, width, len(wilds), sizes):
                    for fill in self._fill(ranks, held, suit, width, wilds):
                        yield fill, ranks[-1]

    def _of_suit(self, cards: Cards, suit: int) -> Cards:
        return cards if suit == NONE else tuple([card for card in cards if self.deck.suit_of[card] == suit])

    def _loose(
        self, part: ShapePart, sizes: range, held: dict[int, Cards], own: Cards, wilds: Cards, taken: frozenset[int]
    ) -> Iterator[tuple[Fill, int]]:
        rank_of, allowed = self.deck.rank_of, set(part.track) - taken
        pool = sorted(card for cards in (*held.values(), own) for card in cards if rank_of[card] in allowed)
        for size in range(max(part.widths.start, sizes.start), min(part.widths.stop, sizes.stop, len(pool) + 1)):
            for cards in self.subsets(tuple(pool), size):
                yield (cards, cards, less(wilds, cards)), rank_of[cards[-1]]

    def _rank_choices(
        self, part: ShapePart, held: dict[int, Cards], taken: frozenset[int], width: int, wilds: int, sizes: range
    ) -> Iterator[tuple[int, ...]]:
        track = part.track
        short = [wilds + 1 if rank in taken else max(0, width - len(held.get(rank, ()))) for rank in track]
        self.spend(1 + len(track) // _STEPS_PER_TRY)
        if part.consecutive:
            seen: set[tuple[int, ...]] = set()  # A track that goes round has the same stretch twice.
            for start in range(len(track) - part.lengths[0] + 1):
                missing = 0
                for end in range(start, min(len(track), start + part.lengths[-1])):
                    missing += short[end]
                    if missing > wilds or track[end] in track[start:end]:
                        break
                    ranks = track[start : end + 1]
                    if len(ranks) >= part.lengths[0] and len(ranks) * width in sizes and ranks not in seen:
                        seen.add(ranks)
                        yield ranks
                    self.state[FUEL] -= 1
            return
        # Each entry is some ranks, the place on the track after the last, and the wild cards left.
        waiting: list[tuple[tuple[int, ...], int, int]] = [((), 0, wilds)]
        while waiting:
            ranks, start, spare = waiting.pop()
            if len(ranks) in part.lengths and len(ranks) * width in sizes:
                yield ranks
            if len(ranks) < part.lengths[-1] and (len(ranks) + 1) * width < sizes.stop:
                self.spend(1 + (len(track) - start) // _STEPS_PER_TRY)
                for place in range(len(track) - 1, start - 1, -1):
                    if short[place] <= spare:
                        waiting.append(((*ranks, track[place]), place + 1, spare - short[place]))

    def _fill(self, ranks: tuple[int, ...], held: dict[int, Cards], suit: int, width: int, wilds: Cards) -> list[Fill]:
        if not wilds and (self._any_suits or all(len(held[rank]) == width for rank in ranks)):
            only = tuple([card for rank in ranks for card in held[rank][:width]])
            return [(only, only, wilds)]
        fills: list[Fill] = [((), (), wilds)]
        needed = sum(max(0, width - len(held.get(rank, ()))) for rank in ranks)
        for rank in ranks:
            needed -= max(0, width - len(held.get(rank, ())))
            longer: list[Fill] = []
            for cards, faces, spare in fills:
                for more, more_faces, left in self._ways_to_fill(rank, held.get(rank, ()), suit, width, spare):
                    if len(left) >= needed:
                        longer.append((cards + more, faces + more_faces, left))
            fills = longer
        return fills

    def _ways_to_fill(self, rank: int, held: Cards, suit: int, width: int, wilds: Cards) -> list[Fill]:
        ways = self._ways.get((rank, suit, width, wilds))
        if ways is None:
            ways = self._ways[rank, suit, width, wilds] = list(self.of_rank(rank, held, suit, width, wilds))
        else:
            self.spend(len(ways))
        return ways

    def of_rank(self, rank: int, held: Cards, suit: int, width: int, wilds: Cards) -> Iterator[Fill]:
        if not wilds:
            yield from [(cards, cards, wilds) for cards in self.subsets(held, width)] if width <= len(held) else ()
            return
        deck = self.deck
        itself = tuple([wild for wild in self._of_suit(wilds, suit) if deck.rank_of[wild] == rank])
        usable = itself if rank >= len(deck.ordinary_ranks) else wilds
        for count in range(max(0, width - len(held)), min(width, len(usable)) + 1):
            for used in self.subsets(usable, count):
                faces = tuple([wild if wild in itself else deck.card(rank, suit) for wild in used])
                for naturals in self.subsets(held, width - count):
                    yield naturals + used, naturals + faces, less(wilds, used)

    def subsets(self, cards: Cards, size: int) -> Iterator[Cards]:
        """Each choice of `size` of the sorted cards, counting alike cards once."""
        self.spend()
        if size in (0, len(cards)):
            yield cards[:size]
            return
        if self._any_suits and self.deck.rank_of[cards[0]] == self.deck.rank_of[cards[-1]]:
            yield cards[:size]
            return
        alike = self.deck.rank_of.__getitem__ if self._any_suits else None
        groups = [tuple(same) for _, same in groupby(cards, alike)]
        waiting: list[tuple[Cards, int, int]] = [((), 0, len(cards))]
        while waiting:
            chosen, index, left = waiting.pop()
            missing = size - len(chosen)
            if not missing:
                self.spend()
                yield chosen
                continue
            self.state[FUEL] -= 1
            group = groups[index]
            left -= len(group)
            for count in range(max(0, missing - left), min(missing, len(group)) + 1):
                waiting.append((chosen + group[:count], index + 1, left))
