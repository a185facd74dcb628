"""The round so far, in sentences."""

from shedding import Game, Rules
from shedding.engine.sightings import HOST
from shedding.narration.account import Narrator

from .common import Data


class Log:
    """A line for each move of a round, and the latest phrase, until its speaker moves again."""

    def __init__(self, rules: Rules, you: int | None) -> None:
        self._narrator, self._seat, self._told = Narrator(rules, you), HOST if you is None else you, 0
        self.lines: list[Data] = []
        self.phrases: dict[int | None, str] = {}

    def catch_up(self, game: Game) -> None:
        events = game._events(self._seat, self._told)
        if not self._told and events[0].kind == "deal":
            self.lines.append({"seat": None, "text": "The cards are dealt."})
        self._told += len(events)
        for event in events:
            if event.kind == "move":
                self.phrases = {seat: text for seat, text in self.phrases.items() if seat not in (event.seat, None)}
            elif event.kind == "say":
                self.phrases = {event.seat: event.text}
        for seat, sentences in self._narrator.lines(events):
            texts = (f"{text}“{phrase}”" if kind == "say" else text for kind, text, phrase in sentences)
            self.lines.append({"seat": seat, "text": " ".join(texts)})
