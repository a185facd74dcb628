"""A multiplayer table over WebSockets: python -m examples.table SAVE. docs/embedding.md gives the protocol."""

import argparse
import asyncio
import json
import logging
import secrets
import sqlite3
import unicodedata
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

import shedding
from examples.table_store import Store, create, is_token, parsed
from shedding import Game, IllegalMove, Refusal, RulesError, SaveError, SheddingError

MESSAGE_BYTES = 16_384
JOIN_SECONDS = 10
NAME_LENGTH = 24
LONGEST_TURN = 30 * 24 * 3600
FAULTS = (RulesError, SaveError, sqlite3.Error)


class Table:
    """People have the first seats, one for each token, and bots have the rest.

    Only `handle` awaits, and never in the middle of a change, so messages and time-outs cannot interleave.
    """

    def __init__(self, store: Store) -> None:
        self.tokens, self._store = store.tokens, store
        self._bots = dict.fromkeys(range(len(store.tokens), store.game.players), shedding.bot("greedy"))
        self._clients: dict[ServerConnection, tuple[int, int]] = {}  # the seat, and how many events it has had
        self._clock: asyncio.TimerHandle | None = None
        self._keep(store.game)

    async def handle(self, client: ServerConnection) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            message = parsed(await asyncio.wait_for(client.recv(), JOIN_SECONDS))
            seat = self._seat_of(message)
            if seat is None:
                await client.send(refused(Refusal("bad-token", "The first message must give a seat's token.")))
                return
            try:
                if self._clock is None:  # Nobody could move while the server was down, so the turn starts afresh.
                    self._restart_clock()
                if "name" in message and (refusal := self._answer(seat, {"type": "name", "name": message["name"]})):
                    await client.send(refused(refusal))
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
        game = self._store.game.copy()  # The copy is dropped if anything fails.
        try:
            match message:
                case {"type": "name", "name": name}:
                    return self._rename(seat, name)
                # Plies start again in each round, so `ply` alone would let an old round's move through.
                case {"round": int(number)} if number != game.round:
                    return Refusal("stale-round", f"This is round {game.round}.")
                case {"type": "move", "move": str(move), "round": int(), "ply": int(ply)}:
                    deciding = game.to_move
                    game.play(move, seat=seat, ply=ply)
                    # Another seat's any-time move buys the one that is deciding no time.
                    self._commit(game, same_turn=seat != deciding == game.to_move)
                case {"type": "next", "round": int()}:
                    if not game.is_over or game.match_over:
                        return Refusal("no-next-round", "The round is still on, or the match is over.")
                    self._commit(game.next_round())
                case _:
                    return Refusal("bad-message", "Send `move` with move, round and ply, `next` with round, or `name`.")
        except IllegalMove as error:
            return Refusal(error.refusal.code, self._narrator(seat).tell(error.refusal))
        except FAULTS:
            # The details may name hidden cards or the server's files.
            logging.exception("A message from seat %d was not applied", seat)
            return Refusal("server-error", "The table could not do that, and nothing has changed.")
        return None

    def _rename(self, seat: int, given: object) -> Refusal | None:
        name = " ".join(unicodedata.normalize("NFC", given).split()) if isinstance(given, str) else ""
        if len(name) > NAME_LENGTH or not name.isprintable() or not any(map(str.isalnum, name)):
            return Refusal("bad-name", f"A name has up to {NAME_LENGTH} printable characters, with a letter or digit.")
        taken = ["you", *(each for other, each in enumerate(self._store.names) if other != seat)]
        if folded(name) in map(folded, taken):
            return Refusal("bad-name", "That name is taken.")
        self._store.rename(seat, name)
        self._tell_everyone()
        return None

    def _commit(self, game: Game, same_turn: bool = False, timed_out: int | None = None) -> None:
        """Store first, and only then tell anyone: what a client has seen survives a crash."""
        same_round = game.round == self._store.game.round
        self._keep(game)
        if not same_turn:
            self._restart_clock()
        self._tell_everyone(same_round, timed_out)

    def _keep(self, game: Game) -> None:
        table = shedding.Table(game, self._bots, skip_declines=False)
        while table.advance():
            pass
        self._store.keep(game)

    def _restart_clock(self) -> None:
        """There is only ever one timer, and one that is cancelled never runs, so none can fire on a later turn."""
        if self._clock:
            self._clock.cancel()
        seconds, is_over = self._store.turn_seconds, self._store.game.is_over
        self._clock = None if is_over or not seconds else asyncio.get_running_loop().call_later(seconds, self._time_out)

    def _time_out(self) -> None:
        game = self._store.game.copy()
        seat = game.to_move
        try:
            if move := game.view(seat).default_move:
                game.play(move)
                self._commit(game, timed_out=seat)
        except FAULTS:
            logging.exception("The time-out of seat %s was not applied", seat)
            self._restart_clock()

    def _tell_everyone(self, same_round: bool = True, timed_out: int | None = None) -> None:
        for client, (seat, sent) in self._clients.items():
            self._update(client, seat, sent if same_round else 0, timed_out)

    def _update(self, client: ServerConnection, seat: int, since: int, timed_out: int | None = None) -> None:
        game, clock = self._store.game, self._clock
        events = game.events(seat, since)
        self._clients[client] = seat, since + len(events)
        message = {
            "type": "update",
            "view": game.view(seat).to_dict(),
            "since": since,
            "events": [event.to_dict() for event in events],
            "match_over": game.match_over,
            "names": self._store.names,
            "lines": self._narrator(seat).lines(events),
            "time_left": clock and round(max(0, clock.when() - asyncio.get_running_loop().time()), 3),
            "timed_out": timed_out,
        }
        # Unlike `send`, this does not wait, so one slow client holds nobody up.
        broadcast([client], json.dumps(message))

    def _narrator(self, seat: int) -> shedding.Narrator:
        return shedding.Narrator(self._store.game.rules, seat, self._store.names)


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def refused(refusal: Refusal) -> str:
    return json.dumps({"type": "refused", "code": refusal.code, "message": refusal.message})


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
    parser.add_argument("--turn-seconds", type=float, help="the time for each decision, or 0 for no limit; it is kept")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8765, help="0 picks a free one")
    args = parser.parse_args()
    if not 0 <= (args.turn_seconds or 0) <= LONGEST_TURN:
        parser.error(f"--turn-seconds must be from 0 to {LONGEST_TURN}, which is 30 days")
    try:
        if not args.save.exists():
            # No seed: a player could work a small one out from their own hand.
            game = shedding.load(args.game).new_game(args.players)
            if not 1 <= args.humans <= game.players:
                parser.error(f"--humans must be from 1 to {game.players}, the number of players")
            create(args.save, game, [secrets.token_urlsafe() for _ in range(args.humans)])
        with closing(Store(args.save)) as store, suppress(KeyboardInterrupt):
            if args.turn_seconds is not None:
                store.set_turn_seconds(args.turn_seconds)
            asyncio.run(run(Table(store), args.host, args.port))
    except (SheddingError, OSError, OverflowError, sqlite3.Error) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
