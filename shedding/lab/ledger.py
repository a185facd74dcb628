"""The counts of a run, kept game by game so that two runs can be paired."""

from array import array
from collections.abc import Sequence

from shedding.lab.playing import Key, Tally


class Ledger:
    def __init__(self) -> None:
        self.lengths: list[tuple[int, ...]] = []
        self._columns: dict[Key, array[float]] = {}

    @property
    def games(self) -> int:
        return len(self.lengths)

    def add(self, tally: Tally) -> None:
        for key, count in tally.counts.items():
            column = self._columns.setdefault(key, array("d"))
            column.extend([0.0] * (self.games - len(column)) + [count])
        self.lengths.append(tally.lengths)  # Last, so that a game that Ctrl-C cuts in two does not count.

    def keep(self, games: int) -> None:
        del self.lengths[games:]

    def column(self, key: Key) -> Sequence[float]:
        column = self._columns.get(key, array("d"))[: self.games]
        column.extend([0.0] * (self.games - len(column)))
        return column

    def labels(self, group: str) -> set[str]:
        return {key[1] for key in self._columns if key[0] == group and any(self.column(key))}
