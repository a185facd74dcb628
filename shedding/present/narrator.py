"""Events, questions, prompts, refusals, moves and cards, in one reader's words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from shedding.engine.internals import labels_of
from shedding.engine.rules import Rules
from shedding.model import limits
from shedding.model.cards import Card, Seat
from shedding.model.errors import SheddingError
from shedding.model.events import Event, EventWords, read_event_words
from shedding.model.moves import Refusal
from shedding.model.sentences import Sentence, Value, read_sentence, size_of
from shedding.model.text import listing, printable, quoted
from shedding.words.happenings import PRIVATE_SHOWINGS
from shedding.words.subjects import CATEGORIES
from shedding.words.voice import Translations, Voice

Names = Sequence[str | None] | Mapping[Seat, str | None]
_Read = TypeVar("_Read")
_MOST_NAMED = 12  # Of more cards than this, a line tells only the count.


class Narrator:
    """It calls the `reader`'s seat "you". A seat without a name goes by its number."""

    def __init__(
        self,
        rules: Rules,
        reader: Seat | None = None,
        names: Names | None = None,
        translations: Translations | None = None,
    ) -> None:
        if reader is not None and not _is_a_seat(reader):
            raise SheddingError(f"The reader is a seat's number or None, not {quoted(reader)}.")
        self._voice = Voice(labels_of(rules), reader, checked_names(names), translations)

    def tell(self, what: Event | Refusal | Card | str | Mapping[str, Any]) -> str:
        """An event is told with its remarks, even if it is quiet. Data from `to_dict` is told like its source."""
        match what:
            case Card():
                return self._voice.card(str(what))
            case str():
                return self._voice.say(what)
            case Refusal():
                return self._voice.say(what.sentence)
            case {"code": _, "sentence": sentence} | ({"id": _} as sentence):
                return self._voice.say(_read(read_sentence, sentence))
        words = _words(what)
        return " ".join(map(self._voice.say, (words.sentence, *words.remarks)))

    def lines(self, events: Iterable[Event | Mapping[str, Any]]) -> list[str]:
        """A line for each move, with what it led to. Quiet events are left out."""
        steps: list[list[EventWords]] = [[]]
        for event in events:
            words = _words(event)
            if (event.kind if isinstance(event, Event) else event.get("kind")) in ("move", "signal", "leave"):
                steps.append([])
            steps[-1].append(words)
        return list(filter(None, (line_of(step, self._voice) for step in steps)))

    def label(self, category: str, name: str) -> str:
        """What a rank, suit, card, zone, var, move, shape or word is called."""
        if category not in CATEGORIES:
            raise SheddingError(f"A label is that of a {listing(CATEGORIES, most=8)}, not of a {quoted(category)}.")
        name = name.upper() if category in ("rank", "suit", "card") else name.lower()
        return self._voice.card(name) if category == "card" else self._voice.label(category, name)


def checked_names(names: Names | None) -> dict[Seat, str]:
    if isinstance(names, str | bytes) or not isinstance(names, Sequence | Mapping | None):
        raise SheddingError(f"`names` is a list of names, or a dict from seat to name, not {quoted(names)}.")
    by_seat = dict(names if isinstance(names, Mapping) else enumerate(names or ()))
    for seat, name in by_seat.items():
        if not _is_a_seat(seat):
            raise SheddingError(f"`names` has the key {quoted(seat)}, which is not a seat's number.")
        if name is not None and not (isinstance(name, str) and name.strip()):
            raise SheddingError(f"The name for seat {seat} must be some text, not {quoted(name)}.")
    return {seat: printable(name) for seat, name in by_seat.items() if name}


def line_of(step: Iterable[EventWords], voice: Voice) -> str:
    said: list[Sentence] = []
    may_join = False  # Each remark is told as it was made.
    for sentence, quiet, remarks in step:
        if not quiet:
            if may_join and (both := _together(said[-1], sentence)):
                said[-1] = both
            else:
                said.append(sentence)
        said += remarks
        may_join = not remarks and (may_join or not quiet)
    return " ".join(voice.say(_shortened(each)) for each in said)


def _together(first: Sentence, second: Sentence) -> Sentence | None:
    """Two sentences that differ only in their cards are told as one."""
    cards = [name for name, each in first.args.items() if each.kind == "cards"]
    if first.id != second.id or len(cards) != 1 or second.args[cards[0]].kind != "cards":
        return None
    (name,) = cards
    if any(each != second.args[other] for other, each in first.args.items() if other != name):
        return None
    both = Value("cards", first.args[name].value + second.args[name].value)
    return Sentence(first, first.id, {**first.args, name: both})


def _shortened(sentence: Sentence) -> Sentence:
    if sentence.id in PRIVATE_SHOWINGS:  # The reader has no other way to see them.
        return sentence
    many = (name for name, each in sentence.args.items() if each.kind == "cards" and size_of(each) > _MOST_NAMED)
    counted = {name: Value("cards", (None,) * size_of(sentence.args[name])) for name in many}
    return Sentence(sentence, sentence.id, {**sentence.args, **counted}) if counted else sentence


def _is_a_seat(seat: object) -> bool:
    return type(seat) is int and 0 <= seat < limits.PLAYERS


def _words(event: object) -> EventWords:
    if isinstance(event, Event):
        return EventWords(event.sentence, event.quiet, event.remarks)
    if not isinstance(event, Mapping):
        raise SheddingError(f"A narrator tells events, refusals, sentences and cards, not {quoted(event)}.")
    return _read(read_event_words, event)


def _read(reader: Callable[[Any], _Read], data: object) -> _Read:
    try:
        return reader(data)
    except ValueError as error:
        raise SheddingError(f"This data cannot be told: {error}.") from None
