import json
from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import field, frozen

from shedding.model.cards import Card


@frozen(getstate_setstate=False)
class Event:
    """Something that happened, as one seat saw it. A card that the seat did not see is None.

    Cards that move have a `source` and a `target`. Other events that concern a zone name it in `zone`.
    """

    kind: str
    seat: int | None
    text: str
    source: str | None = None
    target: str | None = None
    cards: tuple[Card | None, ...] = ()
    zone: str | None = None
    # Worked out on demand, from the seat's own views.
    _changes: Callable[[], dict[str, Any]] = field(default=dict, eq=False, repr=False)

    @property
    def changes(self) -> dict[str, Any]:
        """On the last event of each move: the members of `View.to_dict` that the move changed. Otherwise empty."""
        return self._changes()

    def to_dict(self) -> dict[str, Any]:
        data = {name: getattr(self, name) for name in ("kind", "seat", "text", "source", "target", "zone", "changes")}
        return data | {"cards": [card and str(card) for card in self.cards]}

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (json.dumps(self.to_dict()), tuple(card and (card.rank, card.suit) for card in self.cards))


def _rebuilt(text: str, cards: tuple[tuple[str, str] | None, ...]) -> Event:
    data = json.loads(text) | {"cards": tuple(card and Card(*card) for card in cards)}
    return Event(**data | {"changes": partial(json.loads, json.dumps(data["changes"]))})
