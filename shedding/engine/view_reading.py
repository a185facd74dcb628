"""Reading a view back from its JSON data."""

import random
from collections import Counter
from collections.abc import Callable
from typing import Any

from shedding.engine.base_view import BaseView
from shedding.engine.clues import MOST_MOVES, MOST_TRANSFERS, Clue, Transfer, undealt
from shedding.engine.documents import Damaged, items, member, optional
from shedding.engine.knowledge import Knowledge, is_arranged
from shedding.engine.matches import Backdrop, chained
from shedding.engine.positions import find_place
from shedding.engine.rounds import prompts_at
from shedding.engine.sampling import Sampler, sampler_for
from shedding.engine.sightings import Memory, Sighting
from shedding.engine.state_reading import StateReader
from shedding.engine.telling import prompts_reveal, tellings
from shedding.engine.view_data import disagreement
from shedding.model.cards import NONE, CardId, Cards
from shedding.model.errors import SheddingError
from shedding.model.results import Result
from shedding.model.sentences import Sentence, read_sentence
from shedding.model.text import printable, quoted
from shedding.runtime import state as slots
from shedding.runtime.state import State
from shedding.words.speaking import GameWords


def checked_view(words: GameWords, data: dict[str, Any], uncorrected: Callable[[], GameWords]) -> BaseView:
    """Raises Damaged unless the view gives the same data again. `uncorrected` loads the rules with old behaviours."""
    view = _ViewReader(words, data).view()
    if (key := disagreement(view, data)) and not _was_right_once(uncorrected, data):
        raise Damaged(f"`{key}` does not agree with the rest")
    if view.seat == view.to_move is not None and not view.legal_moves:
        raise Damaged("the seat that is to move has no move")
    return view


def _was_right_once(uncorrected: Callable[[], GameWords], data: dict[str, Any]) -> bool:
    """Stored data may have the moves and prompts as they were before a fault was corrected."""
    try:
        view = _ViewReader(uncorrected(), data).view()
        if view._sighting.prompts is None:
            view._sighting.prompts = prompts_at(view._program, view._state)  # with no card in an unseen one's place
        return disagreement(view, data) is None
    except (Damaged, SheddingError):
        return False


