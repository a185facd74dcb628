"""The types of the language."""

from attrs import frozen

from shedding.model.cards import NONE
from shedding.model.diagnostics import Span
from shedding.model.errors import rules_error
from shedding.model.text import listing, suggestion


@frozen(cache_hash=True)
class Type:
    kind: str
    item: "Type | None" = None
    words: tuple[str, ...] = ()  # a choice's words, or the zone that a pile belongs to

    def __str__(self) -> str:
        if self.item is not None:
            return "cards" if self == CARDS else f"a list of {self.item.kind}s"
        if self.kind == "choice":
            return listing(f"`{word}`" for word in self.words)
        return {"flag": "yes or no", "text": "text", "none": "`none`"}.get(self.kind, f"a {self.kind}")

    @property
    def innermost(self) -> "Type":
        """The type itself or, for a list, that of the plain values in it."""
        return self.item.innermost if self.item else self

    @property
    def is_nested(self) -> bool:
        return self.item is not None and self.item.item is not None

    @property
    def missing(self) -> object:
        """What stands in where there is no value, such as past the end of a list."""
        return () if self.item else {"number": 0, "flag": False, "text": ""}.get(self.kind, NONE)


def list_of(item: Type) -> Type:
    return Type("list", item)


NUMBER, FLAG, TEXT, RANK, SUIT, CARD, PLAYER, SHAPE, NOTHING = (
    Type(kind) for kind in ("number", "flag", "text", "rank", "suit", "card", "player", "shape", "none")
)
CARDS, NUMBERS, FLAGS, RANKS, SUITS, PLAYERS = map(list_of, (CARD, NUMBER, FLAG, RANK, SUIT, PLAYER))
OPTIONAL = (RANK, SUIT, CARD, PLAYER, SHAPE)
ORDERED = (NUMBER, RANK, SUIT, CARD)

_NAMED = {each.kind: each for each in (NUMBER, FLAG, *OPTIONAL)}
_NAMED |= {"cards": CARDS, "numbers": NUMBERS, "ranks": RANKS, "suits": SUITS, "players": PLAYERS}


def named_type(words: tuple[str, ...], span: Span) -> Type:
    if len(words) > 1:
        return Type("choice", words=words)
    if words[0] not in _NAMED:
        help = suggestion(words[0], _NAMED) or f"The types are {', '.join(_NAMED)}, or words joined by `or`."
        raise rules_error("unknown-name", f"`{words[0]}` is not a type.", span, help)
    return _NAMED[words[0]]
