"""From a store of records to the data of a save."""

import re
from array import array
from collections.abc import Iterable
from typing import Any

from shedding.engine.budgets import STEPS_PER_ENTRY, Budget
from shedding.engine.documents import Damaged, member
from shedding.engine.records import RECORDS_FORMAT, Entry, StoredRecord, canonical, chained_sum, is_deal
from shedding.model import limits
from shedding.model.errors import SaveError
from shedding.model.text import quoted

_FIRST_RECORD = re.compile(rb'(?:\xef\xbb\xbf)?\s*\[\s*1\s*,\s*0\s*,\s*0\s*,\s*"')


class _RecordReader:
    def __init__(self) -> None:
        self.rounds: list[list[Entry]] = []
        self._sums: list[array[int]] = []
        self._seen = array("q")  # a hash of each whole record, by which a repeat is known
        self._values: dict[str, Any] = {}  # A long match has the same few moves and rule sets many times.
        self._held = 0

    def take(self, record: StoredRecord) -> None:
        """Raises Damaged."""
        number, expected = record.number, len(self._seen) + 1
        if self.rounds and record.match != self._sums[0][0]:
            raise Damaged("it belongs to another match, or its checksum is damaged")
        if not 1 <= number <= expected:
            raise Damaged(f"it is numbered {number}, so number {expected} is missing or out of order")
        texts = list(map(canonical, record.entries))
        whole = hash((record.start, record.anchor, record.checksum, *texts))
        if number < expected:
            if self._seen[number - 1] != whole:
                raise Damaged(f"it is numbered {number}, but differs from an earlier record of that number")
            return
        checksum = self._go_back(*record.start) if self.rounds else self._begin(record)
        for entry, text in zip(record.entries, texts, strict=True):
            if is_deal(entry):
                self.rounds.append([])
                self._sums.append(array("I"))
            else:
                self._check_step(entry)
            checksum = chained_sum(checksum, text)
            self.rounds[-1].append(self._shared(entry, text) if isinstance(entry, str) else self._slimmed(entry))
            self._sums[-1].append(checksum)
        anchor = self._sums[-2][-1] if len(self._sums) > 1 else 0
        if (record.match, record.anchor, record.checksum) != (self._sums[0][0], anchor, checksum):
            raise Damaged("its checksum does not fit, so it is damaged or does not follow from the records before it")
        self._seen.append(whole)

    def _shared(self, value: Any, text: str) -> Any:
        if text not in self._values:
            self._hold(len(text))
        return self._values.setdefault(text, value)

    def _slimmed(self, entry: dict[str, Any]) -> dict[str, Any]:
        self._hold(len(canonical(entry | {"rules": None})))
        return entry | {"rules": self._shared(entry["rules"], canonical(entry["rules"]))} if "rules" in entry else entry

    def _hold(self, size: int) -> None:
        self._held += size
        if self._held > limits.SAVE_BYTES:
            raise Damaged("the different moves, deals and rules up to it hold more than 16 MiB, which is the limit")

    def _begin(self, record: StoredRecord) -> int:
        first = record.entries[0] if len(record.entries) == 1 and record.start == (0, 0) else None
        if not isinstance(first, dict):
            raise Damaged("it does not begin a match")
        if (version := member(first, "format", int)) != RECORDS_FORMAT:
            raise Damaged(f"it has format {quoted(version)}, but this release reads format {RECORDS_FORMAT}")
        return 0

    def _go_back(self, round: int, step: int) -> int:
        if not 1 <= round <= len(self.rounds) or step >= len(self.rounds[round - 1]):
            raise Damaged(f"it goes on from step {step} of round {round}, which the records before it do not reach")
        del self.rounds[round:], self._sums[round:], self.rounds[-1][step + 1 :], self._sums[-1][step + 1 :]
        return self._sums[-1][-1]

    def _check_step(self, entry: Entry) -> None:
        if isinstance(entry, dict):
            member(entry, "left" if "left" in entry else "forfeit", int)
        last = self.rounds[-1][-1]
        if isinstance(last, dict) and not is_deal(last) and (isinstance(entry, str) or "left" not in entry):
            raise Damaged("it has a step after the end of its round")


def starts_with_a_record(text: str | bytes) -> bool:
    return bool(_FIRST_RECORD.match(text[:200].encode(errors="replace") if isinstance(text, str) else text))


def save_data(records: Iterable[str | bytes], max_steps: int | None) -> dict[str, Any]:
    """The last round has no digest. Raises SaveError, which names a record by where it comes, from 1."""
    store, size, entries = _RecordReader(), 0, 0
    budget = None if max_steps is None else Budget(max_steps)
    for position, text in enumerate(records, 1):
        try:
            is_blank = isinstance(text, str | bytes) and not text.strip()  # as a line of a file may be
            record = None if is_blank else StoredRecord.read(text)
            count = max(1, len(record.entries) if record else 0)
            size, entries = size + len(text), entries + count
            if size > limits.STORE_BYTES or entries > limits.STORE_ENTRIES:
                raise Damaged(f"a store holds at most 1 GiB and {limits.STORE_ENTRIES:,} steps, which is the limit")
            if budget:
                budget.spend(count * STEPS_PER_ENTRY)
            if record:
                store.take(record)
        except Damaged as error:
            raise SaveError(f"Record {position} cannot be used: {error}.") from None
        except RecursionError:
            raise SaveError(f"Record {position} cannot be used: it is nested too deeply.") from None
    if not store.rounds:
        raise SaveError("There are no records. Record 1 holds the set-up, and it is missing.")
    deals: list[Any] = [entries[0] for entries in store.rounds]
    digests = [*(deal.get("digest") for deal in deals[1:]), None]
    rounds = list(map(_round_data, deals, store.rounds, digests))
    return {**deals[0], "note": None, "rounds": rounds}


def _round_data(deal: dict[str, Any], entries: list[Entry], digest: object) -> dict[str, Any]:
    late = [entry for entry in entries[1:] if isinstance(entry, dict)]
    return {
        **{key: deal[key] for key in ("variables", "rules") if key in deal},
        "moves": [entry for entry in entries if isinstance(entry, str)],
        "forfeit": next((entry["forfeit"] for entry in late if "left" not in entry), None),
        "left": [entry["left"] for entry in late if "left" in entry],
        "digest": digest,
    }
