"""Moving the cards of a sample back to where they may have been before each clue."""

import random
from collections import defaultdict
from typing import NamedTuple

from shedding.engine.clues import Clues, Transfer
from shedding.engine.knowledge import is_arranged
from shedding.model.cards import NONE, CardId, Cards
from shedding.runtime.program import Program
from shedding.runtime.state import State


class Past(NamedTuple):
    state: State  # whole, apart from its secret variables
    shuffles: tuple[Cards, ...]  # how those from here on came out
    unseen: tuple[CardId, ...]  # the cards that then moved unseen, in order


class _Undoing(NamedTuple):
    transfer: Transfer
    by_position: bool  # the target is a stack, so the cards lie at one end of it
    in_source: frozenset[CardId]  # cards that were seen on their way to the source, and not seen to leave it
    in_target: frozenset[CardId]


class Rewinder:
    def __init__(self, program: Program, clues: Clues) -> None:
        self._program, self._clues, self._pack = program, clues, sorted(program.game.deck.pack)
        self._concealed = [zone for zone in program.flow.zones if zone.visibility != "public"]
        entered: defaultdict[str | None, frozenset[CardId]] = defaultdict(frozenset)
        self._undoings: list[list[_Undoing]] = []
        for clue in clues:
            self._undoings.append([])
            for each in clue.transfers:
                there = entered[each.source] if NONE in each.cards else frozenset()
                stacked = each.target is not None and not is_arranged(program, each.target)
                self._undoings[-1].append(_Undoing(each, stacked and not there, there, entered[each.target]))
                entered[each.source] -= set(each.cards)
                entered[each.target] |= (set(each.cards) - {NONE}) | there
        self._public = {
            key
            for clue in clues
            for each in clue.transfers
            for key in (each.source, each.target)
            if key and program.place(key)[0].visibility == "public"
        }

    def pasts(self, state: State, chance: random.Random) -> list[Past] | None:
        """One for each clue, guessing which cards moved unseen. None if the guesses come to a contradiction."""
        places: defaultdict[str, list[CardId]] = defaultdict(list)
        for zone in self._concealed:
            places |= {zone.key(index): list(zone.cards(state, index)) for index in zone.indexes(state)}
        found = []
        for clue, undoings in zip(reversed(self._clues), reversed(self._undoings), strict=True):
            shuffles: list[Cards] = []
            unseen: list[CardId] = []
            for undoing in reversed(undoings):
                source, target, cards = undoing.transfer[:3]
                if target is None:
                    shuffles.insert(0, tuple(places[source]))
                    continue
                if source == target and NONE not in cards and not set(cards) <= set(places[source]):
                    return None
                if source == target:
                    continue
                moved = list(cards) if target in self._public else _taken_back(undoing, places[target], chance)
                if moved is None:
                    return None
                if NONE in cards:
                    unseen[:0] = [card for card, seen in zip(moved, cards, strict=True) if seen == NONE]
                if source not in self._public:
                    places[source] += moved
            before = clue.before.copy()
            if clue.move is not None and not self._fill(before, places):
                return None
            found.append(Past(before, tuple(shuffles), tuple(unseen)))
        return found[::-1]

    def _fill(self, state: State, places: defaultdict[str, list[CardId]]) -> bool:
        """Put cards where the state has NONE. False if they do not fit."""
        everything: list[CardId] = []
        for zone in self._program.flow.zones:
            for index in zone.indexes(state):
                seen = zone.cards(state, index)
                if NONE in seen:
                    cards = places[zone.key(index)]
                    if len(cards) != len(seen):
                        return False
                    if seen[-1] != NONE and seen[-1] in cards:  # Only its top card shows.
                        cards.append(cards.pop(cards.index(seen[-1])))
                    zone.store(state, index, tuple(cards))
                everything += zone.cards(state, index)
        return sorted(everything) == self._pack


def _taken_back(undoing: _Undoing, there: list[CardId], chance: random.Random) -> list[CardId] | None:
    """Take a transfer's cards out of its target."""
    cards = undoing.transfer.cards
    if len(there) < len(cards):
        return None
    if undoing.by_position:
        end = slice(len(cards)) if undoing.transfer.under else slice(len(there) - len(cards), None)
        if all(seen in (NONE, card) for seen, card in zip(cards, there[end], strict=True)):
            moved, there[end] = there[end], []
            return moved
    for card in cards:
        if card != NONE:
            if card not in there:
                return None
            there.remove(card)
    if NONE not in cards:
        return list(cards)
    # A card that must have been in the source goes back first, and one that was in the target already goes last.
    guesses = sorted(
        there, key=lambda card: (card in undoing.in_source, card not in undoing.in_target, chance.random())
    )
    moved = [guesses.pop() if card == NONE else card for card in cards]
    there[:] = guesses
    return moved
