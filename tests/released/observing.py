"""What a user can see through the public calls, as JSON data. The recorder and the tests look through the same code."""

import hashlib
import json
import lzma
import random
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures" / "release-1"
SECOND_FIXTURES = FIXTURES.with_name("release-2")
VIEWED = ("round", "ply", "to_move", "zones", "readings", "variables", "ask", "prompts", "players_out", "result")


def recorded(name, folder=FIXTURES):
    return json.loads(lzma.decompress((folder / f"{name}.json.xz").read_bytes()))


def digest(data):
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:12]


def words(items):
    return " ".join(str(each or "?") for each in items)


def table(game):
    """Where the cards are, who decides and what they may do."""
    result = game.result
    return {
        "to_move": game.to_move,
        "zones": {key: words(cards) for key, cards in game.zones().items()},
        "legal_moves": [str(move) for move in game.legal_moves()],
        "totals": list(game.totals),
        "result": result and [list(result.places), list(result.scores), result.reason, result.truncated],
    }


def events_digest(game, seat):
    return digest([[e.kind, e.seat, e.text, e.source, e.target, e.zone, words(e.cards)] for e in game.events(seat)])


def shown(game):
    """The table, and what the spectator and then each seat has been told."""
    seats = [None, *range(game.players)]
    views = [game.view(seat).to_dict() for seat in seats]
    return table(game) | {
        "history": [str(move) for move in game.history],
        "match_over": game.match_over,
        "views": [{key: view[key] for key in VIEWED} for view in views],
        "events": [events_digest(game, seat) for seat in seats],
    }


def stepped(game, step):
    """A step is a move, or None to deal the next round."""
    if step is None:
        return game.next_round()
    game.play(step)
    return game


def moment(game):
    """A short form of the table, cheap enough to keep for every move."""
    now = table(game)
    return digest([now["to_move"], sorted(now["zones"].items()), now["legal_moves"], now["totals"], now["result"]])


def episode(made, actions, entries):
    """What an agent sees in a PettingZoo episode's first steps, if it knows only so many actions and entries."""
    chance, seen = random.Random(1), []
    made.reset(seed=1)
    while len(seen) < 40 and not made.game.is_over:
        now = made.observe(made.agent_selection)
        allowed = now["action_mask"][:actions].nonzero()[0].tolist()
        seen.append(digest([allowed, now["observation"][:entries].tolist()]))
        made.step(chance.choice(allowed))
    return seen


def departures(old, new, path=""):
    """Where `new` fails to say what `old` said. It may have more keys, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            each
            for key in old
            for each in (departures(old[key], new[key], f"{path}.{key}") if key in new else [f"{path}.{key} has gone"])
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [each for n, pair in enumerate(zip(old, new, strict=True)) for each in departures(*pair, f"{path}[{n}]")]
    return [] if old == new and type(old) is type(new) else [f"{path} was {old!r} and is {new!r}"]
