"""Pushing a position from real play into the corners that play seldom reaches."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from random import Random

from attrs import evolve

from shedding.ir import operations, typed
from shedding.ir.types import CARD, FLAG, NUMBER, RANK, SUIT
from shedding.ir.walking import applies, operands, root_expressions, subexpressions
from shedding.model.cards import Seat
from shedding.model.diagnostics import Source
from shedding.runtime.program import Program
from shedding.validate.choosing import picked
from shedding.validate.situations.sketches import Sketch

_FULL_HAND = 7


def constants(game: typed.CheckedGame) -> list[typed.Const | typed.Setting]:
    """Not the ends of a range, which single nothing out."""
    found: list[typed.Const | typed.Setting] = []
    waiting = list(root_expressions(game))
    while waiting:
        expr = waiting.pop()
        if isinstance(expr, typed.Setting) and expr.type.item:
            found += [expr.replaced(value=item, type=expr.type.item) for item in expr.value]
        elif isinstance(expr, typed.Const | typed.Setting):
            found.append(expr)
        elif applies(expr, operations.RANGE) is None:
            waiting += operands(expr)
    return found


def _others_in(sketch: Sketch) -> list[Seat]:
    return [
        seat
        for seat in range(sketch.players)
        if seat not in (sketch.to_move, *sketch.standing.out, *sketch.standing.gone)
    ]


class Corners:
    """Each change gives a position that could be laid out on a table, though play may never lead to it."""

    def __init__(self, program: Program, files: Collection[Source], has_stock: bool = False) -> None:
        """It leans towards the cards and numbers that the `files` name."""
        self._program, deck, every = program, program.game.deck, constants(program.game)
        own = [each for each in every if each.span.source in files]
        self.keys = self._cards(own)  # the groups of cards that the files name
        self._special = self._cards(every) + self._groups([deck.wild.intersection(deck.pack)])  # or that any rule does
        self.special_cards = {card for cards in self._special for card in cards}
        self._numbers = sorted({each.value for each in own if each.type == NUMBER and each.value > 1})
        self._sizes = sorted(
            {
                side.value
                for root in root_expressions(program.game)
                for test in subexpressions(root)
                if (sides := applies(test, operations.EQUAL, operations.LESS, operations.AT_MOST))
                and any(applies(each, operations.COUNT) for each in sides)
                for side in sides
                if side in own and isinstance(side, typed.Const | typed.Setting) and side.value > 1
            }
        )
        self._suits = {each.value for each in own if each.type == SUIT}
        self._ranks = self._groups(
            [card for card in deck.pack if deck.rank_of[card] == rank] for rank in range(len(deck.ranks))
        )
        sources = (each.source for move in program.game.moves for each in move.parameters)
        self._lasting = {(each.name, 0) for each in program.variables if each.lasts != "round" or each.type == FLAG}
        self.has_stock = has_stock  # play leaves cards in the first zone, as a rule
        self._personal = [zone.name for zone in program.flow.zones if zone.per_player and not zone.per_team]
        played_from = (each.zone.name for each in sources if isinstance(each, typed.ZoneCards) and each.zone.per_player)
        self.hand = next(played_from, next(iter(self._personal), None))

    def _cards(self, named: Iterable[typed.Const | typed.Setting]) -> list[tuple[int, ...]]:
        """For each rank or card, the cards of the pack that it means."""
        deck = self._program.game.deck
        wanted = sorted({(each.type == CARD, each.value) for each in named if each.type in (RANK, CARD)})
        return self._groups(
            [card for card in deck.pack if (card if exact else deck.rank_of[card]) == value] for exact, value in wanted
        )

    def _groups(self, groups: Iterable[Iterable[int]]) -> list[tuple[int, ...]]:
        return [cards for group in groups if (cards := tuple(sorted(group)))]

    def pushed(self, sketch: Sketch, chance: Random, far: bool = True) -> Sketch:
        """After up to three changes. Unless it may go `far`, no hand grows by more than a few cards."""
        changes: list[Callable[[Sketch, Random], Sketch]] = (
            [self.later_round] if self._numbers or sketch.is_deal else []
        )
        if self.hand and not sketch.is_deal:
            changes += [self.key_in_hand] * 4 + [self.twin, self.key_on_table, self.few_cards]
            changes += [partial(self.empty_stock, far=far)]
            changes += [self.hand_of_named_size] if far and self._sizes else []
        for _ in range(1 + int(3 * chance.random()) if changes else 0):
            sketch = picked(changes, chance)(sketch, chance)
        return sketch

    def _some_cards(self, chance: Random) -> list[int]:
        """Cards of one rank, in a random order."""
        roll = chance.random()
        groups = (
            self.keys if self.keys and roll < 0.55 else self._special if self._special and roll < 0.8 else self._ranks
        )
        suit_of = self._program.game.deck.suit_of
        return sorted(picked(groups, chance), key=lambda card: chance.random() - (suit_of[card] in self._suits) / 2)

    def _somebody(self, sketch: Sketch, chance: Random, mover: float) -> Seat:
        others = _others_in(sketch)
        return picked(others, chance) if others and chance.random() > mover else sketch.to_move

    def dealt_to(self, sketch: Sketch, seat: Seat, cards: Iterable[int], may_grow: bool = False) -> Sketch:
        """A full hand gives up as many, since its moves multiply with its size."""
        spot, cards = (self.hand or "", seat), tuple(cards)
        held = sketch.zones.get(spot, ())
        if len(held) >= _FULL_HAND and not may_grow:
            sketch = sketch.holding(spot, held[len(cards) :])
        for card in cards if self.hand else ():
            sketch = sketch.given(self._program, spot, card)
        return sketch

    def key_in_hand(self, sketch: Sketch, chance: Random) -> Sketch:
        cards = self._some_cards(chance)[: picked((1, 1, 2, 3, 4, 4, *(n for n in self._sizes if n < 9)), chance)]
        return self.dealt_to(sketch, self._somebody(sketch, chance, 0.8), cards)

    def twin(self, sketch: Sketch, chance: Random) -> Sketch:
        """Somebody gets a card like one of the mover's, or like one on the table."""
        zones, deck = self._program.zones, self._program.game.deck
        shown = [cards[-1] for (name, _), cards in sketch.zones.items() if zones[name].visibility == "public"]
        if not (models := [*sketch.zones.get((self.hand or "", sketch.to_move), ()), *shown, *shown]):
            return sketch
        model = picked(models, chance)
        alike = [card for card in deck.pack if deck.rank_of[card] == deck.rank_of[model]]
        card = model if alike.count(model) > 1 and chance.random() < 0.7 else picked(alike, chance)
        return self.dealt_to(sketch, self._somebody(sketch, chance, 0.4), [card])

    def key_on_table(self, sketch: Sketch, chance: Random) -> Sketch:
        """Not where a variable may depend on the card that it would cover, nor on a combination."""
        zones = self._program.zones
        spots = [
            spot
            for spot, cards in sketch.zones.items()
            if (zone := zones[spot[0]]).visibility == "public" and not (zone.per_player or zone.piles)
            if (not sketch.variables.keys() - self._lasting if zone.plain else len(cards) == 1)
        ]
        if not spots:
            return sketch
        spot = picked(spots, chance)
        changed = sketch.given(self._program, spot, self._some_cards(chance)[0])
        return changed if zones[spot[0]].plain else changed.holding(spot, changed.zones[spot][-1:])

    def few_cards(self, sketch: Sketch, chance: Random) -> Sketch:
        seat = self._somebody(sketch, chance, 0.7)
        held = sketch.zones.get((self.hand or "", seat), ())
        return self.left_with(sketch, seat, held[-picked((1, 1, 2, 3), chance) :]) if held else sketch

    def left_with(self, sketch: Sketch, seat: Seat, cards: Sequence[int]) -> Sketch:
        """The seat has these in hand, and nothing anywhere else."""
        for name in self._personal:
            sketch = sketch.holding((name, seat), ())
        return self.dealt_to(sketch, seat, cards)

    def hand_of_named_size(self, sketch: Sketch, chance: Random) -> Sketch:
        seat, size = self._somebody(sketch, chance, 0.7), picked(self._sizes, chance) + picked((-1, 0, 1), chance)
        held = sketch.zones.get((self.hand or "", seat), ())
        more = sketch.zones.get((self._program.flow.zones[0].name, 0), ())[1 : 1 + max(0, size - len(held))]
        return self.dealt_to(sketch.holding((self.hand or "", seat), held[:size]), seat, more, may_grow=True)

    def empty_stock(self, sketch: Sketch, chance: Random, far: bool = True) -> Sketch:
        """Its cards go under a pile, from where a game may bring them back; or else to another player."""
        first, *others = self._program.flow.zones
        spots = [(zone.name, 0) for zone in others if zone.plain and not zone.per_player][-1:]
        holders = _others_in(sketch)
        # A hand of most of the pack could have more combinations than can be listed.
        is_safe = not any(zone.holds for zone in others)
        spots += [(self.hand, holders[-1])] if far and self.hand and holders and (is_safe or not spots) else []
        if not (spots and self.has_stock):
            return sketch
        sketch = evolve(sketch.holding((first.name, 0), ()), rest=picked(spots, chance))
        if sketch.rest[0] == self.hand:
            for spot in [(zone.name, 0) for zone in others if zone.plain and not zone.per_player]:
                sketch = sketch.holding(spot, sketch.zones.get(spot, ())[-1:])
        return sketch

    def later_round(self, sketch: Sketch, chance: Random) -> Sketch:
        near = [number + step for number in (2, *self._numbers) for step in (0, 0, 1)]
        totals = tuple(picked([0, *near], chance) for _ in range(sketch.players)) if self._numbers else ()
        order = sorted(range(1, sketch.players + 1), key=lambda _: chance.random())
        standing = sketch.standing._replace(round=picked(near, chance), totals=totals, previous=tuple(order))
        return evolve(sketch, standing=standing)
