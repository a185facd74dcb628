"""Looking for the positions in which two rule sets part."""

from collections.abc import Iterator, Sequence
from random import Random

from shedding.model.diagnostics import Source
from shedding.model.moves import Move
from shedding.runtime.program import Program
from shedding.runtime.state import ASKS, RESULT, SEATS, State
from shedding.validate.choosing import picked
from shedding.validate.looking import cards_of
from shedding.validate.situations.contrast import Contrast
from shedding.validate.situations.corners import Corners
from shedding.validate.situations.lines import Parting, PlayedLine
from shedding.validate.situations.sketches import Sketch, changed_variables, contents

_DEALS = 0.04  # the share of positions that are a fresh deal
_LAST_CARDS = 0.2  # the share that are tried again with just the cards of one move in hand
_FIRST_MOVES, _LONGEST_LINE, _LONGEST_QUESTIONING = 4, 7, 14


class Samples:
    """Positions from real play, grouped by which variables are in use, so that rare states come up as often."""

    def __init__(self, program: Program, states: Sequence[State]) -> None:
        self._program = program
        groups: dict[tuple[str, ...], list[State]] = {}
        for state in states:
            if not (state[ASKS] or state[RESULT]):
                groups.setdefault(
                    tuple(dict.fromkeys(name for name, _ in changed_variables(program, state))), []
                ).append(state)
        self._groups = list(groups.values())
        self._all = [state for group in self._groups for state in group]
        self.always_set = set.intersection(*map(set, groups)) if groups else set()
        filled = [{name for name, _ in contents(program, state)} for state in self._all[::3]]
        self.always_filled = set.intersection(*filled) if filled else set()
        # A stock is drawn from, unlike cards that the deal has left over.
        sizes = {(len(state[SEATS]), len(program.flow.zones[0].cards(state, 0))) for state in self._all}
        self.has_stock = len(sizes) > len({players for players, _ in sizes})
        self._counts = sorted({len(state[SEATS]) for state in states})

    def sketch(self, chance: Random) -> Sketch:
        if not self._all or chance.random() < _DEALS:
            return Sketch.of_a_deal(self._program, picked(self._counts, chance), int(chance.random() * 100))
        sketch = Sketch.of(
            self._program, picked(self._all if chance.random() < 0.5 else picked(self._groups, chance), chance)
        )
        # Seat 0 is easiest to read of, but a rule may be about another.
        return (chance.random() < 0.9 and sketch.turned(self._program)) or sketch


class Explorer:
    def __init__(self, contrast: Contrast, corners: Corners, chance: Random) -> None:
        self._contrast, self._corners, self._chance = contrast, corners, chance
        self._keys = {card for cards in corners.keys for card in cards}
        self._special = corners.special_cards

    def from_position(self, sketch: Sketch) -> Iterator[Parting]:
        """Also gives, with no effects, each line that played one of the cards sought and did not part."""
        if line := self._contrast.start(sketch):
            yield from self._from(line, _FIRST_MOVES)
            if not sketch.is_deal and self._chance.random() < _LAST_CARDS:
                for cards in filter(None, map(cards_of, self._varied(line, 1))):
                    if last := self._contrast.start(self._corners.left_with(sketch, sketch.to_move, cards)):
                        yield from self._from(last, _FIRST_MOVES)

    def _from(self, line: PlayedLine, width: int) -> Iterator[Parting]:
        contrast, length = self._contrast, len(line.steps)
        if contrast.is_asking(line):
            moves = self._varied(line, 3 if len(line.answers) < 2 else 1) if length < _LONGEST_QUESTIONING else []
        else:
            partings = list(contrast.partings(line))
            yield from partings
            if partings and contrast.has_parted(line):
                return
            is_pending = contrast.is_pending(line)
            if not (partings or is_pending) and line.steps and self._keys.intersection(cards_of(line.steps[-1].move)):
                yield Parting(line, frozenset())
            goes_on = (
                length < _LONGEST_LINE if is_pending else length < 1 or (length < 3 and self._chance.random() < 0.3)
            )
            moves = self._varied(line, width) if goes_on else []
        for move in moves:
            if following := contrast.after(line, move):
                yield from self._from(following, 1)

    def _varied(self, line: PlayedLine, most: int) -> list[Move]:
        """Moves of different names and sizes, with a leaning to special cards and to many at once."""

        def appeal(move: Move) -> float:
            cards = cards_of(move)
            named = 0.7 * bool(self._keys.intersection(cards)) + 0.3 * bool(self._special.intersection(cards))
            return self._chance.random() + named + 0.1 * len(cards)

        legal = line.ours.legal
        kinds: dict[object, Move] = {}
        for move in sorted(
            legal if len(legal) < 40 else [picked(legal, self._chance) for _ in range(40)], key=appeal, reverse=True
        ):
            cards = cards_of(move)
            kinds.setdefault((move.name, len(cards), tuple(sorted(self._special.intersection(cards)))[:1]), move)
        return list(kinds.values())[:most]


def can_part(contrast: Contrast, file: Source, samples: Samples, work: int) -> bool:
    """Whether the two rule sets part in any corner near the samples."""
    chance, corners = Random(0), Corners(contrast.ours, [file], samples.has_stock)
    explorer, limit = Explorer(contrast, corners, chance), contrast.work + work
    while contrast.work < limit:
        sketch = corners.pushed(samples.sketch(chance), chance, far=False)
        if any(parting.effects for parting in explorer.from_position(sketch)):
            return True
    return False
