"""The round so far, in sentences."""

from collections.abc import Sequence

from shedding import Card, Event, Game, Rules
from shedding.engine.sightings import HOST
from shedding.narration.events import MOST_NAMED, Teller, steps
from shedding.narration.wording import counted, does, spoken, who, zone_parts

from .common import Data
from .labels import move_verb, spelt_arguments

# Straight after these verbs, a card would read as the target.
_DONE_WITH = frozenset(["attack", "beat", "defend", "knock", "open", "restart"])


class Log(Teller):
    """A line for each move of a round, and the latest phrase, until its speaker moves again."""

    def __init__(self, rules: Rules, you: int | None) -> None:
        super().__init__(rules, you)
        self._told = 0
        self.lines: list[Data] = []
        self.phrases: dict[int | None, str] = {}

    def catch_up(self, game: Game) -> None:
        events = game._events(HOST if self._you is None else self._you, self._told)
        self._told += len(events)
        for event in events:
            if event.kind == "move":
                self.phrases = {seat: text for seat, text in self.phrases.items() if seat not in (event.seat, None)}
            elif event.kind == "say":
                self.phrases = {event.seat: event.text}
        for first, *rest in steps(events):
            moved = first.kind == "move"
            if text := " ".join(filter(None, self._move(first, rest) if moved else self._opening([first, *rest]))):
                self.lines.append({"seat": first.seat if moved else None, "text": text})

    def _opening(self, events: list[Event]) -> list[str]:
        told = self._without_deal(events)
        return ["The cards are dealt." * (events[0].kind == "deal"), *map(self._effect, told)]

    def _move(self, move: Event, effects: list[Event]) -> list[str]:
        assert move.seat is not None
        name, *words = move.text.split()
        verb, arguments = move_verb(name), list(spelt_arguments(self._moves[name], words, len(move.cards), self._rules))
        played = (each for each in effects if each.kind == "cards" and len(each.cards) == len(move.cards))
        own = next((each for each in played if self._owner(each.source) == move.seat), None)
        if own and self._owner(own.target) in (None, move.seat):
            # Neither the played cards nor those that make way for them need a sentence of their own.
            at = effects.index(own)
            earlier = [each for each in effects[:at] if each.source != own.target or each.seat is not None]
            effects = earlier + effects[at + 1 :]
        effects = [each for each in effects if not self._only_rearranges(each, move)]
        told, start = list(map(self._effect, effects)), does(move.seat, self._you, verb)
        if not (move.cards or not words) or not any(text.startswith(f"{start} ") for text in told):
            link = ["with"] * (bool(move.cards) and verb in _DONE_WITH)
            told.insert(0, " ".join([start, *link, *arguments]) + ".")
        subject = f"{who(move.seat, self._you)} "
        if len(told) > 1 and told[0].startswith(subject) and told[1].startswith(subject):
            told[:2] = [f"{told[0].removesuffix('.')} and {told[1].removeprefix(subject)}"]
        return told

    def _only_rearranges(self, event: Event, move: Event) -> bool:
        """Whether cards that the move names go from one of the mover's zones to another."""
        own = self._owner(event.source) == self._owner(event.target) == move.seat
        return own and set(event.cards) <= set(move.cards)

    def _effect(self, event: Event) -> str:
        if event.kind == "cards":
            return self._transfer(event)
        if event.kind == "say":
            return ("" if event.seat is None else f"{does(event.seat, self._you, 'say')}, ") + f"“{event.text}”"
        if event.kind == "cut" and event.seat is not None:
            return f"{does(event.seat, self._you, 'cut')} {named_cards(event.cards)}."
        if event.kind == "out" and event.seat is not None:
            return f"{does(event.seat, self._you, 'out')}."
        if event.kind == "reveal" and event.cards:
            return f"{' '.join(map(str, event.cards))} {'is' if len(event.cards) == 1 else 'are'} shown."
        return "" if event.kind == "end" else event.text

    def _transfer(self, event: Event) -> str:
        assert event.source is not None and event.target is not None
        giver, taker, cards = self._owner(event.source), self._owner(event.target), named_cards(event.cards)
        if giver is None and taker is not None:
            if event.source == self._pack:
                return f"{does(taker, self._you, 'draw')} {cards}."
            return f"{does(taker, self._you, 'take')} {cards} from {self._place(event.source)}."
        if giver is not None and taker not in (None, giver):
            return f"{does(giver, self._you, 'give')} {cards} to {who(taker, self._you).lower()}."
        verb = "goes" if len(event.cards) == 1 else "go"
        source = "" if giver is None else f" from {self._place(event.source)}"
        return f"{cards} {verb}{source} to {self._place(event.target)}."

    def _place(self, key: str) -> str:
        name, index = zone_parts(key)
        if (owner := self._owner(key)) is not None:
            return f"your {spoken(name)}" if owner == self._you else f"seat {owner}'s {spoken(name)}"
        return f"the {spoken(name)}" if index is None else f"pile {index}"


def named_cards(cards: Sequence[Card | None]) -> str:
    return counted(len(cards), "card") if None in cards or len(cards) > MOST_NAMED else " ".join(map(str, cards))
