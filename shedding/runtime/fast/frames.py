"""Sets and sequences as frames: the ranks to fill, with wild cards counted rather than listed."""

from collections.abc import Callable, Iterable, Iterator

from shedding.ir.typed import ShapePart
from shedding.model.cards import NONE, Cards, Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading, reading
from shedding.runtime.fast.losses import Core
from shedding.runtime.fast.packing import Packing
from shedding.runtime.forms import Form, Sum, Union
from shedding.runtime.search import Search
from shedding.runtime.state import State, spend

Ranks = tuple[int, ...]
Frame = tuple[Sum, int, int, Ranks]  # a form, its suit or NONE, and how many cards it takes of each of these ranks
_STEPS_PER_CARD, _STEPS_PER_FRAME, _STEPS_PER_CORE = 2, 5, 2
_RANKS_PER_STEP = 5


def has_frames(form: Form, deck: Deck) -> bool:
    """Whether it is all sets and sequences, in which any wild card serves as well as another."""
    if form.condition is not None or not isinstance(form, Sum | Union):
        return False
    if isinstance(form, Union):  # What a union drops has the cards of an earlier group, and so is never chosen.
        return all(has_frames(member, deck) for member in form.members)
    part = form.parts[0]
    if len(form.parts) > 1 or part.loose or not part.track:
        return False
    if part.consecutive:
        return max(part.track) < len(deck.ordinary_ranks)
    return part.lengths[-1] == 1 and part.track[0] < len(deck.ordinary_ranks)


