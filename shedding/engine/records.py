"""Writing a match as records, for a store that only grows. docs/save-format.md has the format.

A match is a chain of entries: deals and steps. A record goes on from one place in that chain, and so drops whatever
came after that place.
"""

import json
import re
import zlib
from collections.abc import Iterator
from threading import Lock
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from shedding.engine import saves
from shedding.engine.documents import Damaged, parsed, typed
from shedding.engine.rounds import Opening, Setup
from shedding.engine.saves import SavedRound
from shedding.model import limits
from shedding.model.errors import SaveError
from shedding.model.moves import Move
from shedding.runtime.state import RESULT, ROUND

RECORDS_FORMAT = 1
Entry = str | dict[str, Any]
Place = tuple[int, int]  # a round, and how many steps it has had
_CHECKS = re.compile("([0-9a-f]{8})" * 3)
canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def chained_sum(checksum: int, entry_text: str) -> int:
    return zlib.crc32(entry_text.encode(), checksum)


def is_deal(entry: Entry) -> bool:
    return isinstance(entry, dict) and ("digest" in entry or "format" in entry)


class StoredRecord(NamedTuple):
    number: int
    start: Place
    match: int  # the chain's checksum at its first entry,
    anchor: int  # at the end of the last round,
    checksum: int  # and after this record
    entries: list[Entry]

    @classmethod
    def read(cls, text: object) -> "StoredRecord":
        """Raises Damaged."""
        if not isinstance(text, str | bytes):
            raise Damaged(f"a record is text, not {type(text).__name__}")
        if len(text) > limits.SAVE_BYTES:
            raise Damaged("it is larger than 16 MiB, which is the limit")
        data = typed(parsed(text), list, "it")
        checks = _CHECKS.fullmatch(data[3]) if len(data) > 3 and type(data[3]) is str else None
        if checks is None or not all(type(each) is int and 0 <= each <= limits.LARGEST_NUMBER for each in data[:3]):
            raise Damaged("it must start with three whole numbers and 24 hex digits")
        if not all(type(entry) in (str, dict) for entry in data[4:]):
            raise Damaged("each of its entries must be text or an object")
        return cls(data[0], (data[1], data[2]), int(checks[1], 16), int(checks[2], 16), int(checks[3], 16), data[4:])

    @property
    def end(self) -> Place:
        round, step = self.start
        for entry in self.entries:
            round, step = (round + 1, 0) if is_deal(entry) else (round, step + 1)
        return round, step

    def text(self) -> str:
        checks = f"{self.match:08x}{self.anchor:08x}{self.checksum:08x}"
        text = canonical([self.number, *self.start, checks, *self.entries])
        if len(text) > limits.SAVE_BYTES:
            raise SaveError("A record holds at most 16 MiB, which is the limit. Start a new store from `records()`.")
        return text


class _Chain:
    """One round: its deal and steps, with the checksum after each."""

    def __init__(self, setup: Setup, earlier: Any, round: SavedRound) -> None:
        """The round before, if any, must have its `checksums`."""
        before: SavedRound | None = earlier[1] if earlier else None
        if before is None:
            deal = {"format": RECORDS_FORMAT, **saves.setup_data(setup, round), **round.rules._recipe.to_dict()}
        else:
            deal = {"digest": before.digest}
        deal |= saves.arrangements(round, before or round)
        match, self.anchor = before.checksums if before and before.checksums else (None, 0)
        self.entries: list[Entry] = [deal]
        self.sums = [chained_sum(self.anchor, canonical(deal))]
        self.match = self.sums[0] if match is None else match
        self.dropped: dict[tuple[int, int], int] = {}  # for a step and checksum that were undone, the checksum before
        for move in round.moves.splitlines():
            self.add(move)
        if round.forfeit is not None:
            self.add({"forfeit": round.forfeit})
        for seat in round.left:
            self.add({"left": seat})

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.sums.append(chained_sum(self.sums[-1], canonical(entry)))

    def keep(self, steps: int) -> None:
        while len(self.sums) > steps + 1:
            self.entries.pop()
            checksum = self.sums.pop()
            self.dropped[len(self.sums), checksum] = self.sums[-1]

    def shared_steps(self, step: int | None, checksum: int) -> int | None:
        """How many steps this chain shares with one that ends so, if that can be told."""
        if step is None:
            step = next((at for at, each in (*enumerate(self.sums), *self.dropped) if each == checksum), -1)
        while not (0 <= step < len(self.sums) and self.sums[step] == checksum):
            if (step, checksum) not in self.dropped:
                return None
            step, checksum = step - 1, self.dropped[step, checksum]
        return step


