"""Values as hosts write and read them: cards and ranks as text, seats as numbers, `none` as None."""

from collections.abc import Callable, Iterable
from typing import Any

from shedding.engine.card_words import card_words, split_words
from shedding.ir import typed
from shedding.ir.types import CARD, FLAG, NUMBER, PLAYER, Type
from shedding.language.syntax.literals import FLAG_WORDS, is_number
from shedding.model import limits
from shedding.model.cards import NONE, Card, Seat
from shedding.model.text import quoted
from shedding.runtime.display import Names
from shedding.runtime.program import Program
from shedding.runtime.state import SEATS, TEAMS, State

Exporter = Callable[[Any], Any]
Listing = Callable[[Iterable[Any]], Any]  # `tuple` or `list`
_Shown = tuple[tuple[typed.Variable, int, Exporter], ...]  # each with its first slot


def exported(value: Any, kind: Type, names: Names) -> Any:
    return exporter(kind, names, tuple)(value)


def exporter(kind: Type, names: Names, listing: Listing) -> Exporter:
    if kind.item is not None:
        item = exporter(kind.item, names, listing)
        return lambda value: listing(map(item, value))
    if kind.kind == "flag":
        return bool
    if words := names.words(kind.kind, kind.words):
        return (*words, None).__getitem__
    if kind.kind in ("number", "text"):
        return int if kind.kind == "number" else str
    return lambda value: None if value == NONE else value


def variables_seen(
    program: Program, state: State, seat: Seat | None, listing: Listing, only_own: bool = False
) -> dict[str, Any]:
    """Those that this seat sees. One that is per player is listed by seat, with None where it is secret."""
    found = {}
    for variable, slot, export in program.once[_shown][listing, only_own]:
        if not variable.per_player:
            found[variable.name] = export(state[slot])
        elif variable.visibility == "public":
            keepers = state[TEAMS] if variable.per_team else state[SEATS]
            found[variable.name] = listing([export(state[slot + keeper]) for keeper in keepers])
        else:
            values = [None] * len(state[SEATS])
            if seat is not None and seat >= 0:
                values[seat] = export(state[slot + seat])
            found[variable.name] = listing(values)
    return found


def _shown(program: Program) -> dict[tuple[Listing, bool], _Shown]:
    return {
        (listing, only_own): tuple(
            (variable, slot, exporter(variable.type, program.names, listing))
            for variable, slot in program.variables.items()
            if variable.visibility == "owner" or (variable.visibility == "public" and not only_own)
        )
        for listing in (tuple, list)
        for only_own in (False, True)
    }


def imported(value: Any, kind: Type, names: Names, players: int) -> Any:
    """The inverse of `exported`, which also takes each value as text. Raises ValueError with the cause."""
    if kind.item is not None:
        items = value
        if isinstance(value, str):
            items = [word for word in split_words(value) if word.lower() != "empty"]
            items = card_words(items, names.deck) if kind.item == CARD else items
        if not isinstance(items, list | tuple) or len(items) > limits.LIST_ITEMS:
            raise ValueError(f"{quoted(value)} is not {kind}")
        found = tuple(imported(item, kind.item, names, players) for item in items)
        if kind.item == CARD and NONE in found:
            raise ValueError("`none` is not a card")
        return found
    if kind.kind == "text" and isinstance(value, str):
        return value
    plain = isinstance(value, str | Card | None) or (isinstance(value, int) and value.bit_length() <= 64)
    word = str(value).lower() if plain else ""
    result = NONE if word in ("none", "nobody") and kind.missing == NONE and kind.kind != "choice" else None
    result = _scalar(word, kind, names, players) if result is None else result
    if result is None:
        raise ValueError(f"{quoted(value)} is not {kind}{'' if kind in (FLAG, NUMBER) else ' in this game'}")
    return result


def _scalar(word: str, kind: Type, names: Names, players: int) -> int | None:
    deck = names.deck
    if kind == FLAG:
        return FLAG_WORDS.get(word)
    if kind == CARD:
        card = deck.find_face(word)
        return deck.find_face(" ".join(card_words(split_words(word), deck))) if card is None else card
    if find := deck.finder(kind.kind):
        return find(word)
    if words := names.words(kind.kind, kind.words):
        return words.index(word) if word in words else None
    allowed = range(players) if kind == PLAYER else range(limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER + 1)
    return int(word) if is_number(word) and int(word) in allowed else None
