"""The table as one seat sees it, and the result of a round."""

from collections.abc import Sequence

from rich.text import Text

from shedding.cli.cards import Painter
from shedding.cli.terminal import Terminal
from shedding.engine.view import View, ZoneReading
from shedding.model.cards import Card
from shedding.model.results import FORFEIT, MOVE_LIMIT, STUCK
from shedding.model.text import listing
from shedding.narration.notes import variable_notes
from shedding.narration.wording import cards_text, counted, spoken, victory, who, zone_noun, zone_parts

_TOP_CARDS = 6  # How much of a long shared stack is shown, unless all of it is asked for.
Row = tuple[str, Text]


def show_table(terminal: Terminal, paint: Painter, view: View, whole: bool = False) -> None:
    """The other seats, then what is shared, then the seat's own cards."""
    zones = {zone.name: zone for zone in view.rules._program.game.zones}
    several = sum(zone.per_player for zone in zones.values()) > 1
    readings, notes = view.readings, _notes(view)
    held: dict[int | None, list[str]] = {seat: [] for seat in range(view.players)}
    shared: list[Row] = []
    own: list[Row] = []
    for key, cards in view.zones.items():
        name, index = zone_parts(key)
        zone, text = zones[name], _contents(cards, readings.get(key))
        if not zone.per_player:
            if not (whole or zone.holds or zone.piles) and len(cards) > _TOP_CARDS and None not in cards:
                text = f"... {cards_text(cards[-_TOP_CARDS:])}  ({counted(len(cards), 'card')})"
            shared.append((spoken(name).capitalize() + ("" if index is None else f" {index}"), paint(text)))
        elif index == view.seat:
            own.append((f"Your {zone_noun(name)}", paint(text)))
        elif cards:
            held[index].append(f"{spoken(name)}: {text}" if several else text)
    seats = [
        (f"Seat {seat}", paint("; ".join(held[seat] or ["no cards"]) + _aside(notes[seat])))
        for seat in range(view.players)
        if seat != view.seat
    ]
    if notes[None]:
        shared.append(("Status", paint("; ".join(notes[None]))))
    if view.seat is not None and notes[view.seat]:
        own.insert(0, ("You", paint("; ".join(notes[view.seat]))))
    terminal.rows([*seats, *shared, *own])


def _aside(notes: Sequence[str]) -> str:
    return f"  ({'; '.join(notes)})" if notes else ""


def _contents(cards: Sequence[Card | None], reading: ZoneReading | None) -> str:
    if not cards:
        return "empty"
    if reading is None:
        return cards_text(cards)
    pairs = zip(cards, reading.faces, strict=True)
    text = " ".join(str(card) if card == face else f"{card}={face}" for card, face in pairs)
    return text + _aside([spoken(reading.shape)] if reading.shape and len(cards) > 1 else [])


def _notes(view: View) -> dict[int | None, list[str]]:
    """By seat, with None for the table: who is out, and the variables that name a seat or have changed."""
    notes: dict[int | None, list[str]] = {
        seat: ["out"] if seat in view.players_out else [] for seat in range(view.players)
    }
    notes[None] = []
    for note in variable_notes(view):
        # Seat 0 is as much news as any other seat, even where it is the first value.
        news = note.value is not None if note.names_a_seat else note.changed
        if news and note.public_or_own:
            notes[note.seat].append(note.text)
    return notes


def show_result(terminal: Terminal, view: View, match_over: bool) -> None:
    result, game = view.result, view.rules._program.game
    assert result is not None
    rows = []
    for seat in sorted(range(view.players), key=result.places.__getitem__):
        name = who(seat, view.seat)
        score = [f"score {result.scores[seat]}"] if game.score else []
        total = [f"total {view.totals[seat]}"] if view.round > 1 else []
        rows.append((f"Place {result.places[seat]}", name + _aside(score + total)))
    terminal.rows(rows)
    if result.reason in (MOVE_LIMIT, STUCK, FORFEIT):
        terminal.say("The round was cut short, so those still in are placed by fewest cards.")
    terminal.say(_victory(result.winners, view, "round"), style="bold green")
    if match_over:
        best = (min if game.lowest_wins else max)(view.totals)
        leaders = [seat for seat, total in enumerate(view.totals) if total == best]
        terminal.say(_victory(leaders, view, "match"), style="bold green")


def _victory(seats: Sequence[int], view: View, prize: str) -> str:
    return victory(seats, view.players, view.seat, prize, lambda names: listing(names, "and", most=view.players))
