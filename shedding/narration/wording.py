"""English for counts, seats and the names in rule files."""

from collections.abc import Callable, Sequence

from shedding.engine.rules import Rules

_STATES = frozenset(["ready", "done", "finished", "out"])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def spoken(name: str) -> str:
    """A part's name, without its house rule's prefix or its underscores."""
    return name.rpartition(".")[2].replace("_", " ")


def zone_parts(key: str) -> tuple[str, int | None]:
    """The name and the index in a key such as `hand[1]`."""
    name, _, index = key.removesuffix("]").partition("[")
    return name, int(index) if index else None


def does(seat: int, you: int | None, verb: str) -> str:
    """A subject with its verb, as in "You pass" and "Seat 1 passes"."""
    verb = f"are {verb}" if verb in _STATES else verb
    if seat == you:
        return f"You {verb}"
    first, space, rest = verb.partition(" ")
    if first == "are":
        first = "is"
    elif first.endswith("y") and first[-2:-1] not in "aeiou":
        first = first[:-1] + "ies"
    else:
        first += "es" if first.endswith(("s", "sh", "ch", "x", "z", "o")) else "s"
    return f"Seat {seat} {first}{space}{rest}"


def who(seat: int | None, you: int | None) -> str:
    return "You" if seat == you else f"Seat {seat}"


def word(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def suit_name(rules: Rules, suit: str) -> str:
    deck = rules._program.game.deck
    return dict(zip(deck.suits, deck.suit_names, strict=True)).get(suit, suit)


def victory(seats: Sequence[int], players: int, you: int | None, prize: str, join: Callable[[list[str]], str]) -> str:
    if len(seats) == players > 1:
        return f"The {prize} is drawn."
    if len(seats) == 1:
        return f"{does(seats[0], you, 'win')} the {prize}."
    return f"{join([who(seat, you).lower() for seat in seats]).capitalize()} win the {prize}."
