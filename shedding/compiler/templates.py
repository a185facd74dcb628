"""The Python for each operation. `s` is the state, {0} and {1} the arguments, and {span} the rule's place.

A name in capitals is a kernel slot, and is replaced by its number. Every template is one Python atom.
"""

import re
from typing import Any

from shedding.ir import values
from shedding.model import readings
from shedding.runtime import asks, display, forms, records, seats, zones
from shedding.runtime import state as slots

_EXPRESSIONS = {
    "same": "{0}",
    "reveal": "{0}",
    "me": "me",
    "not": "(not {0})",
    "empty": "(not {0})",
    "if": "({1} if {0} else {2})",
    "==": "({0} == {1})",
    "<": "({0} < {1})",
    "<=": "({0} <= {1})",
    "earlier": "(0 <= {0} < {1})",
    "not_later": "(0 <= {0} <= {1})",
    "+": "({0} + {1})",
    "-": "({0} - {1})",
    "*": "fitting({0} * {1}, {span})",
    "/": "({0} // divisor({1}, {span}))",
    "mod": "({0} % divisor({1}, {span}))",
    "negative": "(-{0})",
    "highest_number": "max({0}, default=0)",
    "lowest_number": "min({0}, default=0)",
    "highest_of_two": "max({0}, {1})",
    "lowest_of_two": "min({0}, {1})",
    "highest": "max({0}, default=-1)",
    "lowest": "min({0}, default=-1)",
    "any": "any({0})",
    "all": "all({0})",
    "sum": "sum({0})",
    "count": "len({0})",
    "in": "({0} in {1})",
    "range": "through({0}, {1}, {span})",
    "concat": "short({0} + {1}, {span})",
    "less": "less({0}, {1})",
    "distinct": "tuple(dict.fromkeys({0}))",
    "at": "at({0}, {1}, {missing})",
    "first": "at({0}, 0, {missing})",
    "last": "last({0}, {1})",
    "holder": "s[HOLDER]",
    "round": "s[ROUND]",
    "players": "s[SEATS]",
    "all_still_in": "s[STILL_IN]",
    "still_in": "tuple(filter(s[STILL_IN].__contains__, {0}))",
    "is_out": "(-1 != {0} not in s[STILL_IN])",
    "after": "s[NEXT][{0}]",
    "before": "before(s, {0})",
    "others": "others(s, {0})",
    "seat": "({0} % len(s[SEATS]))",
    "seated": "seated({0}, s[SEATS])",
    "place": "place_of(s, {0})",
    "total": "at(s[TOTALS], {0}, 0)",
    "previous_order": "standings(s[PREVIOUS])",
    "previous_winner": "first_with(s[PREVIOUS], min)",
    "previous_loser": "first_with(s[PREVIOUS], max)",
    "card_rank": "rank_of[{0}]",
    "card_suit": "suit_of[{0}]",
    "is_wild": "({0} in deck.wild)",
    "rank_after": "rank_beside(deck, {0}, 1)",
    "rank_before": "rank_beside(deck, {0}, -1)",
    "key_rank": "key_rank(rank_of, {0})",
    "shared_suit": "shared(suit_of, {0})",
    "ranks": "tuple(sorted(map(rank_of.__getitem__, faces_of({0}))))",
    "suits": "tuple(sorted(map(suit_of.__getitem__, faces_of({0}))))",
    "shape_of": "shape_of({0})",
    "faces": "faces_of({0})",
    "top": "({0} or (-1,))[-1]",
    "under": "{0}[:-1]",
    "single": "single({0})",
    "joined": "short(joined({0}, {1}), {span})",
    "without": "without({0}, {1})",
    "same_cards": "(sorted({0}) == sorted({1}))",
    "standing_for": "standing_for({0}, {1}, deck)",
    "points": "sum(map(points.__getitem__, {0}))",
}

_STATEMENTS = {
    "keep turn": "s[KEEP] = s[KEEP] or 1",
    "end turn": "s[KEEP] = -1",
    "take turn": "take_turn(s, {0})",
    "turn to": "s[TURN_TO] = {0}",
    "skip": "s[SKIPS] = fitting(s[SKIPS] + max({0}, 0), {span})",
    "reverse": "reverse(s)",
    "retire": "retire(s, {0})",
    "redeal": "s[ENDING] = REDEAL if s[ENDING] is None else s[ENDING]",
    "end round": "s[ENDING] = s[ENDING] or {0} or finished",
    "say": "note(s, say, me, {0})",
}

# These take time in proportion to a list's length, so they are charged more steps.
LINEAR = frozenset(
    op for op, text in _EXPRESSIONS.items() if re.search(r"\w\(| in ", text) and op not in ("count", "*", "/", "mod")
)


def numbered(code: str) -> str:
    return re.sub(r"\b[A-Z][A-Z_]{2,}\b", lambda name: str(getattr(slots, name.group())), code)


EXPRESSIONS = {op: numbered(text) for op, text in _EXPRESSIONS.items()}
STATEMENTS = {op: numbered(text) for op, text in _STATEMENTS.items()}


def helpers() -> dict[str, Any]:
    """The runtime's functions, by the names that generated code calls them. Many have no other caller."""
    modules = (slots, asks, display, forms, readings, records, seats, values, zones)
    found = {name: value for module in modules for name, value in vars(module).items() if name[0].islower()}
    return found | {"Reading": readings.Reading, "say": "say", "finished": "finished"}
