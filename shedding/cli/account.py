"""Events, condensed into a line for each move."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from shedding.cli.cards import Painter, cards_text
from shedding.cli.wording import placing_verb, zone_noun
from shedding.engine.events import UNSEEN
from shedding.engine.rules import Rules
from shedding.model.events import Event
from shedding.model.text import printable
from shedding.narration.events import MOST_NAMED, Teller, steps, words_by_choice
from shedding.narration.wording import counted, does, spoken, who, zone_parts


class Narrator(Teller):
    """Tells events to the seat that it calls "you", or to a spectator."""

    def __init__(self, rules: Rules, paint: Painter, you: int | None) -> None:
        super().__init__(rules, you)
        self._paint = paint

    def lines(self, events: Sequence[Event]) -> Iterator[Text]:
        for step in steps(events):
            sentences = list(self._move(step[0], step[1:]) if step[0].kind == "move" else self._opening(step))
            if sentences:
                yield Text(" ").join(sentences)

    def _opening(self, events: list[Event]) -> Iterator[Text]:
        for event in self._without_deal(events):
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
        cards, details = [], []
        for choice, own in words_by_choice(self._moves[name], words, card_count):
            if choice is None:
                details.append(spoken(" ".join(own)))
            elif choice.zone is not None:
                cards += own
            else:
                value = self._paint.suit_names.get(own[0], own[0]) if choice.kind == "suit" else own[0]
                details.append(f"{spoken(choice.name)} {value}")
        return cards, details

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
        few = len(event.cards) <= MOST_NAMED
        cards = cards_text(event.cards) if few else counted(len(event.cards), "card")
        source, target = self._place(event.source), self._place(event.target)
        if giver is None and taker is not None:
            if self._zones[zone_parts(event.source)[0]].visibility == "hidden":
                return f"{does(taker, you, 'draw')} {cards}."
            return f"{does(taker, you, 'take')} {cards} from {source}."
        if giver is not None and taker is not None and giver != taker:
            return f"{does(giver, you, 'give')} {cards} to {who(taker, you).lower()}."
        return f"{cards} {'goes' if len(event.cards) == 1 else 'go'} from {source} to {target}."

    def _place(self, key: str) -> str:
        name, index = zone_parts(key)
        owner = self._owner(key)
        if owner is not None:
            return f"your {zone_noun(name)}" if owner == self._you else f"seat {owner}'s {zone_noun(name)}"
        return f"the {zone_noun(name)}" if index is None else f"{spoken(name)} {index}"
