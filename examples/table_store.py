"""Where examples/table.py keeps its match: an SQLite file with a row for each seat and a record for each move."""

import json
import logging
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any

import shedding
from shedding import Game, SaveError

SCHEMA = """
PRAGMA user_version = 1;
CREATE TABLE records (number INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE seats (seat INTEGER PRIMARY KEY, name TEXT NOT NULL, token TEXT);  -- A bot has no token.
CREATE TABLE settings (turn_seconds REAL NOT NULL);
INSERT INTO settings VALUES (0);
"""
OWN_FILE = sys.maxsize  # as `max_steps`: the table trusts what it wrote, whatever the rules


class Store:
    """Whatever a method writes is on the disk when it returns. If it raises, nothing has been written."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            is_database = file.read(16) == b"SQLite format 3\0"
        if not is_database:
            migrate(path)
        self._database = connect(path)
        try:
            if self._rows("PRAGMA user_version") != [(1,)]:
                raise SaveError(f"{path} is not a table's save.")
            records = [record for (record,) in self._rows("SELECT record FROM records ORDER BY number")]
            self.game = shedding.restore(records, max_steps=OWN_FILE)
            self._count, self._last = len(records), records[-1]
            seats = self._rows("SELECT name, token FROM seats ORDER BY seat")
            self.names: list[str] = [name for name, _ in seats]
            self.tokens: list[str] = [token for _, token in seats if token]
            self.turn_seconds: float = self._rows("SELECT max(turn_seconds) FROM settings")[0][0]
            if len(seats) != self.game.players or not self.tokens or not all(map(is_token, self.tokens)):
                raise SaveError(f"{path} is a damaged save: its seats do not fit its game.")
        except sqlite3.Error as error:
            raise SaveError(f"{path} cannot be read as a table's save: {error}.") from None

    def keep(self, game: Game) -> None:
        if records := game.records(after=self._last):
            with self._database:  # A second server on this file would repeat a number, and so be refused.
                self._database.executemany("INSERT INTO records VALUES (?, ?)", enumerate(records, self._count + 1))
            self._count, self._last = self._count + len(records), records[-1]
        self.game = game

    def rename(self, seat: int, name: str) -> None:
        with self._database:
            self._database.execute("UPDATE seats SET name = ? WHERE seat = ?", (name, seat))
        self.names[seat] = name

    def set_turn_seconds(self, seconds: float) -> None:
        with self._database:
            self._database.execute("UPDATE settings SET turn_seconds = ?", (seconds,))
        self.turn_seconds = seconds

    def close(self) -> None:
        self._database.close()

    def _rows(self, query: str) -> list[Any]:
        return self._database.execute(query).fetchall()


def connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=1)
    with suppress(sqlite3.DatabaseError):  # A damaged file is reported when it is read.
        database.execute("PRAGMA synchronous = EXTRA")
    return database


def create(path: Path, game: Game, tokens: Sequence[str]) -> None:
    seats = zip_longest(range(game.players), shedding.Table(game).names, tokens)
    with replacing(path) as temporary, closing(connect(temporary)) as database, database:
        database.executescript(SCHEMA)
        database.executemany("INSERT INTO records VALUES (?, ?)", enumerate(game.records(), 1))
        database.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
        # SQLite would apply the journal of a deleted file to this one.
        Path(f"{path.resolve()}-journal").unlink(missing_ok=True)


def migrate(path: Path) -> None:
    """Turns a save that is a JSON file of a game and its tokens into a database. The JSON is kept beside it."""
    content = path.read_bytes()
    match parsed(content):
        case {"game": str(save), "tokens": list(tokens)} if tokens and all(map(is_token, tokens)):
            game = shedding.restore(save, max_steps=OWN_FILE)
            if len(tokens) <= game.players:
                kept = path.with_name(f"{path.name}.old")
                while kept.exists() and kept.read_bytes() != content:
                    kept = kept.with_name(f"{kept.name}.old")
                with replacing(kept) as temporary, temporary.open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                create(path, game, tokens)
                logging.warning("%s is now an SQLite file. The JSON that it held is in %s.", path, kept)
                return
    raise SaveError(f"{path} is not a table's save.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file that takes the path once it is whole. Only its owner can read it, since it holds tokens and cards."""
    path = path.resolve()
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    os.close(descriptor)
    try:
        yield Path(name)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)


def parsed(text: str | bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None


def is_token(value: object) -> bool:
    return isinstance(value, str) and value.isascii() and value != ""
