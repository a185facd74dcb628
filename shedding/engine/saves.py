"""The save format: how a match began, its rule files, and its moves."""

import hashlib
import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from shedding.engine.positions import Presets
from shedding.engine.rounds import Setup
from shedding.model import limits
from shedding.model.cards import Seat
from shedding.model.errors import SaveError
from shedding.model.readings import by_value
from shedding.runtime.program import Program
from shedding.runtime.state import DECIDER, SEATS, TOTALS, State

FORMAT = 2
_JOINED_MOVES = re.compile(rb'"moves"\s*:\s*"')


class _RoundFields(NamedTuple):
    moves: str  # a line each, which keeps a long match small in memory
    forfeit: Seat | None
    digest: str | None  # None only in a counterexample, whose last round may end in a fault
    left: tuple[Seat, ...] = ()  # once the round was over
    variables: Presets = ()
    rules: Any = None  # the Rules that it was played under


class SavedRound(_RoundFields):
    checksums: tuple[int, int] | None = None  # of the records' chain at its start and here, kept once worked out


def digest(program: Program, state: State, ply: int) -> str:
    """Of where the cards are, who is to move and the totals. The order of a pile that holds a shape is left out."""
    lines = [f"{ply} {state[DECIDER]} {' '.join(map(str, state[TOTALS]))}"]
    for zone in sorted(program.flow.zones, key=lambda zone: zone.name):
        for index in zone.indexes(state):
            cards = zone.cards(state, index)
            lines.append(f"{zone.key(index)}:{program.game.deck.text(sorted(cards) if zone.holds else cards)}")
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:32]


def contents_by_name(program: Program, state: State) -> dict[str, object]:
    """Each zone with its reading, and each variable: what two rule sets must agree on to be at the same point."""
    seats = range(len(state[SEATS]))
    found: dict[str, object] = {
        name: by_value(state[zone.slot : zone.slot + (len(seats) if zone.per_player else 1)])
        for name, zone in program.zones.items()
    }
    for variable, slot in program.variables.items():
        found[variable.name] = state[slot : slot + (len(seats) if variable.per_player else 1)]
    return found


def arrangements(saved: SavedRound, before: SavedRound) -> dict[str, Any]:
    """What the host changed for this round's deal."""
    recipe, earlier = saved.rules._recipe, before.rules._recipe
    is_changed = recipe is not earlier and recipe.to_dict() != earlier.to_dict()
    found = {"variables": dict(saved.variables), "rules": is_changed and recipe.to_dict()}
    return {key: value for key, value in found.items() if value}


def _round_data(saved: SavedRound, before: SavedRound) -> dict[str, Any]:
    data = {"moves": saved.moves, "forfeit": saved.forfeit, "digest": saved.digest}
    return data | ({"left": list(saved.left)} if saved.left else {}) | arrangements(saved, before)


def setup_data(setup: Setup, first: SavedRound) -> dict[str, Any]:
    start, deck = setup.position, first.rules._program.game.deck
    return {
        "players": setup.players,
        "move_limit": setup.move_limit,
        "seed": setup.seed,
        "position": start
        and {
            "zones": dict(start.zones),
            "to_move": start.to_move,
            "rest": start.rest,
            "variables": dict(start.variables),
        },
        "shuffles": [each if isinstance(each, int) else deck.text(each) for each in setup.shuffles],
    }


def save_text(setup: Setup, rounds: Sequence[SavedRound], note: str | None = None) -> str:
    """A round's moves are a list, unless that is too large. Then they are one text, which is lighter to read."""
    joined = list(map(_round_data, rounds, [rounds[0], *rounds]))
    data = {"format": FORMAT, **setup_data(setup, rounds[0]), "note": note, "rounds": joined}
    data |= rounds[0].rules._recipe.to_dict()
    if sum(len(each.moves) for each in rounds) <= limits.SAVE_BYTES:
        text = json.dumps(data | {"rounds": [each | {"moves": each["moves"].splitlines()} for each in joined]})
        if len(text) <= limits.SAVE_BYTES:
            return text
    text = json.dumps(data)
    if limit_passed(text) or len(text) - bulk(data) > limits.SAVE_BYTES:
        raise SaveError("This match is too long to save: the limit is 128 MiB, and 16 MiB beside its moves and rules.")
    return text


def bulk(data: dict[str, Any]) -> int:
    """How much of a save's text is its rounds' joined moves and rule files, which alone may pass the usual limit."""
    texts: list[object] = []
    for each in data["rounds"] if isinstance(data.get("rounds"), list) else ():
        texts.append(each.get("moves") if isinstance(each, dict) else None)
        match each:
            case {"rules": {"sources": dict(sources)}}:
                texts += sources.values()
    return sum(len(text) + text.count("\n") for text in texts if isinstance(text, str))


def limit_passed(text: str | bytes) -> str | None:
    """It is told before the text is parsed, since small JSON values take many times their size in memory."""
    content = text.encode(errors="replace") if isinstance(text, str) and len(text) <= limits.LONG_SAVE_BYTES else text
    if isinstance(content, str) or len(content) > limits.LONG_SAVE_BYTES:
        return "16 MiB, or 128 MiB for a long match"
    if len(content) <= limits.SAVE_BYTES:
        return None
    if not _JOINED_MOVES.search(content):
        return "16 MiB"
    if sum(map(content.count, b",[{")) > limits.LONG_SAVE_MARKS:
        return f"16 MiB with over {limits.LONG_SAVE_MARKS:,} commas and opening brackets"
    return None
