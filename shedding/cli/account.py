"""Events, condensed into a line for each move."""

from collections.abc import Iterator, Sequence

from attrs import evolve
from rich.text import Text

from shedding.cli.cards import Painter, cards_text
from shedding.cli.wording import counted, does, placing_verb, spoken, zone_noun, zone_parts
from shedding.engine.events import UNSEEN
from shedding.engine.rules import Rules
from shedding.model.events import Event
from shedding.model.text import printable

_MOST_NAMED = 8  # Of more cards than this, only the count is told.


class Narrator:
    """Tells events to the seat that it calls "you", or to a spectator."""

    def __init__(self, rules: Rules, paint: Painter, you: int | None) -> None:
        program = rules._program
        self._paint, self._you = paint, you
        self._zones = {zone.name: zone for zone in program.game.zones}
        self._choices = {rule.name: rule.choices for menu in (program.turn, *program.asks) for rule in menu.rules}

    def lines(self, events: Sequence[Event]) -> Iterator[Text]:
        steps: list[list[Event]] = []
        for event in events:
            if event.kind == "move" or not steps:
                steps.append([])
            _add(steps[-1], event)
        for step in steps:
            sentences = list(self._move(step[0], step[1:]) if step[0].kind == "move" else self._opening(step))
            if sentences:
                yield Text(" ").join(sentences)

    def _opening(self, events: list[Event]) -> Iterator[Text]:
        """The table shows what was dealt, so the deal itself goes untold."""
        pack = next(iter(self._zones))
        for event in events:
            if not (event.kind in ("deal", "shuffle", "cards") and (event.source or event.zone) == pack):
                yield from self._effect(event)

    def _move(self, move: Event, effects: list[Event]) -> Iterator[Text]:
        assert move.seat is not None
        name, *words = move.text.split()
        cards, details = self._arguments(name, words, len(move.cards))
        moved = [each for each in effects if each.kind == "cards"]
        verb = placing_verb(name)
        if move.cards and not details and any(self._says_it_all(each, move, spoken(name)) for each in moved):
            pass
        elif move.cards:
            played = next((each for each in moved if self._owner(each.source) == move.seat), None)
            plain_targets = (None, move.seat) if verb != "play" else (None,)
            if played and self._owner(played.target) in plain_targets and len(played.cards) == len(move.cards):
                # Cards that only make way for the played ones are no news either.
                untold = [played, *(each for each in moved[: moved.index(played)] if self._is_cleared(each, played))]
                effects = [each for each in effects if not any(each is other for other in untold)]
            subject = does(move.seat, self._you, verb)
            how = ", ".join([spoken(name)] * (verb != spoken(name)) + details)
            shown = cards_text(move.cards) if UNSEEN in cards else " ".join(cards)
            yield self._paint(f"{subject} {shown}{f' ({how})' if how else ''}.")
        else:
            own = f"{does(move.seat, self._you, spoken(name))} "
            # "Seat 1 draws 2 cards" says all that "Seat 1 draws" would.
            start = f"{does(move.seat, self._you, spoken(name).partition(' ')[0])} "
            if words or not any(self._transfer(each).startswith(start) for each in moved):
                values = (self._paint.suit_names.get(word, word) for word in words)
                yield self._paint(f"{own}{' '.join(values)}".rstrip() + ".")
        for event in effects:
            yield from self._effect(event)

    def _says_it_all(self, event: Event, move: Event, verb: str) -> bool:
        """Whether the movement's own sentence, such as "You give 3C to seat 1", already tells the move."""
        assert move.seat is not None
        same_cards = len(event.cards) == len(move.cards)
        return same_cards and self._transfer(event).startswith(f"{does(move.seat, self._you, verb)} ")

    def _is_cleared(self, event: Event, played: Event) -> bool:
        return event.source == played.target and self._owner(event.target) is None

    def _arguments(self, name: str, words: list[str], card_count: int) -> tuple[list[str], list[str]]:
        """The words that are cards, and the other arguments with their names."""
        choices = self._choices[name]
        group_size = card_count - sum(choice.zone is not None and choice.shape is None for choice in choices)
        cards, details = [], []
        for choice in choices:
            size = group_size if choice.shape else 1
            own, words = words[:size], words[size:]
            if choice.zone is not None:
                cards += own
            else:
                value = self._paint.suit_names.get(own[0], own[0]) if choice.kind == "suit" else own[0]
                details.append(f"{spoken(choice.name)} {value}")
        return cards, details + ([spoken(" ".join(words))] if words else [])

    def _effect(self, event: Event) -> Iterator[Text]:
        seat, you = event.seat, self._you
        if event.kind == "cards":
            yield self._paint(self._transfer(event))
        elif event.kind == "say":
            speaker = "" if seat is None else f"{does(seat, you, 'say')}, "
            yield Text.assemble(speaker, (f'"{printable(event.text)}"', "italic yellow"))
        elif event.kind == "cut" and seat is not None:
            yield self._paint(f"{does(seat, you, 'cut')} {cards_text(event.cards)}.")
        elif event.kind == "out" and seat is not None:
            yield Text(f"{does(seat, you, 'are')} out.", "bold")
        elif event.kind == "deal":
            yield Text("The cards are dealt again.")
        elif event.kind != "end":  # The result gives the reason.
            yield self._paint(event.text)

    def _transfer(self, event: Event) -> str:
        assert event.source is not None and event.target is not None
        giver, taker, you = self._owner(event.source), self._owner(event.target), self._you
        few = len(event.cards) <= _MOST_NAMED
        cards = cards_text(event.cards) if few else counted(len(event.cards), "card")
        source, target = self._place(event.source), self._place(event.target)
        if giver is None and taker is not None:
            if self._zones[zone_parts(event.source)[0]].visibility == "hidden":
                return f"{does(taker, you, 'draw')} {cards}."
            return f"{does(taker, you, 'take')} {cards} from {source}."
        if giver is not None and taker is not None and giver != taker:
            return f"{does(giver, you, 'give')} {cards} to {'you' if taker == you else f'seat {taker}'}."
        return f"{cards} {'goes' if len(event.cards) == 1 else 'go'} from {source} to {target}."

    def _owner(self, key: str | None) -> int | None:
        name, index = zone_parts(key or "")
        return index if name in self._zones and self._zones[name].per_player else None

    def _place(self, key: str) -> str:
        name, index = zone_parts(key)
        owner = self._owner(key)
        if owner is not None:
            return f"your {zone_noun(name)}" if owner == self._you else f"seat {owner}'s {zone_noun(name)}"
        return f"the {zone_noun(name)}" if index is None else f"{spoken(name)} {index}"


def _add(step: list[Event], event: Event) -> None:
    """Cards that go the same way one after another count as one movement."""
    last = step[-1] if step else None
    if last and event.kind == last.kind == "cards" and (event.source, event.target) == (last.source, last.target):
        step[-1] = evolve(last, cards=last.cards + event.cards)
    else:
        step.append(event)
