"""From the facts that an example gives to the game that it starts with."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from shedding.engine.internals import (
    Opening,
    Position,
    Setup,
    checked_players,
    imported,
    opening,
    program_of,
    seed_text,
)
from shedding.engine.rules import Rules
from shedding.ir import types
from shedding.language.syntax import tree
from shedding.model import limits
from shedding.model.cards import Cards
from shedding.model.errors import SheddingError
from shedding.model.text import quoted
from shedding.runtime import seats
from shedding.runtime.chance import Chance
from shedding.runtime.program import Program
from shedding.runtime.state import CHANCE, HOLDER
from shedding.validate.standing import Standing

_SETUP = ("players", "to_move", "seed", "rest")
# These give way to a variable of the same name, which a stored file may have.
_STANDING = ("round", "total", "previous", "direction", "out", "gone", "team")
_BY_SEAT = ("total", "team")
_DIRECTIONS = {"forward": 1, "reversed": -1}


def start_of(rules: Rules, facts: Sequence[tree.Fact], dealt: bool) -> tuple[Setup, Opening]:
    """Raises a SheddingError for a fact that cannot be so."""
    program = program_of(rules)
    zones, variables, special = _by_kind(program, facts)
    numbers = {name: special.get(name, "0") for name in ("players", "to_move")}
    if not all(word.isdigit() and len(word) < 4 for word in numbers.values()):
        raise SheddingError("`players` and `to_move` are numbers.")
    rest = special.get("rest", "").replace(" ", "")
    players = checked_players(rules, int(numbers["players"]) or _seats_named(rules, facts, special, rest))
    setup = Setup(players, seed_text(special.get("seed", "0")), limits.DEFAULT_MOVE_LIMIT, None)
    standing, first = _standing(program, special, players), program.flow.zones[0]
    if dealt and (set(zones) - {first.name} or standing.out):
        raise SheddingError(
            f"`deal` starts with everyone in, and every card in `{first.name}`. Give only its top cards."
        )
    position = Position.of(zones, 0 if dealt else int(numbers["to_move"]), None if dealt else rest or None, variables)
    state = opening(program, evolve(setup, position=position), None).state
    stacked: tuple[Cards, ...] = (first.cards(state, 0),) if dealt and zones else ()
    if dealt:
        first.store(state, 0, ())
    state[CHANCE] = Chance(setup.seed, standing.round, scripted=stacked)
    standing.set_in(state)
    if state[HOLDER] in standing.out:
        raise SheddingError(f"Seat {state[HOLDER]} is out, so give another as `to_move`.")
    return setup, Opening(state, "deal" if dealt else "turn")


def _by_kind(program: Program, facts: Sequence[tree.Fact]) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    zones, variables, special = {}, {}, {}
    declared = {variable.name for variable in program.variables}
    for fact in facts:
        key = fact.name if fact.index is None else f"{fact.name}[{fact.index}]"
        if fact.name in program.zones:
            zones[key] = fact.value
        elif fact.name in _SETUP:
            special[fact.name] = fact.value
        elif fact.name in _STANDING and fact.name not in declared:
            if (fact.index is None) == (fact.name in _BY_SEAT):
                raise SheddingError(f"Write {quoted(key)} as `{fact.name}{'[SEAT]' if fact.index is None else ''}`.")
            special[key] = fact.value
        else:
            variables[key] = fact.value
    return zones, variables, special


def _seats_named(rules: Rules, facts: Sequence[tree.Fact], special: dict[str, str], rest: str) -> int:
    game = program_of(rules).game
    personal = {part.name for part in (*game.zones, *game.variables) if part.per_player}  # type: ignore[attr-defined]
    named = [rules.players[0] - 1, len(special.get("previous", "").split()) - 1]
    for fact in facts:
        if fact.index is not None and (fact.name in personal or f"{fact.name}[{fact.index}]" in special):
            named.append(fact.index)
    named += [seat for seat in rules.players if rest in [f"{name}[{seat}]" for name in personal]]
    lists = [text.split() for key, text in special.items() if key.partition("[")[0] in ("out", "gone", "team")]
    named += [seat for seat in rules.players if any(str(seat) in each for each in lists)]
    return max(named) + 1


def _standing(program: Program, special: dict[str, str], players: int) -> Standing:
    def value(key: str, kind: types.Type, default: str) -> Any:
        try:
            return imported(special.get(key, default), kind, program.names, players)
        except ValueError as error:
            raise SheddingError(f"`{key}` cannot be given: {error}.") from None

    previous, out = value("previous", types.NUMBERS, ""), value("out", types.PLAYERS, "")
    number = value("round", types.NUMBER, "2" if previous else "1")
    if number < (2 if previous else 1):
        raise SheddingError("Rounds count from 1, and the first has no `previous`.")
    if previous and (len(previous) != players or seats.places(previous) != previous):
        raise SheddingError(
            f"`previous` is the last round's places for seats 0 to {players - 1}, as in `2 1 3` or `1 1 3`."
        )
    if len(set(out)) < len(out) or min(out, default=0) < 0:
        raise SheddingError("`out` lists different seats, in the order in which they went out.")
    if (direction := special.get("direction", "forward").lower()) not in _DIRECTIONS:
        raise SheddingError("`direction` is `forward` or `reversed`.")
    keys, teams = ([f"{name}[{seat}]" for seat in range(players)] for name in _BY_SEAT)
    if stray := [key for key in special if "[" in key and key not in keys + teams]:
        raise SheddingError(f"There is no {quoted(stray[0])} with {players} players.")
    totals = tuple(value(key, types.NUMBER, "0") for key in keys)
    gone = value("gone", types.PLAYERS, "")
    if len({*gone, *out}) < len(gone + out) or min(gone, default=0) < 0 or len(gone) == players:
        raise SheddingError(
            "`gone` lists different seats that are out of the match: not all, and none that is in `out`."
        )
    made = tuple((seat, *value(key, types.PLAYERS, "")) for seat, key in enumerate(teams) if key in special)
    if made and any(part.per_team for part in (*program.game.zones, *program.game.variables)):  # type: ignore[attr-defined]
        raise SheddingError("In a game with anything `per team`, the teams cannot be given.")
    return Standing(number, totals, previous, _DIRECTIONS[direction], out, gone, made)
