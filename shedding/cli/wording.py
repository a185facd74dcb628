"""English for counts, seats and the names in rule files."""

# Verbs whose object is the cards that leave the hand. With others, as in "attacks 6D", it would read as the target.
_PLACING = frozenset(
    ["add", "discard", "drop", "dump", "lay", "lead", "meld", "place", "play", "shed", "swap", "throw"]
)
_STATES = frozenset(["ready", "done", "finished", "out"])
_ADJECTIVES = frozenset(["active", "blind", "burnt", "down", "held", "hidden", "laid", "past", "shown", "up", "won"])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def spoken(name: str) -> str:
    """A part's name, without its house rule's prefix or its underscores."""
    return name.rpartition(".")[2].replace("_", " ")


def zone_noun(name: str) -> str:
    """A zone's name, made a noun if it only describes its cards."""
    last = spoken(name).rpartition(" ")[2]
    describes = last in _ADJECTIVES or (len(last) > 4 and last.endswith("ed") and not last.endswith("eed"))
    return spoken(name) + " cards" * describes


def placing_verb(name: str) -> str:
    """The verb for a move that plays cards: its own name, where English allows."""
    return spoken(name) if spoken(name).partition(" ")[0] in _PLACING else "play"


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
