"""A round so far, in lines, for one reader."""

from typing import NamedTuple

from shedding.engine.game import Game
from shedding.engine.internals import Page, events_on, pages_of
from shedding.model.cards import Seat
from shedding.model.events import EventWords
from shedding.present.data import LogLine
from shedding.present.narrator import line_of
from shedding.words.voice import Voice


class _ToldStep(NamedTuple):
    page: Page
    mover: Seat | None
    text: str
    phrases: dict[Seat | None, str]  # the latest thing said, by its speaker, until they move again


class Log:
    """Each step is told once, however the game goes forward or back."""

    def __init__(self, voice: Voice, seat: Seat | None) -> None:
        self._voice, self._seat = voice, seat
        self._steps: list[_ToldStep] = []

    def lines(self, game: Game) -> list[LogLine]:
        return [{"seat": each.mover, "ply": each.page.ply, "text": each.text} for each in self._of(game) if each.text]

    def phrases(self, game: Game) -> dict[Seat | None, str]:
        return self._of(game)[-1].phrases

    def _of(self, game: Game) -> list[_ToldStep]:
        steps, new = self._steps, list[Page]()
        for page in pages_of(game):
            if page.number < len(steps) and steps[page.number].page is page:
                del steps[page.number + 1 :]
                break
            new.append(page)
        else:
            steps.clear()
        for page in reversed(new):
            steps.append(self._told(page, game, steps[-1].phrases if steps else {}))
        return steps

    def _told(self, page: Page, game: Game, earlier: dict[Seat | None, str]) -> _ToldStep:
        events = events_on(page, game, self._seat)
        mover = events[0].seat if events[0].kind == "move" else None
        phrases: dict[Seat | None, str] = {seat: text for seat, text in earlier.items() if seat not in (mover, None)}
        for event in events:
            if event.kind == "say" and not event.quiet:
                phrase = event.sentence if event.seat is None else event.sentence.args["phrase"].value
                phrases = {event.seat: self._voice.say(phrase)}
        text = line_of((EventWords(each.sentence, each.quiet, each.remarks) for each in events), self._voice)
        return _ToldStep(page, mover, text, phrases)
