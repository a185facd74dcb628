"""Making a situation as small as it can be while it stays the same kind."""

from collections.abc import Callable, Iterator

from attrs import evolve

from shedding.model.readings import less
from shedding.runtime.state import ASKS, RESULT, STILL_IN
from shedding.validate.explain.kinds import Classifier
from shedding.validate.situations.contrast import Contrast, legal_move
from shedding.validate.situations.corners import Corners
from shedding.validate.situations.lines import Parting
from shedding.validate.situations.search import Samples
from shedding.validate.situations.sketches import Sketch, Spot
from shedding.validate.standing import Standing

_Smaller = Callable[[Parting], Iterator[tuple[Sketch, list[str]]]]
_MOST_TRIES = 150


def script(parting: Parting) -> list[str]:
    return [str(step.move) for step in parting.line.steps]


class Shrinker:
    """It leaves what real play always has, such as a card on the pile, so that it still looks like the game."""

    def __init__(self, contrast: Contrast, classifier: Classifier, samples: Samples, corners: Corners) -> None:
        self._special = corners.special_cards
        self._contrast, self._program, self._classifier, self._samples = contrast, contrast.ours, classifier, samples

    def again(self, model: Parting, sketch: Sketch, moves: list[str]) -> Parting | None:
        """The model's last step after other moves from another position. It may come to a near miss."""
        line, tried = self._contrast.replayed(sketch, moves), str(model.tried) if model.tried else None
        if line is None or (tried and self._contrast.has_parted(line)):
            return None
        if parting := self._contrast.parting(line, tried):
            return parting
        is_legal = tried and legal_move(self._program, line.ours, tried)
        return None if is_legal or not (moves or tried) else Parting(line, frozenset(), model.tried)

    def stripped(self, parting: Parting) -> Parting:
        """Without the circumstances that make no difference to it."""
        return self._reduced(
            parting, [self._fewer_moves, self._plainer], lambda other: other.effects == parting.effects
        )

    def shrunk(self, parting: Parting) -> Parting:
        kind = self._classifier.kind(parting)

        def is_same(other: Parting) -> bool:
            if other.effects != parting.effects or self._classifier.corners(other) != self._classifier.corners(parting):
                return False
            other_kind = self._classifier.kind(other)
            return bool(kind and other_kind and other_kind.others == kind.others and _goes_alike(other, parting))

        return self._reduced(
            parting, [self._fewer_moves, self._fewer_seats, self._plainer, self._fewer_cards, self._plainer], is_same
        )

    def _reduced(self, parting: Parting, ways: list[_Smaller], is_same: Callable[[Parting], bool]) -> Parting:
        tried: list[tuple[Sketch, list[str]]] = []
        for way in ways:
            while len(tried) < _MOST_TRIES:
                smaller = next((each for each in way(parting) if each not in tried), None)
                if smaller is None:
                    break
                tried.append(smaller)
                if (other := self.again(parting, *smaller)) and is_same(other):
                    parting = other
        return parting

    def _fewer_moves(self, parting: Parting) -> Iterator[tuple[Sketch, list[str]]]:
        """It keeps the move that set the rule's own variables, since that is the cause."""
        line, own = parting.line, self._contrast.own_variables
        states = [before for before, _ in parting.moves]
        given = {spot: value for spot, value in line.sketch.variables.items() if spot[0] in own}
        for skipped in reversed(range(0 if line.sketch.is_deal else 1, len(states))):
            if not states[skipped][ASKS]:
                sketch = Sketch.of(self._program, states[skipped])
                sketch = evolve(
                    sketch.holding(line.sketch.rest, sketch.zones.get(line.sketch.rest, ())), rest=line.sketch.rest
                )
                if {spot: value for spot, value in sketch.variables.items() if spot[0] in own} == given or not skipped:
                    yield sketch, script(parting)[skipped:]

    def _fewer_seats(self, parting: Parting) -> Iterator[tuple[Sketch, list[str]]]:
        sketch = parting.line.sketch
        for dropped in reversed(range(sketch.players)) if sketch.players - 1 in self._program.game.players else ():
            if smaller := sketch.reseated(self._program, [seat for seat in range(sketch.players) if seat != dropped]):
                yield smaller, script(parting)
        if sketch.to_move and (turned := sketch.turned(self._program)):
            yield turned, script(parting)

    def _plainer(self, parting: Parting) -> Iterator[tuple[Sketch, list[str]]]:
        sketch, moves, standing = parting.line.sketch, script(parting), parting.line.sketch.standing
        plainer = [Standing(out=standing.out, teams=standing.teams), standing._replace(round=1, totals=(), previous=())]
        plainer += [standing._replace(totals=()), standing._replace(previous=()), standing._replace(direction=1)]
        yield from ((evolve(sketch, standing=each), moves) for each in plainer if each != standing)
        for spot in (spot for spot in sketch.variables if spot[1] and spot[0] not in self._samples.always_set):
            yield evolve(sketch, variables={key: each for key, each in sketch.variables.items() if key != spot}), moves
        for name in dict.fromkeys(name for name, _ in sketch.variables if name not in self._samples.always_set):
            yield (
                evolve(sketch, variables={spot: each for spot, each in sketch.variables.items() if spot[0] != name}),
                moves,
            )

    def _fewer_cards(self, parting: Parting) -> Iterator[tuple[Sketch, list[str]]]:
        sketch, moves = parting.line.sketch, script(parting)
        used = parting.cards
        for spot, cards in sketch.zones.items():
            for fewer in self._subsets(sketch, spot, tuple(cards), used):
                if len(fewer) < len(cards):
                    yield sketch.holding(spot, fewer), moves

    def _subsets(
        self, sketch: Sketch, spot: Spot, cards: tuple[int, ...], used: list[int]
    ) -> Iterator[tuple[int, ...]]:
        zone = self._program.zones[spot[0]]
        is_last_pile = (spot[0], spot[1] + 1) not in sketch.zones
        if spot == sketch.rest == (self._program.flow.zones[0].name, 0) or (
            spot[0] not in self._samples.always_filled and (is_last_pile or not zone.piles)
        ):
            yield ()
        if not zone.plain:
            return
        others = less(cards, used)
        needed = less(cards, others)
        if zone.ordered or needed:
            plain = sorted(others, key=self._special.__contains__)
            yield from (less(cards, plain[spare:]) for spare in range(0 if needed else 1, 3))
        else:
            yield from (cards[-count:] for count in (1, 2, 4))
        half = len(others) // 2
        yield from (less(cards, part) for part in (others[:half], others[half:]) if half > 1)
        yield from (less(cards, (card,)) for card in others if 1 < len(cards) < 8)


def _goes_alike(first: Parting, second: Parting) -> bool:
    """Taking cards away must not put anybody out who was not."""

    def gone(parting: Parting) -> tuple[int, bool]:
        state, sketch = (parting.after or parting.line.ours).state, parting.line.sketch
        return sketch.players - len(sketch.standing.out) - len(state[STILL_IN]), bool(state[RESULT])

    return gone(first) == gone(second)
