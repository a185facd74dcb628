"""Filling in the cards that a seat cannot see, at random, within what it knows."""

import random
from bisect import bisect
from itertools import accumulate

from shedding.engine.documents import Damaged
from shedding.engine.knowledge import Knowledge
from shedding.engine.rounds import listing_copy
from shedding.engine.sightings import Sighting
from shedding.model.cards import NONE, CardId, Cards
from shedding.runtime.program import Program
from shedding.runtime.state import ASKS, State

_Loose = tuple[CardId, list[str]]  # an unseen card, and the places in which it may be
Deal = dict[str, list[_Loose]]
_STICKINESS = 0.8


def sampler_for(program: Program, seen: Sighting) -> "Sampler":
    """Its samples also have the cards that were shown at the round's end."""
    known, state = seen.knowledge(program), seen.state
    if seen.shown:
        known, state = known.copy(), seen.with_all_shown(program)
        known.learn((), state)
    return Sampler(program, state, known)


def guess_held_answers(program: Program, state: State, chance: random.Random) -> bool:
    """Give each seat that has answered unseen a legal answer of that name. False if it has none with these cards."""
    if not state[ASKS] or not state[ASKS][0].held:
        return True
    (ask, *later), menu, held = state[ASKS], program.menu(state), []
    for answer in ask.held:
        if answer.values is None:
            scratch = listing_copy(state)
            moves = [move for move in menu.listing(scratch, answer.seat) if move._rule is menu.rules[answer.rule]]
            if not moves:
                return False
            answer = answer._replace(values=chance.choice(moves)._values)
        held.append(answer)
    state[ASKS] = (ask._replace(held=tuple(held)), *later)
    return True


class Sampler:
    """It works from a redacted state and the seat's knowledge, so a sample can depend on nothing else."""

    def __init__(self, program: Program, state: State, knowledge: Knowledge) -> None:
        self._program, self._state = program, state
        self._layout: dict[str, Cards] = {}  # the zones with unseen cards, and NONE wherever a card is still wanted
        known, taken = knowledge.copy(), 0
        for key, cards in program.places.contents(state).items():
            placed = tuple(map(max, cards, known.stacks.get(key, (NONE,) * len(cards))))
            taken |= (here := known.take(placed, key))
            if len(placed) != len(cards) or here.bit_count() != len(placed) - placed.count(NONE):
                raise Damaged(f"the cards in `{key}` do not agree with the deck")
            if NONE in cards:
                self._layout[key] = placed
        self._room = {key: cards.count(NONE) for key, cards in self._layout.items()}
        self._loose = known.options(taken, [key for key, room in self._room.items() if room])
        if len(self._loose) != sum(self._room.values()):
            raise Damaged("the zones do not hold as many cards as the deck")
        self._unconstrained = all(len(options) == sum(map(bool, self._room.values())) for _, options in self._loose)

    def sample(self, chance: random.Random) -> State:
        return self.filled(self.fair(chance))

    def filled(self, deal: Deal) -> State:
        state = self._state.copy()
        for zone in self._program.flow.zones:
            for index in zone.indexes(state):
                if (key := zone.key(index)) in deal:
                    loose = deal[key].copy()
                    cards = [loose.pop()[0] if card == NONE else card for card in self._layout[key]]
                    zone.store(state, index, tuple(cards))
        return state

    def fair(self, chance: random.Random) -> Deal:
        loose = chance.sample(self._loose, len(self._loose))
        if self._unconstrained:
            return {key: [loose.pop() for _ in range(room)] for key, room in self._room.items()}
        return self._completed({key: [] for key in self._room}, loose, chance)

    def like(self, deal: Deal, share: float, chance: random.Random) -> Deal:
        """A deal that leaves about this share of another's cards in their places."""
        held: Deal = {key: [] for key in deal}
        loose: list[_Loose] = []
        for key, entries in deal.items():
            for entry in entries:
                (held[key] if chance.random() < share else loose).append(entry)
        chance.shuffle(loose)
        return self._completed(held, loose, chance)

    def clumped(self, chance: random.Random) -> Deal:
        """A deal in which neighbouring cards tend to lie together, as they must where nobody holds a low one."""
        suit_of = self._program.game.deck.suit_of
        by_suit = sorted(self._loose, key=lambda entry: suit_of[entry[0]])
        ordered = chance.choice([self._loose, by_suit, self._loose[::-1], by_suit[::-1]])
        held: Deal = {key: [] for key in self._room}
        loose: list[_Loose] = []
        key = ""
        for entry in ordered:
            if key not in entry[1] or chance.random() > _STICKINESS:
                key = chance.choice(entry[1])
            (held[key] if len(held[key]) < self._room[key] else loose).append(entry)
        return self._completed(held, loose, chance)

    def _completed(self, held: Deal, loose: list[_Loose], chance: random.Random) -> Deal:
        for entry in sorted(loose, key=lambda entry: len(entry[1])):
            spaces = list(accumulate([self._room[key] - len(held[key]) for key in entry[1]]))
            if spaces and spaces[-1]:
                held[entry[1][bisect(spaces, chance.random() * spaces[-1])]].append(entry)
            elif not self._make_room(entry, held, set()):
                raise Damaged("no deal agrees with what is known of the cards")
        return {key: chance.sample(entries, len(entries)) for key, entries in held.items()}

    def _make_room(self, entry: _Loose, held: Deal, tried: set[str]) -> bool:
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
