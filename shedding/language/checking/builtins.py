"""The built-in names, attributes and functions, and their types."""

from typing import NamedTuple

from shedding.ir.types import (
    CARD,
    CARDS,
    FLAG,
    FLAGS,
    NUMBER,
    NUMBERS,
    PLAYER,
    PLAYERS,
    RANK,
    RANKS,
    SHAPE,
    SUIT,
    SUITS,
    Type,
)

# Stand-ins in a signature: any list; and, as a result, that list's type or its items' type.
LIST, ITEM = Type("list", Type("value")), Type("item")


class Builtin(NamedTuple):
    op: str
    takes: tuple[Type, ...]
    gives: Type
    selects: bool = False  # it picks among the cards of its first argument, so they lie where those do


NAMES = {
    "holder": Builtin("holder", (), PLAYER),
    "round": Builtin("round", (), NUMBER),
    "players": Builtin("players", (), PLAYERS),
    "previous.winner": Builtin("previous_winner", (), PLAYER),
    "previous.loser": Builtin("previous_loser", (), PLAYER),
    "previous.order": Builtin("previous_order", (), PLAYERS),
    # These take the current player.
    "next player": Builtin("after", (PLAYER,), PLAYER),
    "other players": Builtin("others", (PLAYER,), PLAYERS),
    "place": Builtin("place", (PLAYER,), NUMBER),
    "total": Builtin("total", (PLAYER,), NUMBER),
}

ATTRIBUTES = {
    "count": [Builtin("count", (LIST,), NUMBER)],
    "rank": [Builtin("card_rank", (CARD,), RANK), Builtin("key_rank", (CARDS,), RANK)],
    "suit": [Builtin("card_suit", (CARD,), SUIT), Builtin("shared_suit", (CARDS,), SUIT)],
    "ranks": [Builtin("ranks", (CARDS,), RANKS)],
    "suits": [Builtin("suits", (CARDS,), SUITS)],
    "shape": [Builtin("shape_of", (CARDS,), SHAPE)],
    "faces": [Builtin("faces", (CARDS,), CARDS)],
    "top": [Builtin("top", (CARDS,), CARD, True)],
    "under": [Builtin("under", (CARDS,), CARDS, True)],
    "seat": [Builtin("same", (PLAYER,), NUMBER)],
    "place": [NAMES["place"]],
    "total": [NAMES["total"]],
}


def _extremes(op: str) -> list[Builtin]:
    of_numbers = [Builtin(f"{op}_number", (NUMBERS,), NUMBER), Builtin(f"{op}_of_two", (NUMBER, NUMBER), NUMBER)]
    return [Builtin(op, (CARDS,), CARD, True), Builtin(op, (RANKS,), RANK), *of_numbers]


FUNCTIONS = {
    "count": ATTRIBUTES["count"],
    "any": [Builtin("any", (FLAGS,), FLAG)],
    "all": [Builtin("all", (FLAGS,), FLAG)],
    "sum": [Builtin("sum", (NUMBERS,), NUMBER)],
    "highest": _extremes("highest"),
    "lowest": _extremes("lowest"),
    "points": [Builtin("points", (CARDS,), NUMBER)],
    "distinct": [Builtin("distinct", (LIST,), LIST, True)],
    "at": [Builtin("at", (LIST, NUMBER), ITEM, True)],
    "first": [Builtin("first", (LIST,), ITEM, True)],
    "last": [Builtin("last", (LIST, NUMBER), LIST, True)],
    "after": [NAMES["next player"], Builtin("rank_after", (RANK,), RANK)],
    "before": [Builtin("before", (PLAYER,), PLAYER), Builtin("rank_before", (RANK,), RANK)],
    "seat": [Builtin("seat", (NUMBER,), PLAYER)],
    "standing_for": [Builtin("standing_for", (CARDS, CARD), CARDS, True)],
}

# These take something other than plain values, so the checker knows each by name.
SPECIAL_FUNCTIONS = ("can", "reveal", "split", "unmatched", "cut")
SPECIAL_NAMES = ("me", "yes", "no", "none", "nobody", "ranks", "suits")
STATES = ("empty", "out", "wild")
