"""Playing a seat's clues again on sampled cards, to test those cards and to work out the secret variables."""

import random

from shedding.engine.clues import Clue, Clues, outcome
from shedding.engine.masking import UNSEEN, as_seen, with_shown
from shedding.engine.notation import resolve
from shedding.engine.rewinding import Past, Rewinder
from shedding.engine.rounds import listed, working_copy
from shedding.engine.sampling import Sampler
from shedding.ir import typed
from shedding.ir.walking import every_statement
from shedding.model.cards import Seat
from shedding.model.errors import SheddingError
from shedding.model.moves import Move
from shedding.model.readings import less
from shedding.runtime.chance import Chance
from shedding.runtime.program import Program
from shedding.runtime.records import Record
from shedding.runtime.sight import secret_slots
from shedding.runtime.state import CHANCE, State

_TRIES = 40


def grounded(program: Program, clues: Clues) -> list[bool]:
    """For each clue, whether the clues before it give every secret variable that it reads."""
    known: set[typed.Variable] = set()
    found = []
    for clue in clues:
        telling = clue.telling(program)
        if clue.move is None:
            known = {variable for variable in program.variables if variable.lasts != "match"}
        found.append(telling.reads <= known)
        known = known | telling.sets if found[-1] else known - telling.sets
    return found


class Reenactor:
    def __init__(
        self, program: Program, seat: Seat | None, state: State, clues: Clues, sampler: Sampler, chance: random.Random
    ) -> None:
        self._program, self._seat, self._clues, self._sampler = program, seat, clues, sampler
        self._rewinder, self._secrets = Rewinder(program, clues), secret_slots(program, state, seat)
        self._rolls = any(isinstance(each, typed.Roll) for each in every_statement(program.game))
        self._moves = self._moves_seen_in_full(chance)
        self.tested = grounded(program, clues)  # The others may rightly come out differently.

    def _moves_seen_in_full(self, chance: random.Random) -> dict[int, Move]:
        """These are read only once, which is quicker, and keeps their requirements from counting as evidence."""
        unread = {index for index, clue in enumerate(self._clues) if clue.move and UNSEEN not in clue.move}
        moves: dict[int, Move] = {}
        for _ in range(_TRIES):
            if unread and (pasts := self._rewinder.pasts(self._sampler.sample(chance), chance)):
                read = {index: self._read(self._clues[index], pasts[index], chance) for index in unread}
                moves |= {index: move for index, move in read.items() if move}
                unread -= moves.keys()
        return moves

    def rules_out_some(self, clue: int, deals: int, chance: random.Random) -> bool:
        """Whether, of so many fair deals, some never explain this clue. From then on no other clue is tested."""
        self.tested = [index == clue for index in range(len(self._clues))]
        states = (self._sampler.sample(chance) for _ in range(deals))
        return not all(any(self.explains(state, chance) for _ in range(_TRIES)) for state in states)

    def explains(self, state: State, chance: random.Random) -> bool:
        """Whether the tested clues come out as they were seen to. If so, this sets the state's secret variables."""
        pasts = self._rewinder.pasts(state, chance)
        if pasts is None:
            return False
        secrets = {slot: variable.initial for slot, variable in self._secrets.items()}
        for index, (clue, past) in enumerate(zip(self._clues, pasts, strict=True)):
            for slot, value in secrets.items():
                past.state[slot] = value
            log: list[Record] = []
            move = None if clue.move is None else self._moves.get(index) or self._read(clue, past, chance)
            after = self._played(clue, past, move, log, str(chance.random()) if self._rolls else "")
            if self.tested[index] and (after is None or self._outcome(log, past.state, after) != clue.outcome):
                return False
            for slot, variable in self._secrets.items():
                reset = clue.turn_passed and variable.lasts == "turn"
                secrets[slot] = variable.initial if reset else (after or past.state)[slot]
        for slot, value in secrets.items():
            state[slot] = value
        return True

    def _outcome(self, log: list[Record], before: State, after: State) -> str:
        log = with_shown(self._program, log, before, after)
        return outcome(self._program, self._seat, [as_seen(record, self._seat) for record in log], after)

    def _played(self, clue: Clue, past: Past, move: Move | None, log: list[Record], seed: str) -> State | None:
        state = working_copy(past.state, log)
        state[CHANCE] = Chance(seed, 0, scripted=past.shuffles)
        try:
            if clue.move is None:
                self._program.flow.deal(state)
            elif move:
                move._rule.play(state, move._values)
            else:
                return None
        except SheddingError:
            return None
        return state

    def _read(self, clue: Clue, past: Past, chance: random.Random) -> Move | None:
        """Unseen cards of a move are taken to be those that then moved, or failing that, any that it could name."""
        program, state, text = self._program, past.state, clue.move or ""
        for rule in program.menu(state).rules:
            if rule.name == text and not rule.choices:
                return rule.moves[()]  # Most deals may fail its requirements, as where one draws only when stuck.
        guessed = text
        for card in past.unseen[: text.count(UNSEEN)]:
            guessed = guessed.replace(UNSEEN, program.game.deck.texts[card], 1)
        try:
            if UNSEEN not in guessed and isinstance(found := resolve(program, state, guessed), Move):
                return found
            legal = listed(program, working_copy(state), False) if UNSEEN in text else ()
        except SheddingError:
            return None
        alike = [move for move in legal if _could_be(move, text.split())]
        return chance.choice(alike) if alike else None


def _could_be(move: Move, seen: list[str]) -> bool:
    words = [move.name]
    for argument in move.args:
        words += map(str, argument) if isinstance(argument, tuple) else [str(argument)]
    return (
        words[0] == seen[0] and len(words) == len(seen) and less(tuple(seen), words) == (UNSEEN,) * seen.count(UNSEEN)
    )