class Frames:
    """The frames that some sorted cards can fill. They come, and are filled, in the order of a plain search."""

    def __init__(self, state: State, span: Span, deck: Deck, packing: Packing, cards: Cards) -> None:
        spend(state, len(cards) * _STEPS_PER_CARD, span)
        self._state, self._span, self._deck, self._packing = state, span, deck, packing
        self._search = Search(deck, (), False, span)
        self._search.state = state
        self._wilds = tuple([card for card in cards if card in deck.wild])
        self._held: dict[tuple[int, int], Cards] = {}  # by rank and suit, and by rank and NONE
        for card in cards:
            for suit in () if card in deck.wild else {NONE, deck.suit_of[card]}:
                key = deck.rank_of[card], suit
                self._held[key] = (*self._held.get(key, ()), card)
        self._cores_of_rank: dict[tuple[int, int, int], list[Core]] = {}

    def of(self, form: Sum, long: bool, having: int = NONE) -> Iterator[Frame]:
        """With `having`, only the frames that have a place for that natural card.

        What can be cut in two gains nothing over its pieces. Such sets never come, and such sequences only if `long`.
        """
        part, deck = form.parts[0], self._deck
        for suit in range(len(deck.suits)) if part.one_suit else (NONE,):
            if having != NONE and suit not in (NONE, deck.suit_of[having]):
                continue
            spend(self._state, _STEPS_PER_FRAME + len(part.track), self._span)
            counts = [len(self._held.get((rank, suit), ())) for rank in part.track]
            for width, ranks in self._sequences(part, counts, long) if part.consecutive else self._sets(part, counts):
                if having == NONE or deck.rank_of[having] in ranks:
                    spend(self._state, _STEPS_PER_FRAME, self._span)
                    yield form, suit, width, ranks

    def _sets(self, part: ShapePart, counts: list[int]) -> Iterator[tuple[int, Ranks]]:
        stop = min(part.widths.stop, 2 * part.widths.start)
        for rank, count in zip(part.track, counts, strict=True):
            for width in range(part.widths.start, min(stop, count + self._wilds_for(rank) + 1)):
                yield width, (rank,)

    def _sequences(self, part: ShapePart, counts: list[int], long: bool) -> Iterator[tuple[int, Ranks]]:
        track, shortest = part.track, part.lengths[0]
        longest = part.lengths[-1] if long else min(part.lengths[-1], 2 * shortest - 1)
        for width in range(part.widths.start, min(part.widths.stop, max(counts) + len(self._wilds) + 1)):
            seen: set[Ranks] = set()  # A track that goes round has the same stretch twice.
            for start in range(len(track) - shortest + 1):
                missing, ranks = 0, Ranks()
                for end in range(start, min(len(track), start + longest)):
                    missing += max(0, width - counts[end])
                    if missing > len(self._wilds) or track[end] in ranks:
                        break
                    ranks += (track[end],)
                    if len(ranks) >= shortest and ranks not in seen:
                        seen.add(ranks)
                        yield width, ranks
                spend(self._state, 1 + len(ranks) * (1 + len(ranks) // (4 * _RANKS_PER_STEP)), self._span)

    def _wilds_for(self, rank: int) -> int:
        """A rank without suits takes only itself. Where that is wild, an earlier set has the very same cards."""
        return len(self._wilds) if rank < len(self._deck.ordinary_ranks) else 0

    def cores(self, frame: Frame, natural: int = 0) -> list[Core]:
        """Its first `natural` ranks take no wild cards."""
        _, suit, width, ranks = frame
        found, wilds = [(0, 0)], len(self._wilds)
        for place, rank in enumerate(ranks):
            ways = self._of_rank(rank, suit, width)
            spend(self._state, len(found) * len(ways) * _STEPS_PER_CORE, self._span)
            most = 0 if place < natural else wilds
            found = [
                (cards + more, count + extra) for cards, count in found for more, extra in ways if count + extra <= most
            ]
            if not found:
                break
        return found

    def _of_rank(self, rank: int, suit: int, width: int) -> list[Core]:
        if (rank, suit, width) not in self._cores_of_rank:
            held = self._held.get((rank, suit), ())
            self._cores_of_rank[rank, suit, width] = [
                (self._packing.packed(cards), count)
                for count in range(max(0, width - len(held)), min(width, self._wilds_for(rank)) + 1)
                for cards in self._subsets(held, width - count)
            ]
        return self._cores_of_rank[rank, suit, width]

    def _subsets(self, cards: Cards, size: int) -> Iterable[Cards]:
        only_one = size in (0, len(cards)) or cards[0] == cards[-1]
        return [cards[:size]] if only_one else self._search.subsets(cards, size)

    def first_group(self, frame: Frame, cores: list[Core], serves: Callable[[Core, Cards], bool]) -> Reading:
        """The first way to fill the frame around a core that `serves`, which is also told the wild cards so far."""
        form, suit, width, ranks = frame
        wild, spare, used = self._deck.wild, self._wilds, Cards()
        cards_of: dict[int, Cards] = {}
        faces_of: dict[int, Cards] = {}
        for rank in ranks:
            held = self._held.get((rank, suit), ())
            fields = self._packing.mask(held)
            for cards, faces, left in self._search.of_rank(rank, held, suit, width, spare):
                spend(self._state, len(cores), self._span)
                naturals = self._packing.packed([card for card in cards if card not in wild])
                wilds = used + tuple([card for card in cards if card in wild])
                agreeing = [core for core in cores if core[0] & fields == naturals]
                if any(serves(core, wilds) for core in agreeing):
                    cards_of[rank], faces_of[rank], cores, spare, used = cards, faces, agreeing, left, wilds
                    break
        ranks = self._with_highest_key(form.parts[0].track, ranks)
        faces = tuple([face for rank in ranks for face in faces_of[rank]])
        return reading([card for rank in ranks for card in cards_of[rank]], faces, form.shape, ranks[-1])

    def _with_highest_key(self, track: Ranks, ranks: Ranks) -> Ranks:
        """A track that goes round may have the same ranks in several orders."""
        spend(self._state, len(track) * len(ranks) // _RANKS_PER_STEP, self._span)
        orders, wanted = (track[start : start + len(ranks)] for start in range(len(track))), set(ranks)
        return max((each for each in orders if set(each) == wanted), key=lambda each: each[-1])
