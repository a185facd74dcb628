"""The terminal's own nouns for zones and verbs for moves."""

from shedding.narration.wording import spoken

# Verbs whose object is the cards that leave the hand. With others, as in "attacks 6D", it would read as the target.
_PLACING = frozenset(
    ["add", "discard", "drop", "dump", "lay", "lead", "meld", "place", "play", "shed", "swap", "throw"]
)
_ADJECTIVES = frozenset(["active", "blind", "burnt", "down", "held", "hidden", "laid", "past", "shown", "up", "won"])


def zone_noun(name: str) -> str:
    """A zone's name, made a noun if it only describes its cards."""
    last = spoken(name).rpartition(" ")[2]
    describes = last in _ADJECTIVES or (len(last) > 4 and last.endswith("ed") and not last.endswith("eed"))
    return spoken(name) + " cards" * describes


def placing_verb(name: str) -> str:
    """The verb for a move that plays cards: its own name, where English allows."""
    return spoken(name) if spoken(name).partition(" ")[0] in _PLACING else "play"
