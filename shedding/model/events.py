from typing import Any

from attrs import frozen

from shedding.model.cards import Card


@frozen
class Event:
    """Something that happened, as one seat saw it. A card that the seat did not see is None."""

    kind: str
    seat: int | None
    text: str
    source: str | None = None
    target: str | None = None
    cards: tuple[Card | None, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "seat": self.seat,
            "text": self.text,
            "source": self.source,
            "target": self.target,
            "cards": [card and str(card) for card in self.cards],
        }