class RoundWriter:
    """Follows one round, so that each call costs only what has happened since the last."""

    def __init__(self, rules: Any, setup: Setup, opening: Opening) -> None:
        self._setup, self._opening, self._round = setup, opening, opening.state[ROUND]
        self._lock = Lock()  # Copies of a game may be in different threads.
        unsummed, earlier = [], opening.earlier
        while earlier and earlier[1].checksums is None:
            unsummed.append(earlier)
            earlier = earlier[0]
        for earlier, saved in reversed(unsummed):
            chain = _Chain(setup, earlier, saved)
            saved.checksums = chain.match, chain.sums[-1]
        self._chain = _Chain(setup, opening.earlier, SavedRound("", None, None, (), opening.variables, rules))
        self._trails: list[Any] = [None]  # the game's trail after each step of the chain

    def records(self, trail: Any, steps: int, after: str | bytes | None) -> tuple[str, ...]:
        """For the copy of the game that has this trail, of so many steps."""
        with self._lock:
            self._follow(trail, steps)
            return self._records(after)

    def _follow(self, trail: Any, steps: int) -> None:
        fresh = []
        while steps >= len(self._trails) or self._trails[steps] is not trail:
            fresh.append(trail)
            trail, steps = trail[0], steps - 1
        self._chain.keep(steps)
        self._trails[steps + 1 :] = reversed(fresh)
        for _, step, before in reversed(fresh):
            if not isinstance(step, Move):
                self._chain.add({"forfeit": step})
            else:
                self._chain.add({"left": step._values[0]} if before[RESULT] else str(step))

    def _records(self, after: str | bytes | None) -> tuple[str, ...]:
        if after is None:
            return tuple(self._written(0, (0, 0), 0))
        try:
            last = StoredRecord.read(after)
        except Damaged as error:
            raise SaveError(f"`after` is not a record: {error}.") from None
        if last.match != self._chain.match:
            raise SaveError(f"`after` is record {last.number} of another match.")
        (round, step), start, is_behind = last.end, (1, 0), False
        for number, at, checksum in ((round, step, last.checksum), (round - 1, None, last.anchor)):
            chain = next(self._chains(number)) if 1 <= number <= self._round else None
            if chain and (shared := chain.shared_steps(at, checksum)) is not None:
                start, is_behind = (number, shared), shared == at
                break
        return tuple(self._written(last.number, start, 0 if is_behind else max(1, min(round, self._round))))

    def _written(self, number: int, start: Place, rewritten: int) -> Iterator[str]:
        """What replaces stored steps, up to the end of round `rewritten`, is one record, so no crash can halve it."""
        together: list[Entry] = []
        first = max(start[0], 1)
        for round, chain in enumerate(self._chains(first), first):
            steps = range(start[1] + 1 if round == start[0] else 0, len(chain.entries))
            if round <= rewritten:
                together += chain.entries[steps.start :]
                steps = range(steps.stop - 1, steps.stop) if round == rewritten else range(0)
            for step in steps:
                number += 1
                entries = together if round == rewritten else [chain.entries[step]]
                yield StoredRecord(number, start, chain.match, chain.anchor, chain.sums[step], entries).text()
                start = round, step

    def _chains(self, first: int) -> Iterator[_Chain]:
        """From that round to this one."""
        wanted, earlier = [], self._opening.earlier
        for _ in range(first, self._round):
            wanted.append(earlier)
            earlier = earlier[0]
        for earlier, saved in reversed(wanted):
            yield _Chain(self._setup, earlier, saved)
        yield self._chain


_WRITERS: WeakValueDictionary[int, RoundWriter] = WeakValueDictionary()  # by the `id` of the opening that each holds


def writer_for(rules: Any, setup: Setup, opening: Opening) -> RoundWriter:
    """Copies of a game share one, since a host may play each move on a fresh copy. It lasts while a game holds it."""
    writer = _WRITERS[id(opening)] = _WRITERS.get(id(opening)) or RoundWriter(rules, setup, opening)
    return writer
