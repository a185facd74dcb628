"""The record of a round. Play keeps none until it is watched: earlier steps are played again, recording, on demand."""

from typing import Any, NamedTuple

from shedding.engine.masking import as_seen, move_as_seen, with_shown
from shedding.engine.rounds import Opening, begun, prompts_at
from shedding.engine.sightings import Sighting
from shedding.engine.telling import Tellings, prompts_reveal, tellings
from shedding.model.cards import Seat
from shedding.model.moves import Move
from shedding.runtime.program import Program
from shedding.runtime.records import EVERYONE, NOT_EVENTS, Record
from shedding.runtime.sight import HOST, redacted
from shedding.runtime.state import RESULT, SHOWN, State
from shedding.words.speaking import GameWords

# After these, a seat may see cards that no record names.
_UNTOLD = frozenset(["deal", "position", "shuffle", "rotate"])


class Journal(NamedTuple):
    """What all the pages of a round share."""

    words: GameWords
    program: Program
    tellings: Tellings
    prompts_reveal: bool


class Page:
    """One step. Pages never change, apart from what they remember, so copies of a game share them."""

    __slots__ = (
        *("_is_plain", "_public", "_sightings", "_masked", "after", "before", "events", "journal", "move"),
        *("number", "ply", "previous", "privy", "public_events", "records"),
    )

    def __init__(
        self,
        journal: Journal,
        previous: "Page | None",
        before: State,
        move: Move | None,
        records: list[Record],
        after: State,
        ply: int,
    ) -> None:
        self.journal, self.previous, self.move, self.records, self.ply = journal, previous, move, records, ply
        self.before, self.after = before, after
        self._sightings: dict[Seat | None, Sighting] = {}
        self.public_events: Any = None  # kept here by `page_events`
        program, events = journal.program, int(move is not None)
        self._masked = with_shown(program, records, before, after) if before[SHOWN] else records
        self._public = public = list[Record]()
        privy, is_plain = 0, not (before[SHOWN] or after[SHOWN])
        for record in self._masked:
            seen = as_seen(record, None)
            public.append(seen)
            if seen is not record:
                privy |= _privy_to(record)
            if record.kind in _UNTOLD or (program.places.peeking and _peeks(program, record)):
                is_plain = False
            events += record.kind not in NOT_EVENTS
        self.privy = privy  # a mask of the seats that saw more than a spectator
        self._is_plain = is_plain  # whether a seat can follow it from its records, without the state after it
        self.number: int = previous.number + 1 if previous else 0
        self.events: int = events + (previous.events if previous else 0)  # how many there have been so far

    def is_public_to(self, seat: Seat | None) -> bool:
        """Whether the seat saw just what a spectator did."""
        return seat is None or (seat != HOST and not self.privy >> seat & 1)

    def seen_by(self, seat: Seat | None) -> list[Record]:
        return self._public if self.is_public_to(seat) else [as_seen(each, seat) for each in self._masked]

    def sighting(self, seat: Seat | None) -> Sighting:
        seen = self._sightings.get(seat) or self._caught_up(seat)
        if self.journal.prompts_reveal or self.after[RESULT]:
            add_what_is_shown(self.journal.words, seen, self.after)
        return seen

    def _caught_up(self, seat: Seat | None) -> Sighting:
        """From the seat's latest sighting. Plain steps on the way get none of their own, unless clues need them."""
        program, telling, pages, page = self.journal.program, self.journal.tellings, [self], self.previous
        while page is not None and seat not in page._sightings:
            pages.append(page)
            page = page.previous
        seen = page._sightings[seat] if page else Sighting(None, [], redacted(program, pages[-1].before, seat))
        steps, bit = [], 0 if seat is None else EVERYONE if seat == HOST else 1 << seat
        for page in reversed(pages):
            steps.append(page.seen_by(seat) if page.privy & bit or bit == EVERYONE else page._public)
            if page is self or telling or not page._is_plain:
                text = None
                if telling and page.move and page.move._rule.name in telling and not page.move._rule.is_held:
                    text, *_ = move_as_seen(program, page.before, page.move, steps[-1], seat)
                state = redacted(program, page.after, seat)
                seen = page._sightings[seat] = Sighting(seen, steps, state, page._is_plain, None, text)
                steps = []
        return seen


def _privy_to(record: Record) -> int:
    privy = 0
    for mask in record.seen_by if record.seats is None else [1 << seat for seat in record.seats]:
        if mask != EVERYONE:
            privy |= mask
    return privy


def _peeks(program: Program, record: Record) -> bool:
    places = program.places
    return any(key is not None and places.by_key[key][0] in places.peeking for key in (record.source, record.target))


def add_what_is_shown(words: GameWords, seen: Sighting, whole: State) -> None:
    """What everyone is told that a redacted state lacks: prompts that reveal, and zones at the round's end."""
    program = words.program
    if seen.prompts is None and prompts_reveal(program):
        seen.prompts = prompts_at(program, whole)
    if whole[RESULT]:
        zones = (program.zones[zone.name] for zone in program.game.zones if zone in words.checked.shown_zones)
        seen.shown = {zone.key(i): zone.cards(whole, i)[:] for zone in zones for i in zone.indexes(whole)}


def first_page(words: GameWords, start: Opening) -> Page:
    program, log = words.program, list[Record]()
    after, _ = begun(program, start, log)
    journal = Journal(words, program, tellings(program), prompts_reveal(program))
    page = Page(journal, None, start.state, None, log, after, start.ply)
    if start.known:
        seat, memory = start.known
        page._sightings[seat] = Sighting(None, [], redacted(program, after, seat), False, memory)
    return page
