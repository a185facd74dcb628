"""Events, condensed into a line for each move."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from shedding.engine.rules import Rules
from shedding.engine.sightings import UNSEEN
from shedding.model.events import Event
from shedding.narration.events import steps, words_by_choice
from shedding.narration.wording import (
    cards_text,
    counted,
    does,
    move_verb,
    placing_verb,
    spoken,
    suit_name,
    who,
    zone_noun,
    zone_parts,
)

_MOST_NAMED = 8  # Of more cards than this, only the count is told.


class Sentence(NamedTuple):
    """`kind` is its event's. The rules' own words, if any, come after `text` and are left for the screen to quote."""

    kind: str
    text: str
    phrase: str = ""


class Line(NamedTuple):
    seat: int | None  # who moved; None for what came before the first move
    sentences: list[Sentence]


class Narrator:
    """Tells events to the seat that it calls "you", or to a spectator."""

    def __init__(self, rules: Rules, you: int | None) -> None:
        program = rules._program
        self._rules, self._you = rules, you
        self._zones = {zone.name: zone for zone in program.game.zones}
        self._moves = {rule.name: rule for menu in (program.turn, *program.asks) for rule in menu.rules}

    def lines(self, events: Sequence[Event]) -> Iterator[Line]:
        for step in steps(events):
            first, *rest = step
            if first.kind == "move":
                yield Line(first.seat, self._joined(first.seat, list(self._move(first, rest))))
            elif sentences := list(self._effects(filter(self._is_news, step))):
                yield Line(None, sentences)

    def _joined(self, seat: int | None, sentences: list[Sentence]) -> list[Sentence]:
        """Name the mover once, if the first two sentences are both theirs."""
        subject = f"{who(seat, self._you)} "
        theirs = [each for each in sentences[:2] if each.text.startswith(subject) and each.kind != "out"]
        if len(theirs) < 2 or theirs[0].kind == "say":
            return sentences
        first, second, *others = sentences
        return [second._replace(text=f"{first.text[:-1]} and {second.text.removeprefix(subject)}"), *others]

    def _is_news(self, event: Event) -> bool:
        """The table shows what was dealt, so the deal itself goes untold."""
        from_the_pack = (event.source or event.zone) == next(iter(self._zones))
        return not (event.kind in ("deal", "shuffle", "cards") and from_the_pack)

    def _move(self, move: Event, effects: list[Event]) -> Iterator[Sentence]:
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
            how = ", ".join(details if verb == move_verb(name) else [move_verb(name), *details])
            shown = cards_text(move.cards) if UNSEEN in cards else " ".join(cards)
            yield Sentence("move", f"{subject} {shown}{f' ({how})' if how else ''}.")
        else:
            own = f"{does(move.seat, self._you, spoken(name))} "
            # "Seat 1 draws 2 cards" says all that "Seat 1 draws" would.
            start = f"{does(move.seat, self._you, spoken(name).partition(' ')[0])} "
            if words or not any(self._transfer(each).startswith(start) for each in moved):
                values = (suit_name(self._rules, word) for word in words)
                yield Sentence("move", f"{own}{' '.join(values)}".rstrip() + ".")
        yield from self._effects(each for each in effects if not self._only_rearranges(each, move))

    def _only_rearranges(self, event: Event, move: Event) -> bool:
        """Whether cards that the move names go from one of the mover's zones to another."""
        own = self._owner(event.source) == self._owner(event.target) == move.seat
        return own and len(event.cards) < len(move.cards) and set(event.cards) <= set(move.cards)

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
                value = suit_name(self._rules, own[0]) if choice.kind == "suit" else own[0]
                details.append(f"{spoken(choice.name)} {value}")
        return cards, details

    def _effects(self, events: Iterable[Event]) -> Iterator[Sentence]:
        for event in events:
            if event.kind == "say":
                speaker = "" if event.seat is None else f"{does(event.seat, self._you, 'say')}, "
                yield Sentence("say", speaker, event.text)
            elif event.kind != "end":  # The result gives the reason.
                yield Sentence(event.kind, self._effect(event))

    def _effect(self, event: Event) -> str:
        match event.kind, event.seat:
            case "cards", _:
                return self._transfer(event)
            case "cut", int(seat):
                return f"{does(seat, self._you, 'cut')} {cards_text(event.cards)}."
            case "out", int(seat):
                return f"{does(seat, self._you, 'are')} out."
            case "skip", int(seat):
                return f"{does(seat, self._you, 'miss')} a turn."
            case "reveal", _:
                return f"{cards_text(event.cards)} {'is' if len(event.cards) == 1 else 'are'} shown."
            case "shuffle", _ if event.zone:
                return f"The cards in {self._place(event.zone)} are shuffled."
            case "deal", _:
                return "The cards are dealt again."
        return event.text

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
            return f"{does(giver, you, 'give')} {cards} to {who(taker, you).lower()}."
        return f"{cards} {'goes' if len(event.cards) == 1 else 'go'} from {source} to {target}."

    def _place(self, key: str) -> str:
        name, index = zone_parts(key)
        owner = self._owner(key)
        if owner is not None:
            return f"your {zone_noun(name)}" if owner == self._you else f"seat {owner}'s {zone_noun(name)}"
        return f"the {zone_noun(name)}" if index is None else f"{spoken(name)} {index}"

    def _owner(self, key: str | None) -> int | None:
        name, index = zone_parts(key or "")
        return index if name in self._zones and self._zones[name].per_player else None
