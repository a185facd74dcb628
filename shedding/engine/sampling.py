"""Filling in the cards that a seat cannot see, at random, within what it knows."""

import random
from collections import Counter

from shedding.engine.documents import Damaged
from shedding.engine.knowledge import Knowledge, contents
from shedding.model.cards import NONE
from shedding.runtime.program import Program
from shedding.runtime.state import Cards, State


class Sampler:
    """It works from a redacted state and the seat's knowledge, so a sample can depend on nothing else."""

    def __init__(self, program: Program, state: State, knowledge: Knowledge) -> None:
        self._program, self._state = program, state
        self._layout: dict[str, Cards] = {}  # the zones with unseen cards, and NONE wherever a card is still wanted
        known = knowledge.copy()
        for key, cards in contents(program, state).items():
            placed = tuple(map(max, cards, known.stacks.get(key, (NONE,) * len(cards))))
            if len(placed) != len(cards) or not all(card == NONE or known.take(card, key) for card in placed):
                raise Damaged(f"the cards in `{key}` do not agree with the deck")
            if NONE in cards:
                self._layout[key] = placed
        self._room = {key: cards.count(NONE) for key, cards in self._layout.items()}
        self._loose = [
            (card, options)
            for card, copies in sorted(known.places.items())
            if card != NONE
            for options in sorted(
                [key for key, room in self._room.items() if room and key in places] for places in copies
            )
        ]
        if len(self._loose) != sum(self._room.values()):
            raise Damaged("the zones do not hold as many cards as the deck")
        self._unconstrained = all(len(options) == sum(map(bool, self._room.values())) for _, options in self._loose)

    def sample(self, chance: random.Random) -> State:
        dealt, state = self._dealt(chance), self._state.copy()
        for zone in self._program.flow.zones:
            for index in zone.indexes(state):
                if (key := zone.key(index)) in dealt:
                    cards = dealt[key]
                    zone.store(
                        state, index, tuple([cards.pop() if card == NONE else card for card in self._layout[key]])
                    )
        return state

    def _dealt(self, chance: random.Random) -> dict[str, list[int]]:
        loose = chance.sample(self._loose, len(self._loose))
        if self._unconstrained:
            return {key: [loose.pop()[0] for _ in range(room)] for key, room in self._room.items()}
        held: dict[str, list[tuple[int, list[str]]]] = {key: [] for key in self._room}
        for entry in sorted(loose, key=lambda entry: len(entry[1])):
            spaces = Counter({key: self._room[key] - len(held[key]) for key in entry[1]})
            if spaces.total():
                held[chance.choices(list(spaces), list(spaces.values()))[0]].append(entry)
            elif not self._make_room(entry, held, set()):
                raise Damaged("no deal agrees with what is known of the cards")
        return {key: [card for card, _ in chance.sample(entries, len(entries))] for key, entries in held.items()}

    def _make_room(
        self, entry: tuple[int, list[str]], held: dict[str, list[tuple[int, list[str]]]], tried: set[str]
    ) -> bool:
        """Place a card, moving others along to places where they may also be."""
        for key in entry[1]:
            if key not in tried:
                tried.add(key)
                if len(held[key]) < self._room[key]:
                    held[key].append(entry)
                    return True
                for index, other in enumerate(held[key]):
                    if self._make_room(other, held, tried):
                        held[key][index] = entry
                        return True
        return False