class _ViewReader:
    """Adds to the state what the seat remembers, and what it has been told."""

    def __init__(self, words: GameWords, data: dict[str, Any]) -> None:
        self._words, self._program, self._data = words, words.program, data
        self._reader = StateReader(words.program, data)

    def view(self) -> BaseView:
        reader, seen = self._reader, self._sighting()
        backdrop = Backdrop(self._words, reader.move_limit, chained(self._earlier_results(seen.state)))
        return BaseView(self._program, reader.seat, seen, reader.ply, backdrop)

    def _sighting(self) -> Sighting:
        state = self._reader.state()
        known = self._read_known(state)
        Sampler(self._program, state, known)  # It refuses cards that are not the deck's.
        data = self._data["known"]
        clues = items(data, "clues", dict, "known.") if "clues" in data else []
        if len(clues) > MOST_MOVES + 1:
            raise Damaged("`known.clues` is too long")
        seen = Sighting(None, [], state, False, Memory(known, tuple(self._read_clue(each, state) for each in clues)))
        seen.shown = self._read_shown(state)
        sampler_for(self._program, seen).sample(random.Random(0))
        if prompts_reveal(self._program):
            seen.prompts = self._read_prompts()
        return seen

    def _earlier_results(self, state: State) -> list[Result]:
        """Stored data may not go back to the first round."""
        results = list(map(self._reader.result, items(self._data, "results", dict))) if "results" in self._data else []
        earlier = results[:-1] if state[slots.RESULT] else results
        if len(earlier) >= state[slots.ROUND]:
            raise Damaged("`results` has more rounds than have ended")
        return earlier

    def _read_shown(self, state: State) -> dict[str, Cards]:
        given, zones = (
            member(self._data, "shown", dict) if "shown" in self._data else {},
            self._program.places.contents(state),
        )
        shown = {key: self._reader.cards(texts, "shown") for key, texts in given.items()}
        for key, cards in shown.items():
            fits = key in zones and len(cards) == len(zones[key]) and NONE not in cards
            if not (
                state[slots.RESULT]
                and fits
                and all(seen in (NONE, card) for seen, card in zip(zones[key], cards, strict=True))
            ):
                raise Damaged("`shown` does not agree with `zones`")
        return shown

    def _read_prompts(self) -> tuple[Sentence, ...]:
        if "sentences" not in self._data:
            return tuple(Sentence(printable(text)) for text in items(self._data, "prompts", str))
        try:
            return tuple(
                map(read_sentence, items(member(self._data, "sentences", dict), "prompts", dict, "sentences."))
            )
        except ValueError as error:
            raise Damaged(f"in `sentences`, {error}") from None

    def _read_known(self, state: State) -> Knowledge:
        program, data = self._program, member(self._data, "known", dict)
        stacks, pinned = program.places.contents(state), member(data, "stacks", dict, "known.")
        places: dict[CardId, list[frozenset[str]]] = {}
        for key, cards in stacks.items():
            ordered = is_arranged(program, key)
            if NONE in cards and (ordered or key in pinned) and set(cards[:-1] if key in pinned else cards) - {NONE}:
                raise Damaged(f"{quoted(key)} is only partly seen")
            placed = self._reader.cards(pinned[key], "known.stacks") if key in pinned and not ordered else cards
            stacks[key] = (NONE,) * len(placed) if ordered else placed
            for card in filter(NONE.__ne__, placed):
                places.setdefault(card, []).append(frozenset([key]))
        for group in items(data, "cards", dict, "known."):
            keys = frozenset(items(group, "zones", str, "known.cards[]."))
            for card in self._reader.cards(group.get("cards"), "known.cards"):
                places.setdefault(card, []).append(keys)
        others, pack = frozenset(items(data, "others", str, "known.")), Counter(program.game.deck.pack)
        if any(len(copies) > pack[card] for card, copies in places.items()):
            raise Damaged("its cards are not those of the deck")
        for card, count in (*pack.items(), (NONE, 1)):
            places[card] = (places.get(card, []) + [others] * count)[:count]
        return Knowledge.of_whereabouts(program, places, stacks)

    def _read_clue(self, data: dict[str, Any], now: State) -> Clue:
        inside, program = "known.clues[].", self._program
        move, given = optional(data, "move", str, inside), member(data, "before", dict, inside)
        then = dict(self._data)
        for key in ("variables",) if move is None else ("variables", "zones", "readings", "flow"):
            then[key] = then[key] | member(given, key, dict, inside + "before.")
        if move is None:
            before = undealt(program, now)
            StateReader(program, then).read_variables(before)
        else:
            then["zones"] = {key: cards for key, cards in then["zones"].items() if cards is not None}
            then |= {"to_move": member(given, "to_move", int, inside + "before."), "result": None}
            before = StateReader(program, then).state()
        transfers = items(data, "transfers", list, inside)
        if len(transfers) > MOST_TRANSFERS:
            raise Damaged(f"`{inside}transfers` is too long")
        clue = Clue(
            before,
            move,
            member(data, "outcome", str, inside),
            tuple(map(self._read_transfer, transfers)),
            member(data, "turn_passed", bool, inside),
            member(data, "blurs", int, inside),
        )
        if clue.move_name not in tellings(program):
            raise Damaged("`known.clues` holds a step that tells nothing under these rules")
        return clue

    def _read_transfer(self, data: list[Any]) -> Transfer:
        match data:
            case [str(source), str() | None as target, cards, bool(under)]:
                for key in (source,) if target is None else (source, target):
                    zone, index = find_place(self._program, key, self._reader.players)
                    if key != zone.key(index):
                        raise Damaged(f"in `known.clues`, {quoted(key)} is not a zone")
                return Transfer(source, target, self._reader.cards(cards, "known.clues"), under)
        raise Damaged("`known.clues` holds a transfer that cannot be read")
