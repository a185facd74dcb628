"""English for counts, seats and the names in rule files."""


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
