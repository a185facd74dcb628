"""Serving over a pair of byte streams."""

from collections.abc import Iterator
from typing import BinaryIO

from shedding.adapters.rpc.parsing import LONGEST_LINE
from shedding.adapters.rpc.server import Server

_PIECE = 1024 * 1024


def serve_streams(server: Server, source: BinaryIO, sink: BinaryIO) -> None:
    """Until the source ends."""

    def send(line: str) -> None:
        data = memoryview(f"{line}\n".encode())
        while data:  # An unbuffered stream may take only a part.
            data = data[sink.write(data) :]
        sink.flush()

    for line in _lines(source):
        if (reply := server.handle(line, send)) is not None:
            send(reply)


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only as much as shows that it is."""
    while line := source.readline(LONGEST_LINE + 1):
        rest = line
        while len(line) > LONGEST_LINE and rest and not rest.endswith(b"\n"):
            rest = source.readline(_PIECE)
        yield line
