import json
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from attrs import field, frozen

from shedding.model.cards import Card
from shedding.model.sentences import Sentence, as_sentence, read_sentence

_PLAIN_FIELDS = ("kind", "seat", "text", "source", "target", "zone")


class EventWords(NamedTuple):
    sentence: Sentence
    quiet: bool = False
    remarks: tuple[Sentence, ...] = ()


def read_event_words(data: Any) -> EventWords:
    """From an event's `to_dict`. Stored data may have only its `text`. Raises ValueError."""
    match data:
        case {"sentence": sentence, "quiet": bool(quiet), "remarks": list(remarks)}:
            return EventWords(read_sentence(sentence), quiet, tuple(map(read_sentence, remarks)))
        case {"kind": _, "text": str(text)} if "sentence" not in data:
            return EventWords(Sentence(text))
    raise ValueError("an event needs `sentence`, `quiet` and `remarks`")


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
    _words: Callable[[], EventWords] | None = field(default=None, eq=False, repr=False, alias="_words")

    def _with_changes(self, changes: Callable[[], dict[str, Any]]) -> "Event":
        return Event(
            self.kind, self.seat, self.text, self.source, self.target, self.cards, self.zone, changes, self._words
        )

    def _worded(self) -> EventWords:
        return self._words() if self._words else EventWords(as_sentence(self.text))

    @property
    def sentence(self) -> Sentence:
        """For players, in the rules' own words."""
        return self._worded().sentence

    @property
    def quiet(self) -> bool:
        """Whether a log for players leaves the sentence out."""
        return self._worded().quiet

    @property
    def remarks(self) -> tuple[Sentence, ...]:
        """What the rules went on to `tell`."""
        return self._worded().remarks

    @property
    def changes(self) -> dict[str, Any]:
        """On the last event of each move: the members of `View.to_dict` that the move changed. Otherwise empty."""
        return self._changes()

    def to_dict(self) -> dict[str, Any]:
        sentence, quiet, remarks = self._worded()
        return {
            "kind": self.kind,
            "seat": self.seat,
            "text": self.text,
            "source": self.source,
            "target": self.target,
            "zone": self.zone,
            "changes": self._changes(),
            "cards": [card and card.rank + card.suit for card in self.cards] if self.cards else [],
            "sentence": sentence.to_dict(),
            "quiet": quiet,
            "remarks": [each.to_dict() for each in remarks] if remarks else [],
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (json.dumps(self.to_dict()), tuple(card and (card.rank, card.suit) for card in self.cards))


def _rebuilt(text: str, cards: tuple[tuple[str, str] | None, ...]) -> Event:
    data = json.loads(text) | {"cards": tuple(card and Card(*card) for card in cards)}
    changes, words = partial(json.loads, json.dumps(data["changes"])), partial(read_event_words, data)
    return Event(**{name: data[name] for name in (*_PLAIN_FIELDS, "cards")}, changes=changes, _words=words)
