"""The fields for a zone's places."""

from collections.abc import Iterable, Sequence

from shedding.adapters.pettingzoo.fields import Fields, blank, remembered, zeros
from shedding.adapters.pettingzoo.kinds import face_kinds, pack_kinds
from shedding.model.cards import NONE, Cards
from shedding.model.readings import Reading
from shedding.runtime.program import Program
from shedding.runtime.zones import Zone

# A place's cards as the seat sees them; those sure to be there; those known by position; its owner, or NONE.
Contents = tuple[Cards, Cards, Cards, int]


class ZoneFields:
    """All of a zone's places have one layout. `in_sight` gives the piece for cards, and `known` for `Contents`."""

    def __init__(self, fields: Fields, program: Program, zone: Zone, places: Sequence[str], owners: int) -> None:
        game, cards, faces = program.game, pack_kinds(program), face_kinds(program)
        highs: dict[str, Sequence[int]] = {"size": [len(game.deck.pack)], "cards": cards.copies}
        if zone.owners is not None:
            highs["owner"] = [1] * owners
        if zone.holds:
            highs |= {kind: [1] * len(program.names.words(kind)) for kind in ("shape", "rank")}
            if game.possible_wilds:
                highs["faces"] = faces.most_read_as(game.possible_wilds)
        elif not zone.ordered:
            highs["order"] = [1] * len(cards.names)
        for place in places:
            for part, each in highs.items():
                fields.declare(f"{place}.{part}", each)
        origin = fields.slices[f"{places[0]}.size"].start
        self._at = at = {part: fields.slices[f"{places[0]}.{part}"].start - origin for part in highs}
        self._size = sum(map(len, highs.values()))
        self._count_at = {card: at["cards"] + kind for card, kind in cards.index.items()}
        self._order_at = {card: at["order"] + kind for card, kind in cards.index.items() if "order" in at}
        self._face_at = {face: at["faces"] + kind for face, kind in faces.index.items() if "faces" in at}
        self.empty = zeros(self._size)
        self.in_sight = remembered(self._in_sight, self._size)
        self.known = remembered(self._known, self._size)

    def _in_sight(self, cards: Cards) -> bytes:
        return self.together([(cards, cards, cards, NONE)])

    def _known(self, contents: Contents) -> bytes:
        return self.together([contents])

    def together(self, places: Iterable[Contents]) -> bytes:
        """Counts are added up. For the rest, a later place outweighs an earlier."""
        piece, count_at, order_at = blank(self._size), self._count_at, self._order_at
        for cards, sure, stack, owner in places:
            depth = len(cards)
            piece[0] += depth
            for card in sure:
                piece[count_at[card]] += 1.0
            if order_at:
                for card in stack:
                    if card != NONE:
                        piece[order_at[card]] = 1 / depth
                    depth -= 1
            if owner != NONE:
                piece[self._at["owner"] + owner] = 1.0
            if isinstance(cards, Reading) and "shape" in self._at:
                self._write_reading(piece, cards)
        return piece.tobytes()

    def _write_reading(self, piece: "memoryview[float]", cards: Reading) -> None:
        start, end = self._at["shape"], self._at.get("faces", self._size)
        piece[start:end] = blank(end - start)
        for part, value in (("shape", cards.shape), ("rank", cards.rank)):
            if value != NONE:
                piece[self._at[part] + value] = 1.0
        for face in cards.faces if self._face_at else ():
            piece[self._face_at[face]] += 1.0
