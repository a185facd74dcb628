"""A multiplayer table over WebSockets: python -m examples.table SAVE. docs/embedding.md gives the protocol."""

import argparse
import asyncio
import json
import logging
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

import shedding
from shedding import Game, IllegalMove, Refusal, RulesError, SheddingError

MESSAGE_BYTES = 16_384
JOIN_SECONDS = 10


class Table:
    """People have the first seats, one for each token, and bots have the rest."""

    def __init__(self, game: Game, tokens: list[str], path: Path) -> None:
        self.tokens, self._path, self._bot = tokens, path, shedding.bot("greedy")
        self._clients: dict[ServerConnection, tuple[int, int]] = {}  # the seat, and how many events it has had
        self._game = game
        self._commit(game)

    @classmethod
    def resume(cls, path: Path) -> "Table":
        match parsed(path.read_bytes()):
            case {"game": str(save), "tokens": list(tokens)} if tokens and all(map(is_token, tokens)):
                game = shedding.restore(save)
                if len(tokens) <= game.players:
                    return cls(game, tokens, path)
        raise shedding.SaveError(f"{path} is not a table's save.")

    async def handle(self, client: ServerConnection) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            seat = self._seat_of(parsed(await asyncio.wait_for(client.recv(), JOIN_SECONDS)))
            if seat is None:
                await client.send(refused(Refusal("bad-token", "The first message must give a seat's token.")))
                return
            try:
                self._update(client, seat, since=0)
                async for text in client:
                    if refusal := self._answer(seat, parsed(text)):
                        await client.send(refused(refusal))
            finally:
                self._clients.pop(client, None)

    def _seat_of(self, message: Any) -> int | None:
        match message:
            case {"type": "join", "token": token} if is_token(token):
                return next((seat for seat, own in enumerate(self.tokens) if secrets.compare_digest(own, token)), None)
        return None

    def _answer(self, seat: int, message: Any) -> Refusal | None:
        # Nothing here awaits, so two messages never interleave. The copy is dropped if anything fails.
        game = self._game.copy()
        try:
            match message:
                # Plies start again in each round, so `ply` alone would let an old round's move through.
                case {"round": int(number)} if number != game.round:
                    return Refusal("stale-round", f"This is round {game.round}.")
                case {"type": "move", "move": str(move), "round": int(), "ply": int(ply)}:
                    game.play(move, seat=seat, ply=ply)
                case {"type": "next", "round": int()}:
                    if not game.is_over or game.match_over:
                        return Refusal("no-next-round", "The round is still on, or the match is over.")
                    game = game.next_round()
                case _:
                    return Refusal("bad-message", "Send `move` with move, round and ply, or `next` with round.")
            self._commit(game)
        except IllegalMove as error:
            return error.refusal
        except (RulesError, OSError):
            # The details may name hidden cards or the server's files.
            logging.exception("A message from seat %d was not applied", seat)
            return Refusal("server-error", "The table could not do that, and nothing has changed.")
        return None

    def _commit(self, game: Game) -> None:
        """Let the bots move, then save, and only then tell anyone: what a client has seen survives a crash."""
        while game.to_move is not None and game.to_move >= len(self.tokens):
            game.play(self._bot.choose(game.view(game.to_move)))
        write_atomically(self._path, json.dumps({"tokens": self.tokens, "game": game.save()}))
        same_round, self._game = game.round == self._game.round, game
        for client, (seat, sent) in self._clients.items():
            self._update(client, seat, since=sent if same_round else 0)

    def _update(self, client: ServerConnection, seat: int, since: int) -> None:
        view, events = self._game.view(seat).to_dict(), [event.to_dict() for event in self._game.events(seat, since)]
        self._clients[client] = seat, since + len(events)
        message = {"type": "update", "view": view, "since": since, "events": events}
        # Unlike `send`, this does not wait, so one slow client holds nobody up.
        broadcast([client], json.dumps(message | {"match_over": self._game.match_over}))


def parsed(text: str | bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None


def is_token(value: object) -> bool:
    return isinstance(value, str) and value.isascii() and value != ""


def refused(refusal: Refusal) -> str:
    return json.dumps({"type": "refused", "code": refusal.code, "message": refusal.message})


def write_atomically(path: Path, text: str) -> None:
    """Only the owner can read the file, since it holds the tokens and every card."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)


async def run(table: Table, host: str, port: int) -> None:
    async with serve(table.handle, host, port, max_size=MESSAGE_BYTES) as server:
        for seat, token in enumerate(table.tokens):
            print(f"Seat {seat} has the token {token}")
        address, port = next(iter(server.sockets)).getsockname()[:2]
        print(f"Listening on {address} port {port}", flush=True)
        await server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve one table. If SAVE exists, its match and tokens carry on.")
    parser.add_argument("save", type=Path, metavar="SAVE")
    parser.add_argument("--game", default="ill-be-back")
    parser.add_argument("--players", type=int, help="by default, the fewest that the game allows")
    parser.add_argument("--humans", type=int, default=1)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8765, help="0 picks a free one")
    args = parser.parse_args()
    try:
        if args.save.exists():
            table = Table.resume(args.save)
        else:
            # No seed: a player could work a small one out from their own hand.
            game = shedding.load(args.game).new_game(args.players)
            if not 1 <= args.humans <= game.players:
                parser.error(f"--humans must be from 1 to {game.players}, the number of players")
            table = Table(game, [secrets.token_urlsafe() for _ in range(args.humans)], args.save)
        with suppress(KeyboardInterrupt):
            asyncio.run(run(table, args.host, args.port))
    except (SheddingError, OSError, OverflowError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
