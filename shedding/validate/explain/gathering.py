"""The search for every kind of situation, within a budget that counts moves."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, zip_longest
from random import Random

from shedding.model.diagnostics import Source
from shedding.runtime.state import DECIDER
from shedding.validate.choosing import picked
from shedding.validate.explain.kinds import Classifier, Kind, size
from shedding.validate.explain.shrinking import Shrinker, script
from shedding.validate.looking import cards_of
from shedding.validate.situations.contrast import Contrast
from shedding.validate.situations.corners import Corners
from shedding.validate.situations.lines import Parting
from shedding.validate.situations.search import Explorer, Samples
from shedding.validate.situations.sketches import Sketch

_VARYING = 0.3  # the share of tries that start from a situation already found
_MOST_CANDIDATES = 160


class KindSeeker:
    def __init__(self, contrast: Contrast, samples: Samples, file: Source, others: Sequence[Source], seed: int) -> None:
        self._contrast, self._samples, self._chance = contrast, samples, Random(seed)
        self._corners = Corners(contrast.ours, [file], samples.has_stock)
        self._explorer = Explorer(contrast, self._corners, self._chance)
        self._special = self._corners.special_cards
        self.classifier = Classifier(contrast, self._corners, file, others)
        self.shrinker = Shrinker(contrast, self.classifier, samples, self._corners)
        self._candidates: dict[object, Parting] = {}
        self._by_effects: dict[object, list[Parting]] = {}

    def gathered(
        self, given: Sequence[tuple[Sketch, list[str]]], work: int, report: Callable[[int], None]
    ) -> dict[Kind, Parting]:
        """`given` has positions and moves that are likely to show the rule, such as those of its examples."""
        for sketch, moves in given:
            self._note(self._explorer.from_position(sketch))
            for length in range(len(moves) + 1):
                if line := self._contrast.replayed(sketch, moves[:length]):
                    self._note(self._contrast.partings(line))
        for number in count():
            if self._contrast.work >= work:
                break
            if self._by_effects and self._chance.random() < _VARYING:
                self._note(self._varied(picked(picked(list(self._by_effects.values()), self._chance), self._chance)))
            else:
                sketch = (
                    picked(given, self._chance)[0]
                    if given and self._chance.random() < 0.1
                    else self._samples.sketch(self._chance)
                )
                self._note(
                    self._explorer.from_position(self._corners.pushed(sketch, self._chance) if number % 5 else sketch)
                )
            self._contrast.work += 1
            report(self._contrast.work)
        return self._classified(work + work // 2)

    def _note(self, partings: Iterator[Parting]) -> None:
        rank_of = self._contrast.ours.game.deck.rank_of
        for parting in partings:
            line = parting.line
            moves = [*(step.move for step in line.steps[-2:]), *filter(None, [parting.tried])]
            ranks = frozenset(rank_of[card] for move in moves for card in cards_of(move) if card in self._special)
            key = (
                parting.effects,
                self.classifier.corners(parting),
                frozenset(name for name, _ in line.sketch.variables),
                ranks,
            )
            if key not in self._candidates and parting.effects:
                self._by_effects.setdefault(parting.effects, []).append(parting)
            if key not in self._candidates or size(parting) < size(self._candidates[key]):
                self._candidates[key] = parting

    def _varied(self, model: Parting) -> Iterator[Parting]:
        """The same moves in a corner, where they may part in another way or not at all."""
        chance, corners, sketch, line = self._chance, self._corners, model.line.sketch, model.line
        moves = [(step.seat, step.move) for step in line.steps if not step.is_ours_alone]
        moves += [(line.ours.state[DECIDER], model.tried)] if model.tried else []
        seat = picked(moves, chance)[0] if moves else sketch.to_move
        cards = [card for mover, move in moves if mover == seat for card in cards_of(move)]
        roll = chance.random()
        if sketch.is_deal:
            sketch = corners.pushed(sketch, chance)
        elif roll < 0.3 and cards:
            sketch = corners.left_with(sketch, seat, cards)
            sketch = corners.empty_stock(sketch, chance) if roll < 0.08 else sketch
        elif roll < 0.45:
            sketch = corners.empty_stock(sketch, chance)
        elif roll < 0.6 and 2 in self._contrast.ours.game.players:
            other = seat if seat != sketch.to_move else (seat + 1) % sketch.players
            sketch = sketch.reseated(self._contrast.ours, sorted({sketch.to_move, other})) or sketch
        elif roll < 0.85:
            elsewhere = self._samples.sketch(chance)
            sketch = sketch if elsewhere.is_deal else corners.dealt_to(elsewhere, elsewhere.to_move, cards)
        else:
            sketch = corners.pushed(sketch, chance)
        if sketch.players in self._contrast.ours.game.players:
            yield from filter(None, [self.shrinker.again(model, sketch, script(model))])
            yield from self._explorer.from_position(sketch)

    def _classified(self, work: int) -> dict[Kind, Parting]:
        """Each mix of effects and corners has its turn before any has a second, since there may be too many."""
        rows: dict[object, list[Parting]] = {}
        for parting in sorted(
            self._candidates.values(), key=lambda each: (len(self.classifier.corners(each)), size(each))
        ):
            rows.setdefault((parting.effects, self.classifier.corners(parting)), []).append(parting)
        in_turn = [each for column in zip_longest(*rows.values()) for each in column if each]
        found: dict[Kind, Parting] = {}
        for candidate in in_turn[:_MOST_CANDIDATES]:
            if self._contrast.work > work:
                break
            if not (candidate.effects or self.classifier.kind(candidate)):
                continue
            parting = self.shrinker.stripped(candidate)
            if (kind := self.classifier.kind(parting)) and (kind not in found or size(parting) < size(found[kind])):
                found[kind] = parting
        return found
