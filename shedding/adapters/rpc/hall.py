"""The open tables."""

from copy import copy
from typing import NamedTuple, Protocol

from shedding.adapters.rpc.data.parameters import TableSettings
from shedding.adapters.rpc.errors import BadRequest, ErrorCode
from shedding.adapters.rpc.loading import RulesCache
from shedding.engine.game import Game
from shedding.engine.internals import state_of
from shedding.present.table import Table


class OpenTable(NamedTuple):
    table: Table
    settings: TableSettings
    steps: tuple[Game, ...] = ()  # of a save that is being stepped through


class Hall(Protocol):
    """All that a host's own method may ask of the hall."""

    def __getitem__(self, number: int) -> Table:
        """The open table with this number. If the method raises, its changes to the table are taken back."""


class ServerHall(Hall):
    """As a context it is a transaction: if the block raises, every table is as it was."""

    def __init__(self, files: bool) -> None:
        self.rules = RulesCache(files, lambda number: self[number].game.rules)
        self._open: dict[int, OpenTable] = {}
        self._before: dict[int, OpenTable | None] = {}
        self._last = 0  # No number is used twice, so a late request cannot reach another match.

    def __enter__(self) -> None:
        pass

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        for number, earlier in self._before.items() if failure else ():
            if earlier is None:
                self._open.pop(number, None)
            elif not _is_unchanged(self._open.get(number), earlier):  # A copy lacks what a game has worked out.
                self._open[number] = earlier
        self._before.clear()

    def __getitem__(self, number: int) -> Table:
        return self.entry(number).table

    def numbers(self) -> list[int]:
        return sorted(self._open)

    def entry(self, number: int) -> OpenTable:
        found = self._open.get(number)
        if found is None:
            cause = f"Table {number} has been closed." if 0 < number <= self._last else f"There is no table {number}."
            raise BadRequest(ErrorCode.UNKNOWN_TABLE, cause)
        if number not in self._before:
            self._before[number] = OpenTable(copy(found.table), found.settings, found.steps)
        return found

    def open(self, entry: OpenTable) -> int:
        self._last += 1
        self._before[self._last], self._open[self._last] = None, entry
        return self._last

    def replace(self, number: int, entry: OpenTable) -> None:
        self.entry(number)
        self._open[number] = entry

    def close(self, number: int) -> None:
        self.entry(number)
        del self._open[number]


def _is_unchanged(now: OpenTable | None, earlier: OpenTable) -> bool:
    return (
        now is not None
        and now.settings is earlier.settings
        and state_of(now.table.game) is state_of(earlier.table.game)
    )
