"""English for counts, cards, seats and the names in rule files."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from shedding.engine.rules import Rules
from shedding.model.cards import Card

# Verbs whose object is the cards that leave the hand. With others, as in "attacks 6D", it would read as the target.
_PLACING = frozenset(
    ["add", "discard", "drop", "dump", "lay", "lead", "meld", "place", "play", "shed", "swap", "throw"]
)
_ADJECTIVES = frozenset(["active", "blind", "burnt", "down", "held", "hidden", "laid", "past", "shown", "up", "won"])
_STATES = frozenset(["ready", "done", "finished", "out"])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spoken(name: str) -> str:
    """A part's name, without its house rule's prefix or its underscores."""
    return name.rpartition(".")[2].replace("_", " ")


def cards_text(cards: Sequence[Card | None]) -> str:
    """Cards by name, with each stretch of unseen ones as a count."""
    stretches = ((unseen, list(some)) for unseen, some in groupby(cards, lambda card: card is None))
    return " + ".join(counted(len(some), "card") if unseen else " ".join(map(str, some)) for unseen, some in stretches)


def zone_noun(name: str) -> str:
    """A zone's name, made a noun if it only describes its cards."""
    last = spoken(name).rpartition(" ")[2]
    describes = last in _ADJECTIVES or (len(last) > 4 and last.endswith("ed") and not last.endswith("eed"))
    return f"{spoken(name)} cards" if describes else spoken(name)


def move_verb(name: str) -> str:
    """A move's name, with a particle that was run into it set apart."""
    return re.sub(r"(?<=\w{3})(off|out|down)$", r" \1", spoken(name))


def placing_verb(name: str) -> str:
    """The verb for a move that plays cards: its own name, where English allows."""
    return move_verb(name) if move_verb(name).partition(" ")[0] in _PLACING else "play"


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
