"""Hand-made positions."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import frozen

from shedding.engine.card_words import card_words, split_words
from shedding.engine.values import imported
from shedding.model.cards import NONE, Card, CardId, Cards, Seat
from shedding.model.errors import SheddingError
from shedding.model.readings import joined, with_faces
from shedding.model.text import listing, quoted, suggestion
from shedding.runtime.chance import Chance
from shedding.runtime.program import Program
from shedding.runtime.seats import seating
from shedding.runtime.state import HOLDER, SEATS, TEAMS, State
from shedding.runtime.zones import Zone

ZoneContents = str | Iterable[Card | str]
Presets = tuple[tuple[str, Any], ...]  # variables by name, as a host gave them
_KEY = re.compile(r"\s*([^\[\s]+)\s*(?:\[\s*([0-9]{1,4})\s*\])?\s*")


def _plain(value: Any, depth: int = 0) -> Any:
    """A snapshot that JSON can hold."""
    if isinstance(value, Card):
        return str(value)
    if depth > 3:
        raise SheddingError("A variable's value is nested too deeply.")
    if isinstance(value, Mapping):
        return {str(key): _plain(each, depth + 1) for key, each in value.items()}
    return tuple([_plain(each, depth + 1) for each in value]) if isinstance(value, list | tuple | range) else value


def as_text(cards: ZoneContents) -> str:
    return " ".join(map(str, cards)) if isinstance(cards, Iterable) and not isinstance(cards, str) else str(cards)


def presets(variables: Mapping[str, Any] | None) -> Presets:
    if not isinstance(variables or {}, Mapping):
        raise SheddingError(f"`variables` maps names to values, so it cannot be {quoted(variables)}.")
    return tuple((str(name), _plain(value)) for name, value in (variables or {}).items())


def set_variables(program: Program, state: State, variables: Presets) -> None:
    for key, value in variables:
        _set_variable(program, state, key, value)
    for zone in program.flow.zones:
        if zone.owners is not None:
            piles, given, teams = len(state[zone.slot]), state[zone.owners], state[TEAMS]
            if len(given) > piles or NONE in given:
                raise SheddingError(f"`{zone.name}.owners` has a seat for each pile, and there are {piles}.")
            owners = given + (0,) * (piles - len(given))
            state[zone.owners] = tuple(teams[seat] if zone.per_team else seat for seat in owners)


@frozen
class Position:
    zones: tuple[tuple[str, str], ...]
    to_move: Seat
    rest: str | None
    variables: Presets

    @classmethod
    def of(
        cls,
        zones: Mapping[str, ZoneContents] | None,
        to_move: Seat,
        rest: str | None,
        variables: Mapping[str, Any] | None,
    ) -> "Position":
        if not isinstance(zones or {}, Mapping) or not isinstance(variables or {}, Mapping):
            raise SheddingError("A position's zones and variables are mappings from names.")
        texts = {str(key): as_text(cards) for key, cards in (zones or {}).items()}
        return cls(tuple(texts.items()), to_move, rest, presets(variables))

    def lay_out(self, program: Program, state: State, chance: Chance) -> None:
        players, deck = len(state[SEATS]), program.game.deck
        if type(self.to_move) is not int or not 0 <= self.to_move < players:
            raise SheddingError(f"`to_move` is a seat from 0 to {players - 1}, not {quoted(self.to_move)}.")
        state[HOLDER] = self.to_move
        spare = Counter(deck.pack)
        contents: dict[tuple[Zone, int], Cards] = {}
        for key, text in self.zones:
            place = find_place(program, key, players)
            if place in contents:
                raise SheddingError(f"The zone {quoted(key)} is given twice.")
            contents[place] = taken_from_pack(program, key, text, spare)
        rest = find_place(program, self.rest, players) if self.rest is not None else (program.flow.zones[0], 0)
        if others := chance.shuffle(spare.elements(), 0):
            contents[rest] = joined(others, contents.get(rest, ()))
        for (zone, index), cards in sorted(contents.items(), key=lambda item: item[0][1]):
            if zone.piles and cards and index > len(state[zone.slot]):
                raise SheddingError(
                    f"`{zone.key(index)}` needs `{zone.key(index - 1)}`: piles count from 0, with no gaps."
                )
            if cards:
                zone.store(state, index, cards)
        set_variables(program, state, self.variables)


def _split(key: str) -> tuple[str, int | None]:
    match = _KEY.fullmatch(str(key))
    return (match[1].lower(), int(match[2]) if match[2] else None) if match else (str(key), None)


def find_place(program: Program, key: str, players: int) -> tuple[Zone, int]:
    name, index = _split(key)
    if name not in program.zones:
        help = suggestion(name, program.zones) or f"The zones are {listing(program.zones, 'and')}."
        raise SheddingError(f"The game has no zone {quoted(key)}. {help}")
    zone = program.zones[name]
    if (index is not None) != (zone.per_player or zone.piles):
        raise SheddingError(f"Write the zone {quoted(key)} as `{zone.key(0)}`.")
    if zone.per_player and (index or 0) >= players:
        raise SheddingError(f"There is no {quoted(key)} with {players} players.")
    if zone.per_team and zone.per_player:
        return zone, seating(players, program.game.team_size)[index or 0]
    return zone, index or 0


def taken_from_pack(program: Program, key: str, text: str, spare: Counter[CardId]) -> Cards:
    deck = program.game.deck
    cards, faces = [], []
    for word in card_words([word for word in split_words(text) if word.lower() != "empty"], deck):
        own, _, stands_for = word.partition("=")
        card = deck.find_card(own)
        face = deck.find_face(stands_for) if stands_for else card
        if card is None or face is None or (stands_for and card not in program.game.possible_wilds):
            raise SheddingError(f"{quoted(word)} in {quoted(key)} is not a card of this game.")
        spare[card] -= 1
        if spare[card] < 0:
            raise SheddingError(
                f"{deck.texts[card]} is named more often than the deck holds it, last in {quoted(key)}."
            )
        cards.append(card)
        faces.append(face)
    return with_faces(tuple(cards), tuple(faces))


def _set_variable(program: Program, state: State, key: str, value: Any) -> None:
    name, index = _split(key)
    players = len(state[SEATS])
    variables = {variable.name: variable for variable in program.variables}
    if name not in variables:
        help = suggestion(name, variables) or f"The variables are: {listing(variables, 'and') or 'none'}."
        raise SheddingError(f"The game has no variable {quoted(key)}. {help}")
    variable = variables[name]
    if index is not None and (not variable.per_player or index >= players):
        raise SheddingError(
            f"There is no {quoted(key)}: `{name}` is {'per player' if variable.per_player else 'shared'}."
        )
    values = {index or 0: value}
    if variable.per_player and index is None:
        if isinstance(value, Mapping):
            for seat, each in value.items():
                _set_variable(program, state, f"{name}[{seat}]", each)
            return
        values = dict(enumerate(value if isinstance(value, tuple) else [value] * players))
        if len(values) != players:
            raise SheddingError(f"`{name}` is per player, so it takes {players} values, not {len(values)}.")
    for seat, each in values.items():
        try:
            keeper = state[TEAMS][seat] if variable.per_team else seat
            state[program.variables[variable] + keeper] = imported(each, variable.type, program.names, players)
        except ValueError as error:
            raise SheddingError(f"The variable {quoted(key)} cannot be set: {error}.") from None
